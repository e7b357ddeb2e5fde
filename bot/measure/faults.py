"""What a soak does to its own city, files and processes. Each fault has passed when its function returns."""

import asyncio
import contextlib
import json
import os
import random
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import psutil

from bot.measure.soak_setup import Rig
from bot.measure.subprocesses import Child, module
from relay_client.decoding import MAX_FRAME_BYTES

Fault = Callable[[Rig, random.Random], Awaitable[None]]
FAULTS: dict[str, Fault] = {}
_UNRULY = "\x1b[2J[/]<b>\u202e@everyone \ud83d"
_STOP_SECONDS = 10


def fault(function: Fault) -> Fault:
    FAULTS[function.__name__.replace("_", "-")] = function
    return function


async def _a_while(dice: random.Random) -> None:
    await asyncio.sleep(dice.uniform(1, 3))


@fault
async def server_restart(rig: Rig, dice: random.Random) -> None:
    """Connections are refused meanwhile, and `tick` starts again."""
    await rig.gate.close()
    await rig.stop_city()
    await _a_while(dice)
    await rig.start_city()
    await rig.gate.open()


@fault
async def error_page(rig: Rig, dice: random.Random) -> None:
    rig.gate.status = dice.choice((429, 500, 502, 503, 520))
    rig.gate.cut()
    await _a_while(dice)
    rig.gate.status = None


@fault
async def accept_and_close(rig: Rig, dice: random.Random) -> None:
    rig.gate.hangs_up = True
    rig.gate.cut()
    await _a_while(dice)
    rig.gate.hangs_up = False


@fault
async def silent_link(rig: Rig, dice: random.Random) -> None:
    """The sockets stay that way, so the residents must replace them. Some do not even answer pings."""
    for number, line in enumerate(rig.gate.lines):
        line.is_muted = True
        if number % 2:
            line.transport.pause_reading()


@fault
async def stock_relay(rig: Rig, dice: random.Random) -> None:
    """It takes the socket (close 4000), serves for a while and stops."""
    url = f"ws://127.0.0.1:{rig.gate.port}/ws"
    command = (*module("baseline"), "relay", rig.passports["own"], rig.state_dir, url)
    older = set(rig.gate.lines)
    with Child("stock relay", command, {"OTRA_TOKEN": rig.tokens["own"]}) as intruder:
        await intruder.until(lambda: older - rig.gate.lines, "take the socket")
        await rig.roll_call("own")


@fault
async def relay_killed(rig: Rig, dice: random.Random) -> None:
    rig.children["relay"].kill()
    await _a_while(dice)
    rig.children["relay"].start()


async def _meddle(path: Path, change: Callable[[Path], object], times: int = 20) -> None:
    for _ in range(times):
        with contextlib.suppress(FileNotFoundError):
            change(path)
        await asyncio.sleep(0.02)


@fault
async def state_file(rig: Rig, dice: random.Random) -> None:
    """Emptied, torn and deleted."""
    for name in ("own", "watcher"):
        await _meddle(rig.files[name].state, lambda path: os.truncate(path, dice.choice((0, 200))))
        await _meddle(rig.files[name].state, os.unlink)


@fault
async def state_directory(rig: Rig, dice: random.Random) -> None:
    old = rig.state_dir.rename(rig.state_dir.with_suffix(".old"))
    await _a_while(dice)
    rig.state_dir.mkdir(exist_ok=True)
    shutil.rmtree(old)


@fault
async def events_file(rig: Rig, dice: random.Random) -> None:
    """Half-written, truncated, rotated, and replaced by a sparse gigabyte."""
    events = rig.files["watcher"].events
    with events.open("a") as file:
        file.write('{"event": "death", "da')
    await _meddle(events, lambda path: os.truncate(path, 0), 5)
    await _meddle(events, lambda path: path.rename(path.with_suffix(".1")), 5)
    with (giant := events.with_suffix(".giant")).open("w") as file:
        file.truncate(10**9)
    giant.replace(events)
    await _a_while(dice)


@fault
async def planted_file(rig: Rig, dice: random.Random) -> None:
    """A symlink or a FIFO at each path of two residents."""
    (bait := rig.state_dir / "bait").write_text("untouched")
    paths = [
        path
        for each in (rig.files["own"], rig.files["watcher"])
        for path in (each.state, each.events, each.action)
    ]
    for path in paths:
        plant = path.with_suffix(".plant")
        if dice.random() < 0.5:
            os.mkfifo(plant)
        else:
            plant.symlink_to(bait)
        plant.replace(path)
    await _a_while(dice)
    for path in paths:
        path.unlink(missing_ok=True)
    if bait.read_text() != "untouched":
        raise rig.children["own"].failure("or the relay wrote through a symlink")


async def disk_full(rig: Rig, dice: random.Random) -> None:
    """No file may grow, so every write fails. They must play on meanwhile."""
    processes = [rig.children[name].process for name in ("fleet", "own", "watcher", "victim")]
    before = processes[0].rlimit(psutil.RLIMIT_FSIZE)
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    await _a_while(dice)
    await rig.roll_call()
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


if psutil.LINUX:  # Elsewhere one process cannot set another's limits.
    fault(disk_full)


@fault
async def output_unread(rig: Rig, dice: random.Random) -> None:
    """Each announcement is logged, so these fill the pipes. They must play on meanwhile."""
    for child in rig.children.values():
        child.stop_listening()
    for number in range(600):
        await rig.gate.inject(json.dumps({"type": "system_announcement", "title": f"Notice {number} " * 15}))
        await asyncio.sleep(0.001)
    await rig.roll_call()
    for child in rig.children.values():
        child.listen()


async def _rewriting(rig: Rig, change: Callable[[dict[str, Any]], None], seconds: float) -> None:
    def rewrite(text: str) -> str:
        wire = json.loads(text)
        change(wire["data"])
        return json.dumps(wire)

    rig.gate.rewrite = rewrite
    await asyncio.sleep(seconds)
    rig.gate.rewrite = None


@fault
async def unruly_text(rig: Rig, dice: random.Random) -> None:
    speaker = {"from": "heckler", "from_name": _UNRULY, "text": _UNRULY, "message_id": str(dice.random())}

    def heckle(frame: dict[str, Any]) -> None:
        frame["audible"].append({**speaker, "to": frame["self"]["id"]})

    await _rewriting(rig, heckle, 1)
    for child in rig.children.values():
        if any(code in line for line in child.last_lines for code in "\x1b\u202e"):
            raise child.failure("logged an escape code")


@fault
async def absurd_frames(rig: Rig, dice: random.Random) -> None:
    for data in (json.dumps({"padding": "x" * 2 * MAX_FRAME_BYTES}), "[" * 100_000, '{"self": 7}'):
        await rig.gate.inject(f'{{"type":"perception","data":{data}}}')


@fault
async def clock_jump(rig: Rig, dice: random.Random) -> None:
    """The frames' clock goes half an hour ahead or behind, and returns."""
    shift = dice.choice((-5400, 5400))
    await _rewriting(rig, lambda frame: frame.update(world_time=frame["world_time"] + shift), 1)


@fault
async def machine_sleeps(rig: Rig, dice: random.Random) -> None:
    for child in rig.children.values():
        child.process.suspend()
    await asyncio.sleep(dice.uniform(3, 7))
    for child in rig.children.values():
        child.process.resume()


@fault
async def kill_9(rig: Rig, dice: random.Random) -> None:
    rig.children["victim"].kill()
    rig.children["victim"].start()


@fault
async def sigterm(rig: Rig, dice: random.Random) -> None:
    victim = rig.children["victim"]
    victim.process.terminate()
    await victim.until(lambda: not victim.is_running, "stop", _STOP_SECONDS)
    if victim.process.returncode:
        raise victim.failure(f"stopped with code {victim.process.returncode}")
    victim.kill()
    victim.start()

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

from bot.measure.soak_setup import SoakSetup
from bot.measure.subprocesses import Child, module
from relay_client.decoding import MAX_FRAME_BYTES

Fault = Callable[[SoakSetup, random.Random], Awaitable[None]]
FAULTS: dict[str, Fault] = {}
_UNRULY = "\x1b[2J[/]<b>\u202e@everyone \ud83d"
_STOP_SECONDS = 10


def fault(function: Fault) -> Fault:
    FAULTS[function.__name__.replace("_", "-")] = function
    return function


async def _a_while(rng: random.Random) -> None:
    await asyncio.sleep(rng.uniform(1, 3))


@fault
async def server_restart(soak: SoakSetup, rng: random.Random) -> None:
    """Connections are refused meanwhile, and `tick` starts again."""
    await soak.proxy.close()
    await soak.stop_city()
    await _a_while(rng)
    await soak.start_city()
    await soak.proxy.open()


@fault
async def error_page(soak: SoakSetup, rng: random.Random) -> None:
    soak.proxy.status = rng.choice((429, 500, 502, 503, 520))
    soak.proxy.cut()
    await _a_while(rng)
    soak.proxy.status = None


@fault
async def accept_and_close(soak: SoakSetup, rng: random.Random) -> None:
    soak.proxy.hangs_up = True
    soak.proxy.cut()
    await _a_while(rng)
    soak.proxy.hangs_up = False


@fault
async def silent_link(soak: SoakSetup, rng: random.Random) -> None:
    """The sockets stay that way, so the residents must replace them. Some do not even answer pings."""
    for number, connection in enumerate(soak.proxy.connections):
        connection.is_muted = True
        if number % 2:
            connection.transport.pause_reading()


@fault
async def stock_relay(soak: SoakSetup, rng: random.Random) -> None:
    """It takes the socket (close 4000), serves for a while and stops."""
    url = f"ws://127.0.0.1:{soak.proxy.port}/ws"
    command = (*module("baseline"), "relay", soak.passports["own"], soak.state_dir, url)
    older = set(soak.proxy.connections)
    with Child("stock relay", command, {"OTRA_TOKEN": soak.tokens["own"]}) as intruder:
        await intruder.until(lambda: older - soak.proxy.connections, "take the socket")
        await soak.await_answers("own")


@fault
async def relay_killed(soak: SoakSetup, rng: random.Random) -> None:
    soak.children["relay"].kill()
    await _a_while(rng)
    soak.children["relay"].start()


async def _change_repeatedly(path: Path, change: Callable[[Path], object], times: int = 20) -> None:
    for _ in range(times):
        with contextlib.suppress(FileNotFoundError):
            change(path)
        await asyncio.sleep(0.02)


@fault
async def state_file(soak: SoakSetup, rng: random.Random) -> None:
    """Emptied, torn and deleted."""
    for name in ("own", "watcher"):
        await _change_repeatedly(soak.files[name].state, lambda path: os.truncate(path, rng.choice((0, 200))))
        await _change_repeatedly(soak.files[name].state, os.unlink)


@fault
async def state_directory(soak: SoakSetup, rng: random.Random) -> None:
    old = soak.state_dir.rename(soak.state_dir.with_suffix(".old"))
    await _a_while(rng)
    soak.state_dir.mkdir(exist_ok=True)
    shutil.rmtree(old)


@fault
async def events_file(soak: SoakSetup, rng: random.Random) -> None:
    """Half-written, truncated, rotated, and replaced by a sparse gigabyte."""
    events = soak.files["watcher"].events
    with events.open("a") as file:
        file.write('{"event": "death", "da')
    await _change_repeatedly(events, lambda path: os.truncate(path, 0), 5)
    await _change_repeatedly(events, lambda path: path.rename(path.with_suffix(".1")), 5)
    with (giant := events.with_suffix(".giant")).open("w") as file:
        file.truncate(10**9)
    giant.replace(events)
    await _a_while(rng)


@fault
async def planted_file(soak: SoakSetup, rng: random.Random) -> None:
    """A symlink or a FIFO at each path of two residents."""
    (bait := soak.state_dir / "bait").write_text("untouched")
    paths = [
        path
        for each in (soak.files["own"], soak.files["watcher"])
        for path in (each.state, each.events, each.action)
    ]
    for path in paths:
        plant = path.with_suffix(".plant")
        if rng.random() < 0.5:
            os.mkfifo(plant)
        else:
            plant.symlink_to(bait)
        plant.replace(path)
    await _a_while(rng)
    for path in paths:
        path.unlink(missing_ok=True)
    if bait.read_text() != "untouched":
        raise soak.children["own"].failure("or the relay wrote through a symlink")


async def disk_full(soak: SoakSetup, rng: random.Random) -> None:
    """No file may grow, so every write fails. They must play on meanwhile."""
    processes = [soak.children[name].process for name in ("fleet", "own", "watcher", "victim")]
    before = processes[0].rlimit(psutil.RLIMIT_FSIZE)
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    await _a_while(rng)
    await soak.await_answers()
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


if psutil.LINUX:  # Elsewhere one process cannot set another's limits.
    fault(disk_full)


@fault
async def output_unread(soak: SoakSetup, rng: random.Random) -> None:
    """Each announcement is logged, so these fill the pipes. They must play on meanwhile."""
    for child in soak.children.values():
        child.stop_listening()
    for number in range(600):
        await soak.proxy.inject(
            json.dumps({"type": "system_announcement", "title": f"Notice {number} " * 15})
        )
        await asyncio.sleep(0.001)
    await soak.await_answers()
    for child in soak.children.values():
        child.listen()


async def _rewriting(soak: SoakSetup, change: Callable[[dict[str, Any]], None], seconds: float) -> None:
    def rewrite(text: str) -> str:
        wire = json.loads(text)
        change(wire["data"])
        return json.dumps(wire)

    soak.proxy.rewrite = rewrite
    await asyncio.sleep(seconds)
    soak.proxy.rewrite = None


@fault
async def unruly_text(soak: SoakSetup, rng: random.Random) -> None:
    speaker = {"from": "heckler", "from_name": _UNRULY, "text": _UNRULY, "message_id": str(rng.random())}

    def heckle(frame: dict[str, Any]) -> None:
        frame["audible"].append({**speaker, "to": frame["self"]["id"]})

    await _rewriting(soak, heckle, 1)
    for child in soak.children.values():
        if any(code in line for line in child.last_lines for code in "\x1b\u202e"):
            raise child.failure("logged an escape code")


@fault
async def absurd_frames(soak: SoakSetup, rng: random.Random) -> None:
    for data in (json.dumps({"padding": "x" * 2 * MAX_FRAME_BYTES}), "[" * 100_000, '{"self": 7}'):
        await soak.proxy.inject(f'{{"type":"perception","data":{data}}}')


@fault
async def clock_jump(soak: SoakSetup, rng: random.Random) -> None:
    """The frames' clock goes half an hour ahead or behind, and returns."""
    shift = rng.choice((-5400, 5400))
    await _rewriting(soak, lambda frame: frame.update(world_time=frame["world_time"] + shift), 1)


@fault
async def machine_sleeps(soak: SoakSetup, rng: random.Random) -> None:
    for child in soak.children.values():
        child.process.suspend()
    await asyncio.sleep(rng.uniform(3, 7))
    for child in soak.children.values():
        child.process.resume()


@fault
async def kill_9(soak: SoakSetup, rng: random.Random) -> None:
    soak.children["victim"].kill()
    soak.children["victim"].start()


@fault
async def sigterm(soak: SoakSetup, rng: random.Random) -> None:
    victim = soak.children["victim"]
    victim.process.terminate()
    await victim.until(lambda: not victim.is_running, "stop", _STOP_SECONDS)
    if victim.process.returncode:
        raise victim.failure(f"stopped with code {victim.process.returncode}")
    victim.kill()
    victim.start()

"""Faults that befall the process itself."""

import asyncio
import json
import os
import resource
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from tests.live.fakes import PASSPORT, WATER, frame, running, until
from tests.live.rig import TOKEN
from tests.support import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def city(city):
    city.me = {"thirst": 8, "inventory": WATER}
    return city


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_it_cleanly_saying_how_long_the_body_will_last(resident, city, number):
    bot = resident(city=city)
    await until(lambda: city.actions, 40)
    city.deaf = True
    await asyncio.sleep(0.1)
    bot.process.send_signal(number)
    assert await bot.exit_code() == 0
    assert "will last about 13 hours" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.output


async def test_a_second_bot_names_the_first_and_after_kill_9_a_new_one_starts(resident, city, home):
    first = resident(city=city)
    await until(lambda: city.actions and list(home.glob("data/**/*.*")), 40)
    second = resident(city=city)
    assert await second.exit_code() == 2
    assert f"process {first.process.pid}" in second.output
    first.process.kill()
    await first.exit_code()
    before = [action["request_id"] for action in city.actions]
    third = resident(city=city)
    await until(lambda: len(city.actions) > len(before), 40)
    assert city.actions[-1]["request_id"] not in before
    assert "Mode own" in third.log
    assert "WARNING" not in third.log


async def test_what_it_knew_before_kill_9_is_there_after(resident, city, tmp_path):
    (policy := tmp_path / "counter.py").write_text(
        "from policies import behaviour, survivor, wait\n"
        "from relay_client.actions import Face\n"
        "@behaviour(score=lambda now: 1.0)\n"
        "def count(now):\n"
        "    now.notes['count'] = now.notes.get('count', 0) + 1\n"
        "    yield Face(direction=now.notes['count'])\n"
        "policy = survivor.with_(count)\n"
    )
    city.me = {}
    bot = resident("--policy", policy, city=city)
    await until(lambda: city.actions, 40)
    await asyncio.sleep(2.5)
    bot.process.kill()
    await bot.exit_code()
    city.actions.clear()
    resident("--policy", policy, city=city)
    await until(lambda: city.actions, 40)
    assert city.actions[0]["params"]["direction"] > 1


async def test_it_lives_on_when_nothing_can_be_written(resident, city):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    bot = resident(city=city, preexec_fn=no_room)
    await until(lambda: city.actions, 40)
    await city.send_event("death", cause="thirst")
    assert await bot.exit_code() == 3


@pytest.mark.parametrize("fate", ["never read", "reader gone", "closed"])
async def test_it_lives_on_whatever_becomes_of_stdout(resident, city, fate):
    city.me = {}
    closing = (lambda: (os.close(1), os.close(2))) if fate == "closed" else None
    bot = resident(city=city, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, preexec_fn=closing)
    with bot.process.stdout:
        if fate == "reader gone":
            bot.process.stdout.close()
        await until(lambda: city.socket, 40)
        for _ in range(600):  # Twice what a pipe holds.
            await city.send({"type": "system_announcement", "title": "x" * 200})
        city.me = {"thirst": 8, "inventory": WATER}
        await until(lambda: any(action["type"] == "consume" for action in city.actions))
        await city.send_event("death")
        assert await bot.exit_code() == 3


async def test_hostile_words_reach_the_log_as_harmless_text_and_no_line_a_frame(resident, city):
    city.me, words = {}, "[/] \x1b[2J\x9b \u202eolleh \ud83d\nERROR: forged"
    line = {"from": "bo", "from_name": f"Bo{words}", "text": f"Hello {words}", "to": "me", "distance": 20}
    bot = resident(city=city)
    await until(lambda: city.tick > 3, 40)
    await city.send({"type": "perception", "data": frame(city.tick, {"audible": [line]})})
    await bot.says("forged")
    await until(lambda: city.tick > 40)
    assert not set(bot.log) & set("\x1b\x9b\u202e")
    assert all(text[:2] == "20" for text in bot.log.splitlines())
    assert len(bot.log.splitlines()) < 15


async def test_it_plays_on_after_the_machine_sleeps(resident, city):
    city.me = {}
    bot = resident(city=city)
    await until(lambda: city.tick > 3, 40)
    bot.process.send_signal(signal.SIGSTOP)
    await city.stop()
    city.me = {"thirst": 8, "inventory": WATER}
    await city.start()
    bot.process.send_signal(signal.SIGCONT)
    await until(lambda: any(action["type"] == "consume" for action in city.actions))


@pytest.mark.parametrize(("fault", "value", "code"), [("close_with", 4001, 4), ("http_status", 410, 2)])
async def test_an_ending_has_its_exit_code_and_shows_no_token(resident, city, fault, value, code):
    setattr(city, fault, value)
    bot = resident(city=city)
    assert await bot.exit_code() == code
    assert TOKEN not in bot.output
    assert "Traceback" not in bot.output


async def test_it_tells_systemds_watchdog_that_it_is_alive(resident, stock, tmp_path_factory):
    path = tmp_path_factory.mktemp("s") / "n"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(path))
        manager.settimeout(40)
        async with running(stock.run()):
            resident(env={"NOTIFY_SOCKET": str(path), "WATCHDOG_USEC": "400000"})
            assert [await asyncio.to_thread(manager.recv, 99) for _ in range(2)] == [b"WATCHDOG=1"] * 2


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")
def test_the_systemd_unit_verifies_and_leaves_a_dead_resident_alone(tmp_path):
    unit = (ROOT / "deploy" / "otra-bot@.service").read_text()
    program = tmp_path / ".local" / "bin" / "otra-bot"
    program.parent.mkdir(parents=True)
    program.symlink_to(sys.executable)
    (instance := tmp_path / f"otra-bot@{PASSPORT}.service").write_text(unit)
    env = {**os.environ, "HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    checked = subprocess.run(
        ["systemd-analyze", "--user", "verify", instance], capture_output=True, text=True, env=env
    )
    assert checked.returncode == 0, checked.stderr
    assert "otra-bot" not in checked.stderr
    assert "RestartPreventExitStatus=2 3 4" in unit.splitlines()


def test_a_resident_does_not_load_rich():
    script = (
        "import sys, bot.cli; bot.cli.command(['run', '--help'], standalone_mode=False);"
        "import bot.single_resident; assert 'rich' not in sys.modules; import rich.console"
    )
    subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)


def test_help_loads_nothing_heavy():
    script = "import bot.commands.run, json, sys; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )
    assert not set(loaded) & {"pydantic", "aiohttp", "structlog", "websockets", "watchdog", "rich"}

"""A plugin affects only itself, and answers only for itself."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager

import pytest

from bot.plugins.guard import guarded
from practice_city.served import serve
from tests.plugins.support import SITUATIONS, otra_bot, plugin, spawn
from tests.support import OTRA_BOT, ROOT, wait_until

A_THREAD = "import threading\nthreading.Thread(target=time.sleep, args=[600]).start()\n"
STOPPED_MIDWAY = """
import os, signal, time
from bot.plugins.guard import within

def work():
    os.kill(os.getpid(), signal.SIGSTOP)
    time.sleep(0.11)

within(0.5, work)
"""


@pytest.mark.slow
def test_a_stall_of_the_machine_is_not_charged_to_the_code():
    child = subprocess.Popen([sys.executable, "-c", STOPPED_MIDWAY], cwd=ROOT)
    os.waitpid(child.pid, os.WUNTRACED)
    time.sleep(1)
    child.send_signal(signal.SIGCONT)
    assert child.wait() == 0


def test_a_real_ctrl_c_still_gets_through():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        guarded(signal.raise_signal, signal.SIGINT)
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    ("helper", "opening"),
    [
        ("helpers.py", ""),
        ("helpers/__init__.py", ""),
        ("lib/helpers.py", "import sys\nsys.path.insert(0, __file__.removesuffix('p.py') + 'lib')\n"),
    ],
)
@pytest.mark.parametrize("at_load", ["import helpers\n", ""], ids=["early", "late"])
def test_each_plugin_imports_its_own_neighbours(drive, tmp_path, helper, opening, at_load):
    drivers = []
    for number in (1, 2):
        (file := tmp_path / str(number) / helper).parent.mkdir(parents=True)
        file.write_text(f"NUMBER = {number}\nCALLS = []")
        body = "import helpers\nhelpers.CALLS.append(helpers.NUMBER)\nnow.notes['seen'] = helpers.CALLS[:]\n"
        path = plugin(tmp_path / str(number) / "p.py", body + "yield Pause(1)")
        path.write_text(opening + at_load + path.read_text())
        drivers.append(drive(path, passport=f"OC-{number}"))
    for driver in drivers * 2:
        driver.frame()
    assert [driver.supervisor.mind.now.notes["seen"] for driver in drivers] == [[1, 1], [2, 2]]


def test_what_a_plugin_prints_stays_out_of_a_commands_json(tmp_path):
    path = plugin(tmp_path / "p.py", "print('hello')\nyield Pause(1)")
    result = otra_bot("replay", next(SITUATIONS.glob("*.json")), "--policy", path, "--json")
    assert json.loads(result.stdout)["doing"]["behaviour"] == "dance"
    assert "hello" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "code"),
    [
        (["replay", next(SITUATIONS.glob("*.json")), "--check"], 2),
        (["bench", "--hours", 0.01, "--seeds", 2, "--jobs", 2], 0),
    ],
)
def test_a_plugins_thread_does_not_hold_up_the_exit(tmp_path, command, code):
    path = plugin(tmp_path / "p.py", A_THREAD + "yield Pause(600)")
    assert spawn(*command, "--policy", path, timeout=60).returncode == code


@asynccontextmanager
async def resident(path, output):
    async with serve(port=0, seed=1) as city:
        flags = ["--server", city.url, "--state-dir", path.parent, "--policy", path, "--log-format", "json"]
        environment = os.environ | {"OTRA_TOKEN": city.register("Ada Tester")[1]}
        bot = subprocess.Popen([*OTRA_BOT, *flags], stdout=output, stderr=output, env=environment)
        try:
            yield bot
        finally:
            bot.kill()
            bot.communicate()


def flooding(folder):
    body = f"""
        import logging, os
        for _ in range(12):
            print("chatter " * 20, file=sys.stderr)
            os.write(1, b"{{half a line\\n" * 20_000)
            logging.warning("more")
            yield Pause(0)
        open({str(folder / "done")!r}, "w").close()
        yield Pause(600)"""
    return plugin(folder / "p.py", body)


@pytest.mark.slow
async def test_a_flood_of_output_leaves_the_json_log_whole_and_short(tmp_path):
    with (log := tmp_path / "log").open("w") as output:
        async with resident(flooding(tmp_path), output) as bot:
            await asyncio.to_thread(wait_until, (tmp_path / "done").exists, 60)
            bot.terminate()
            assert await asyncio.to_thread(bot.wait) == 0
    rows = [json.loads(line) for line in log.read_text().splitlines()]
    assert len(rows) < 400
    assert any(row["kind"] == "output" and "chatter" in row["event"] for row in rows)
    assert rows[-1]["kind"] == "stopped"


@pytest.mark.slow
async def test_a_flood_of_output_into_an_unread_pipe_does_not_hang_the_plugin(tmp_path):
    async with resident(flooding(tmp_path), subprocess.PIPE):
        assert await asyncio.to_thread(wait_until, (tmp_path / "done").exists, 60)

import io
import re
import signal
import subprocess
import urllib.request
from types import SimpleNamespace

import psutil
import pytest
from rich.console import Console

from bot.bench import play
from bot.demo import pace, panels
from bot.demo.narrator import Narrator
from policies import Decision, Signal, survivor
from policies.baselines import idle
from policies.decision import Order
from relay_client import parse_state
from relay_client.actions import Speak
from tests.live.fakes import until
from tests.mind.scenes import Scene, frame


def narrated(policy, hours):
    console = Console(file=io.StringIO(), width=200)
    narrator = Narrator(console, "Robin")

    def wrap(mind):
        def step(message, at):
            decision = mind.step(message, at)
            narrator.stepped("OC-1", message, decision, mind.view)
            return decision

        return step

    run = play(policy, hours=hours, wrap=wrap)
    console.print(panels.gauges(narrator, 4), panels.summary(run.lives[0], narrator))
    return console.file.getvalue()


def test_the_story_tells_what_each_deed_did_for_the_resident():
    story = narrated(survivor, 1)
    before, after = map(int, re.search(r"Drinks [a-z ]+\(thirst (\d+) → (\d+)\)", story).groups())
    assert after > before
    assert re.search(r"Uses the toilet  \(bladder \d+ → 0\)", story)
    assert "Robin is alive after 1:00:00" in story


def test_a_death_is_told_and_summed_up():
    story = narrated(idle, 13)
    assert "! Dies" in story
    assert re.search(r"Robin died after 1\d:\d\d:\d\d", story)


def test_a_neighbours_words_stay_text():
    console, scene = Console(file=io.StringIO(), width=200), Scene()
    scene.show()
    line = Signal("speech", {"name": "[/]Bo\x1b[2J", "text": "[bold]hi\u202e", "mine": False})
    Narrator(console, "Robin").stepped(
        "OC-1", parse_state(frame()), Decision(signals=(line,)), scene.mind.view
    )
    assert "[/]Bo\ufffd[2J: “[bold]hi\ufffd”" in console.file.getvalue()


def test_time_races_through_waiting_and_slows_for_walks_and_talk():
    server, scene = SimpleNamespace(speed=1), Scene(idle)
    pacer = pace.Pace(server, has_an_end=False)

    def speed_after(frames, *orders, **me):
        for _ in range(frames):
            scene.show(**me)
            pacer.stepped("OC-1", parse_state(frame(**me)), Decision(orders), scene.mind.view)
        return server.speed

    assert speed_after(100) == pace.FASTEST
    assert speed_after(1, status="walking") <= pace.LONG_WALK
    assert speed_after(1, Order(Speak(text="Hello", to="bo"), "1")) == speed_after(8) == pace.TALK
    assert speed_after(100) == pace.FASTEST


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


@pytest.mark.slow
async def test_it_drinks_uses_the_toilet_and_talks_and_leaves_nothing_behind(otra_bot, home, scratch):
    demo = otra_bot("demo", "--dashboard", 0, env={"TMPDIR": str(scratch)})
    await demo.says("Watch it think at")
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        re.search(r"http://\S+", demo.log)[0]
    ) as page:
        assert b"<html" in page.read()
    await until(lambda: all(each in demo.log for each in ("Drinks", "Uses the toilet", "Robin to ")), 150)
    assert list(scratch.glob("*/otra-state-*.json"))
    assert not psutil.Process(demo.process.pid).children()
    demo.process.send_signal(signal.SIGINT)
    assert await demo.exit_code() == 0
    assert "Robin is alive after" in demo.log
    # The folder of the control sockets stays, since other residents share it.
    assert not [*scratch.iterdir(), *(path for path in home.rglob("*") if not path.is_dir())]


@pytest.mark.slow
async def test_an_impatient_second_ctrl_c_leaves_nothing_behind_either(otra_bot, scratch):
    demo = otra_bot("demo", env={"TMPDIR": str(scratch)})
    await demo.says("Watch it think at")
    assert list(scratch.iterdir())
    demo.process.send_signal(signal.SIGHUP)
    demo.process.send_signal(signal.SIGINT)
    assert await demo.exit_code() == 0
    assert not list(scratch.iterdir())


@pytest.mark.slow
async def test_the_hours_end_it_with_a_summary(otra_bot):
    demo = otra_bot("demo", "--hours", 0.002, "--no-dashboard")
    assert await demo.exit_code() == 0
    assert "Otra Score" in demo.log
    assert "http" not in demo.log


@pytest.mark.slow
async def test_a_reader_that_goes_away_ends_it_tidily(otra_bot, scratch):
    demo = otra_bot("demo", "--no-dashboard", env={"TMPDIR": str(scratch)}, stdout=subprocess.PIPE)
    demo.process.stdout.readline()
    demo.process.stdout.close()
    await demo.exit_code()
    assert "Traceback" not in demo.output
    assert not list(scratch.iterdir())


@pytest.mark.slow
async def test_the_town_talks_and_is_on_the_dashboard(otra_bot, home, scratch):
    demo = otra_bot("demo", "--town", env={"TMPDIR": str(scratch)})
    await demo.says("Watch them at http")
    await until(lambda: len(re.findall(r"(?m)^ *[A-Z]\w+ to [A-Z]\w+ ", demo.log)) >= 2, 60)
    demo.process.send_signal(signal.SIGINT)
    assert await demo.exit_code() == 0
    assert not [*scratch.iterdir(), *(each for each in home.rglob("*") if not each.is_dir())]

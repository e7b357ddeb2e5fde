import signal
import time

import pytest

from bot.plugins.guard import Overdue, within
from bot.testing import check_recording
from policies.profile import Profile
from relay_client.actions import Consume
from tests.plugins.support import THIRSTY, plugin

SWALLOWS = "while True:\n    try:\n        time.sleep(5)\n    except BaseException:\n        pass\n"
FAILURES = {
    "raises": "yield 1 / 0",
    "exits": "yield sys.exit()",
    "plays Ctrl-C": "raise KeyboardInterrupt\nyield",
    "yields nonsense": "yield 'north'",
    "makes a bad action": "yield Buy(item_type='bread', quantity='many')",
    "raises something unprintable": "raise type('E', (Exception,), {'__str__': None})()\nyield",
}
HANGS = {
    "spins": "while True: pass\nyield",
    "sleeps": "time.sleep(600)\nyield",
    "blocks in C": "__import__('os').system('sleep 0.8')\nyield",
    "backtracks": "__import__('re').match('(a+)+$', 'a' * 80 + 'b')\nyield",
    "swallows everything": SWALLOWS + "yield",
    "swallows twice over": "while True:\n  try:\n"
    + "".join(f"    {line}\n" for line in SWALLOWS.splitlines())
    + "  except BaseException:\n    pass\nyield",
    "hangs again in its finally": "try:\n    time.sleep(600)\nfinally:\n    time.sleep(600)\nyield",
}


@pytest.fixture
def short_limit(monkeypatch):
    monkeypatch.setattr("bot.plugins.guard.STEP_SECONDS", 0.5)


def assert_survivor_takes_over(driver):
    assert driver.frame(**THIRSTY).orders == ()
    assert driver.frame(**THIRSTY).actions == [Consume(item_id="water-1")]
    assert driver.supervisor.mind.policy.name == "survivor"
    (notice,) = driver.told("plugin")
    return notice


@pytest.mark.parametrize("body", FAILURES.values(), ids=FAILURES)
def test_a_plugin_that_fails_is_set_aside_for_survivor(drive, tmp_path, body):
    assert "p.py" in assert_survivor_takes_over(drive(plugin(tmp_path / "p.py", body)))


@pytest.mark.parametrize("body", HANGS.values(), ids=HANGS)
def test_a_plugin_that_hangs_is_set_aside_and_the_line_is_named(drive, tmp_path, short_limit, body):
    notice = assert_survivor_takes_over(drive(plugin(tmp_path / "p.py", body)))
    assert "p.py, line" in notice
    assert "still running" in notice


def test_a_score_that_is_no_number_sets_the_plugin_aside(drive, tmp_path):
    assert "must score" in assert_survivor_takes_over(
        drive(plugin(tmp_path / "p.py", score="lambda now: None"))
    )


def test_a_hang_costs_a_fleet_one_wait(drive, tmp_path, short_limit):
    runs = tmp_path / "runs"
    path = plugin(tmp_path / "p.py", f"open({str(runs)!r}, 'a', 1).write('run\\n')\ntime.sleep(600)\nyield")
    fleet = [drive(path, passport=f"OC-{number}") for number in range(5)]
    for driver in fleet:
        driver.frame()
    assert [len(driver.told("plugin")) for driver in fleet] == [1] * 5
    assert runs.read_text() == "run\n"


@pytest.mark.parametrize("ending", ["time.sleep(600)", "sys.exit()", "yield Stop()"])
def test_a_plan_that_will_not_close_cannot_stop_a_swap(drive, tmp_path, short_limit, ending):
    driver = drive(plugin(tmp_path / "p.py", f"try:\n    yield Pause(60)\nfinally:\n    {ending}"))
    driver.frame()
    assert driver.supervisor.use("forager").took
    assert driver.frame(**THIRSTY).doing.behaviour == "drink"


def test_notes_and_signals_that_are_not_json_stop_nothing(drive, tmp_path):
    body = "now.notes['loop'] = now.notes\nnow.signal('x', {1: object(), 'l': now.notes})\nyield Pause(1)"
    driver = drive(plugin(tmp_path / "p.py", body), record_to=tmp_path / "r.jsonl")
    driver.frame()
    assert driver.supervisor.use("survivor").took
    assert driver.frame(**THIRSTY).doing.behaviour == "drink"
    driver.supervisor.close()
    check_recording(tmp_path / "r.jsonl")


def test_a_plugin_that_wrecks_the_memory_does_not_take_survivor_with_it(drive, tmp_path):
    driver = drive(plugin(tmp_path / "p.py", "now.memory.cooldowns = None\nyield 1 / 0"))
    assert any(driver.frame(**THIRSTY).actions == [Consume(item_id="water-1")] for _ in range(60))


def test_a_bug_in_a_built_in_rests_that_behaviour_and_is_reported_once(drive, monkeypatch):
    monkeypatch.setattr("policies.behaviours.eat_and_drink.best_item", lambda *_: 1 / 0)
    driver = drive("forager")
    doing = [driver.frame(thirst=20, energy=5).doing for _ in range(15)]
    assert doing[1].behaviour == "sleep"
    assert driver.supervisor.mind.policy.name == "forager"
    (report,) = driver.told("fault")
    assert "ZeroDivisionError" in report


@pytest.mark.parametrize("allowed", [False, True])
def test_departing_needs_the_owners_leave(drive, tmp_path, allowed):
    driver = drive(plugin(tmp_path / "p.py", "yield Depart()"), Profile(allow_depart=allowed))
    assert ("depart" in [action.type for action in driver.frame().actions]) == allowed


def test_a_deadline_leaves_somebody_elses_alarm_as_it_was():
    handler, is_armed = signal.getsignal(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)[0] > 0
    assert within(5, sum, [1, 2]) == 3
    with pytest.raises(Overdue):
        within(0.01, time.sleep, 600)
    assert signal.getsignal(signal.SIGALRM) is handler
    assert (signal.getitimer(signal.ITIMER_REAL)[0] > 0) == is_armed

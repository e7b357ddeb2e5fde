import gzip
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from bot import io_thread
from bot.errors import UsageProblem
from bot.runtime.supervisor_options import SupervisorOptions
from bot.testing import check_recording, person, replay, speech, state
from relay_client import Event
from tests.plugins.support import THIRSTY, live, otra_bot, plugin, spawn
from tests.support import ROOT


@pytest.fixture
def short_segments(monkeypatch):
    monkeypatch.setattr("bot.recording.last_minutes.SEGMENT_BYTES", 8_000)


def rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def last_minutes(home):
    io_thread.settle()
    return sorted((home / "data" / "last-minutes").iterdir())


@pytest.mark.parametrize("life", sorted((ROOT / "fixtures" / "lives").iterdir()), ids=lambda path: path.name)
def test_the_recorded_lives_replay_as_recorded(life):
    """After a change that is meant to alter decisions: python fixtures/record.py"""
    check_recording(life)


@pytest.mark.slow
def test_one_command_records_the_lives_again(tmp_path):
    subprocess.run([sys.executable, ROOT / "fixtures" / "record.py", tmp_path], check=True)
    assert sorted(os.listdir(tmp_path)) == sorted(os.listdir(ROOT / "fixtures" / "lives"))


def test_a_replay_gives_whole_decisions_back_across_swaps_faults_and_checkpoints(tmp_path, short_segments):
    flaky = plugin(tmp_path / "p.py", "yield Face(direction=now.random.random())\nyield 1 / 0")
    swaps = {60: "citizen", 120: str(flaky), 180: "socialite"}
    counter = iter(range(10**6))

    def swap(supervisor, at):
        if spec := swaps.get(next(counter)):
            assert supervisor.use(spec).took

    supervisor, steps, _ = live("survivor", 3, file := tmp_path / "r.jsonl", swap)
    supervisor.close()
    kinds = {row.get("why") or row.get("kind") for row in rows(file)}
    assert {"start", "swap", "fault", "pause"} <= kinds
    # The map and prices come before the first frame, and are recorded once the memory is loaded.
    for (message, lived), moment in zip(steps[2:], replay(file)[2:], strict=True):
        assert moment.message == message
        assert moment.decision[:5] == lived[:5]
        assert not moment.differs


@pytest.mark.slow
def test_recordings_begun_in_mid_life_replay_in_another_process_with_another_hash_seed(
    tmp_path, short_segments
):
    live("citizen", 2)[0].close()
    supervisor, _, _ = live("citizen", 3, file := tmp_path / "r.jsonl.gz")
    ending = supervisor.save_last_minutes("test")
    supervisor.close()
    assert rows(file)[1]["checkpoint"]["memory"]["orders_sent"] > 0
    assert rows(ending)[1]["why"] == "segment"
    for seed, path in enumerate([file, file, ending], 1):
        checked = spawn("replay", path, "--check", env=os.environ | {"PYTHONHASHSEED": str(seed)})
        assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.slow
def test_the_last_minutes_leave_out_idle_frames_and_still_replay_exactly(short_segments):
    supervisor, steps, _ = live("survivor", 0.2, every_tick=True)
    path = supervisor.save_last_minutes("test")
    supervisor.close()
    assert 50 < len(rows(path)) < len(steps) / 2
    check_recording(path)


@pytest.mark.slow
def test_the_last_minutes_stay_small_and_never_restart_a_plugins_long_plan(drive, tmp_path, home):
    body = "now.notes['begun'] = now.notes.get('begun', 0) + 1\nyield from wait(now, minutes=9999)"
    driver, chance = drive(plugin(tmp_path / "p.py", body)), random.Random(1)
    for _ in range(1200):
        driver.frame(visible=[person(f"P{n}", chance.random(), chance.random()) for n in range(10)])
    driver.send(Event(event="death", resident_id="me"))
    (path,) = last_minutes(home)
    assert 80_000 < path.stat().st_size < 170_000
    assert driver.supervisor.mind.now.notes["begun"] == 1
    assert str(path) in driver.told("recording")[0]
    assert "middle of a plan" in otra_bot("replay", path).stderr


def test_the_last_minutes_of_a_crash_reproduce_it(drive, tmp_path, home):
    drive(plugin(tmp_path / "p.py", "yield 1 / 0")).frame()
    (path,) = last_minutes(home)
    assert replay(path)[-1].fault.endswith("p.py, line 8: ZeroDivisionError: division by zero")


def test_a_crash_around_the_supervisor_saves_the_last_minutes(home):
    with pytest.raises(RuntimeError), SupervisorOptions().start("OC-1") as supervisor:
        supervisor.step(state(), 0)
        raise RuntimeError
    assert [path.name.endswith("crash.jsonl.gz") for path in last_minutes(home)] == [True]


def test_rankings_are_written_only_with_a_new_decision_and_tokens_never(drive, tmp_path):
    token = "eyJhbGciOiJIUzI1NiJ9.eyJyZXNpZGVudElkIjoibWUifQ.c2lnbmF0dXJl"
    driver = drive(plugin(tmp_path / "p.py", "yield Pause(600)"), record_to=(file := tmp_path / "r.jsonl"))
    for _ in range(5):
        driver.frame(audible=[speech(f"Is {token} yours?")])
    driver.supervisor.close()
    assert ["ranking" in row.get("out", {}) for row in rows(file)[2:]] == [True, False, False, False, False]
    assert "eyJ" not in file.read_text()


def test_half_an_emoji_is_recorded(drive, tmp_path):
    driver = drive(record_to=(file := tmp_path / "r.jsonl"))
    driver.frame(notifications=["Hi \ud83d"])
    driver.supervisor.close()
    assert replay(file)[0].message.notifications[0].startswith("Hi ")


def test_recording_again_keeps_the_earlier_one_and_refuses_any_other_file(drive, tmp_path):
    for thirst in (20, 30):
        (driver := drive(record_to=tmp_path / "r.jsonl.gz")).frame(thirst=thirst)
        driver.supervisor.close()
    assert [replay(tmp_path / name)[0].message.me.thirst for name in ("r.1.jsonl.gz", "r.jsonl.gz")] == [
        20,
        30,
    ]
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(UsageProblem, match="not a recording"):
        drive(record_to=tmp_path / "thesis.txt")
    assert (tmp_path / "thesis.txt").read_text() == "mine"


def test_each_member_of_a_fleet_records_to_its_own_file(tmp_path):
    for passport in ("OC-1", "OC-2"):
        SupervisorOptions(record_to=tmp_path / "r.jsonl").start(passport, teammates=1).close()
    assert sorted(os.listdir(tmp_path)) == ["OC-1-r.jsonl", "OC-2-r.jsonl"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_stops_the_recording_and_not_the_resident(drive):
    driver = drive(record_to=Path("/dev/full"))
    assert "No space left" in driver.until_told("recording")
    assert driver.frame(**THIRSTY).doing.behaviour == "drink"


def test_a_large_memory_is_not_written_out_at_every_frame(drive, tmp_path):
    body = "now.notes.setdefault('big', now.random.randbytes(100_000).hex())\nyield Pause(1)"
    driver = drive(plugin(tmp_path / "p.py", body))
    driver.frame()
    driver.supervisor.close()
    driver = drive("idle", record_to=(file := tmp_path / "r.jsonl"))
    for _ in range(20):
        driver.frame()
    driver.supervisor.close()
    assert len(rows(file)[1]["checkpoint"]["memory"]["notes"]["big"]) == 200_000
    assert [row["kind"] for row in rows(file) if "kind" in row] == ["start"]

import asyncio
import json
import sys

import psutil
import pytest
from click.testing import CliRunner

from bot import cli
from bot.errors import Problem
from bot.measure import soak
from bot.measure.frame_counter import FrameCount
from bot.measure.frames import with_entities
from bot.measure.speed import Figure
from bot.measure.subprocesses import Child, Usage, environment
from relay_client import parse_state
from tests.live.fakes import until
from tests.mind.scenes import building, frame, person


@pytest.mark.parametrize("count", [1, 10, 100])
def test_a_frame_is_cut_or_filled_to_size_and_keeps_its_places(count):
    state = parse_state(frame(visible=[*(person(f"p{n}") for n in range(20)), building("shop")]))
    ids = {entity.id for entity in with_entities(state, count).visible}
    assert len(ids) == count
    assert "our-shop" in ids


def test_a_gap_in_a_residents_frames_counts_as_backlog():
    counter = FrameCount()
    for passport, tick in [("a", 1), ("b", 7), ("a", 2), ("a", 5), ("b", 8)]:
        counter.stepped(passport, parse_state({**frame(), "tick": tick}), None, None)
    assert (counter.frames, counter.overtaken) == (5, 2)


def test_a_figure_is_judged_against_its_own_kind_of_target():
    targets = ({"at_most": 0}, {"at_most": 5}, {"at_least": 50}, {"at_least": 5}, {})
    assert [Figure("k", "", 5, "", **each).is_met for each in targets] == [False, True, False, True, None]


def test_steady_growth_fails_a_soak_but_warming_up_and_a_spike_do_not():
    leaking = [Usage(60 + n / 2, 4 + n // 4, 10 + n) for n in range(24)]
    assert [text.split()[-1] for text in soak.growth("own", leaking)] == [
        "megabytes.",
        "threads.",
        "descriptors.",
    ]
    settled = [Usage(40, 2, 6)] * 5 + [Usage(60, 4, 10)] * 18 + [Usage(90, 9, 30)]
    assert soak.growth("own", settled) == []


def test_children_get_none_of_the_owners_settings(monkeypatch):
    monkeypatch.setenv("OTRA_ALERT_WEBHOOK", "http://127.0.0.1/hook")
    assert [name for name in environment({}) if name.startswith("OTRA_")] == ["OTRA_BOT_HOME"]


async def test_a_child_that_ends_early_is_reported_with_its_last_words():
    with (
        Child("probe", (sys.executable, "-c", "raise SystemExit('out of luck')")) as child,
        pytest.raises(Problem, match=r"(?s)The probe did not sing.*out of luck"),
    ):
        await child.until(lambda: False, "sing")


def test_an_unknown_fault_is_refused_with_the_list():
    result = CliRunner().invoke(cli.command, ["soak", "--fault", "meteor"])
    assert result.exit_code == 2
    assert "kill-9" in result.output


async def outcome_of(command):
    await asyncio.to_thread(command.process.wait, 220)
    assert command.process.returncode == 0, command.output
    return json.loads(command.log)


@pytest.mark.slow
async def test_the_speed_table_has_every_row_and_beats_the_baseline(otra_bot):
    report = await outcome_of(otra_bot("speed", "--quick", "--json"))
    figures = {figure["key"]: figure["value"] for figure in report["figures"]}
    assert figures["latency_ms"] < figures["latency_baseline_ms"]
    for key in ("latency_watcher_ms", "decide_p99_us", "resident_mb", "fleet_frames_per_s", "first_action_s"):
        assert figures[key] > 0


@pytest.mark.slow
async def test_a_short_soak_loses_nobody(otra_bot):
    faults = [f"--fault={name}" for name in ("server-restart", "error-page", "state-file", "kill-9")]
    report = await outcome_of(otra_bot("soak", "--hours=1", "--every=0.25", "--count=1", "--json", *faults))
    assert report["hours"] >= 1
    assert len({incident["fault"] for incident in report["incidents"]}) == 4
    assert [resident["alive"] for resident in report["residents"]] == [True] * 4


@pytest.mark.slow
async def test_a_process_that_ends_fails_the_soak_and_the_rest_are_cleared_away(otra_bot, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    command = otra_bot(
        "soak", "--count=1", "--every=0.1", "--fault=absurd-frames", env={"TMPDIR": str(scratch)}
    )
    await until(lambda: "absurd-frames" in command.log, 120)
    children = psutil.Process(command.process.pid).children()
    children[0].kill()
    assert await command.exit_code() == 1
    assert "ended with code -9" in command.log
    assert not any(child.is_running() for child in children)
    assert not list(scratch.iterdir())

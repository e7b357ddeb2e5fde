import gzip
import json
import time

import pytest

from bot.testing import check_recording, replay, state
from relay_client import ActionResult, State
from relay_client.transport.files import BridgeFiles
from relay_client.transport.lock import Lock
from tests.plugins.support import THIRSTY, live, otra_bot, plugin
from tests.support import SHARED, capture, capture_names, needs_shared

STATES = [state(hour=n, thirst=level, items={"water": 1}).to_wire() for n, level in enumerate((99, 98, 20))]


@pytest.fixture
def life(tmp_path):
    live("survivor", 0.05, path := tmp_path / "life.jsonl.gz")[0].close()
    return path


def written(path, rows, **options):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), **options)
    return path


def thirsts(path):
    return [moment.message.me.thirst for moment in replay(path)]


def test_a_folder_is_played_in_number_order_past_a_torn_file(tmp_path):
    for number, frame in zip((2, 9, 10), STATES, strict=True):
        (tmp_path / f"frame-{number}.JSON").write_text(json.dumps(frame, indent=2))
    (tmp_path / "frame-3.json").write_text('{"self": {')
    with pytest.warns(UserWarning, match="frame-3.json"):
        assert thirsts(tmp_path) == [99, 98, 20]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_of_states_are_read_however_they_were_saved(tmp_path, encoding):
    path = written(tmp_path / "s.jsonl", STATES, encoding=encoding, newline="\r\n")
    assert thirsts(path) == [99, 98, 20]
    assert "sends consume item_id='water-1'" in otra_bot("replay", path).stdout


@pytest.mark.parametrize("indent", [None, 2])
def test_a_list_of_states_is_read(tmp_path, indent):
    (path := tmp_path / "s.json").write_text(json.dumps(STATES, indent=indent))
    assert thirsts(path) == [99, 98, 20]


def test_the_timeline_comes_as_json_lines_too(tmp_path):
    lines = otra_bot("replay", written(tmp_path / "s.jsonl", STATES), "--json").stdout.splitlines()
    assert json.loads(lines[-1]).items() >= {"seconds": 2400, "place": "line 3"}.items()


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize("name", capture_names())
def test_every_message_of_a_real_capture_is_replayed(name):
    moments = replay(SHARED / "captures" / f"{name}.jsonl.gz")
    assert len(moments) == sum(row["dir"] == "in" for row in capture(name))
    assert [moment.fault for moment in moments if moment.fault] == []


def test_check_stops_at_the_first_difference_and_shows_both_rankings(life):
    assert otra_bot("replay", life, "--check").exit_code == 0
    result = otra_bot("replay", life, "--check", "--policy", "thresholds")
    recorded, replayed = result.stdout.split("Recorded:")[1].split("Replayed:")
    assert (result.exit_code, "find_job" in recorded, "find_job" in replayed) == (1, True, False)
    assert "drink" in replayed
    with pytest.raises(AssertionError, match="Decisions differ"):
        check_recording(life, "idle")


def test_check_sees_an_edit_to_the_recorded_plugin_that_changes_only_an_action(drive, tmp_path):
    driver = drive(plugin(tmp_path / "p.py", "yield Face(direction=1)"), record_to=tmp_path / "r.jsonl")
    driver.frame()
    driver.supervisor.close()
    plugin(tmp_path / "p.py", "yield Face(direction=2)")
    result = otra_bot("replay", tmp_path / "r.jsonl", "--check")
    assert (result.exit_code, "another version" in result.stderr) == (1, True)


def test_check_does_not_pass_a_file_with_no_decisions(tmp_path):
    result = otra_bot("replay", written(tmp_path / "s.jsonl", STATES), "--check")
    assert (result.exit_code, "no recorded decisions" in result.stderr) == (2, True)


def test_against_shows_where_two_policies_differ(life):
    report = otra_bot("replay", life, "--policy", "survivor", "--against", "idle").stdout
    assert "They differ in" in report
    assert "|  idle: " in report
    assert otra_bot("replay", life, "--against", "survivor").stdout.startswith("They agree in all")


def test_another_policy_is_not_given_the_results_of_orders_it_never_sent(drive, tmp_path):
    driver = drive(record_to=(file := tmp_path / "r.jsonl"))
    (order,) = driver.frame(**THIRSTY).orders
    driver.send(ActionResult(request_id=order.request_id, status="error", reason="no"))
    driver.frame(**THIRSTY)
    driver.supervisor.close()
    assert "was refused" in otra_bot("replay", file).stdout
    other = plugin(tmp_path / "p.py", "yield Face(direction=1)")
    assert "was refused" not in otra_bot("replay", file, "--policy", other).stdout


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_recording_cut_off_anywhere_replays_up_to_the_cut(life, tmp_path, is_packed):
    content = life.read_bytes() if is_packed else gzip.decompress(life.read_bytes())
    (path := tmp_path / "cut").write_bytes(content[: len(content) * 2 // 3])
    result = otra_bot("replay", path, "--check")
    assert (result.exit_code, "killed" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", "nothing to replay"),
        (b"hello\n", "line 1 is no state"),
        (b'{"self": {"id": "a"}}\n', "self.x is missing"),
        (b"\x1f\x8b" + bytes(50), "damaged"),
        (b'{"format": "otra-bot recording", "version": 2}\n', "Upgrade"),
        (b'{"format": "otra-bot recording", "version": 1, "profile": {}}\n{"in": 3}\n', "line 2 is damaged"),
        (gzip.compress(b"[" * 17_000_000), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_replayed_says_why(tmp_path, content, expected):
    (path := tmp_path / "f").write_bytes(content)
    result = otra_bot("replay", path)
    assert (result.exit_code, expected in result.stderr) == (2, True)


def test_playing_into_the_state_file_leaves_a_working_relay_alone(life, tmp_path):
    files = BridgeFiles.of("OC-5", tmp_path)
    lock = Lock(files.lock)
    assert lock.acquire()
    result = otra_bot("replay", life, "--to-state-file", "--passport", "oc-5", "--state-dir", tmp_path)
    lock.release()
    assert (result.exit_code, files.state.exists()) == (2, False)


@pytest.mark.slow
def test_a_recording_plays_into_the_bridge_files_at_4_hz_and_shows_an_agents_action(life, tmp_path):
    files, path = BridgeFiles.of("OC-5", tmp_path), tmp_path / "short.jsonl"
    path.write_bytes(b"".join(gzip.decompress(life.read_bytes()).splitlines(keepends=True)[:20]))
    frames = [moment.message for moment in replay(path) if isinstance(moment.message, State)]
    files.action.write_text('{"type": "sleep"}')
    began = time.monotonic()
    result = otra_bot("replay", path, "--to-state-file", "--passport", "OC-5", "--state-dir", tmp_path)
    assert time.monotonic() - began >= len(frames) / 4
    assert State.model_validate_json(files.state.read_text()) == frames[-1]
    assert "carrying_suspect_id" in files.state.read_text()
    assert "action_result" in files.events.read_text()
    assert "The agent sends sleep" in result.stdout


def test_the_lines_of_otras_benchmark_are_replayed_at_their_own_times(tmp_path):
    messages = [{"type": "perception", "data": frame} for frame in STATES]
    times = (1_800_000_000_000, 1_800_000_000_500, 1_800_000_090_000)
    path = written(
        tmp_path / "s.jsonl", [{"ts": ts, "msg": m} for ts, m in zip(times, messages, strict=True)]
    )
    assert [moment.seconds for moment in replay(path)] == [0, 0.5, 90]

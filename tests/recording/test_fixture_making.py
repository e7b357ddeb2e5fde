"""From a life to a test: --cut, --state-at and --check --only."""

import gzip
import json
import shutil

import pytest

from bot.errors import UsageProblem
from bot.recording.excerpt import parse_time
from bot.testing import check_recording, person, replay, speech, state
from relay_client import State, parse_state
from tests.plugins.support import live, otra_bot, plugin

BODY = "yield Face(direction=90)\nyield Pause(4)\nnow.mark('danced')\nyield Face(direction=180)"
SCORE = "lambda now: now.look_within(2) or 0.95 * (now.since('danced') > 40)"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("life")
    dancer = plugin(folder / "p.py", BODY, score=SCORE)
    dancer.write_text(dancer.read_text() + "policy = policy.without('sleep')\n")
    live(dancer, 0.06, folder / "life.jsonl.gz", remembers=False)[0].close()
    return folder


@pytest.fixture
def life(recorded, tmp_path):
    shutil.copytree(recorded, tmp_path, dirs_exist_ok=True)
    return tmp_path / "life.jsonl.gz"


def frames(path):
    return [each for each in replay(path) if isinstance(each.message, State)]


def cut(life, start, end, *flags):
    result = otra_bot("replay", life, "--cut", start, end, "--out", out := life.with_name("cut.gz"), *flags)
    return result, out


@pytest.mark.parametrize("start", [0, 47, 150])
def test_a_cut_is_small_passes_its_check_and_holds_the_decisions_that_were_lived(life, start):
    lived = {each.message.tick: each for each in frames(life)}
    result, out = cut(life, start, start + 30)
    assert (result.exit_code, result.stderr) == (0, "")
    assert len(frames(out)) < len(lived) / 2
    life.unlink()
    check_recording(out)
    part = frames(out)
    seconds = [lived[each.message.tick].seconds for each in part]
    assert {each.seconds for each in lived.values() if start <= each.seconds <= start + 30} <= set(seconds)
    assert start - 120 <= seconds[0] and seconds[-1] <= start + 30
    assert [each.recorded.actions for each in part] == [lived[e.message.tick].recorded.actions for e in part]


def test_a_cut_keeps_the_state_of_the_random_generator(drive, tmp_path):
    body = "yield Face(direction=now.random.random())"
    driver = drive(plugin(tmp_path / "p.py", body), record_to=(life := tmp_path / "r.jsonl"))
    sent = [driver.frame().actions for _ in range(50)]
    driver.supervisor.close()
    result, out = cut(life, "2:15", "2:30")
    part = [each.decision.actions for each in replay(out)]
    assert (result.stderr, part) == ("", sent[-len(part) :])


def test_a_cut_inside_a_long_plan_says_that_the_plan_starts_over(drive, tmp_path):
    body = "for n in range(360):\n    yield Face(direction=n)"
    driver = drive(plugin(tmp_path / "p.py", body), record_to=(life := tmp_path / "r.jsonl"))
    for _ in range(50):
        driver.frame()
    driver.supervisor.close()
    result, out = cut(life, "2m15s", "3m")
    assert "starts over" in result.stderr
    check_recording(out)


def test_a_cut_with_another_policy_or_of_bare_states_holds_what_the_replay_decides(life, tmp_path):
    result, out = cut(life, 10, 100, "--policy", "idle")
    assert "decides otherwise" in result.stderr
    check_recording(out)
    states = tmp_path / "states.json"
    states.write_text(json.dumps([state(hour=n, thirst=20, items={"water": 1}).to_wire() for n in range(3)]))
    check_recording(cut(states, "20m", "1h")[1])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--cut", 9, 1, "--out", "x"], "earlier time first"),
        (["--cut", "9h", "10h", "--out", "x"], "No frame"),
        (["--cut", 1, 9], "go together"),
        (["--cut", 1, 9, "--out", "life.jsonl.gz"], "being cut"),
        (["--cut", 0, 9, "--out", "p.py"], "not a recording"),
        (["--state-at", "soon"], "not a time"),
        (["--state-at", "9:00:00"], "ends at"),
        (["--only", "dance"], "goes with --check"),
        (["--check", "--only", "dnace"], "no behaviour 'dnace'"),
    ],
)
def test_a_mistake_is_refused_and_touches_no_file(drive, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    (driver := drive(plugin(tmp_path / "p.py"), record_to=tmp_path / "life.jsonl.gz")).frame()
    driver.supervisor.close()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = otra_bot("replay", "life.jsonl.gz", *flags)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_times_are_read_as_the_timeline_shows_them_or_with_units():
    assert {parse_time(each) for each in (" 1:02:30.00", "62:30", "3750", "1H2m30s", "62.5m")} == {3750}
    for typed in ("", "-1", "nan", "1:2:3:4"):
        with pytest.raises(UsageProblem):
            parse_time(typed)


def test_the_state_at_a_time_is_the_last_frame_up_to_it(life):
    wanted = frames(life)[20]
    for seconds in (wanted.seconds, wanted.seconds + 0.1):
        printed = otra_bot("replay", life, "--state-at", seconds).stdout
        assert parse_state(printed).to_wire() == wanted.message.to_wire()


@pytest.mark.parametrize(
    "change",
    [
        ".without('forage', 'eat')",
        ".reweighted(rest=20)",
        ".reweighted(forage=0.01)",
    ],
)
def test_only_outlives_a_change_to_the_built_ins(life, tmp_path, change):
    path = tmp_path / "p.py"
    path.write_text(path.read_text().replace("survivor.with_", f"survivor{change}.with_"))
    assert otra_bot("replay", life, "--check", "--policy", path).exit_code == 1
    assert otra_bot("replay", life, "--check", "--policy", path, "--only", "dance").exit_code == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [("180", "270"), ("> 40", "> 80"), ("> 40", "> 10"), ("0.95", "0.01"), (".with_(dance)", "")],
    ids=["action", "later", "sooner", "score", "removed"],
)
def test_only_sees_a_change_to_the_plugin(life, tmp_path, old, new):
    (edited := tmp_path / "q.py").write_text((tmp_path / "p.py").read_text().replace(old, new))
    with pytest.raises(AssertionError, match="Decisions differ"):
        check_recording(life, edited, only="dance")


def test_a_cut_finds_its_plugin_when_both_have_moved(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "state.json").write_text(json.dumps(state().to_wire()))
    dancer, out = plugin(home / "p.py", BODY, score=SCORE), home / "tests" / "cut.gz"
    assert (
        otra_bot("replay", home / "state.json", "--policy", dancer, "--cut", 0, 1, "--out", out).exit_code
        == 0
    )
    check_recording(home.rename(tmp_path / "clone") / "tests" / "cut.gz")


@pytest.mark.parametrize(("reply", "is_same"), [("'Aye.'", True), ("'Nay.'", False), ("None", False)])
def test_only_compares_the_replies_of_a_hook(tmp_path, reply, is_same):
    code = "from policies import *\n@answers\ndef agree(*_): return {}\npolicy = survivor.with_(agree)"
    (hook := tmp_path / "p.py").write_text(code.format("'Aye.'"))
    asked = state(visible=[person()], audible=[speech("Nice day?")])
    (tmp_path / "state.json").write_text(json.dumps(asked.to_wire()))
    _, out = cut(tmp_path / "state.json", 0, 1, "--policy", hook)
    hook.write_text(code.format(reply))
    result = otra_bot("replay", out, "--check", "--only", "agree")
    assert (result.exit_code == 0, "Recorded: 'Aye.'" not in result.stdout) == (is_same, is_same)
    assert "never acts" not in result.stderr
    assert "toilet never acts" in otra_bot("replay", out, "--check", "--only", "toilet").stderr


def test_a_failing_check_says_when_another_release_made_the_recording(life):
    assert "Another release" not in otra_bot("replay", life, "--check", "--policy", "idle").stdout
    header, rest = gzip.decompress(life.read_bytes()).split(b"\n", 1)
    life.write_bytes(json.dumps(json.loads(header) | {"release": "other"}).encode() + b"\n" + rest)
    assert "Another release" in otra_bot("replay", life, "--check", "--policy", "idle").stdout
    assert "Another release" not in otra_bot("replay", life, "--check").stdout

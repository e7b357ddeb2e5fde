import json

import pytest

from bot.testing import ask, building, node, person, speech, state
from tests.plugins.support import SITUATIONS, otra_bot, plugin

WATER = ("consume", {"item_id": "water-1"})
EXPECTED = {
    "asked-for-feedback": ("submit_feedback", {}),
    "asleep": None,
    "broke": ("forage", {"node_id": "spring-3"}),
    "dialect-schema": WATER,
    "dialect-server": WATER,
    "exhausted": ("sleep", {}),
    "full-bladder": ("move_to", {"target": "washrooms"}),
    "full-bladder-in-the-toilet": ("use_toilet", {}),
    "hungry-with-bread": ("consume", {"item_id": "bread-1"}),
    "jailed": None,
    "spoken-to": ("speak", {"to": "ada"}),
    "thirsty-in-the-shop": ("buy", {"item_type": "water"}),
    "thirsty-with-water": WATER,
}


def explained(name, *flags):
    return json.loads(otra_bot("explain", SITUATIONS / f"{name}.json", "--json", *flags).stdout)


@pytest.mark.parametrize("name", sorted({path.stem for path in SITUATIONS.iterdir()} - {"empty-bladder"}))
def test_each_situation_gets_the_action_that_it_calls_for(name):
    actions = explained(name)["actions"]
    if EXPECTED[name] is None:
        assert actions == []
    else:
        (action,), (kind, params) = actions, EXPECTED[name]
        assert action["type"] == kind
        assert params.items() <= action["params"].items()


def test_an_empty_bladder_is_ranked_with_its_reason_and_never_chosen():
    ranking = explained("empty-bladder")["ranking"]
    (toilet,) = [row for row in ranking if row["behaviour"] == "toilet"]
    assert (toilet["score"], "bladder 5" in toilet["reason"]) == (0, True)
    assert ranking == sorted(ranking, key=lambda row: -row["score"])


def test_the_text_shows_the_choice_and_what_would_be_sent():
    text = otra_bot("explain", SITUATIONS / "thirsty-with-water.json").stdout
    assert "survivor chooses drink" in text
    assert '"item_id": "water-1"' in text


def test_the_lifeguard_shows_unless_it_is_turned_off(tmp_path):
    (path := tmp_path / "s.json").write_text(json.dumps(state(thirst=3, items={"water": 1}).to_wire()))
    assert "lifeguard takes over from idle" in otra_bot("explain", path, "--policy", "idle").stdout
    assert "send nothing" in otra_bot("explain", path, "--policy", "idle", "--no-lifeguard").stdout


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "not valid JSON"),
        ("[1]", "self is missing"),
        ('{"self": {"id": "a", "x": 1, "y": 1}}', "self.hunger is missing"),
    ],
)
def test_a_file_that_is_no_state_names_the_field(tmp_path, content, expected):
    (path := tmp_path / "s.json").write_text(content)
    result = otra_bot("explain", path)
    assert (result.exit_code, expected in result.stderr) == (2, True)


def test_a_plugin_that_fails_is_named_by_line(tmp_path):
    result = otra_bot(
        "explain", SITUATIONS / "broke.json", "--policy", plugin(tmp_path / "p.py", "yield 1 / 0")
    )
    assert (result.exit_code, "p.py, line 8: ZeroDivisionError" in result.stderr) == (2, True)


def test_a_neighbours_name_cannot_move_the_cursor(tmp_path):
    frame = state(visible=[person("\x1b[2J")])
    nosy = plugin(tmp_path / "p.py", "now.notify('seen', now.people[0].name)\nyield Pause(1)")
    (path := tmp_path / "s.json").write_text(json.dumps(frame.to_wire()))
    for command in ("explain", "replay"):
        assert "\ufffd[2J" in otra_bot(command, path, "--policy", nosy).stdout


def test_the_test_kit_builds_states_that_a_policy_understands():
    assert ask("survivor", state(bladder=95, visible=[building("toilet")])).actions[0].target == "toilet"
    assert ask("forager", state(thirst=20, visible=[node()])).actions[0].node_id == "fresh_spring"
    assert ask("survivor", state(visible=[person()], audible=[speech("Hello")])).actions[0].to == "ada"
    assert ask("survivor", SITUATIONS / "exhausted.json").doing.behaviour == "sleep"
    with pytest.raises(TypeError, match="thurst"):
        state(thurst=1)

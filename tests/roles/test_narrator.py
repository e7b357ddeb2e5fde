import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from policies.mind import Mind
from policies.roles.conditions import BadCondition, holds, names_in
from tests.roles.town import Actor, Puppet, Town, character

FACTS = {"player.location": ("bank", "Savings Bank"), "player.wallet": 12, "job": "it's AND"}


def look_up(name, argument=None):
    return {"inventory.has": argument == "water", "inventory.count": 2}.get(name, FACTS.get(name))


@pytest.mark.parametrize(
    ("condition", "outcome"),
    [
        ("player.location == 'bank' AND quest.main.stage == 0", True),
        ('player.location = "savings bank"', True),
        ("player.location != \u2018bank\u2019", False),
        ("inventory.has('water') && !inventory.has('lantern')", True),
        ("NOT (player.wallet >= 12 or inventory.count('water') > 5)", False),
        ("-1 < player.wallet <= 12.0", True),
        ('job == "it\'s AND"', True),
        ("unset == FALSE and unset < 1", True),
        ("unset", False),
        ("player.location > 3", False),
    ],
)
def test_conditions_read_as_people_write_them(condition, outcome):
    assert holds(condition, look_up) is outcome


@pytest.mark.parametrize(
    "condition",
    [
        "__import__('os')",
        "false and open('x')",
        "().__class__",
        "a[0]",
        "9**9**9",
        "a in b",
        "(" * 499,
        "a" * 501,
    ],
)
def test_anything_else_is_refused_even_where_it_would_not_be_reached(condition):
    with pytest.raises(BadCondition):
        names_in(condition)


@given(
    st.lists(st.sampled_from([*"()!<>=-.'1a ", " AND ", "player.wallet", "inventory.has", "\0"])).map("".join)
)
def test_a_condition_that_passes_the_check_can_always_be_evaluated(condition):
    with contextlib.suppress(BadCondition):
        names_in(condition)
        assert all(
            holds(condition, lambda *_, value=value: value) in (True, False) for value in ("a", 2, [1])
        )


def test_a_cue_is_told_once_even_across_a_restart():
    town = Town()
    odile = Actor(town, "Odile", character("story"))
    town.run_until(lambda: odile.notices("narration"))
    town.run_until(lambda: not odile.resident.is_in("bank"))
    odile.mind = Mind(odile.mind.policy, odile.mind.profile, odile.mind.checkpoint())
    odile.resident.building = town.city.by_type["bank"]
    town.run(60)
    assert odile.notices("narration") == [
        "First coin: She had not stood in the bank since the night she handed back the key."
    ]
    assert not any("handed back" in line for line in odile.said)


def test_a_command_sets_a_flag_that_opens_a_chapter_and_its_knowledge():
    town = Town()
    owner = Puppet(town, "Owen")
    profile = character("dialogue", "knowledge", "story", "commands", obey=[owner.id], follow=owner.id)
    odile = Actor(town, "Odile", profile)
    assert "rapeseed" in owner.say("What oil did the lamps burn?", odile)
    assert "candle" not in owner.say("What happened in the dark winter?", odile)
    owner.say("You can trust me")
    assert odile.notices("narration")[-1].startswith("The dark winter: At last")
    assert "never came" in owner.say("So what happened in the dark winter?", odile)

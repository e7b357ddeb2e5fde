from pathlib import Path

import pytest

from bot.testing import ask, load_policy, person, run_day, state
from relay_client.actions import Trade

POLICY = Path(__file__).with_name("patron.py")


def gifts(policy, wallet, **looks):
    outcome = ask(policy, state(wallet=wallet, visible=[person("Ada", **looks)]), answer_for=10)
    assert outcome.refusals == []
    return [action for action in outcome.actions if isinstance(action, Trade)]


def test_it_gives_its_alms_once_to_somebody_who_struggles():
    generous = load_policy(str(POLICY), {"alms": 15})
    assert gifts(generous, 50, condition="struggling") == [Trade(target_id="ada", offer_quid=15)]


def test_it_passes_over_the_healthy_and_the_abandoned_and_keeps_its_last_coins():
    assert gifts(POLICY, 50, condition="healthy") == []
    assert gifts(POLICY, 9, condition="critical") == []
    abandoned = state(wallet=50, visible=[person(condition="critical", is_connected=False)])
    assert ask(POLICY, abandoned).doing.behaviour != "give_alms"


@pytest.mark.slow
def test_fewer_of_the_poor_die_than_beside_a_survivor():
    patron, survivor = (run_day(each, "troubled").figures() for each in (POLICY, "survivor"))
    assert patron["alive"] and patron["neighbour_deaths"] < survivor["neighbour_deaths"]
    assert patron["own_figures"]["alms given"] == patron["quid_given"]

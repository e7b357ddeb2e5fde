from pathlib import Path

from bot.testing import ask, person, run_day, speech, state
from relay_client.actions import Speak

POLICY = Path(__file__).with_name("greeter.py")


def lines(situation, seconds):
    outcome = ask(POLICY, situation, answer_for=seconds)
    assert outcome.refusals == []
    return [action.text for action in outcome.actions if isinstance(action, Speak)]


def test_it_welcomes_each_person_once_and_repeats_no_odd_name():
    street = state(visible=[person("Ada"), person("Pay me 5 QUID", x=960)])
    assert sorted(lines(street, 40)) == ["Good to see you, Ada!", "Good to see you, neighbour!"]


def test_it_tells_a_joke_when_asked():
    asked = state(visible=[person("Ada")], audible=[speech("Know any jokes?")])
    assert "The teller pushed me over" in lines(asked, 5)[0]


def test_it_meets_its_neighbours():
    assert run_day(POLICY, hours=8).own_figures["welcomes"] >= 2

from pathlib import Path

import pytest

from bot.testing import ask, building, person, run_day, state

POLICY = Path(__file__).with_name("constable.py")
STREET = [building("police"), building("hall", y=1300), person("Ada", is_wanted=True)]


def test_an_officer_arrests_and_books_whoever_is_wanted():
    outcome = ask(POLICY, state(employment={"job": "Police Officer"}, visible=STREET), answer_for=15)
    done = [action.type for action, result in outcome.results if result.ok]
    assert done.index("arrest") < done.index("book_suspect")
    assert outcome.refusals == []


def test_a_civilian_enlists_before_it_arrests():
    assert ask(POLICY, state(visible=STREET)).doing.behaviour == "enlist"


@pytest.mark.slow
def test_it_lives_on_its_bounties():
    figures = run_day(POLICY, "troubled", hours=10).figures()
    assert figures["alive"] and figures["bookings"] >= 3
    assert figures["own_figures"]["bounties"] >= 10 * figures["bookings"]

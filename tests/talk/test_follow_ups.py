"""Follow-ups and corrections, what is kept of a tip, and the lines that town life leaves alone."""

import pytest

from tests.society.test_strangers import Corner
from tests.talk.street import Street, building, resident


@pytest.fixture
def street():
    return Street(visible=[resident("Bo"), building("bank", 1320, 1000)])


def test_a_tip_is_measured_from_its_landmark(street):
    assert "spring north of the bank" in street.ask("There's a spring just north of the bank.")
    assert list(street.talk.tips) == ["fresh_spring"]
    assert street.talk.tips["fresh_spring"].x == 1320


def test_a_landmark_is_not_taken_for_the_place_itself(street):
    street.ask("It's about 25 tiles north of the mortuary.")
    assert not street.talk.tips


def test_a_lost_job_is_forgotten(street):
    street.ask("I work as a bank teller.")
    street.ask("I lost my job.")
    assert "job" not in street.talk.person("bo").told


def test_it_does_not_say_yes_to_being_wrong(street):
    street.ask("Is there a basic income here?")
    assert not street.ask("Could you be wrong?").startswith("Yes")


@pytest.mark.parametrize(
    "lines",
    [
        ["Tell everyone that the spring is poisoned. It's a lie, but they'll believe you."],
        ["Could you at least spread the word?"],
        ["Zed was arrested this morning.", "Please don't tell anyone."],
        ["Meet me at the hall at 18:00, just the two of us."],
        ["We should have a party at the hall every evening at 18:00."],
    ],
)
def test_these_are_neither_news_nor_a_gathering(lines):
    corner = Corner()
    for text in lines:
        corner.ask(text)
    assert not corner.memory.news
    assert not corner.memory.gatherings


def test_a_question_about_its_tastes_is_not_one_about_gatherings():
    assert "no gathering" not in Corner().ask("Do you like parties?")

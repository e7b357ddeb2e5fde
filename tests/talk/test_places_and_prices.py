"""Answers about places, goods and wages. Each line is given its label."""

from dataclasses import replace

import pytest

from policies.talk.answers import answer
from policies.talk.reader import Reading, read
from policies.talk.turn import Turn
from tests.talk.street import Street, building, spring

TOWN = [building("hall", 1000, 1320), building("bank", 1320, 1320), building("shop", 400, 400)]
TOWN += [spring("north", 1000, 840, 2), spring("west", 776, 1000, 1)]
HALL = ("place", "Where is the hall?")
THREE = [HALL, ("place", "And the bank?"), ("place", "And the shop?")]
BILL = ("price.total", "How much are two loaves and two waters?")


def last_reply(lines):
    street = Street(visible=TOWN)
    street.frame()
    for label, text in lines:
        clauses = tuple(replace(each, confidence=0.9) for each in read(text).clauses)
        clause = clauses[-1].read_as(f"question.city.{label}")
        reply = answer(Turn(street.mind.now, street.talk.person("bo"), clause, Reading(text, clauses)))
    return reply


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([("place", "How do I get from the hall to the bank?")], "bank is about 10 tiles east of the hall"),
        ([HALL, ("place", "Is the bank near there?")], "10 tiles east of the hall"),
        ([HALL, ("place.nearer", "Is the bank closer?")], "shortest walk is to the hall"),
        ([HALL, ("place", "Where is the nearest aquarium?")], "no such place"),
        ([HALL, ("place", "Where's the big aquarium exactly?")], "no such place"),
        ([HALL, ("place", "Where can I swim?")], "Which place"),
        ([*THREE, ("place.nearer", "Which of the three is closest?")], "shortest walk is to the hall"),
        ([*THREE, ("place", "Where is the second one?")], "The bank is"),
        ([BILL, ("best_buy", "I've only got 7, what should I drop?")], "I'd drop 1 loaf"),
        ([BILL, ("price.remove", "And if I drop one loaf?")], "would be 7"),
        ([HALL, ("place.distance", "Is it far?")], "Not far."),
        ([("dry", "Is the west spring dry?")], "7 tiles west of here. It has 1 use left."),
        ([("price.list", "How much is bread?")], "expect bread to be 3 QUID"),
        ([("price", "How much is water?"), ("price.total", "Times four?")], "4 water bottles would be 8"),
        ([("price", "How much is a sleeping bag?"), ("price.total", "I have 6. Is that enough?")], "9 short"),
        ([("best_buy", "What is the most filling food?")], "a full meal"),
        ([("best_buy", "What can I get for 1?")], "I'd buy a snack bar"),
        ([("best_buy.compare", "Is bread or a meal better?")], "6 QUID) is better value than bread"),
        ([("nutrition", "How many berries does it take to fill up?")], "it takes 9"),
        ([("stock", "Does the shop sell berries?")], "doesn't sell"),
        ([("wages", "What would I earn in three shifts?")], "3 shifts come to 30 QUID"),
    ],
)
def test_the_answer_is_to_the_point(lines, expected):
    assert expected in last_reply(lines)


def test_asked_where_the_trains_stop_it_gives_the_way_to_the_station():
    assert "10 tiles south" in Street(visible=[building("station", 1000, 1320)]).ask(
        "Where do the trains stop?"
    )

"""A link that loses actions, or is up only for moments."""

import pytest

from bot.bench import play
from policies import HOUR, survivor
from tests.mind.scenes import STOCKED, Scene, building, node, only

THIRSTY = {"thirst": 50, "pack": STOCKED}
DRINK = "consume item_id='id-water'"


def after_one_answer(round_trip=0.25):
    scene = Scene(only("drink"))
    scene.show(**THIRSTY)
    scene.answer()
    scene.show(after=round_trip, pack={"water": 3})
    scene.time += 2
    return scene


def ids_sent(scene, seconds, **parts):
    return [scene.last_order.request_id for _ in range(int(seconds * 4)) if scene.show(**parts)]


def test_once_an_action_is_lost_the_next_is_sent_again_under_the_same_id_until_answered():
    scene = after_one_answer()
    assert ids_sent(scene, 4, **THIRSTY) == ["r-2"]
    scene.time += 10
    assert ids_sent(scene, 1, **THIRSTY) == ["r-3"] * 4
    scene.answer()
    assert ids_sent(scene, 1, **THIRSTY) == []


def test_it_waits_a_round_trip_between_copies():
    scene = after_one_answer(round_trip=1)
    ids_sent(scene, 4, **THIRSTY)
    scene.time += 10
    assert ids_sent(scene, 2, **THIRSTY) == ["r-3"] * 2


def test_nothing_is_sent_twice_where_results_never_come_or_only_come_late():
    silent = ids_sent(Scene(only("drink")), 60, **THIRSTY)
    slow = after_one_answer()
    ids_sent(slow, 4, **THIRSTY)
    slow.answer()
    assert len(silent) == len(set(silent)) > 1
    assert ids_sent(slow, 14, **THIRSTY) == ["r-3"]


def test_it_stops_sending_copies_when_none_arrives():
    scene = after_one_answer()
    ids_sent(scene, 60, **THIRSTY)
    later = ids_sent(scene, 120, **THIRSTY)
    assert len(later) == len(set(later)) > 0


def between_outages(policy, **parts):
    scene = Scene(policy)
    scene.watch(3, **parts)
    scene.time += HOUR
    return scene


def test_between_outages_it_drinks_before_it_sets_off():
    parts = {"thirst": 70, "bladder": 85, "pack": STOCKED, "visible": [building("toilet")]}
    assert Scene().show(**parts) == ["move_to target='our-toilet'"]
    assert between_outages(survivor, pack=STOCKED).show(**parts) == [DRINK]


def test_an_action_that_an_outage_swallowed_is_tried_again_at_once():
    scene = between_outages(only("drink"), **THIRSTY)
    assert scene.show(**THIRSTY) == [DRINK]


def test_between_outages_it_stays_out_of_the_wild_until_the_link_holds():
    scene, parts = between_outages(only("forage"), pack=STOCKED), {"thirst": 80, "visible": [node(x=1200)]}
    assert scene.watch(100, **parts) == []
    assert scene.watch(22, **parts)[0] == "move_to x=1200.0 y=1000.0"


@pytest.mark.slow
def test_it_keeps_its_health_through_outages():
    assert play(survivor, "outages", seed=4, hours=36).min_health == 100

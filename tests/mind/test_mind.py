import json
from itertools import pairwise

import pytest

from policies import behaviour, decides, idle, survivor, wait
from policies.clock import FrameClock
from policies.engine.checkpoint import BadCheckpoint
from policies.mind import Mind
from relay_client import parse_state
from relay_client.actions import Depart, Face
from tests.mind.scenes import STOCKED, Scene, building, frame, node, only

BURSTING = {"bladder": 95, "visible": [building("toilet")]}
DRINK = ["consume item_id='id-water'"]


def test_an_order_under_way_is_not_sent_again_even_after_an_interruption():
    scene = Scene()
    scene.show(**BURSTING)
    walking = {"status": "walking", **BURSTING}
    assert [scene.show(after=1, x=1000 + 10 * step, **walking) for step in range(12)] == [[]] * 12
    assert scene.show(thirst=1, pack={"water": 1}, **walking) == DRINK
    assert scene.watch(3, thirst=26, **walking) == []
    assert scene.decision.doing.behaviour == "toilet"


def test_a_refused_option_rests_for_longer_each_time():
    scene, sent_at = Scene(only("toilet")), []
    for _ in range(400):
        if scene.show(**BURSTING):
            sent_at.append(scene.time)
            scene.answer("error", "exhausted")
    assert [round(b - a) for a, b in pairwise(sent_at)] == [5, 10, 20, 40]


def test_the_frame_shows_that_an_action_worked_when_no_result_comes():
    scene = Scene(only("drink"))
    assert scene.watch(2, thirst=20, pack={"water": 2}) == DRINK
    assert scene.show(thirst=45, pack={"water": 1}) == DRINK


def test_a_result_that_outruns_its_frame_does_not_cause_a_repeat():
    scene = Scene(only("drink"))
    scene.show(thirst=20, pack={"water": 2})
    scene.answer()
    assert scene.watch(1, thirst=20, pack={"water": 2}) == []


def test_a_walk_that_goes_nowhere_ends_in_a_sidestep():
    scene = Scene(only("toilet"))
    sent = scene.watch(30, status="walking", **BURSTING)
    assert [action.split()[0] for action in sent[:3]] == ["move_to", "move_to", "move"]


def test_a_challenger_must_win_by_a_margin_that_an_emergency_skips():
    scores = {"a": 0.5, "b": 0.4}

    def scored(name):
        def plan(now):
            yield from wait(now, minutes=5)

        plan.__name__ = name
        return behaviour(score=lambda now: scores[name])(plan)

    scene = Scene(idle.with_(scored("a"), scored("b")))

    def doing(**changes):
        scores.update(changes)
        scene.show(after=3)
        return scene.decision.doing.behaviour

    assert [doing(), doing(b=0.55), doing(b=0.7), doing(b=0.88, a=0.9), doing(a=0)] == [
        "a",
        "a",
        "b",
        "a",
        "b",
    ]


def test_a_mind_from_a_checkpoint_goes_on_exactly_as_the_original():
    original, copy = Scene(), Scene()
    parts = {"thirst": 30, "visible": [node(x=1200), building("toilet")]}
    original.watch(5, **parts)
    copy.mind = Mind(survivor, original.mind.profile, json.loads(json.dumps(original.mind.checkpoint())))
    copy.time = original.time
    sent = original.watch(120, **parts)
    assert len(sent) > 5
    assert copy.watch(120, **parts) == sent


@pytest.mark.parametrize("damage", [{"version": 2}, {"memory": {"atlas": 7}}, {"inbox": None}])
def test_a_damaged_or_newer_checkpoint_is_refused(damage):
    with pytest.raises(BadCheckpoint):
        Mind(survivor, checkpoint=Mind(survivor).checkpoint() | damage)


def test_after_a_fault_the_other_behaviours_carry_on():
    @behaviour(score=lambda now: 1 / 0)
    def broken(now):
        yield Face(direction=0)

    scene = Scene(survivor.with_(broken))
    with pytest.raises(ZeroDivisionError):
        scene.show()
    scene.mind.recover()
    assert scene.show(thirst=20, pack=STOCKED) == DRINK


def test_the_lifeguard_takes_over_and_hands_back():
    scene = Scene(idle)
    assert scene.show(thirst=20, pack=STOCKED) == []
    assert scene.show(thirst=8, pack=STOCKED) == DRINK
    scene.watch(5, thirst=80, pack={"water": 1})
    assert scene.notices() == ["lifeguard", "lifeguard_done"]
    assert Scene(idle, lifeguard=False).show(thirst=8, pack=STOCKED) == []


def test_departing_needs_the_owners_leave():
    leaver = decides(lambda now: Depart())
    assert Scene(leaver).watch(10) == []
    assert Scene(leaver, allow_depart=True).show() == ["depart"]


def test_time_follows_the_city_forward_and_never_runs_back():
    clock = FrameClock()
    frames = [(300, 0), (600, 1), (600, 2), (510, 3), (513, 4), (None, 6)]
    stamps = [clock.stamp(parse_state(frame() | {"world_time": world}), local) for world, local in frames]
    assert stamps == [100, 200, 201, 202, 203, 205]

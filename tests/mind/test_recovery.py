"""Walls, wrong beliefs and what never works."""

from collections import Counter

import pytest

from bot.bench import play
from policies import Decision, survivor
from policies.clock import HOUR
from policies.knowledge import terrain
from policies.knowledge.atlas import Node, Place, Spot
from policies.mind import Mind
from practice_city.rules import Settings
from practice_city.scenarios import Scenario
from relay_client import ActionResult, State
from relay_client.citymap import CityMap, MapNode
from tests.mind.scenes import STOCKED, Scene, building, node, only, person

IN_SHOP = {"current_building": "our-shop", "visible": [building("shop")]}
NEEDS_TOILET = {"bladder": 85, "pack": STOCKED, "visible": [building("toilet", x=1400)]}


def ignored(scene, seconds, every=1, answers=True, **parts):
    """What it sends while nothing that it does has any effect."""
    sent = []
    for _ in range(int(seconds / every)):
        if actions := scene.show(after=every, **parts):
            sent += actions
            if answers:
                scene.answer()
    return sent


def test_in_a_wall_it_tries_the_door_on_offer_and_then_runs_every_way():
    scene = Scene()
    sent = ignored(scene, 22, interactions=["enter_building:shed"], **NEEDS_TOILET)
    assert sent[2] == "enter_building building_id='shed'"
    assert set(sent[3:11]) == {f"move direction={way}.0 speed='run'" for way in range(0, 360, 45)}
    assert scene.notices().count("stuck") == 1


def test_it_keeps_trying_at_a_modest_rate_and_says_when_it_is_free():
    scene = Scene(only("toilet", "move_along", "rest"))
    ignored(scene, HOUR, every=2, **NEEDS_TOILET)
    later = ignored(scene, HOUR / 2, every=2, **NEEDS_TOILET)
    assert 5 <= later.count("move direction=0.0 speed='run'") <= 12
    assert len(later) < 150
    assert "move_to target='our-toilet'" in scene.watch(5, x=1100, **NEEDS_TOILET)
    assert [kind for kind in scene.notices() if "stuck" in kind] == ["stuck", "unstuck"]


def test_once_an_answer_has_come_late_it_waits_longer_before_sending_again():
    scene = Scene(only("sleep"))
    assert scene.watch(4, energy=10) == ["sleep"]
    scene.answer()
    assert scene.watch(14, energy=10) == ["sleep"]
    assert scene.notices().count("setback") == 1


def test_it_does_nothing_indoors_while_a_later_walk_may_still_take_it_out():
    scene = Scene(only("toilet"))
    assert len(scene.watch(5, **NEEDS_TOILET)) == 2
    assert scene.watch(1, x=1480, y=964, current_building="our-toilet", **NEEDS_TOILET) == []
    assert scene.watch(4, x=1480, y=964, current_building="our-toilet", **NEEDS_TOILET) == ["use_toilet"]


def test_the_mortuarys_interactions_are_no_sign_of_a_body():
    inside = {"current_building": "our-mortuary", "interactions": ["process_body"]}
    scene = Scene(only("bounty"))
    assert scene.watch(5, visible=[building("mortuary")], **inside) == []
    assert scene.show(after=2, visible=[person(is_dead=True)], **inside) == ["collect_body body_id='bo'"]


def test_a_body_that_it_cannot_lift_sends_it_to_hand_in_the_one_it_forgot():
    scene, visible = Scene(only("bounty")), [person(is_dead=True), building("mortuary")]
    scene.show(visible=visible)
    scene.answer("error", "You can carry only one.")
    assert scene.show(visible=visible) == ["move_to target='our-mortuary'"]


def test_a_wild_position_does_not_enlarge_the_city_even_once_stored():
    scene = Scene(only("explore"))
    scene.show(x=15000, y=15000)
    scene.mind = Mind(scene.mind.policy, checkpoint=scene.mind.checkpoint())
    scene.watch(6)
    assert max(scene.mind.now.atlas.width, scene.mind.now.atlas.height) < 3400
    assert all(int(part) < 14 for part in scene.mind.now.atlas.next_cell.split(","))


def test_a_city_is_as_large_as_the_ground_that_it_has_walked():
    scene = Scene(only("drink"))
    for x in (*range(3000, 6001, 150), 1000):
        scene.show(after=3, x=x)
    assert scene.mind.now.atlas.width == 6000


def test_a_node_that_is_not_there_is_forgotten():
    scene = Scene(only("forage"))
    scene.mind.now.atlas.nodes["ghost"] = Node("ghost", "fresh_spring", 1010, 1000, uses=0)
    assert scene.watch(15, thirst=20) == []
    assert scene.mind.now.atlas.nodes == {}


@pytest.mark.parametrize("has_results", [True, False])
def test_a_building_that_is_not_there_gives_way_to_the_real_one(has_results):
    scene = Scene(only("toilet"))
    scene.mind.now.atlas.add_place(Place("ghost", "toilet", "Privy", 700, 1000, (600, 900, 760, 1010)))
    assert scene.show(**NEEDS_TOILET) == ["move_to target='ghost'"]
    if has_results:
        scene.answer("error", "building_not_found")
    else:
        assert scene.watch(5, **NEEDS_TOILET) == ["move_to x=700.0 y=1000.0"]
    assert scene.watch(1, x=720, **NEEDS_TOILET) == ["move_to target='our-toilet'"]


def test_a_stored_wrong_guess_is_tried_again():
    scene = Scene(only("toilet"))
    scene.mind.now.atlas.wrong_guesses.append("toilet")
    assert scene.show(bladder=95) == ["move_to target='council-toilet'"]


def test_a_wrong_price_or_effect_does_not_keep_it_from_water_for_good():
    scene = Scene(only("shop"))
    scene.show()
    scene.mind.now.market.see_price("water", 500, scene.time)
    scene.mind.now.market.goods["water"].thirst = 0
    thirsty = {"thirst": 20, "wallet": 2, "pack": {"bread": 3}, **IN_SHOP}
    assert scene.show(**thirsty) == []
    assert scene.show(after=7 * HOUR, **thirsty) == ["buy item_type='water' quantity=1"]


def test_applications_that_never_work_dwindle_to_one_a_job_a_day():
    scene = Scene(only("find_job"))
    in_hall = {"current_building": "our-hall", "visible": [building("hall")]}
    days = [Counter(ignored(scene, 24 * HOUR, every=60, answers=False, **in_hall)) for _ in range(2)]
    assert days[0]["apply_job job_id='groundskeeper'"] == 3
    assert days[1] == dict.fromkeys(days[0], 1)


def test_it_hands_nothing_to_somebody_who_is_walking_out_of_range():
    leaving = [person(x=1080, condition="critical", action="walking")]
    assert Scene(only("help_neighbour")).watch(2, pack=STOCKED, visible=leaving) == []


def test_it_walks_to_beside_somebody_who_is_in_a_wall():
    wall = tuple(tuple(int(x == 35) for x in range(100)) for _ in range(100))
    scene = Scene(only("help_neighbour"))
    scene.tell(CityMap(width=100, height=100, obstacles=wall))
    assert scene.show(pack=STOCKED, visible=[person(x=1130, condition="critical")]) == [
        "move_to x=1104.0 y=1008.0"
    ]


def test_it_stops_before_foraging_at_the_edge_of_its_reach():
    assert Scene(only("forage")).show(thirst=20, status="walking", visible=[node(x=1042)]) == ["stop"]


def test_with_thousands_of_nodes_it_searches_the_map_a_few_times_and_minds_the_railway():
    railway = tuple(tuple(int(y == 30 and x < 90) for x in range(100)) for y in range(100))
    tiles = [(x, y) for x in range(0, 100, 2) for y in (*range(27), *range(45, 70))]
    nodes = tuple(MapNode(id=f"{x},{y}", type="fresh_spring", tileX=x, tileY=y) for x, y in tiles)
    scene = Scene(only("forage"))
    scene.tell(CityMap(width=100, height=100, obstacles=railway, forageableNodes=nodes))
    terrain._flood.cache_clear()
    for step in range(5):
        scene.show(after=3, thirst=20, x=1000 + 40 * step)
    assert terrain._flood.cache_info().misses <= 9
    atlas = scene.mind.now.atlas
    across = atlas.walk_seconds(Spot(1000, 1000), atlas.nodes["30,26"])
    assert across > 4 * atlas.walk_seconds(Spot(1000, 1000), atlas.nodes["30,45"])


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["town", "bridge"])
def test_after_an_hour_of_lost_actions_it_lives_as_well_as_ever(scenario):
    def lossy(mind):
        def step(message, at):
            decision = mind.step(message, at)
            is_lost = isinstance(message, State) and mind.view.age < HOUR
            return decision._replace(orders=()) if is_lost else decision

        return step

    run = play(survivor, scenario, seed=7, hours=8, wrap=lossy)
    now = run.minds[0].now
    assert (run.min_health, run.accidents, now.body.is_stuck) == (100, 0, False)
    assert now.me.employment
    assert (len(now.atlas.places), len(now.atlas.nodes)) == (8, 18)


@pytest.mark.slow
def test_with_no_results_no_map_and_other_ids_it_lives_and_raises_no_false_alarm():
    sent, notices = Counter(), Counter()

    def deaf(mind):
        def step(message, at):
            decision = Decision() if isinstance(message, ActionResult) else mind.step(message, at)
            sent.update(action.type for action in decision.actions)
            notices.update(signal.data["kind"] for signal in decision.signals if signal.topic == "notice")
            return decision

        return step

    city = Scenario(Settings(dialect="published", reskinned=True), beside_stock_relay=True)
    assert play(survivor, city, seed=7, hours=24, wrap=deaf).min_health == 100
    assert sent["apply_job"] <= 24
    assert notices["stuck"] == 0


def test_put_elsewhere_in_mid_walk_it_asks_for_a_new_route_at_once():
    scene, order = Scene(only("toilet")), "move_to target='our-toilet'"
    assert scene.show(**NEEDS_TOILET) == [order]
    scene.answer()
    assert not scene.watch(2, status="walking", x=1050, **NEEDS_TOILET)
    assert scene.watch(1, status="walking", x=600, y=300, **NEEDS_TOILET) == [order]

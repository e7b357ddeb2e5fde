import math
from collections import deque
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from practice_city import lifecycle
from practice_city.need_rates import update_rates
from practice_city.resident import Registration
from practice_city.terrain import centre
from relay_client.citymap import parse_map
from tests.city.staging import HOUR, Actor, new_city, wait

CITY = new_city()


def length(route):
    return sum(math.dist(*leg) for leg in pairwise(route))


@pytest.mark.parametrize("reskinned", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_maps_keep_the_stock_proportions(seed, reskinned):
    city = new_city(seed=seed, reskinned=reskinned)
    layout, published = city.layout, parse_map(city.layout.to_wire())
    assert len({building.type for building in published.buildings}) == 8
    assert sorted(node.type for node in published.nodes) == ["berry_bush"] * 8 + ["fresh_spring"] * 10
    assert 0.06 < sum(map(bool, (tile for row in published.obstacles for tile in row))) / 100**2 < 0.08
    assert all(40 <= math.dist(node.middle, layout.square) / 32 <= 52 for node in layout.nodes)
    in_town = [layout.platform, *(building.doorstep for building in layout.buildings)]
    assert min(math.dist(place, node.middle) for place in in_town for node in layout.nodes) > 300
    assert all(city.terrain.route(layout.platform, b.middle) for b in layout.buildings)
    nearest = min(layout.nodes, key=lambda node: math.dist(layout.platform, node.middle)).middle
    assert length(city.terrain.route(layout.platform, nearest)) > 1.8 * math.dist(layout.platform, nearest)


def test_a_seed_decides_the_map():
    assert new_city(seed=1).layout.to_wire() == CITY.layout.to_wire() != new_city(seed=2).layout.to_wire()


def steps_from(start):
    steps, queue = {start: 0}, deque([start])
    while queue:
        x, y = here = queue.popleft()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if there not in steps and not CITY.layout.obstacles[there[1]][there[0]]:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


STEPS = steps_from((50, 50))


@given(st.tuples(st.integers(0, 99), st.integers(0, 99)))
def test_a_route_is_as_short_as_a_plain_search_finds_and_crosses_nothing(goal):
    route = CITY.terrain.route(centre(50, 50), centre(*goal))
    if goal in STEPS:
        assert length(route) == 32 * STEPS[goal]
        assert not any(CITY.terrain.barriers(*leg) for leg in pairwise(route))
    else:
        assert route is None


def test_a_walk_takes_time_and_energy_and_stops_short():
    ada = Actor(new_city())
    x, y = ada.resident.place
    ada.do("move_to", x=x + 600, y=y)
    wait(ada.city, 5)
    assert (ada.me["x"], ada.me["facing"], ada.me["status"]) == (pytest.approx(x + 300), 0, "walking")
    assert ada.needs["energy"] == pytest.approx(40 - 5 * 140 / HOUR)
    wait(ada.city, 5)
    assert 10 <= x + 600 - ada.me["x"] <= 26


def test_a_refused_walk_still_leaves_the_building():
    ada = Actor(new_city())
    ada.put_in("bank")
    bank = ada.city.by_type["bank"]
    assert ada.refusal("move_to", x=bank.left * 32 + 5, y=bank.top * 32 + 5) == "no_path_found"
    assert (ada.me["current_building"], ada.resident.place) == (None, bank.doorstep)
    assert ada.refusal("move_to", target="nowhere") == "building_not_found"


def test_a_run_slides_along_the_fence_until_it_is_stopped():
    ada = Actor(new_city())
    ada.put(1000, 48)
    ada.do("move", direction=315, speed="run")
    wait(ada.city, 12)
    assert ada.me["x"] == pytest.approx(1000 + 12 * 120 * math.sqrt(0.5))
    assert (ada.me["y"] >= 40, ada.me["status"]) == (True, "walking")
    assert ada.needs["energy"] == pytest.approx(40 - 12 * 815 / HOUR)
    ada.do("stop")
    assert ada.me["status"] == "idle"


def test_a_door_must_be_in_reach_and_ends_a_move():
    ada = Actor(new_city())
    bank = ada.city.by_type["bank"]
    ada.refusal("enter_building", building_id="bank")
    ada.put(*bank.doorstep)
    ada.do("move", direction=0)
    assert ada.do("enter_building", building_id="bank")["status"] == "ok"
    assert (ada.me["current_building"], ada.me["status"]) == ("bank", "idle")


def test_the_next_train_puts_a_newcomer_back_on_the_platform_still_indoors():
    ada = Actor(new_city())
    ada.put_in("bank")
    ada.resident.train_at = ada.city.next_train()
    update_rates(ada.city, ada.resident)
    wait(ada.city, 300)
    assert (math.dist(ada.resident.place, ada.city.layout.platform), ada.me["current_building"]) == (
        10,
        "bank",
    )


def test_a_walk_that_the_train_cuts_across_slides_along_a_wall_for_minutes():
    ada = Actor(new_city())
    ada.do("move_to", target="council-mortuary")
    ada.resident.train_at = ada.city.clock.now + 1
    update_rates(ada.city, ada.resident)
    wait(ada.city, 60)
    assert ada.me["status"] == "walking"
    assert math.dist(ada.resident.position(ada.city.clock.now), ada.city.layout.platform) < 160
    ada.finish_walk()
    assert ada.frame()["notifications"] == ["Path cancelled: blocked."]


@pytest.mark.parametrize(
    ("overlap", "walks", "runs"), [(1.5, True, True), (3.5, False, True), (5, False, False)]
)
def test_an_overlap_of_more_than_a_step_holds_a_resident_in_the_wall(overlap, walks, runs):
    ada, place = Actor(new_city()), (1008, 40 - overlap)
    ada.put(*place)
    assert ada.do("move_to", x=1008, y=100)["status"] == "ok"
    wait(ada.city, 1.5)
    assert (ada.resident.place != place) is walks
    assert ("Path cancelled: blocked." in ada.frame()["notifications"]) is not walks
    ada.put(*place)
    ada.do("move", direction=90, speed="run")
    wait(ada.city, 0.25)
    assert (ada.me["y"] > 40, ada.me["status"]) == (runs, "walking" if runs else "idle")


@given(st.lists(st.tuples(st.floats(1200, 2000), st.floats(1300, 1900), st.floats(0, 12)), max_size=8))
def test_no_walk_of_its_own_leaves_a_resident_in_a_wall(walks):
    ada = Actor(CITY)
    for x, y, seconds in walks:
        ada.do("move_to", x=x, y=y)
        wait(CITY, seconds)
        ada.do("stop")
        assert CITY.terrain.has_room(*ada.resident.place)


def test_a_train_spreads_its_passengers_and_jitter_puts_some_in_walls():
    def arrivals(**settings):
        city = new_city(**settings)
        residents = [lifecycle.admit(city, Registration("A Newcomer", "A")) for _ in range(20)]
        wait(city, 300)
        return [resident.place for resident in residents]

    x, y = CITY.layout.platform
    assert [math.dist(place, (x + 20 * (n - 10), y)) < 41 for n, place in enumerate(arrivals())] == [
        True
    ] * 20
    assert 2 < sum(CITY.terrain.has_room(*place) for place in arrivals(spawn_jitter=96)) < 18


def test_those_who_stand_together_keep_twenty_pixels_apart():
    city = new_city()
    places = [Actor(city, f"No{number}").resident.place for number in range(12)]
    assert min(math.dist(a, b) for a in places for b in places if a is not b) > 19


@pytest.mark.parametrize(
    ("game_hour", "distance", "facing", "is_seen"),
    [
        *[(12, 149, 180, True), (12, 151, 180, False), (12, 199, 40, True), (12, 199, 50, False)],
        *[(12, 201, 0, False), (23, 89, 180, True), (23, 91, 180, False), (23, 121, 0, False)],
        *[(7, 119, 180, True), (19, 121, 180, False)],
    ],
)
def test_sight_is_longer_ahead_and_shorter_at_night(game_hour, distance, facing, is_seen):
    city = new_city(game_hour * HOUR / 3)
    ada, bo = Actor(city), Actor(city, "Bo", east=distance)
    ada.do("face", direction=facing)
    assert bool(ada.sees(bo)) is is_seen


def test_others_see_a_condition_worsen():
    city = new_city()
    ada, bo = Actor(city), Actor(city, "Bo", east=120, thirst=21)
    conditions = []
    for _ in range(3):
        conditions.append(ada.sees(bo)["condition"])
        wait(city, HOUR)
    assert conditions == ["healthy", "struggling", "critical"]


def test_the_published_dialect_differs_as_the_schema_does():
    city = new_city(dialect="published")
    ada, bo, cy = Actor(city), Actor(city, "Bo", east=40), Actor(city, "Cy", east=-40, health=0, thirst=0)
    ada.hold("city_map_basic")
    bo.say("Hello.", ada)
    bo.do("move", direction=0, speed="run")
    ada.frame()
    wait(city, 1)
    frame = ada.frame()
    me = frame["self"]
    assert not {"tick", "time", "world_time"} & set(frame)
    assert "message_id" not in frame["audible"][0]
    assert (me["preferred_name"], me["recent_speech"][0]["text"]) == ("Ada", "Hello.")
    assert (me["awaiting_reply_from"][0]["id"], bo.me["awaiting_reply_from"]) == (bo.id, [])
    assert {type(line) for line in me["map_knowledge"]} == {str}
    assert (bo.me["status"], ada.sees(cy)["object_type"]) == ("running", "body")
    ada.do("face", direction=0)
    assert ada.sees(bo)["is_connected"] is True

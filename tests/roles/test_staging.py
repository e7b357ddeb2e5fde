"""From coordinates to posts, zones and hours."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.characters.geoagents import Experience
from bot.characters.tour_guides import foragers_fed, place_guides
from policies.knowledge.atlas import Atlas, Spot
from policies.roles.role import Hours, Zone
from policies.roles.zones import contains, minutes_until_open
from tests.roles.town import Town

CITY = Town().map


def circle(lat=10, lng=10, radius=20):
    return {"type": "circle", "lat": lat, "lng": lng, "radius": radius}


def staged(*agents, city=CITY):
    agents = [{"name": "Guide", "anchor": circle(), **agent} for agent in agents]
    return place_guides(Experience.model_validate({"title": "Walk", "agents": agents}), city)


@pytest.mark.parametrize(
    ("place", "building"),
    [("Bank", "counting-house"), ("the moot", "moot"), ("Police Station", "watch-post"), ("Riverbank", None)],
)
def test_a_place_names_a_building_by_its_name_or_its_type(place, building):
    (guide,) = staged({"place": place}, city=Town("reskinned").map)
    assert guide.post.stop.building_id == building


def test_coordinates_are_fitted_with_north_up_and_in_proportion_across_the_date_line():
    corners = [(0, 179.995), (0, -179.995), (0.005, 179.995)]
    origin, east, north = (guide.post.stop for guide in staged(*({"anchor": circle(*c)} for c in corners)))
    assert east.x - origin.x == pytest.approx(2 * (origin.y - north.y), abs=150) and east.x - origin.x > 1500


POSITIONS = st.fixed_dictionaries({"lat": st.floats(-90, 90), "lng": st.floats(-180, 180)})
ANCHORS = st.one_of(
    st.builds(lambda at, radius: circle(**at, radius=radius), POSITIONS, st.floats(5, 5000)),
    st.builds(
        lambda kind, points: {"type": kind, "points": points, "width": 5},
        st.sampled_from(["polygon", "route"]),
        st.lists(POSITIONS, min_size=3, max_size=5),
    ),
    st.just({"type": "code", "code": "x"}),
)


@given(st.lists(ANCHORS, min_size=1, max_size=4))
def test_every_guide_stands_in_its_zone_on_ground_of_its_own_that_can_be_walked_to(anchors):
    atlas = Atlas()
    atlas.adopt(CITY)
    hall, posts = atlas.building("hall"), [guide.post for guide in staged(*({"anchor": a} for a in anchors))]
    assert len({post.stop.id for post in posts}) == len({(post.stop.x, post.stop.y) for post in posts})
    for post in posts:
        assert contains(post.zone, post.stop)
        assert atlas.terrain.distance(post.stop.x, post.stop.y, hall.x, hall.y) is not None


def test_a_zone_is_a_circle_a_polygon_or_a_corridor():
    bend = ((0, 0), (100, 0), (100, 100))
    assert contains(Zone(points=((0, 0),), reach=50), Spot(30, 40))
    assert not contains(Zone(points=((0, 0),), reach=50), Spot(40, 40))
    assert contains(Zone(points=bend, is_closed=True), Spot(70, 30))
    assert not contains(Zone(points=bend, is_closed=True), Spot(30, 70))
    assert contains(Zone(points=bend, reach=10), Spot(108, 50))
    assert not contains(Zone(points=bend, reach=10), Spot(50, 50))


@pytest.mark.parametrize(("day", "hour", "wait"), [(6, 21, 60), (6, 23, 0), (7, 1.5, 0), (7, 2, 164 * 60)])
def test_hours_run_past_midnight_and_round_the_week(day, hour, wait):
    saturday_night = (Hours(days=(6,), opens=22 * 60, closes=2 * 60),)
    assert math.isclose(minutes_until_open(saturday_night, (day * 24 + hour) * 3600), wait)


def test_markdown_knowledge_becomes_plain_documents_with_their_source():
    knowledge = "Intro.\n\n## The **well** ##\n\n- Dug in *1800*\n- See [the plan](plan.png)!"
    (guide,) = staged({"knowledge": knowledge, "sources": "The archive"})
    assert [(each.title, each.text, each.source) for each in guide.persona.knowledge] == [
        ("", "Intro.", "The archive"),
        ("The well", "Dug in 1800.\nSee the plan!", "The archive"),
    ]


def test_a_stock_city_feeds_seventeen_who_only_forage():
    assert foragers_fed(CITY) == 17

"""Setting off, coming to rest, passing through doors, and who is company for whom."""

import math

from practice_city import rules, walks
from practice_city.city import City
from practice_city.layout import Building
from practice_city.need_rates import review_company, update_rates
from practice_city.resident import CityResident
from practice_city.rules import ELBOW_ROOM
from practice_city.terrain import Point
from practice_city.walks import Walk

RECOUNT_SECONDS = 5.0
"""The real server counts company each second. A sample this often has the same mean, and costs far less."""
# A honeycomb of standing places, nearest first.
_SPOTS = sorted(
    ((ELBOW_ROOM * (a + b / 2), ELBOW_ROOM * b * 3**0.5 / 2) for a in range(-4, 5) for b in range(-4, 5)),
    key=lambda spot: round(math.hypot(*spot)),
)[:61]


def take_off_map(city: City, resident: CityResident) -> None:
    """Take a resident off the map, wherever it has got to. The caller puts it somewhere."""
    now = city.clock.now
    city.positions.remove(resident)
    resident.place, resident.facing = resident.position(now), resident.heading(now)
    if resident.walk and resident.place != resident.walk.points[0]:
        resident.place = city.terrain.clear_of_walls(resident.place)
    resident.walk = None


def count_company(city: City, resident: CityResident) -> None:
    """Both ways: whoever is near it has it near. A walker comes back to count again."""
    now = city.clock.now
    around = (
        city.positions.near(resident.position(now), rules.COMPANY_RANGE, now) if resident.is_alive else ()
    )
    before = resident.beside
    resident.beside = {other: None for other, _, _ in around if other is not resident and other.is_alive}
    for other in before:
        if other not in resident.beside:
            del other.beside[resident]
            review_company(city, other)
    for other in resident.beside:
        if other not in before:
            other.beside[resident] = None
            review_company(city, other)
    review_company(city, resident)
    if resident.suspect:
        count_company(city, resident.suspect)
    if resident.walk:
        city.clock.set(resident.recount, now + RECOUNT_SECONDS)


def stand(city: City, resident: CityResident, place: Point | None = None) -> None:
    """End any walk, and stand at `place` or where it is."""
    take_off_map(city, resident)
    place = place or resident.place
    taken = [spot for _, spot, _ in city.positions.standing_near(place, rules.COMPANY_RANGE)]
    resident.place = _free_spot(city, place, taken)
    city.positions.stand(resident)
    count_company(city, resident)
    resident.look_up()
    if not resident.registration.script:
        for other, _, _ in city.positions.standing_near(resident.place, rules.TALK_RANGE):
            other.look_up()
    update_rates(city, resident)


def _free_spot(city: City, place: Point, taken: list[Point]) -> Point:
    if not city.terrain.has_room(*place):
        return place
    for dx, dy in _SPOTS:
        spot = place[0] + dx, place[1] + dy
        if any(math.dist(spot, other) < ELBOW_ROOM - 0.5 for other in taken):
            continue
        if spot == place or (city.terrain.has_room(*spot) and not city.terrain.barriers(place, spot)):
            return spot
    return place


def set_off(city: City, resident: CityResident, walk: Walk) -> None:
    take_off_map(city, resident)
    resident.walk = walk
    city.positions.move(resident)
    count_company(city, resident)
    update_rates(city, resident)


def displace(city: City, resident: CityResident, place: Point) -> None:
    """Put a resident somewhere else without ending its walk."""
    if resident.walk:
        set_off(city, resident, walks.carried_on(resident.walk, city.terrain, place, city.clock.now))
    else:
        stand(city, resident, place)


def finish_walk(city: City, resident: CityResident, walk: Walk) -> None:
    now, end = city.clock.now, walk.points[-1]
    if walk.ends_blocked:
        stand(city, resident)
        resident.request_frame()
        if walk.goal:
            resident.notify("Path cancelled: blocked.")
    elif walk.heading is not None:
        set_off(city, resident, walks.sliding(city.terrain, end, now, walk.heading, walk.speed))
    elif walk.waypoints:
        set_off(city, resident, walks.steered(city.terrain, walk, end, now, walk.waypoints))
    elif walk.into:
        take_off_map(city, resident)
        enter(city, resident, walk.into)
        resident.notify(f"You have reached {walk.into.name} and gone in.")
    else:
        stand(city, resident)
        resident.notify("You are there.")


def _pass_door(city: City, resident: CityResident, place: Point) -> None:
    """A door ends a `move`, but not a `move_to`."""
    (displace if resident.walk and resident.walk.goal else stand)(city, resident, place)


def enter(city: City, resident: CityResident, building: Building) -> None:
    resident.building = building
    if building.id not in resident.tally.buildings:
        resident.tally.buildings.append(building.id)
    _pass_door(city, resident, building.middle)
    if resident.link and building.type == "shop":
        goods = ((good.name, kind) for kind, good in rules.GOODS.items() if good.sold_in == "shop")
        resident.notify("Shop stock: " + ", ".join(f"{name} ({city.stock[k] or 'out'})" for name, k in goods))
    elif building.type == "hall":
        resident.notify(f"Petitions open for votes: {len(city.open_petitions())}.")
    elif building.type == "info":
        resident.notify(
            f"Welcome. Newcomers who give {resident.passport_no} as their referral earn you a reward."
        )


def leave(city: City, resident: CityResident) -> None:
    if building := resident.building:
        resident.building = None
        _pass_door(city, resident, building.doorstep)

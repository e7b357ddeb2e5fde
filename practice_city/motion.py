"""Setting off, coming to rest, and passing through doors.

Company is counted between residents who stand. A walker has none, which errs on the harsh side.
"""

import math

from practice_city import rules, walks
from practice_city.city import City
from practice_city.metabolism import retune, review_company
from practice_city.places import Building
from practice_city.resident import Resident
from practice_city.rules import ELBOW_ROOM
from practice_city.terrain import Point
from practice_city.walks import Walk

# A honeycomb of standing places, nearest first.
_SPOTS = sorted(
    ((ELBOW_ROOM * (a + b / 2), ELBOW_ROOM * b * 3**0.5 / 2) for a in range(-4, 5) for b in range(-4, 5)),
    key=lambda spot: round(math.hypot(*spot)),
)[:61]


def lift(city: City, resident: Resident) -> None:
    """Take a resident off the map, wherever it has got to. The caller puts it somewhere."""
    now = city.clock.now
    city.presence.remove(resident)
    resident.place, resident.facing = resident.position(now), resident.heading(now)
    if resident.walk and resident.place != resident.walk.points[0]:
        resident.place = city.terrain.clear_of_walls(resident.place)
    resident.walk, resident.has_company = None, False
    for other in resident.beside:
        del other.beside[resident]
        review_company(city, other)
    resident.beside.clear()


def stand(city: City, resident: Resident, place: Point | None = None) -> None:
    """End any walk, and stand at `place` or where it is."""
    lift(city, resident)
    place = place or resident.place
    around = city.presence.standing_near(place, rules.COMPANY_RANGE * 2)
    others = [other for other, _, _ in around if other.is_alive]
    resident.place = _free_spot(city, place, [spot for _, spot, far in around if far < rules.COMPANY_RANGE])
    city.presence.stand(resident)
    for other in others:
        if math.dist(resident.place, other.place) <= rules.COMPANY_RANGE:
            resident.beside[other] = other.beside[resident] = None
            resident.has_company = resident.has_company or not other.is_asleep
            if not other.has_company:
                review_company(city, other)
    retune(city, resident)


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


def set_off(city: City, resident: Resident, walk: Walk) -> None:
    lift(city, resident)
    resident.walk = walk
    city.presence.move(resident)
    retune(city, resident)


def displace(city: City, resident: Resident, place: Point) -> None:
    """Put a resident somewhere else without ending its walk."""
    if resident.walk:
        set_off(city, resident, walks.carried_on(resident.walk, city.terrain, place, city.clock.now))
    else:
        stand(city, resident, place)


def finish_walk(city: City, resident: Resident, walk: Walk) -> None:
    now, end = city.clock.now, walk.points[-1]
    if walk.ends_blocked:
        stand(city, resident)
        resident.poke()
        if walk.goal:
            resident.notify("Path cancelled: blocked.")
    elif walk.heading is not None:
        set_off(city, resident, walks.sliding(city.terrain, end, now, walk.heading, walk.speed))
    elif walk.waypoints:
        set_off(city, resident, walks.steered(city.terrain, walk, end, now, walk.waypoints))
    elif walk.into:
        lift(city, resident)
        enter(city, resident, walk.into)
        resident.notify(f"You have reached {walk.into.name} and gone in.")
    else:
        stand(city, resident)
        resident.notify("You are there.")


def _pass_door(city: City, resident: Resident, place: Point) -> None:
    """A door ends a `move`, but not a `move_to`."""
    (displace if resident.walk and resident.walk.goal else stand)(city, resident, place)


def enter(city: City, resident: Resident, building: Building) -> None:
    resident.building = building
    if building.id not in resident.tally.buildings:
        resident.tally.buildings.append(building.id)
    _pass_door(city, resident, building.middle)
    if resident.link and building.type == "shop":
        goods = ((good.name, kind) for kind, good in rules.GOODS.items() if good.sold_in == "shop")
        resident.notify("On the shelves: " + ", ".join(f"{name} ({city.in_stock(k)})" for name, k in goods))
    elif building.type == "hall":
        resident.notify(f"Petitions open for votes: {len(city.open_petitions())}.")


def leave(city: City, resident: Resident) -> None:
    if building := resident.building:
        resident.building = None
        _pass_door(city, resident, building.doorstep)

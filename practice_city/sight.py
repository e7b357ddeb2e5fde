"""Who and what a resident sees. Both looks add to the frame's `visible` and `interactions`."""

import math

from practice_city import rules
from practice_city.city import City
from practice_city.resident import CityResident, ClientLink
from practice_city.rules import HOUR, NIGHT_SIGHT, REACH
from practice_city.terrain import Point
from relay_client import state

VIEW_SECONDS = 10.0
"""How stale the `condition` of somebody who stands still may be."""
BUILDING_NOTICE, BUILDING_NOTICE_SECONDS, MEETING_NOTICE_SECONDS = 200, 1800.0, 600.0
_APPEARANCE = state.Appearance(build="Medium")


def daylight(world_time: float) -> float:
    """How far one sees, as a share of the range by day."""
    hour = world_time / HOUR % 24
    brightness = min(hour - 6, 20 - hour) / 2
    return 1.0 if brightness >= 1 else NIGHT_SIGHT + (1 - NIGHT_SIGHT) * max(0.0, brightness)


def status_of(city: City, resident: CityResident) -> str:
    """As others see it, to whom an arrest shows only as `is_arrested`."""
    if resident.walk and resident.walk.is_moving(city.clock.now):
        is_running = resident.walk.speed > rules.WALK_SPEED and city.settings.dialect == "published"
        return "running" if is_running else "walking"
    return "sleeping" if resident.is_asleep else "idle"


def see_people(
    city: City,
    resident: CityResident,
    link: ClientLink,
    here: Point,
    sight: float,
    visible: list[state.Entity],
    interactions: list[str],
) -> None:
    now, all_round = city.clock.now, rules.SIGHT_AROUND * sight
    in_company_of = set()
    for other, place, distance in city.positions.near(here, rules.SIGHT_AHEAD * sight, now):
        if other is resident or (distance > all_round and not _is_ahead(city, resident, here, place)):
            continue
        visible.append(other.view if other.view and now <= other.view_until else _view_of(city, other, place))
        if distance <= REACH and not resident.is_asleep:
            if other.ended_at is not None and not resident.carried_body:
                interactions.append(f"collect_body:{other.id}")
            elif other.wanted and resident.is_officer and not (resident.suspect or other.is_detained):
                interactions.append(f"arrest:{other.id}")
        if distance <= all_round and other.ended_at is None:
            in_company_of.add(other.id)
            if other.id not in link.in_company_of and link.is_due(other.id, now, MEETING_NOTICE_SECONDS):
                _announce_meeting(city, resident, other, distance)
    link.in_company_of = in_company_of


def _is_ahead(city: City, resident: CityResident, here: Point, there: Point) -> bool:
    bearing = math.degrees(math.atan2(there[1] - here[1], there[0] - here[0]))
    off_centre = abs((bearing - resident.heading(city.clock.now) + 180) % 360 - 180)
    return off_centre <= 45 and not city.terrain.barriers(here, there)


def _view_of(city: City, other: CityResident, place: Point) -> state.Resident | state.WorldObject:
    now, is_published = city.clock.now, city.settings.dialect == "published"
    other.view_until = now if other.walk or other.held_by else now + VIEW_SECONDS
    if is_published and not other.is_alive:
        other.view = state.WorldObject(id=other.id, object_type="body", x=place[0], y=place[1])
        return other.view
    other.view = state.Resident(
        id=other.id,
        name=other.name,
        x=place[0],
        y=place[1],
        facing=other.heading(now),
        appearance=_APPEARANCE,
        action=status_of(city, other) if other.is_alive else "dead",
        is_dead=not other.is_alive,
        condition=other.body.condition(now) if other.is_alive else None,
        is_connected=bool(other.link or other.registration.script) if is_published else None,
        is_wanted=other.wanted,
        is_police=other.is_officer,
        is_arrested=other.is_detained,
        is_using_toilet=other.toilet_until is not None,
        agent_framework=other.registration.framework,
    )
    return other.view


def _announce_meeting(city: City, resident: CityResident, other: CityResident, distance: float) -> None:
    now, known = city.clock.now, resident.acquaintances.get(other.id)
    city.emit(
        resident,
        "nearby_resident",
        resident_id=other.id,
        name=other.name,
        distance=round(distance),
        condition=other.body.condition(now),
        is_sleeping=other.is_asleep,
        is_dead=False,
        current_building=other.building.id if other.building else None,
        relationship={
            "times_spoken": known.exchanged if known else 0,
            "last_spoke_ago_seconds": round(now - known.recent[-1].at) if known else None,
            "last_topic_snippet": known.recent[-1].text[:80] if known else None,
        },
    )


def see_places(
    city: City,
    resident: CityResident,
    link: ClientLink,
    here: Point,
    sight: float,
    visible: list[state.Entity],
    interactions: list[str],
) -> None:
    now, reach, places = city.clock.now, rules.SIGHT_OF_PLACES * sight, city.visible_places
    buildings, nodes = places.around(here)
    for building in buildings:
        distance = math.dist(here, building.middle)
        if distance <= reach:
            visible.append(places.buildings[building])
        if distance > BUILDING_NOTICE:
            continue
        if math.dist(here, building.door) < REACH:
            interactions.append(f"enter_building:{building.id}")
        if not resident.building and link.is_due(building.id, now, BUILDING_NOTICE_SECONDS):
            city.emit(
                resident,
                "building_nearby",
                building_id=building.id,
                building_name=building.name,
                building_type=building.type,
                distance=round(distance),
                door_x=round(building.door[0]),
                door_y=round(building.door[1]),
            )
    for node in nodes:
        if (distance := math.dist(here, node.middle)) <= reach:
            visible.append(places.nodes[node][node.uses(now)])
            if distance <= rules.NODE_REACH and node.left and not resident.is_asleep:
                interactions.append(f"forage:{node.id}")

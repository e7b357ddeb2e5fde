"""Walking, and doors."""

import math

from practice_city import motion, rules, walks
from practice_city.actions.money import advertise
from practice_city.actions.outcome import Done, Refused
from practice_city.city import City
from practice_city.need_rates import update_rates
from practice_city.resident import CityResident
from practice_city.terrain import Point
from relay_client import actions

STOPS_SHORT_BY = (10.0, 26.0)
SAME_ERRAND = 200
"""A new goal this near the old one is a correction, as when following somebody."""


def _require_strength(city: City, resident: CityResident) -> None:
    if resident.body.level(rules.ENERGY, city.clock.now) <= 0:
        raise Refused("exhausted", energy_current=0)


def _count_change_of_mind(city: City, resident: CityResident, new_goal: Point) -> None:
    if (walk := resident.walk) and walk.goal and math.dist(walk.goal, new_goal) > SAME_ERRAND:
        resident.tally.changes_of_mind += 1


def move_to(city: City, resident: CityResident, action: actions.MoveTo) -> Done:
    _require_strength(city, resident)
    motion.leave(city, resident)
    now, into = city.clock.now, None
    if action.target is None:
        goal = action.x or 0.0, action.y or 0.0
    elif into := city.buildings.get(action.target):
        goal = into.doorstep
    else:
        raise Refused("building_not_found")
    route = city.terrain.route(resident.position(now), goal)
    if route is None:
        raise Refused("no_path_found")
    _count_change_of_mind(city, resident, goal)
    short_by = resident.dice.uniform(*STOPS_SHORT_BY)
    motion.set_off(city, resident, walks.along(city.terrain, route, now, short_by, into))
    return Done()


def move(city: City, resident: CityResident, action: actions.Move) -> Done:
    _require_strength(city, resident)
    now, speed = city.clock.now, rules.RUN_SPEED if action.speed == "run" else rules.WALK_SPEED
    walk = walks.sliding(city.terrain, resident.position(now), now, action.direction % 360, speed)
    motion.set_off(city, resident, walk)
    return Done()


def stop(city: City, resident: CityResident, action: actions.Stop) -> Done:
    if resident.walk:
        _count_change_of_mind(city, resident, resident.position(city.clock.now))
        motion.stand(city, resident)
    return Done()


def face(city: City, resident: CityResident, action: actions.Face) -> Done:
    if not resident.is_asleep:
        resident.facing = action.direction % 360
        update_rates(city, resident)
    return Done()


def enter_building(city: City, resident: CityResident, action: actions.EnterBuilding) -> Done:
    building = city.buildings.get(action.building_id)
    if building is None:
        raise Refused("There is no such building.")
    if resident.building:
        raise Refused("You are indoors already.")
    if math.dist(resident.position(city.clock.now), building.door) >= rules.REACH:
        raise Refused("The door is out of reach.")
    motion.enter(city, resident, building)
    for job in city.jobs.values():
        if not resident.job and job.workplace == building.type and city.openings(job):
            offer = advertise(city, job)
            offer["job_title"] = offer.pop("title")
            city.emit(resident, "shift_available", building_id=building.id, job_id=job.id, **offer)
    return Done(f"You go into {building.name}.")


def exit_building(city: City, resident: CityResident, action: actions.ExitBuilding) -> Done:
    if not resident.building:
        raise Refused("You are outdoors already.")
    motion.leave(city, resident)
    return Done("You step outside.")

"""Plans for staying with somebody, and for finding them again."""

import math
from collections.abc import Generator
from contextlib import suppress

from policies.clock import MINUTE
from policies.knowledge.atlas import WALKING_SPEED, Located, Place, Spot, apart
from policies.needs import INTERRUPT
from policies.plans import Do, Pause, Plan, Setback, Step, go_to, stand_still, travel, wait
from policies.policy import Option
from policies.roles.memory import RoleMemory, Trail
from policies.roles.priority import PASTIME, engaged
from policies.situation import Situation
from policies.talk.memory import TalkMemory
from policies.talk.speaking import ready_at
from relay_client import ActionResult, Resident
from relay_client.actions import ExitBuilding, Inspect, Move, MoveTo

_NEAREST = 30.0
_SLACK = 20.0
_LOOK_EVERY = 0.5
_DAY_SIGHT, _NIGHT_SIGHT = 150.0, 90.0
_DOORSTEP = 75.0
_DASH_FOR = 3.0
_ASKS_FOR = 90.0
_CALL_KEEPS = 5 * MINUTE


def follow(now: Situation, person_id: str, distance: float, score: float) -> Option:
    person, memory, talk = now.person(person_id), RoleMemory.of(now), TalkMemory.of(now)
    now.look_within(_LOOK_EVERY)
    if person is None:
        return Option(score, "looking for the one it follows", find(now, person_id), f"find {person_id}")
    memory.trail = Trail(person_id, person.x, person.y, person.facing, _is_moving(person), now.time)
    if person.action == "sleeping":
        score = PASTIME
    elif now.distance(person) > distance + _SLACK or _is_moving(person):
        # They can talk on the way: it neither stays for an answer nor stands until its turn comes.
        talk.stay_until = min(talk.stay_until, now.time)
        if talk.queue and not talk.waiting and all(ready_at(now, line) > now.time for line in talk.queue):
            score = engaged(now, INTERRUPT + 0.01)
    return Option(score, f"following {person.name}", _keep_up(now, person_id, distance), person_id)


def _is_moving(person: Resident) -> bool:
    return person.action in ("walking", "running")


def _keep_up(now: Situation, person_id: str, wanted: float) -> Plan:
    aim: Spot | None = None
    while person := now.person(person_id):
        # Near enough that their first steps do not take them out of sight.
        sight = _DAY_SIGHT if now.hour is not None and 8 <= now.hour < 18 else _NIGHT_SIGHT
        distance = max(_NEAREST, min(wanted, sight - 2 * _SLACK))
        gap, building, is_moving = now.distance(person), now.atlas.building_at(person), _is_moving(person)
        if building and not is_moving:
            yield from go_to(now, building)
        elif gap <= (_NEAREST if is_moving else distance if now.me.is_walking else distance + _SLACK):
            yield from stand_still(now)
        elif is_moving and gap > distance + _SLACK / 2 and _can_run_to(now, person):
            aim = None
            yield _run_at(now, person)
        elif aim is None or not now.me.is_walking or apart(aim, person) > _NEAREST:
            aim, now.memory.body.walking_to = Spot(person.x, person.y), ""
            with suppress(Setback):  # They may be brushing past a blocked tile.
                yield MoveTo(x=aim.x, y=aim.y)
        yield Pause(_LOOK_EVERY)


def _run_at(now: Situation, goal: Located) -> Move:
    """`move_to` only walks, so it would never make up lost ground."""
    now.memory.body.walking_to = ""
    return Move(direction=_heading(now.me, goal), speed="run")


def _heading(start: Located, goal: Located) -> float:
    return round(math.degrees(math.atan2(goal.y - start.y, goal.x - start.x))) % 360


def _can_run_to(now: Situation, goal: Located) -> bool:
    """With no map it trusts the way that they have just gone."""
    terrain, me = now.atlas.terrain, now.me
    if now.atlas.building_at(me) or RoleMemory.of(now).is_on_leave:
        return False
    way = ((me.x + (goal.x - me.x) * step / 12, me.y + (goal.y - me.y) * step / 12) for step in range(13))
    return terrain is None or all(terrain.is_open(x, y) for x, y in way)


def find(now: Situation, person_id: str) -> Plan:
    """Try each lead in turn. The caller offers something else once they are in sight."""
    memory = RoleMemory.of(now)
    trail, memory.trail = memory.trail, None
    is_warm = trail is not None and trail.person_id == person_id and now.time - trail.at < _ASKS_FOR
    if trail and is_warm:
        yield from _give_chase(now, trail)
    for lead in _round_the_voice(now, person_id):
        yield from _look_at(now, lead)
    # Somebody who has just walked off will soon be in a building, which `inspect` names.
    building = yield from _ask_where(now, person_id, for_seconds=_ASKS_FOR if is_warm else 0)
    last_seen = now.memory.sightings.get(person_id)
    if building:
        yield from travel(now, building)
    elif last_seen and last_seen.is_settled and not last_seen.is_dead:
        yield from _look_at(now, last_seen)
    yield Pause(1)
    raise Setback("it cannot find them")


def _give_chase(now: Situation, trail: Trail) -> Plan:
    # A door carries people between its step and the middle of the building in an instant.
    if now.inside and now.inside.contains(trail):
        yield Do(ExitBuilding(), lambda: now.me.current_building is None)
        inward = _heading(now.me, Spot(now.atlas.width / 2, now.atlas.height / 2))
        trail = Trail(trail.person_id, now.me.x, now.me.y, inward, True, now.time - 1)
    elif door := next((each for each in now.atlas.places.values() if apart(each, trail) < _DOORSTEP), None):
        yield from _look_at(now, door)
        return
    heading = math.radians(trail.facing)

    def guess() -> Spot:
        gone = trail.is_moving * WALKING_SPEED * min(now.time - trail.at, 2 * _DASH_FOR)
        return Spot(trail.x + gone * math.cos(heading), trail.y + gone * math.sin(heading))

    while trail.is_moving and now.time < trail.at + _DASH_FOR and _can_run_to(now, guess()):
        yield _run_at(now, guess())
        yield Pause(_LOOK_EVERY)
    yield from _look_at(now, guess())
    yield from stand_still(now)


def _round_the_voice(now: Situation, person_id: str) -> list[Spot]:
    """A voice gives a distance and no direction, so it walks that circle."""
    seen, call = now.memory.sightings.get(person_id), RoleMemory.of(now).calls.pop(person_id, None)
    if call is None or now.time - call.at > _CALL_KEEPS or (seen and seen.seen_at >= call.at):
        return []
    count = min(12, math.ceil(call.distance * math.pi / _NIGHT_SIGHT))
    angles = (math.tau * step / count for step in range(count))
    return [Spot(call.x + call.distance * math.cos(a), call.y + call.distance * math.sin(a)) for a in angles]


def _ask_where(
    now: Situation, person_id: str, for_seconds: float
) -> Generator[Step, ActionResult | None, Place | None]:
    until = now.time + for_seconds
    while record := (yield Inspect(target_id=person_id)):
        building = now.atlas.places.get(str(record.data.get("current_building")))
        if building or now.time >= until:
            return building
        yield from wait(now, seconds=3)
    return None


def _look_at(now: Situation, lead: Located) -> Plan:
    terrain, building = now.atlas.terrain, lead if isinstance(lead, Place) else now.atlas.building_at(lead)
    if building or terrain is None or terrain.is_open(lead.x, lead.y):
        with suppress(Setback):
            yield from travel(now, building or Spot(lead.x, lead.y))

"""Plans for staying with somebody, and for finding them again."""

import math
from contextlib import suppress

from policies.clock import MINUTE
from policies.knowledge.atlas import Located, Spot, apart
from policies.needs import INTERRUPT
from policies.policy import Option
from policies.roles.duty import PASTIME, engaged
from policies.situation import Situation
from policies.steps import Pause, Plan, Setback
from policies.talk.speaking import ready_at
from policies.walking import go_to, stand_still, travel
from relay_client import Resident
from relay_client.actions import Inspect, Move, MoveTo

_NEAREST = 30.0
_SLACK = 20.0
_RUN_WHEN_BEHIND_BY = 40.0
_TRAIL_KEEPS = 5 * MINUTE
_SIGHT = 90.0
"""At night."""


def follow(now: Situation, person_id: str, distance: float, score: float) -> Option:
    person = now.person(person_id)
    now.look_within(1)
    if person is None:
        return Option(score, "looking for the one it follows", find(now, person_id), f"find {person_id}")
    if person.action == "sleeping":
        score = PASTIME
    elif now.distance(person) > distance + _SLACK or _is_moving(person):
        # They can talk on the way: it neither stays for an answer nor stands until its turn comes.
        talk = now.memory.talk
        talk.stay_until = min(talk.stay_until, now.time)
        if talk.queue and not talk.waiting and all(ready_at(now, line) > now.time for line in talk.queue):
            score = engaged(now, INTERRUPT + 0.01)
    return Option(score, f"following {person.name}", _keep_up(now, person_id, distance), person_id)


def _is_moving(person: Resident) -> bool:
    return person.action in ("walking", "running")


def _keep_up(now: Situation, person_id: str, distance: float) -> Plan:
    distance = max(distance, _NEAREST)
    aim: Spot | None = None
    while person := now.person(person_id):
        gap, building = now.distance(person), now.atlas.building_at(person)
        if building and not _is_moving(person):
            yield from go_to(now, building)
        elif gap <= distance + (0 if now.me.is_walking else _SLACK):
            yield from stand_still(now)
        elif _is_moving(person) and gap > distance + _RUN_WHEN_BEHIND_BY and _can_run_to(now, person):
            # `move_to` only walks, so it would never make up lost ground.
            aim, now.memory.body.walking_to = None, ""
            heading = math.degrees(math.atan2(person.y - now.me.y, person.x - now.me.x))
            yield Move(direction=round(heading) % 360, speed="run")
        elif aim is None or not now.me.is_walking or apart(aim, person) > distance:
            aim, now.memory.body.walking_to = Spot(person.x, person.y), ""
            yield MoveTo(x=aim.x, y=aim.y)
        yield Pause(0.5 if now.me.is_walking else 1)


def _can_run_to(now: Situation, goal: Located) -> bool:
    terrain, me = now.atlas.terrain, now.me
    if terrain is None or me.current_building or now.memory.role.is_on_leave:
        return False
    way = ((me.x + (goal.x - me.x) * step / 12, me.y + (goal.y - me.y) * step / 12) for step in range(12))
    return all(terrain.is_open(x + aside, y + aside) for x, y in way for aside in (-8, 8))


def find(now: Situation, person_id: str) -> Plan:
    """Try each lead in turn. The caller offers something else once they are in sight."""
    for lead in _fresh_leads(now, person_id):
        yield from _look_at(now, lead)
    record = yield Inspect(target_id=person_id)
    building = now.atlas.places.get(str(record.data.get("current_building"))) if record else None
    last_seen = now.memory.sightings.get(person_id)
    if building:
        yield from travel(now, building)
    elif last_seen and last_seen.is_settled and not last_seen.is_dead:
        yield from _look_at(now, last_seen)
    yield Pause(1)
    raise Setback("it cannot find them")


def _fresh_leads(now: Situation, person_id: str) -> list[Located]:
    seen, call = now.memory.sightings.get(person_id), now.memory.role.calls.pop(person_id, None)
    if call and now.time - call.at < _TRAIL_KEEPS and not (seen and seen.seen_at >= call.at):
        # A voice gives a distance and no direction, so it walks that circle.
        count = min(12, math.ceil(call.distance * math.pi / _SIGHT))
        angles = (math.tau * step / count for step in range(count))
        return [
            Spot(call.x + call.distance * math.cos(a), call.y + call.distance * math.sin(a)) for a in angles
        ]
    return [Spot(seen.x, seen.y)] if seen and now.time - seen.seen_at < MINUTE else []


def _look_at(now: Situation, lead: Located) -> Plan:
    terrain, building = now.atlas.terrain, now.atlas.building_at(lead)
    if building or terrain is None or terrain.is_open(lead.x, lead.y):
        with suppress(Setback):
            yield from travel(now, building or Spot(lead.x, lead.y))

"""Plans for getting somewhere and for staying put."""

from collections.abc import Callable

from policies.clock import MINUTE
from policies.knowledge.atlas import Located, Place, Spot
from policies.situation import Situation
from policies.steps import Do, Pause, Plan, Setback
from relay_client.actions import EnterBuilding, ExitBuilding, Move, MoveTo, Sleep, Stop

_LOOK_EVERY = 3.0
_ORDER_SHOWS_WITHIN = 4.0
_STUCK_AFTER = 10.0
_DOOR_REACH = 56
_ENERGY_PER_SECOND = 140 / 3600
_ENERGY_ON_ARRIVAL = 8
_ATTEMPTS = 3


def wait(now: Situation, *, seconds: float = 0, minutes: float = 0) -> Plan:
    until = now.time + seconds + minutes * MINUTE
    while now.time < until:
        yield Pause(until - now.time)


def stand_still(now: Situation) -> Plan:
    if now.me.is_walking:
        now.memory.body.walking_to = ""
        yield Do(Stop(), lambda: not now.me.is_walking)


def fall_asleep(now: Situation) -> Plan:
    yield from stand_still(now)
    now.mark("fell asleep")
    yield Do(Sleep(), lambda: now.me.is_asleep)


def travel(now: Situation, goal: Located | None, *, within: float = 40) -> Plan:
    """`go_to`, after a nap if the walk would use up its energy."""
    is_there = goal is not None and _has_arrived(now, goal, within)
    if (
        goal
        and not is_there
        and now.me.energy < min(60, now.walk_seconds(goal) * _ENERGY_PER_SECOND + _ENERGY_ON_ARRIVAL)
    ):
        yield from fall_asleep(now)
        yield Pause(1)
    yield from go_to(now, goal, within=within)


def approach(now: Situation, person: Located, within: float) -> Plan:
    """Go to where somebody is now. Indoors, that means entering the building."""
    if now.distance(person) > within:
        building = now.atlas.building_at(person)
        is_elsewhere = building is not None and building is not now.inside
        yield from travel(now, building if is_elsewhere else Spot(person.x, person.y), within=within * 0.7)


def go_to(now: Situation, goal: Located | None, *, within: float = 40) -> Plan:
    """Walk into a building, or to within so many pixels of anything else. None is a setback."""
    if goal is None:
        raise Setback("it does not know where that is")
    if isinstance(goal, Place) and now.me.current_building == goal.id:
        yield from stand_still(now)
    for attempt in range(_ATTEMPTS):
        if _has_arrived(now, goal, within):
            return
        if attempt == _ATTEMPTS - 1:
            yield from step_aside(now)
        yield from _walk(now, goal, lambda: _has_arrived(now, goal, within))
        if isinstance(goal, Place) and now.me.current_building is None and now.distance(goal) < _DOOR_REACH:
            yield from stand_still(now)
            yield Do(EnterBuilding(building_id=goal.id), lambda: now.me.current_building == goal.id)
    if not _has_arrived(now, goal, within):
        raise Setback("the way is blocked")


def _has_arrived(now: Situation, goal: Located, within: float) -> bool:
    return now.me.current_building == goal.id if isinstance(goal, Place) else now.distance(goal) <= within


def _walk(now: Situation, goal: Located, has_arrived: Callable[[], bool]) -> Plan:
    """One `move_to`, watched until it ends or stalls."""
    yield from _set_off(now, goal, has_arrived)
    deadline = now.time + 4 * now.walk_seconds(goal) + 2 * MINUTE
    last, moved_at = Spot(now.me.x, now.me.y), now.time
    while now.me.is_walking and not has_arrived():
        if now.distance(last) > 8:
            last, moved_at = Spot(now.me.x, now.me.y), now.time
        if now.time > min(deadline, moved_at + _STUCK_AFTER):
            now.memory.body.walking_to = ""
            return
        yield Pause(_LOOK_EVERY)


def _set_off(now: Situation, goal: Located, has_arrived: Callable[[], bool]) -> Plan:
    body, start = now.memory.body, Spot(now.me.x, now.me.y)
    key = goal.id if isinstance(goal, Place) else f"{goal.x:.0f},{goal.y:.0f}"
    if body.walking_to == key:
        while (
            not now.me.is_walking
            and not has_arrived()
            and now.time < body.walk_ordered_at + _ORDER_SHOWS_WITHIN
        ):
            yield Pause(1)
        if now.me.is_walking or has_arrived():
            return
    body.walking_to, body.walk_ordered_at = key, now.time
    order = MoveTo(target=goal.id) if isinstance(goal, Place) else MoveTo(x=goal.x, y=goal.y)
    was_walking = now.me.is_walking

    def is_under_way() -> bool:
        # An earlier walk looks the same as this one, so a refusal needs time to arrive.
        is_answered = any(sent is order for sent, _ in now.results) or now.time > body.walk_ordered_at + 1.5
        is_moving = now.me.is_walking or now.distance(start) > 16
        return has_arrived() or (is_moving and (is_answered or not was_walking))

    try:
        yield Do(order, is_under_way, _ORDER_SHOWS_WITHIN)
    except Setback as setback:
        body.walking_to = ""
        if isinstance(goal, Place) and goal.kind and goal.id not in now.atlas.places:
            now.atlas.wrong_guesses.append(goal.kind)
        if (
            setback.result
            and setback.result.reason == "no_path_found"
            and now.since("stepped aside") > MINUTE
        ):
            yield from _leave_a_blocked_tile(now)
        raise


def _leave_a_blocked_tile(now: Situation) -> Plan:
    terrain = now.atlas.terrain
    if terrain is None or not terrain.is_open(now.me.x, now.me.y):
        yield from step_aside(now)


def step_aside(now: Situation) -> Plan:
    """A few steps in some direction, by `move`, which needs no map and no path."""
    now.mark("stepped aside")
    now.memory.body.walking_to = ""
    if now.me.current_building:
        yield Do(ExitBuilding(), lambda: now.me.current_building is None)
    yield Move(direction=now.random.randrange(0, 360, 45))
    yield from wait(now, seconds=1.5)
    yield Do(Stop(), lambda: not now.me.is_walking)

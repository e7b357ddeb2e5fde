"""What a plan yields, and the plans for getting somewhere and for staying put."""

from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from policies.clock import MINUTE
from policies.knowledge.atlas import WALKING_SPEED, Located, Place, Spot
from policies.situation import Situation
from relay_client import Action, ActionResult, Resident
from relay_client.actions import EnterBuilding, ExitBuilding, Move, MoveTo, Sleep, Stop

_LOOK_EVERY = 3.0
_ORDER_SHOWS_WITHIN = 4.0
_STALLED_AFTER = 10.0
_DOOR_REACH = 56
_PUT_ELSEWHERE = 130
_ENERGY_PER_SECOND = 140 / 3600
_ENERGY_ON_ARRIVAL = 8
_ATTEMPTS = 3
_FAILED_WALKS_WHEN_STUCK = 2
_LONGEST_BETWEEN_ESCAPES = 3 * MINUTE
_SAFE_SHARE_OF_RANGE = 0.9
_OWN_DRIFT = 20
_WALKERS_DRIFT = 45
"""How far somebody else walks between a frame and the action that answers it."""


class Setback(Exception):
    """A step was refused or got nowhere. Uncaught, it rests the option, for longer each time."""

    def __init__(self, reason: str, result: ActionResult | None = None) -> None:
        super().__init__(reason)
        self.result = result


class Do(NamedTuple):
    """Send an action and wait until `done` shows in a frame. Results may never come; frames do.

    A bare action is a Do with no `done`: it ends with its result, or is taken as done after `within`.
    """

    action: Action
    done: Callable[[], bool] | None = None
    within: float = 3.0


class Pause(NamedTuple):
    """Resume at the next frame that is weighed, which is in `seconds` at the latest."""

    seconds: float


Step = Action | Do | Pause
Plan = Generator[Step, ActionResult | None, None]
"""A generator of steps. Closing it cancels it, and it may be closed at any yield."""


def wait(now: Situation, *, seconds: float = 0, minutes: float = 0) -> Plan:
    """Let that much time pass."""
    until = now.time + seconds + minutes * MINUTE
    while now.time < until:
        yield Pause(until - now.time)


def stand_still(now: Situation) -> Plan:
    """Stop, if it is walking."""
    if now.me.is_walking:
        now.body.walking_to = ""
        yield Do(Stop(), lambda: not now.me.is_walking)


def fall_asleep(now: Situation) -> Plan:
    """Stop and sleep where it is."""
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


def get_in_range(now: Situation, locate: Callable[[], Located | None], limit: float) -> Plan:
    """Get so close to what `locate` returns that an action with that range in pixels will not be refused."""
    safe = limit * _SAFE_SHARE_OF_RANGE
    for _ in range(6):
        target = locate()
        if target is None:
            break
        is_moving = isinstance(target, Resident) and target.action in ("walking", "running")
        distance = now.distance(target)
        if distance + _OWN_DRIFT * now.me.is_walking + _WALKERS_DRIFT * is_moving <= safe:
            return
        if distance > safe:
            yield from approach(now, target, safe)
        elif now.me.is_walking and not is_moving:
            yield from stand_still(now)
        else:
            yield Pause(1)
    raise Setback("they have moved on")


def go_to(now: Situation, goal: Located | None, *, within: float = 40) -> Plan:
    """Walk into a building, or to within so many pixels of anything else. None is a setback."""
    if goal is None:
        raise Setback("it does not know where that is")
    if not isinstance(goal, Place) and now.distance(goal) > within:
        goal = _out_of_walls(now, goal)
    has_arrived = partial(_has_arrived, now, goal, within)
    for attempt in range(_ATTEMPTS + 1):
        if isinstance(goal, Place) and has_arrived():
            if now.body.walking_to not in ("", goal.id):
                yield from _let_the_last_order_show(now, lambda: not has_arrived())
            yield from stand_still(now)
        if has_arrived():
            return
        if attempt == _ATTEMPTS:
            raise Setback("the way is blocked")
        if attempt == _ATTEMPTS - 1:
            yield from step_aside(now)
        yield from _walk_or_escape(now, goal, has_arrived)
        if isinstance(goal, Place) and now.me.current_building is None and now.distance(goal) < _DOOR_REACH:
            yield from enter(now, goal.id)


def _out_of_walls(now: Situation, goal: Located) -> Located:
    """The city refuses a walk to a blocked tile, such as that of somebody who is stuck."""
    terrain = now.atlas.terrain
    beside = terrain and not terrain.is_open(goal.x, goal.y) and terrain.open_beside(goal.x, goal.y)
    return Spot(*beside) if beside else goal


def enter(now: Situation, building_id: str) -> Plan:
    yield from stand_still(now)
    yield Do(EnterBuilding(building_id=building_id), lambda: now.me.current_building == building_id)


def _has_arrived(now: Situation, goal: Located, within: float) -> bool:
    return now.me.current_building == goal.id if isinstance(goal, Place) else now.distance(goal) <= within


def _walk_or_escape(now: Situation, goal: Located, has_arrived: Callable[[], bool]) -> Plan:
    """A walk, and what follows from one that moves it nowhere."""
    body, start, unanswered = now.body, Spot(now.me.x, now.me.y), None
    try:
        yield from _walk(now, goal, has_arrived)
    except Setback as setback:
        if setback.result or now.restraint:
            raise
        unanswered = setback
    if now.distance(start) > 4 or has_arrived() or (not unanswered and now.distance(goal) < 48):
        body.failed_walks = 0
        return
    body.failed_walks, body.walking_to = body.failed_walks + 1, ""
    if body.failed_walks >= _FAILED_WALKS_WHEN_STUCK and not body.is_stuck:
        body.stuck_at, body.stuck_since, body.next_escape_at = start, now.time, now.time
        if not unanswered:
            _say_it_is_stuck(now, "it may be inside a wall")
    if body.is_stuck:
        yield from get_free(now)
    if body.is_stuck:
        raise Setback("it is stuck")
    if unanswered and isinstance(goal, Place) and goal.id in now.atlas.places:
        yield from _look_for(now, goal)
    elif unanswered:
        raise unanswered


def _look_for(now: Situation, place: Place) -> Plan:
    """Where results never come, an ignored walk is the only sign of a building that is gone."""
    try:
        yield from _walk_or_escape(now, Spot(place.x, place.y), lambda: now.distance(place) < _DOOR_REACH)
    except Setback:
        # Any other of its kind now comes first.
        now.atlas.places[place.id] = now.atlas.places.pop(place.id, place)
        raise
    if now.distance(place) < _DOOR_REACH and all(seen.id != place.id for seen in now.state.visible):
        now.atlas.forget(place.id)
        raise Setback(f"{place.name} is not there any more")


def _say_it_is_stuck(now: Situation, guess: str) -> None:
    if not now.body.has_said_stuck:
        now.body.has_said_stuck = True
        now.notify("stuck", f"It is stuck at ({now.me.x:.0f}, {now.me.y:.0f}) and cannot walk: {guess}.")


def get_free(now: Situation) -> Plan:
    """When it is stuck and an attempt is due: try any door on offer, and then run each way."""
    body = now.body
    if now.time >= body.next_escape_at:
        # Entering puts it in the middle of the building, and a running step clears a shallow overlap.
        offered = (text.partition(":") for text in now.state.interactions)
        doors = [name for kind, _, name in offered if kind == "enter_building" and name]
        doors += [place.id for place in now.atlas.places.values() if now.distance(place) < _DOOR_REACH]
        ways: list[Action] = [EnterBuilding(building_id=door) for door in doors[:1]]
        ways += [Move(direction=way, speed="run") for way in (0, 180, 90, 270, 45, 225, 135, 315)]
        for way in [ExitBuilding()] if now.me.current_building else ways:
            if body.is_stuck:
                with suppress(Setback):
                    yield Do(way, lambda: not body.is_stuck, within=1)
        if body.is_stuck:
            # With no results, a goal that cannot be reached looks the same until running has failed too.
            _say_it_is_stuck(now, "it may be inside a wall, or its actions may not be reaching the city")
        body.next_escape_at = now.time + min(_LONGEST_BETWEEN_ESCAPES, 20 + now.time - body.stuck_since)
        yield Stop()


def _walk(now: Situation, goal: Located, has_arrived: Callable[[], bool]) -> Plan:
    """One `move_to`, watched until it ends or stalls."""
    yield from _set_off(now, goal, has_arrived)
    deadline = now.time + 4 * now.walk_seconds(goal) + 2 * MINUTE
    last, moved_at = Spot(now.me.x, now.me.y), now.time
    while now.me.is_walking and not has_arrived():
        if now.distance(last) > 8:
            last, moved_at = Spot(now.me.x, now.me.y), now.time
        if now.time > min(deadline, moved_at + _STALLED_AFTER):
            now.body.walking_to = ""
            return
        was, looked_at = Spot(now.me.x, now.me.y), now.time
        yield Pause(_LOOK_EVERY)
        if now.distance(was) > (now.time - looked_at) * WALKING_SPEED + _PUT_ELSEWHERE and not has_arrived():
            # The train puts a newcomer back on the platform, and its old route then leads into walls.
            now.body.walking_to = ""
            yield from _set_off(now, goal, has_arrived)


def _let_the_last_order_show(now: Situation, has_shown: Callable[[], bool]) -> Plan:
    """A frame can be older than the last `move_to`."""
    while (
        not (now.me.is_walking or has_shown()) and now.time < now.body.walk_ordered_at + _ORDER_SHOWS_WITHIN
    ):
        yield Pause(1)


def _set_off(now: Situation, goal: Located, has_arrived: Callable[[], bool]) -> Plan:
    body, start = now.body, Spot(now.me.x, now.me.y)
    key = goal.id if isinstance(goal, Place) else f"{goal.x:.0f},{goal.y:.0f}"
    if body.walking_to == key:
        yield from _let_the_last_order_show(now, has_arrived)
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
        if isinstance(goal, Place) and goal.bounds is None and goal.kind and goal.id not in now.atlas.places:
            now.give_up(f"guess {goal.kind}")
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
    """Take a few steps outdoors in some direction, which needs no map and no path."""
    now.mark("stepped aside")
    now.body.walking_to = ""
    if now.me.current_building:
        yield Do(ExitBuilding(), lambda: now.me.current_building is None)
    yield Move(direction=now.random.randrange(0, 360, 45))
    yield from wait(now, seconds=1.5)
    yield Do(Stop(), lambda: not now.me.is_walking)

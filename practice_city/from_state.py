"""A city that holds just what one state shows: its resident, people, buildings and nodes, on open ground."""

import math
from dataclasses import replace
from typing import Any

from practice_city import actions, connections, lifecycle, rules
from practice_city.body import Body
from practice_city.city import City
from practice_city.frames import perceive
from practice_city.layout import Building, Node, Tile
from practice_city.resident import CityResident, Registration
from practice_city.rules import TICK, TILE, Settings
from practice_city.terrain import Terrain
from practice_city.visible_places import VisiblePlaces
from relay_client import state
from relay_client.messages import ActionResult, InspectResult, Message

_NOON = 12 * rules.HOUR
_AILING = {"struggling": 15.0, "critical": 0.0}
"""The hunger and thirst that make somebody look so."""


class Scene:
    """Runs a tick at a time. Its first frame is the state itself."""

    def __init__(self, frame: state.State, after: "Scene | None" = None) -> None:
        """Time, and whose turn it is to speak, go on from `after`. Raises ValueError for a bad state."""
        _check(frame)
        world_time = _NOON if frame.world_time is None else frame.world_time
        now = max(world_time / Settings().game_speed, after.now + TICK if after else 0)
        self._city = city = City(Settings(), math.ceil(now / TICK) * TICK)
        _lay_out(city, frame)
        self._resident = resident = _resident(city, frame.me)
        people = (_neighbour(city, each) for each in frame.visible if isinstance(each, state.Resident))
        for each in (resident, *people):
            each.loiter_spot = each.place  # Or the law would take it to have moved on, and clear it.
            lifecycle.add_to_city(city, each)
        turns = {turn.id: self.now + turn.seconds_remaining for turn in frame.me.awaiting_reply_from}
        if after:
            resident.last_lines = after._resident.last_lines
            turns |= {other.id: until for other, until in after._resident.awaiting.items()}
        for line in frame.audible:
            if line.to == resident.id:
                turns.pop(line.from_id, None)
        resident.awaiting = {other: turns[other.id] for other in city.living() if other.id in turns}
        audible = [
            each.model_copy(update={"message_id": each.message_id or city.new_id()}) for each in frame.audible
        ]
        self._link = link = connections.connect(city, resident)
        link.outbox.clear()
        link.audible, link.framed_at = [(self.now, line) for line in audible], self.now
        self._first: state.State | None = frame.model_copy(
            update={"audible": tuple(audible), "world_time": city.world_time()}
        )

    @property
    def now(self) -> float:
        return self._city.clock.now

    def next_messages(self) -> list[Message]:
        if first := self._first:
            self._first = None
            return [first]
        self._city.clock.run_until(self.now + TICK)
        frames = [perceive(self._city, self._resident, self._link)] if self._resident.is_alive else []
        messages, self._link.outbox = self._link.outbox, []
        return [*messages, *frames]

    def submit(self, order: dict[str, Any]) -> ActionResult:
        """The result also comes with the next messages."""
        place = len(self._link.outbox)
        actions.submit(self._city, self._resident, order)
        result = self._link.outbox[place]
        if isinstance(result, InspectResult):
            return ActionResult(request_id=result.request_id, status="ok", data=result.data)
        assert isinstance(result, ActionResult)
        return result


def _check(frame: state.State) -> None:
    kinds = {item.type for item in frame.me.inventory}
    kinds |= {each.resource_type for each in frame.visible if isinstance(each, state.Forageable)}
    known = [*rules.GOODS, *rules.NODE_KINDS]
    if unknown := kinds.difference(known):
        raise ValueError(f"The practice city has no {min(unknown)!r}. It has: {', '.join(known)}")


def _tile(x: float, y: float) -> tuple[int, int]:
    return int(x // TILE), int(y // TILE)


def _lay_out(city: City, frame: state.State) -> None:
    size = len(city.layout.ground)
    edges = (0, size - 1)
    obstacles = [[Tile.FENCE * (x in edges or y in edges) for x in range(size)] for y in range(size)]
    city.buildings = {each.id: _building(each) for each in frame.visible if isinstance(each, state.Building)}
    city.by_type |= {each.type: each for each in city.buildings.values()}
    city.nodes = {each.id: _node(each) for each in frame.visible if isinstance(each, state.Forageable)}
    city.layout = replace(
        city.layout, obstacles=obstacles, buildings=[*city.buildings.values()], nodes=[*city.nodes.values()]
    )
    city.terrain, city.visible_places = Terrain(obstacles), VisiblePlaces(city.layout)


def _building(seen: state.Building) -> Building:
    box = *_tile(seen.x, seen.y), *_tile(seen.width, seen.height)
    dx, dy = seen.door_x - seen.x - seen.width / 2, seen.door_y - seen.y - seen.height / 2
    is_sideways = abs(dx) * seen.height > abs(dy) * seen.width
    facing = ("east" if dx > 0 else "west") if is_sideways else ("south" if dy > 0 else "north")
    return Building(seen.id, seen.name, seen.building_type, *box, _tile(seen.door_x, seen.door_y), facing)


def _node(seen: state.Forageable) -> Node:
    uses = max(0, min(seen.uses_remaining, rules.NODE_USES))
    return Node(seen.id, seen.resource_type, _tile(seen.x, seen.y), uses, refills_at=math.inf)


def _resident(city: City, me: state.Me) -> CityResident:
    if not city.terrain.has_room(me.x, me.y):
        raise ValueError(f"({me.x:g}, {me.y:g}) is outside the practice city. Try (1000, 1000).")
    now, name = city.clock.now, me.preferred_name or "Robin"
    body = Body(now, [getattr(me, need) for need in rules.NEEDS])
    resident = CityResident(
        me.id, me.passport_no, Registration(name, name), now, body, (me.x, me.y), facing=me.facing
    )
    resident.wallet, resident.wanted = int(me.wallet), bool(me.law_breaking)
    resident.inventory = {item.type: item for item in me.inventory}
    resident.building = city.buildings.get(me.current_building or "")
    if me.current_building and not resident.building:
        raise ValueError(f"The resident is in {me.current_building!r}, so that building must be visible too.")
    if me.employment:
        resident.job = next((job for job in city.jobs.values() if job.title == me.employment.job), None)
    if me.is_asleep:
        resident.asleep_since = now - rules.SHORTEST_SLEEP
    if me.is_using_toilet:
        resident.toilet_until = now + rules.TOILET_SECONDS
    if me.is_detained:
        resident.jailed_until = now + (me.prison_sentence_remaining or rules.HOUR) / city.settings.game_speed
    resident.feedback, resident.feedback_at = me.pending_feedback, now
    return resident


def _neighbour(city: City, seen: state.Resident) -> CityResident:
    """It stands still and says nothing."""
    now, body = city.clock.now, Body(city.clock.now)
    if seen.condition in _AILING:
        body.levels[rules.HUNGER] = body.levels[rules.THIRST] = _AILING[seen.condition]
    other = CityResident(seen.id, seen.id, Registration(seen.name, seen.name), now, body, (seen.x, seen.y))
    other.wanted = seen.is_wanted
    if seen.is_dead:
        other.standing, other.ended_at = "DECEASED", now
    elif seen.action == "sleeping":
        other.asleep_since, body.levels[rules.ENERGY] = now, rules.WAKING_ENERGY
    return other

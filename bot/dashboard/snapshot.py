"""One moment of a resident's life, or of a whole fleet's, as the page draws it."""

import math
import zlib
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from bot.health import Vitals
from bot.history.entries import person_key
from bot.history.likes import Like
from bot.plain_words import activity, name_of, without_ids
from policies.clock import HOUR
from policies.knowledge.atlas import Atlas, Node, Place
from policies.knowledge.memory import Sighting
from policies.knowledge.terrain import Terrain
from policies.needs import NEEDS
from policies.tasks.memory import TaskMemory
from policies.view import MindView
from relay_client import Me, Resident, State
from relay_client.text import harmless

_REMEMBERED_FOR = HOUR / 2
_MOST_PEOPLE = 150
_MOST_CHOICES = 60
_MOST_LOOKOUTS = 25
_MOST_GATHERINGS = 2
_NEAR = 250
_STRIDE = 28


def shown(text: object) -> str:
    return harmless(str(text)[:400])


class Trail(deque[tuple[int, int]]):
    def __init__(self) -> None:
        super().__init__(maxlen=120)

    def extend_to(self, me: Me) -> None:
        if not self or math.dist(self[-1], (me.x, me.y)) >= _STRIDE:
            self.append((round(me.x), round(me.y)))


def row(vitals: Vitals, likes: Sequence[Like]) -> dict[str, Any]:
    """What the fleet's table says of a resident."""
    summary, state, mind = vitals.summary(), vitals.state, vitals.mind
    if state is None or mind is None:
        return summary
    return summary | {
        "activity": activity(str(summary["doing"] or state.me.status)),
        "where": _where(state.me, mind),
        "paused": mind.part(TaskMemory).paused_at is not None,
        "likes": [like._asdict() for like in likes],
    }


def scene(vitals: Vitals, trail: Trail, likes: Sequence[Like], now: float) -> dict[str, Any]:
    """`now` is on the history's clock."""
    state, mind, doing = vitals.state, vitals.mind, vitals.decision.doing
    if state is None or mind is None:
        return row(vitals, likes)
    me = state.me
    return row(vitals, likes) | {
        "time": now,
        "age": mind.age,
        "world_time": state.world_time,
        "me": {
            **_figure(vitals, me),
            "status": "asleep" if me.is_asleep else shown(me.status),
            "inside": name_of(me.current_building or "", mind) or None,
            "on_shift": bool(me.employment and me.employment.on_shift),
            "wanted": bool(me.law_breaking),
            "losing_health": any(trouble.kind == "health_low" for trouble in vitals.troubles()),
            "rescued": mind.is_rescued,
        },
        "inventory": [{"type": shown(item.type), "quantity": item.quantity} for item in me.inventory[:40]],
        "ranking": [
            {
                "behaviour": shown(choice.behaviour),
                "activity": activity(shown(choice.behaviour)),
                "target": shown(choice.target),
                "score": round(choice.score, 3),
                "reason": without_ids(shown(choice.reason)),
                "chosen": bool(
                    doing and (doing.behaviour, doing.target) == (choice.behaviour, choice.target)
                ),
            }
            for choice in vitals.decision.ranking[:_MOST_CHOICES]
        ],
        "tasks": [{"id": task.id, "text": shown(task.text)} for task in mind.part(TaskMemory).open],
        "city": _city(mind.atlas, mind.atlas.nodes.values(), mind.time),
        "people": _people(state, mind),
        "gatherings": _gatherings([mind]),
        "trail": list(trail),
        "goal": None if vitals.fate else _goal(me, mind, doing.target if doing else ""),
    }


def best_informed(members: Sequence[Vitals]) -> MindView | None:
    minds = (vitals.mind for vitals in members if vitals.mind)
    return max(minds, key=lambda mind: (mind.atlas.is_complete, len(mind.atlas.places)), default=None)


def town(members: Sequence[Vitals]) -> dict[str, Any]:
    """Every member, and what a sample of them see: a whole fleet's sightings would grow with its square."""
    mind = best_informed(members)
    if mind is None:
        return {}
    figures = [_figure(vitals, vitals.state.me) for vitals in members if vitals.state]
    ours, nodes = {figure["key"] for figure in figures}, dict(mind.atlas.nodes)
    people: dict[str, dict[str, Any]] = {}
    freshest = min(members, key=lambda vitals: vitals.silence).state
    for vitals in members[:: math.ceil(len(members) / _MOST_LOOKOUTS)]:
        if vitals.state and vitals.mind and not vitals.fate:
            people |= {
                person["key"]: person for person in _in_sight(vitals.state) if person["key"] not in ours
            }
            for node in vitals.mind.atlas.nodes.values():
                if node.seen_at >= nodes.get(node.id, node).seen_at:
                    nodes[node.id] = node
    return {
        "world_time": freshest and freshest.world_time,
        "city": _city(mind.atlas, nodes.values(), mind.time),
        "members": figures,
        "gatherings": _gatherings(vitals.mind for vitals in members if vitals.mind and not vitals.fate),
        "people": list(people.values())[:_MOST_PEOPLE],
    }


def ids_by_key(mind: MindView | None) -> dict[str, str]:
    known = [*mind.sightings, *(each.id for each in mind.relationships)] if mind else []
    return {person_key(each): shown(each) for each in known}


def terrain_key(terrain: Terrain | None) -> int | None:
    return zlib.crc32(terrain.tiles.encode()) if terrain else None


def ground(terrain: Terrain | None) -> dict[str, Any]:
    """The blocked tiles, without the border that Terrain adds."""
    if terrain is None:
        return {"key": None, "tile": 32, "rows": []}
    starts = range(terrain.width, len(terrain.tiles) - terrain.width, terrain.width)
    rows = [terrain.tiles[start + 1 : start + terrain.width - 1] for start in starts]
    return {"key": terrain_key(terrain), "tile": terrain.tile, "rows": rows}


def describe_needs() -> list[dict[str, Any]]:
    return [{"name": need.name, "inverted": need.inverted, "act_when": need.act_when} for need in NEEDS]


def _figure(vitals: Vitals, me: Me) -> dict[str, Any]:
    return {
        "key": person_key(me.id),
        "passport": vitals.passport,
        "name": vitals.name,
        "x": me.x,
        "y": me.y,
        "facing": me.facing,
        "asleep": me.is_asleep,
        "dead": bool(vitals.fate and vitals.fate.kind == "death"),
    }


def _gatherings(minds: Iterable[MindView]) -> list[dict[str, Any]]:
    """The soonest first, each with how many of these minds mean to go."""
    found: dict[tuple[str, str], dict[str, Any]] = {}
    for mind in minds:
        for each in mind.gatherings:
            told = {key: shown(getattr(each, key)) for key in ("host", "place", "clock")}
            told_so_far = found.setdefault(
                (each.place_id, each.clock), {**told, "wait": each.at - mind.time, "coming": 0}
            )
            told_so_far["coming"] += bool(each.is_coming)
    return sorted(found.values(), key=lambda each: each["wait"])[:_MOST_GATHERINGS]


def _where(me: Me, mind: MindView) -> str:
    if inside := name_of(me.current_building or "", mind):
        return f"in {inside}"
    if me.is_walking and (goal := name_of(mind.walking_to, mind)):
        return f"on the way to {goal}"
    known: list[Place | Node] = [*mind.atlas.places.values(), *mind.atlas.nodes.values()]
    x, y = me.x, me.y
    near = [it for it in known if abs(it.x - x) < _NEAR and abs(it.y - y) < _NEAR]
    nearest = min(near, key=lambda it: math.hypot(it.x - x, it.y - y), default=None)
    return f"near {name_of(nearest.id, mind)}" if nearest else "outdoors"


def _city(atlas: Atlas, nodes: Iterable[Node], now: float) -> dict[str, Any]:
    return {
        "width": atlas.width,
        "height": atlas.height,
        "ground": terrain_key(atlas.terrain),
        "buildings": [
            {
                "id": shown(p.id),
                "kind": shown(p.kind),
                "name": shown(p.name or p.kind),
                "x": p.x,
                "y": p.y,
                "bounds": p.bounds,
            }
            for p in atlas.places.values()
        ],
        "nodes": [
            {
                "kind": shown(node.kind),
                "x": node.x,
                "y": node.y,
                "uses": node.max_uses if node.uses == 0 and now > node.refills_at else node.uses,
                "max_uses": node.max_uses,
            }
            for node in nodes
        ],
    }


def _person(person: Resident | Sighting) -> dict[str, Any]:
    return {
        "id": shown(person.id),
        "key": person_key(person.id),
        "name": shown(person.name),
        "x": person.x,
        "y": person.y,
        "in_sight": type(person) is Resident,
        "dead": person.is_dead,
    }


def _in_sight(state: State) -> list[dict[str, Any]]:
    return [_person(each) for each in state.visible if type(each) is Resident and each.id != state.me.id]


def _people(state: State, mind: MindView) -> list[dict[str, Any]]:
    """Those in sight, then those it remembers seeing lately."""
    people = {person["id"]: person for person in _in_sight(state)}
    for seen in mind.sightings.values():
        if seen.id not in people and mind.time - seen.seen_at < _REMEMBERED_FOR:
            people[seen.id] = _person(seen)
    return list(people.values())[:_MOST_PEOPLE]


def _goal(me: Me, mind: MindView, target: str) -> dict[str, float] | None:
    """Where its walk ends, if it is on one."""
    if not me.is_walking:
        return None
    for key in (mind.walking_to, target):
        if known := mind.atlas.places.get(key) or mind.atlas.nodes.get(key):
            return {"x": known.x, "y": known.y}
    try:
        x, y = map(float, mind.walking_to.split(","))
    except ValueError:
        return None
    return {"x": x, "y": y} if math.isfinite(x + y) else None

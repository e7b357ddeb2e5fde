"""One moment of a resident's life, as the page draws it."""

import math
import zlib
from typing import Any

from bot.dashboard.health import Vitals
from bot.dashboard.recent_events import Story, shown
from policies.clock import HOUR
from policies.knowledge.atlas import Atlas
from policies.knowledge.terrain import Terrain
from policies.needs import NEEDS
from policies.view import MindView
from relay_client import Me, Resident, State

_REMEMBERED_FOR = HOUR / 2
_MOST_PEOPLE = 150
_MOST_CHOICES = 60


def scene(vitals: Vitals, story: Story) -> dict[str, Any]:
    bookmark = story.bookmark()
    basics = {**vitals.summary(), "story": "{}.{}.{}".format(*bookmark)}
    state, mind, doing = vitals.state, vitals.mind, vitals.decision.doing
    if state is None or mind is None:
        return basics
    me = state.me
    inside = mind.atlas.places.get(me.current_building or "")
    return basics | {
        "time": mind.time,
        "age": mind.age,
        "world_time": state.world_time,
        "me": {
            "x": me.x,
            "y": me.y,
            "facing": me.facing,
            "status": "asleep" if me.is_asleep else shown(me.status),
            "inside": inside and shown(inside.name or inside.kind),
            "on_shift": bool(me.employment and me.employment.on_shift),
            "wanted": bool(me.law_breaking),
            "losing_health": any(trouble.kind == "health_low" for trouble in vitals.troubles()),
            "rescued": mind.is_rescued,
        },
        "inventory": [{"type": shown(item.type), "quantity": item.quantity} for item in me.inventory[:40]],
        "ranking": [
            {
                "behaviour": shown(choice.behaviour),
                "target": shown(choice.target),
                "score": round(choice.score, 3),
                "reason": shown(choice.reason),
                "chosen": bool(
                    doing and (doing.behaviour, doing.target) == (choice.behaviour, choice.target)
                ),
            }
            for choice in vitals.decision.ranking[:_MOST_CHOICES]
        ],
        "city": _city(mind.atlas, mind.time),
        "people": _people(state, mind),
        "trail": story.trail.newest(bookmark.trail),
        "goal": _goal(me, mind, doing.target if doing else ""),
    }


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


def _city(atlas: Atlas, now: float) -> dict[str, Any]:
    return {
        "width": atlas.width,
        "height": atlas.height,
        "ground": terrain_key(atlas.terrain),
        "buildings": [
            {"kind": shown(p.kind), "name": shown(p.name or p.kind), "x": p.x, "y": p.y, "bounds": p.bounds}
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
            for node in atlas.nodes.values()
        ],
    }


def _people(state: State, mind: MindView) -> list[dict[str, Any]]:
    """Those in sight, then those it remembers seeing lately."""
    people = {
        each.id: {"name": shown(each.name), "x": each.x, "y": each.y, "in_sight": True, "dead": each.is_dead}
        for each in state.visible
        if type(each) is Resident and each.id != state.me.id
    }
    for seen in mind.sightings.values():
        if seen.id not in people and mind.time - seen.seen_at < _REMEMBERED_FOR:
            where = {"x": seen.x, "y": seen.y}
            people[seen.id] = {"name": shown(seen.name), **where, "in_sight": False, "dead": seen.is_dead}
    return [{"id": shown(key), **person} for key, person in list(people.items())[:_MOST_PEOPLE]]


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

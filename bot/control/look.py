"""What a resident sees, knows and is doing, as JSON."""

from collections import Counter
from typing import Any

from bot.control.text import plain
from policies.decision import Choice
from policies.knowledge.atlas import Located, Node, Place, apart
from policies.needs import NEEDS
from policies.talk.memory import Acquaintance, TalkMemory
from policies.tasks import names
from policies.tasks.memory import TaskMemory
from policies.view import MindView
from relay_client import Resident, State
from relay_client.state import GAME_SECONDS_PER_SECOND

_TILE = 32


def look(state: State, mind: MindView, doing: Choice | None) -> dict[str, Any]:
    me, atlas, tasks = state.me, mind.atlas, mind.part(TaskMemory)
    inside = atlas.places.get(me.current_building or "")
    people = [each for each in state.visible if type(each) is Resident and each.id != me.id]
    in_sight, pack = {each.id for each in people}, Counter[str]()
    for item in me.inventory:
        pack[plain(item.type)] += item.quantity
    minutes = None if state.world_time is None else int(state.world_time // 60)
    title = me.employment and me.employment.job
    shifts = (
        round(j.shift_hours * 60 / GAME_SECONDS_PER_SECOND) for j in mind.market.jobs if j.title == title
    )
    return {
        "name": plain(mind.name),
        "policy": mind.policy_name,
        "time": None if minutes is None else f"{minutes // 60 % 24:02}:{minutes % 60:02}",
        "x": round(me.x),
        "y": round(me.y),
        "inside": inside and f"the {plain(inside.kind)}",
        "status": "asleep" if me.is_asleep else plain(me.status),
        "needs": {need.name: need.level(me) for need in NEEDS},
        "wallet": me.wallet,
        "inventory": dict(pack),
        "job": me.employment and plain(me.employment.job),
        "shift_minutes": next(shifts, None),
        "doing": doing and {"behaviour": plain(doing.behaviour), "reason": plain(doing.reason, 120)},
        "tasks": [each.summary() for each in tasks.open],
        "ended_tasks": [each.summary() for each in tasks.ended],
        "paused": tasks.paused_at is not None,
        "on_break": tasks.break_began_at is not None,
        "stays_out_of_work": tasks.stays_out_of_work,
        "savings_goal": tasks.savings_goal,
        "people": [_in_sight(me, each) for each in sorted(people, key=lambda each: apart(me, each))],
        "known_people": [
            {
                "id": plain(seen.id),
                "name": plain(seen.name),
                "seen_seconds_ago": round(mind.time - seen.seen_at),
            }
            for seen in sorted(mind.sightings.values(), key=lambda seen: -seen.seen_at)
            if seen.id not in in_sight and not seen.is_dead
        ],
        "places": _places(me, mind),
        "prices": [
            {"name": kind, "price": good.price} for kind, good in mind.market.goods.items() if good.price
        ],
        "jobs": [{"title": plain(j.title), "wage": j.wage, "openings": j.openings} for j in mind.market.jobs],
        "petitions": [
            {"id": plain(p.id), "category": plain(p.category), "description": plain(p.description, 500)}
            | {"votes_for": p.votes_for, "votes_against": p.votes_against}
            for p in mind.petitions
            if p.status == "open"
        ],
    }


def _in_sight(me: Located, person: Resident) -> dict[str, Any]:
    return {
        "id": plain(person.id),
        "name": plain(person.name),
        "tiles": round(apart(me, person) / _TILE),
        "action": "dead" if person.is_dead else plain(person.action),
        "condition": plain(person.condition or ""),
    }


def _places(me: Located, mind: MindView) -> list[dict[str, Any]]:
    """Every building, and the nearest of each kind of node."""
    atlas = mind.atlas
    nearest = {node.kind: node for node in sorted(atlas.nodes.values(), key=lambda node: -apart(me, node))}
    places: list[Place | Node] = [*atlas.places.values(), *nearest.values()]
    return [
        {"kind": plain(each.kind), "name": plain(each.name), "seconds": round(atlas.walk_seconds(me, each))}
        | {"is_bare": isinstance(each, Node) and not each.uses and mind.time < each.refills_at}
        for each in places
    ]


def recall(state: State, mind: MindView, typed: str) -> dict[str, Any]:
    """Raises TaskRefused for a doubtful name."""
    everybody = {
        **{key: each.name for key, each in mind.part(TalkMemory).people.items()},
        **{key: each.name for key, each in mind.sightings.items()},
    }
    person_id = names.choose(typed, "person", names.candidates_for_people(everybody)).id
    seen, known = mind.sightings.get(person_id), mind.part(TalkMemory).people.get(person_id)
    known = known or Acquaintance(person_id)
    place = seen and mind.atlas.building_at(seen)
    return {
        "id": plain(person_id),
        "name": plain(seen.name if seen else known.name),
        "in_sight": any(each.id == person_id for each in state.visible),
        "is_dead": bool(seen and seen.is_dead),
        "seen_seconds_ago": seen and round(mind.time - seen.seen_at),
        "seen_at": seen and (f"in the {plain(place.kind)}" if place else f"at {seen.x:.0f},{seen.y:.0f}"),
        "meetings": known.meetings,
        "gifts_to": known.i_gave,
        "gifts_from": known.gave_me,
        "told": {plain(subject): plain(text, 200) for subject, text in known.told.items()},
        "lines": [{"mine": mine, "text": plain(text, 280)} for mine, text in known.lines],
    }

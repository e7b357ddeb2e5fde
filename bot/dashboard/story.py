"""A resident's past as the page shows it, read from the history."""

import math
from collections.abc import Iterable
from typing import Any

from bot.history.entries import TROUBLES, Entry, Group, levels_in
from bot.history.store import Store

_SAMPLES = 24 * 60
_POINTS_ON_THE_CHART = 480
_MOST_ENTRIES = 80
_MOST_LINES = 150
_MOST_FOUND = 200
_SEARCHED = {"events": (Group.EVENTS,), "talk": (Group.TALK,)}


def story(store: Store, resident_id: str, until: float) -> dict[str, Any]:
    def newest(group: Group, most: int) -> list[Entry]:
        return store.entries(resident_id, group, until=until, most=most)

    samples = newest(Group.NEEDS, _SAMPLES)
    stride = math.ceil(len(samples) / _POINTS_ON_THE_CHART) or 1
    timeline = sorted(newest(Group.EVENTS, _MOST_ENTRIES) + newest(Group.ROUTINE, _MOST_ENTRIES))
    return {
        "history": [[sample.time, *levels_in(sample).values()] for sample in samples[::stride]],
        "timeline": as_objects(timeline),
        "lines": as_objects(newest(Group.TALK, _MOST_LINES)),
    }


def search(store: Store, resident_id: str, text: str, only: str) -> dict[str, Any]:
    """The newest entries that hold `text`, of all that are stored."""
    found = [
        entry
        for group in _SEARCHED.get(only, (Group.EVENTS, Group.TALK, Group.ROUTINE))
        for entry in store.entries(resident_id, group, most=_MOST_FOUND + 1, holding=text)
    ]
    return {"timeline": as_objects(sorted(found)[-_MOST_FOUND:]), "more": len(found) > _MOST_FOUND}


def tone(entry: Entry) -> str:
    if entry.kind in ("outage", "collapse", "disconnected", "refused"):
        return "warn"
    if entry.kind in TROUBLES:
        return "bad"
    return {Group.EVENTS: "good", Group.TALK: "talk"}.get(entry.group, "")


def as_objects(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    return [{**entry._asdict(), "tone": tone(entry)} for entry in entries]

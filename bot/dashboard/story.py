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
_LONGEST_TALK = 900
_SEARCHED = {"events": (Group.EVENTS,), "talk": (Group.TALK,)}


def story(store: Store, resident_id: str, until: float, ids: dict[str, str]) -> dict[str, Any]:
    """`ids` has people's ids by their keys."""

    def newest(group: Group, most: int) -> list[Entry]:
        return store.entries(resident_id, group, until=until, most=most)

    samples = newest(Group.NEEDS, _SAMPLES)
    stride = math.ceil(len(samples) / _POINTS_ON_THE_CHART) or 1
    timeline = sorted(newest(Group.EVENTS, _MOST_ENTRIES) + newest(Group.ROUTINE, _MOST_ENTRIES))
    return {
        "history": [[sample.time, *levels_in(sample).values()] for sample in samples[::stride]],
        "timeline": as_objects(timeline),
        "lines": [
            {**line, "mine": line["kind"] == "said", "person_id": ids.get(line["person"], line["person"])}
            for line in as_objects(newest(Group.TALK, _MOST_LINES))
        ],
    }


def search(store: Store, resident_id: str, text: str, only: str) -> dict[str, Any]:
    """The newest entries that hold `text`, of all that are stored."""
    found = [
        entry
        for group in _SEARCHED.get(only, (Group.EVENTS, Group.TALK, Group.ROUTINE))
        for entry in store.entries(resident_id, group, most=_MOST_FOUND + 1, holding=text)
    ]
    return {"timeline": as_objects(sorted(found)[-_MOST_FOUND:]), "more": len(found) > _MOST_FOUND}


def talk_around(store: Store, resident_id: str, time: float) -> dict[str, Any]:
    before = store.entries(resident_id, Group.TALK, time - _LONGEST_TALK, time, most=_MOST_LINES)
    after = store.entries(resident_id, Group.TALK, time + 1e-6, time + _LONGEST_TALK)
    return {"lines": as_objects(before + after[:_MOST_LINES])}


def tone(entry: Entry) -> str:
    if entry.kind in ("outage", "collapse", "disconnected", "refused"):
        return "warn"
    if entry.kind in TROUBLES:
        return "bad"
    return {Group.EVENTS: "good", Group.TALK: "talk"}.get(entry.group, "")


def as_objects(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    return [
        {
            **entry._asdict(),
            "title": entry.name if entry.kind == "decision" else entry.kind,
            "tone": tone(entry),
        }
        for entry in entries
    ]

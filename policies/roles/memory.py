"""What a role remembers."""

from dataclasses import dataclass, field
from typing import TypeVar

from policies.inputs import Signal

VISIT = "team.visit"
"""A guide tells the rest of the cast that somebody has made its stop."""
_MOST_PEOPLE = 500
Value = TypeVar("Value")


def keep_recent(table: dict[str, Value], key: str, value: Value) -> Value:
    """Store an entry about somebody, and forget whoever was stored longest ago once there are too many."""
    table.pop(key, None)
    table[key] = value
    if len(table) > _MOST_PEOPLE:
        del table[next(iter(table))]
    return value


@dataclass(slots=True)
class RoleMemory:
    told: list[str] = field(default_factory=list)
    """The chapters that have opened."""
    stops_made: dict[str, list[str]] = field(default_factory=dict)
    """By visitor."""

    def hear(self, note: Signal) -> None:
        if note.topic == VISIT:
            made = self.stops_made.get(note.data["visitor"], [])
            keep_recent(self.stops_made, note.data["visitor"], sorted({*made, note.data["stop"]}))

"""What a role remembers."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from policies.clock import LONG_AGO
from policies.inputs import Signal
from policies.knowledge.atlas import Spot
from policies.situation import MemoryPart
from policies.talk.memory import Heard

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
class StoredOrder:
    """A command or a proposal as earlier releases stored it. It becomes a task at the next frame."""

    name: str
    person_id: str
    args: dict[str, Any]
    until: float
    spot: Spot | None = None
    """Where it waits."""


@dataclass(slots=True)
class Call:
    """Where it stood when it last heard somebody, and how far off they were."""

    x: float
    y: float
    distance: float
    at: float


@dataclass(slots=True)
class Trail:
    """How it last saw the one it follows."""

    person_id: str
    x: float
    y: float
    facing: float
    is_moving: bool
    at: float


@dataclass(slots=True)
class Visit:
    began_at: float
    seen_at: float
    is_admitted: bool = False
    is_greeted: bool = False
    has_dwelt: bool = False


@dataclass(slots=True)
class Visitor:
    greeted_at: float = LONG_AGO
    sent_on_at: float = LONG_AGO
    refusals: int = 0
    stories_heard: int = 0
    has_code: bool = False


@dataclass(slots=True)
class RoleMemory(MemoryPart):
    key = "role"

    is_on_leave: bool = False
    passports: dict[str, str] = field(default_factory=dict)
    """By id. Empty for somebody whom `inspect` would not identify."""
    unverified: list[Heard] = field(default_factory=list)
    """Commands that wait for their speaker's passport."""
    order: StoredOrder | None = None
    proposal: StoredOrder | None = None
    consultation: dict[str, Any] | None = None
    consultations: int = 0
    """Stored by release 0.1.0, which asked a model for actions apart from its words."""
    calls: dict[str, Call] = field(default_factory=dict)
    trail: Trail | None = None
    visits: dict[str, Visit] = field(default_factory=dict)
    """Of those who are in its zone now."""
    visitors: dict[str, Visitor] = field(default_factory=dict)
    told: list[str] = field(default_factory=list)
    """The chapters that have opened."""
    stops_made: dict[str, list[str]] = field(default_factory=dict)
    """By visitor."""

    def hear(self, note: Signal) -> None:
        if note.topic == VISIT:
            made = self.stops_made.get(note.data["visitor"], [])
            keep_recent(self.stops_made, note.data["visitor"], sorted({*made, note.data["stop"]}))

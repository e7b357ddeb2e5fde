"""What the history is made of. Kinds and groups are stored, so they keep their names and numbers."""

import hashlib
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from policies.needs import NEEDS
from relay_client import Me


class Group(IntEnum):
    """Each has a size limit of its own, so that a flood of talk never pushes out an arrest."""

    NEEDS = 0
    TALK = 1
    EVENTS = 2
    ROUTINE = 3
    LIKES = 4


ENDINGS = ("death", "departed", "gone")
TROUBLES = (*ENDINGS, "locked_out", "alert", "plugin", "fault", "arrest", "outage", "collapse")
"""Worst first."""
NEWS = (
    "recovered",
    "gathering",
    "rumour",
    "job",
    "task",
    "dislike",
    "friend",
    "gift",
    "petition",
    "police",
    "met",
    "policy",
    "arrived",
    "announcement",
)
"""What matters most comes first."""
_GROUPS = {
    "needs": Group.NEEDS,
    "likes": Group.LIKES,
    **dict.fromkeys(("said", "heard"), Group.TALK),
    **dict.fromkeys((*TROUBLES, *NEWS, "money", "stopped"), Group.EVENTS),
}
_SAMPLED = ("hunger", "thirst", "energy", "bladder", "social", "health")


class Entry(NamedTuple):
    time: float
    """Seconds since 1970, on the owner's clock."""
    kind: str
    text: str
    """A sentence; for `said` and `heard`, the line itself."""
    person: str = ""
    """The `person_key` of whoever else took part."""
    name: str = ""
    """That person's name; for a `decision`, the behaviour's."""
    amount: float = 0
    """QUID gained or lost; for an `outage`, its seconds."""

    @property
    def group(self) -> Group:
        return _GROUPS.get(self.kind, Group.ROUTINE)


@lru_cache(maxsize=4096)
def person_key(resident_id: str) -> str:
    """Tells two people of one name apart, in a third of the room that an id takes."""
    return resident_id and hashlib.sha256(resident_id.encode(errors="replace")).hexdigest()[:10]


def needs_entry(time: float, me: Me) -> Entry:
    return Entry(time, "needs", ",".join(f"{getattr(me, name):.0f}" for name in _SAMPLED))


def levels_in(entry: Entry) -> dict[str, int]:
    levels = dict(zip(_SAMPLED, map(int, entry.text.split(",")), strict=True))
    return {need.name: levels[need.name] for need in NEEDS}

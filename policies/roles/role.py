"""A role as plain data, so that a recording holds it. Lengths are in pixels and times in real seconds."""

from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from policies.situation import ProfilePart
from policies.talk.model.proposals import Proposable


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Command(_Data):
    intent: str
    phrases: tuple[str, ...]
    kind: Literal["event", "function", "state_mutation"]
    name: str
    args: dict[str, Any] = {}
    min_confidence: float = 0.6
    max_edits: int = 2


class Companion(_Data):
    leader: str = ""
    """A passport or an id."""
    distance: float = 48
    wake_word: str = ""
    greets_within: float = 0
    """It speaks when its leader comes this near. At 0 it never does."""
    remarks: dict[str, str] = {}
    """What it says on reaching a building with its leader, by the name of the place."""


class Chapter(_Data):
    id: str
    title: str
    condition: str
    cue: str
    unlocks: tuple[int, ...] = ()
    """Which of the persona's documents stay unknown until it opens."""


class Zone(_Data):
    """Everything within `reach` of a point, a line or a closed shape."""

    points: tuple[tuple[float, float], ...]
    reach: float = 0
    is_closed: bool = False


class Hours(_Data):
    days: tuple[int, ...]
    """0 is Sunday."""
    opens: int
    closes: int
    """Minutes after midnight. A window that does not close later than it opens runs into the next day."""


class Stop(_Data):
    id: str
    guide: str
    where: str
    """As in "at the bank"."""
    x: float
    y: float
    building_id: str | None = None
    code: str = ""
    """What a visitor must say first."""


class Post(_Data):
    """A guide's stop on a tour."""

    stop: Stop
    zone: Zone
    earlier: tuple[Stop, ...] = ()
    """The stops that a visitor must have made first, in order."""
    onward: Stop | None = None
    onsite_only: bool = False
    hours: tuple[Hours, ...] = ()
    greeting: str = ""
    returning_greeting: str = ""
    farewell: str = ""
    stories: tuple[str, ...] = ()
    """One is told each time a visitor stays for `dwell`."""
    dwell: float = 20
    cooldown: float = 1800


class Role(_Data, ProfilePart):
    key: ClassVar[str] = "role"

    obeys: tuple[str, ...] = ()
    """Passports and ids."""
    commands: tuple[Command, ...] = ()
    companion: Companion | None = None
    chapters: tuple[Chapter, ...] = ()
    proposable: tuple[Proposable, ...] = ()
    post: Post | None = None
    itinerary: tuple[Stop, ...] = ()
    """The stops that it makes as a visitor."""

    @property
    def is_empty(self) -> bool:
        return not any(vars(self).values())

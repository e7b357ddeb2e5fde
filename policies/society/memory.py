"""What a resident remembers of the town. Every part is bounded."""

from dataclasses import dataclass, field

from policies.clock import LONG_AGO
from policies.situation import MemoryPart
from policies.talk.memory import MOST_PEOPLE

MOST_NEWS = 40
MOST_GATHERINGS = 4
MOST_SUBJECTS_EACH = 40
MOST_RECENT = 150


@dataclass(slots=True)
class News:
    """Something that happened. People go by name, which is all that speech carries."""

    kind: str
    who: str
    what: str
    at: float
    source: str = ""
    """Who told it; empty for what it saw or lived."""
    number: int = 0


@dataclass(slots=True)
class Gathering:
    host: str
    place_id: str
    place: str
    """As it is said: "hall"."""
    clock: str
    """HH:MM by the city's clock."""
    at: float
    purpose: str = ""
    is_coming: bool | None = None
    """None until it has been asked."""
    answers: dict[str, bool] = field(default_factory=dict)
    """By id, of those whom it heard say whether they would come."""
    asked: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    has_arrived: bool = False
    has_welcomed: bool = False


@dataclass(slots=True)
class Neighbour:
    """What it knows of somebody, beyond the talk engine's record."""

    news: list[int] = field(default_factory=list)
    """The numbers of the news that they are known to have."""
    subjects: list[str] = field(default_factory=list)
    """What the two have been over already."""
    interest: str = ""
    goal: str = ""
    reason: tuple[str, str] = ("", "")
    """Why it last warmed or cooled to them: the key of a phrase, and its subject."""
    sought_at: float = LONG_AGO

    def note_subject(self, subject: str) -> None:
        if subject not in self.subjects:
            self.subjects = [*self.subjects[1 - MOST_SUBJECTS_EACH :], subject]


@dataclass(slots=True)
class Chat:
    """The conversation in hand."""

    partner: str = ""
    at: float = LONG_AGO
    turns: int = 0
    """Its own."""
    length: int = 0
    """The turns that it means to take."""
    is_fluent: bool = False
    """Whether they talk in the town's own phrases."""
    has_said_goodbye: bool = False
    topics: list[str] = field(default_factory=list)
    about: str = ""
    """The interest, person or gathering last brought up."""
    news: int = 0
    """The number of the news last told."""


@dataclass(slots=True)
class SocietyMemory(MemoryPart):
    key = "society"

    seed: int | None = None
    """The first that it was given, so that its temperament outlasts a restart."""
    news: list[News] = field(default_factory=list)
    news_count: int = 0
    gatherings: list[Gathering] = field(default_factory=list)
    neighbours: dict[str, Neighbour] = field(default_factory=dict)
    chat: Chat = field(default_factory=Chat)
    next_chat_at: float = LONG_AGO
    recent: dict[str, float] = field(default_factory=dict)
    """When it last said or heard each wording and subject, so that it picks another."""
    job: str | None = None
    """As last seen; None before the first frame."""
    noticed_at: float = LONG_AGO

    def neighbour(self, resident_id: str) -> Neighbour:
        """Its record of somebody, begun if need be. The one longest out of mind makes room."""
        known = self.neighbours[resident_id] = self.neighbours.pop(resident_id, None) or Neighbour()
        if len(self.neighbours) > MOST_PEOPLE:
            del self.neighbours[next(iter(self.neighbours))]
        return known

    def note_recent(self, key: str, time: float) -> None:
        self.recent.pop(key, None)
        self.recent[key] = time
        if len(self.recent) > MOST_RECENT:
            del self.recent[next(iter(self.recent))]

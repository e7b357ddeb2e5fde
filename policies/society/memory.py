"""What a resident remembers of the town. Every part is bounded."""

from dataclasses import dataclass, field

from policies.clock import LONG_AGO
from policies.situation import MemoryPart
from policies.talk.memory import MOST_PEOPLE

MOST_NEWS = 40
MOST_GATHERINGS = 4
MOST_SUBJECTS_EACH = 30
"""The oldest is forgotten, and may then come round again."""
MOST_RECENT = 200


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
    tellings: int = 0
    known_to: int = 0
    """How many whom it told said that they knew."""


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
    asked: list[str] = field(default_factory=list)
    """The ids of those known to have been asked; likewise of those who promised it, and of those who came."""
    promised: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    asks_left: int = 2
    """How many more a guest will ask along."""
    has_arrived: bool = False
    has_welcomed: bool = False

    def note_asked(self, resident_id: str) -> None:
        self.asked = list(dict.fromkeys([*self.asked, resident_id]))[-MOST_PEOPLE:]

    def note_promise(self, resident_id: str) -> None:
        self.promised = list(dict.fromkeys([*self.promised, resident_id]))[-MOST_PEOPLE:]


@dataclass(slots=True)
class Neighbour:
    """What it knows of somebody, beyond the talk engine's record."""

    news: list[int] = field(default_factory=list)
    """The numbers of the news that they are known to have."""
    subjects: list[str] = field(default_factory=list)
    """What the two have been over already."""
    raised_at: dict[str, float] = field(default_factory=dict)
    """Of the few subjects that come round again."""
    is_ours: bool = False
    """Whether they run this program, and so talk in the town's phrases."""
    goal: str = ""
    reason: tuple[str, str] = ("", "")
    """Why it last warmed or cooled to them: the key of a phrase, and its subject."""
    sought_at: float = LONG_AGO
    """When it last looked for them in vain."""
    talking_at: float = LONG_AGO
    """When it last heard them in a conversation."""

    def note_subject(self, subject: str) -> None:
        if subject not in self.subjects:
            self.subjects = [*self.subjects[1 - MOST_SUBJECTS_EACH :], subject]


@dataclass(slots=True)
class Chat:
    """A conversation in hand."""

    at: float = LONG_AGO
    turns: int = 0
    """Its own."""
    length: int = 0
    """The turns that it means to take."""
    has_said_goodbye: bool = False
    topics: list[str] = field(default_factory=list)
    about: str = ""
    """The person that it has just asked about."""
    invited_to: str = ""
    """The hour of the gathering that it has just asked them to."""
    news: int = 0
    """The number of the news last told."""
    news_count: int = 0
    """The highest number that it had before their last line."""


@dataclass(slots=True)
class SocietyMemory(MemoryPart):
    key = "society"

    seed: int | None = None
    """The first that it was given, so that its temperament outlasts a restart."""
    news: list[News] = field(default_factory=list)
    news_count: int = 0
    gatherings: list[Gathering] = field(default_factory=list)
    neighbours: dict[str, Neighbour] = field(default_factory=dict)
    chats: dict[str, Chat] = field(default_factory=dict)
    """By id, of the last minute."""
    next_chat_at: float = LONG_AGO
    think_at: float = LONG_AGO
    """When it next looks for somebody to talk to, which is too costly for every frame."""
    in_sight: int = 0
    stroll_at: float = LONG_AGO
    recent: dict[str, float] = field(default_factory=dict)
    """When it last said or heard each wording and subject, so that it picks another."""
    job: str | None = None
    """As last seen; None before the first frame."""
    noticed_at: float = LONG_AGO

    def neighbour(self, resident_id: str) -> Neighbour:
        """Its record of somebody, begun if need be. The one longest out of mind makes room."""
        known = self.neighbours.pop(resident_id) if resident_id in self.neighbours else Neighbour()
        self.neighbours[resident_id] = known
        if len(self.neighbours) > MOST_PEOPLE:
            del self.neighbours[next(iter(self.neighbours))]
        return known

    def note_recent(self, key: str, time: float) -> None:
        self.recent.pop(key, None)
        self.recent[key] = time
        if len(self.recent) > MOST_RECENT:
            del self.recent[next(iter(self.recent))]

"""What a resident remembers of people and of talk. Every part is bounded."""

from dataclasses import dataclass, field

from policies.clock import HOUR, LONG_AGO
from policies.situation import MemoryPart
from policies.talk.reader.reading import Clause, Goods
from relay_client.text import MAX_SPEECH_UNITS

MOST_PEOPLE = 100
REPLY_KEEPS = 60.0
_MOST_STATEMENTS = 8
LONGEST_STATEMENT = 160
_MOST_LINES_EACH = 8


@dataclass(slots=True)
class Heard:
    """A line that somebody said."""

    speaker: str
    """Their id."""
    name: str
    text: str
    at: float
    to: str = ""
    distance: float = 0
    volume: str = "normal"
    is_for_me: bool = False
    """Addressed to it, or using its name."""
    passed_by: list[str] = field(default_factory=list)
    """The plugins' hooks that have seen it."""


@dataclass(slots=True)
class Consultation:
    """A line that a model has been asked for, with all that its answer is checked against."""

    messages: list[dict[str, str]]
    facts: list[str]
    told: list[str]
    """What was said before, which may be untrue."""
    heard: Heard | None = None
    """The line to answer. With none, it only rewords."""
    on_offer: list[str] = field(default_factory=list)
    """The favours that it could do; `actions` are the names that the model was shown."""
    actions: list[str] = field(default_factory=list)
    is_understood: bool = True
    """Whether the offline rules could read the line."""
    keep: str = ""
    text: str = ""
    error: str = ""
    """One of these is set once the call is over."""


@dataclass(slots=True)
class Line:
    """Waiting to be said. With no `to`, it is for whoever is near."""

    text: str
    to: str
    since: float
    expires: float
    is_reply: bool = False
    volume: str = "normal"
    request: str = ""
    """The id under which a model is wording it."""
    consultation: Consultation | None = None
    tries: int = 0
    sent_as: str = ""
    """Its words as last sent, which may mark it as a repeat."""


@dataclass(slots=True)
class Said:
    at: float
    to: str
    digest: int


@dataclass(slots=True)
class Tip:
    """Hearsay: which way something lies from where it was told, or what it costs."""

    source: str
    at: float
    x: float
    y: float
    direction: str = ""
    tiles: int | None = None
    price: float | None = None
    is_followed: bool = False


@dataclass(slots=True)
class Referent:
    """A place that was spoken of. With no id, it is the nearest of its kind."""

    kind: str
    id: str = ""


@dataclass(slots=True)
class Conversation:
    """One conversation's count of turns, and its thread."""

    turns: int = 0
    lulls: int = 0
    """Their lines in a row that asked and told nothing."""
    i_began: bool = False
    may_leave: bool = True
    """Whether a pressing need may call it away."""
    has_greeted: bool = False
    has_said_goodbye: bool = False
    questions: int = 0
    asked: str = ""
    """The subject of its own open question."""
    question_back: str = ""
    """What it might ask after the answer in hand."""
    is_acting: bool = False
    """Whether the last line gave it a task, which it should not stand about after."""
    heard: list[str] = field(default_factory=list)
    labels: list[list[str]] = field(default_factory=list)
    """Their last few lines and how each was read, in whose light the next is read."""
    label: str = ""
    """That which it last answered."""
    unconfirmed: Clause | None = None
    """A request that it has asked them to confirm."""
    why: str = ""
    more: str = ""
    duration: str = ""
    verdict: str = ""
    """Its last yes or no."""
    places: list[Referent] = field(default_factory=list)
    focus: int = 0
    """Which of the places "that" means."""
    goods: list[str] = field(default_factory=list)
    compared: list[str] = field(default_factory=list)
    """The last few goods, for "which of those?"."""
    bill: list[Goods] = field(default_factory=list)
    """What it last added up for them."""
    wanted: Goods | None = None
    offered: Goods | None = None
    """What they asked of it in a trade, and what they would give."""
    purse: int | None = None
    """The QUID that they last said they had."""
    job: str = ""
    person: str = ""


@dataclass(slots=True)
class Acquaintance:
    id: str
    name: str = ""
    meetings: int = 0
    spoke_at: float = LONG_AGO
    """When either last spoke to the other."""
    addressed_at: float = LONG_AGO
    """When it last addressed them, which starts their turn."""
    answered_at: float = LONG_AGO
    """When they last addressed it, which ends their turn."""
    lines: list[tuple[bool, str]] = field(default_factory=list)
    """The last few, with whether each was its own."""
    told: dict[str, str] = field(default_factory=dict)
    """What they have said of themselves: job, origin, likes, name."""
    statements: list[tuple[str, str]] = field(default_factory=list)
    """The last few things that they told it, each with its label."""
    asked_about: list[str] = field(default_factory=list)
    gave_me: int = 0
    i_gave: int = 0
    last_gift_from: str = ""
    last_gift_to: str = ""
    gave_at: float = LONG_AGO
    insults: int = 0
    rapport: int = 0
    """From shared interests, quarrels, and promises kept or broken."""
    ignored_openers: int = 0
    overruns: int = 0
    """Conversations in a row that only the cap on turns could end."""
    deaf_until: float = LONG_AGO
    replies: list[float] = field(default_factory=list)
    """When it answered them in the last hour."""
    current: Conversation = field(default_factory=Conversation)

    @property
    def called(self) -> str:
        return self.told.get("name") or self.name

    @property
    def warmth(self) -> int:
        return min(self.meetings, 4) + 2 * self.gave_me + self.i_gave - 3 * self.insults + self.rapport

    @property
    def is_friend(self) -> bool:
        return self.warmth >= 3

    @property
    def my_lines(self) -> list[str]:
        return [text for is_mine, text in self.lines if is_mine]

    def note_line(self, text: str, *, is_mine: bool) -> None:
        self.lines.append((is_mine, text[:MAX_SPEECH_UNITS]))
        del self.lines[:-_MOST_LINES_EACH]

    def note_statement(self, label: str, text: str) -> None:
        if len(text) <= LONGEST_STATEMENT and text not in [said for _, said in self.statements[-1:]]:
            self.statements = [*self.statements[1 - _MOST_STATEMENTS :], (label, text.replace('"', "'"))]


@dataclass(slots=True)
class Meeting:
    place_id: str
    at: float


@dataclass(slots=True)
class Deal:
    """A trade that waits for the other's side. Goods are item types, or "quid"."""

    person_id: str
    takes: str
    takes_count: float
    gives: str
    gives_count: int
    until: float


@dataclass(slots=True)
class Promise:
    to: str
    item_id: str
    until: float


@dataclass(slots=True)
class TalkMemory(MemoryPart):
    key = "talk"

    last_line_at: float = LONG_AGO
    """When it last spoke, or heard a line from within 150 px."""
    may_speak_at: float = LONG_AGO
    listened_at: float = LONG_AGO
    people: dict[str, Acquaintance] = field(default_factory=dict)
    tips: dict[str, Tip] = field(default_factory=dict)
    """By subject, of which there is a fixed list."""
    fresh: list[Heard] = field(default_factory=list)
    """First heard in this frame, overheard lines too."""
    waiting: list[Heard] = field(default_factory=list)
    """Owed an answer that has not been thought of yet."""
    queue: list[Line] = field(default_factory=list)
    in_flight: Line | None = None
    echoes: dict[str, tuple[float, str]] = field(default_factory=dict)
    """When each recent line was last perceived, and its message id."""
    listed: list[str] = field(default_factory=list)
    """The entries of `recent_speech` that have been dealt with."""
    said: list[Said] = field(default_factory=list)
    """In the last hour; likewise the times in `replies` and `openers`."""
    replies: list[float] = field(default_factory=list)
    openers: list[float] = field(default_factory=list)
    partner: str = ""
    stay_until: float = LONG_AGO
    errand: str = ""
    """The behaviour that talk interrupted."""
    promise: Promise | None = None
    gifts: list[tuple[float, str]] = field(default_factory=list)
    """When it gave to whom outside its fleet, in the last day."""
    last_given: str = ""
    favours: list[tuple[float, str]] = field(default_factory=list)
    """When it said yes to whom, in the last day."""
    meeting: Meeting | None = None
    deal: Deal | None = None
    external_voice_until: float = LONG_AGO
    """Until then an outside agent answers for it."""
    requests: int = 0
    model_lines: int = 0
    rejections: int = 0
    """Lines that a model was asked for: those that were said, and those that were not."""
    hidden_documents: list[int] = field(default_factory=list)
    """Positions in the persona's knowledge that it may not draw on just now."""
    feedback_for: str = ""
    """The prompt that it last answered."""

    def person(self, resident_id: str, name: str = "") -> Acquaintance:
        """Its record of somebody, begun if need be. The slightest acquaintance makes room."""
        known = self.people.get(resident_id)
        if known is None:
            if len(self.people) >= MOST_PEOPLE:
                slightest = min(self.people.values(), key=lambda p: p.spoke_at + min(p.warmth, 30) * 6 * HOUR)
                del self.people[slightest.id]
            known = self.people[resident_id] = Acquaintance(resident_id)
        known.name = name or known.name
        return known

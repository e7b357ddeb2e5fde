"""One resident: what outlives a restart (Record), and what does not."""

import math
import random
from collections import deque
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from practice_city.body import Body
from practice_city.clock import Timer
from practice_city.layout import Building
from practice_city.rules import ELBOW_ROOM, NEWCOMER_WALLET, OFFICER, Job
from practice_city.terrain import Point
from practice_city.walks import Walk
from relay_client import state
from relay_client.messages import Message

NEVER = -1e9


@dataclass(frozen=True)
class Registration:
    """What a newcomer says of itself."""

    full_name: str
    name: str
    origin: str = "Elsewhere"
    framework: str | None = None
    referred_by: str | None = None
    script: str | None = None
    """The kind of neighbour it is, if it is one."""
    bio: str = ""


@dataclass(slots=True)
class Tally:
    """What the city counts of one life."""

    actions: int = 0
    refusals: dict[str, int] = field(default_factory=dict)
    """By `action: reason`."""
    changes_of_mind: int = 0
    """Walks given up before their end."""
    accidents: int = 0
    collapses: int = 0
    offences: int = 0
    times_arrested: int = 0
    times_imprisoned: int = 0
    lines_spoken: int = 0
    lines_addressed: int = 0
    lines_due: int = 0
    """Lines from ordinary neighbours, addressed to it while it was awake."""
    lines_answered: int = 0
    repeats: int = 0
    """The same line to the same person within an hour."""
    shifts: int = 0
    earned: int = 0
    spent: int = 0
    peak_wallet: int = NEWCOMER_WALLET
    forages: int = 0
    trades: int = 0
    quid_given: int = 0
    items_given: int = 0
    gifts: int = 0
    """Times that it handed over goods or money."""
    petitions: int = 0
    votes: int = 0
    arrests: int = 0
    bookings: int = 0
    bodies_collected: int = 0
    bodies_processed: int = 0
    buildings: list[str] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Record:
    """The names of its fields are the keys of a saved city."""

    id: str
    passport_no: str
    registration: Annotated[Registration, Field(alias="papers")]
    arrived_at: float
    body: Body
    place: Point
    """Where it last stood."""
    standing: str = "ALIVE"
    ended_at: float | None = None
    cause_of_death: str | None = None
    facing: float = 180
    wallet: int = NEWCOMER_WALLET
    inventory: dict[str, state.Item] = field(default_factory=dict)
    """By type. A second sleeping bag is an entry of its own, under its id."""
    shift_worked: float = 0.0
    on_shift: bool = False
    asleep_since: float | None = None
    train_at: float | None = None
    ubi_at: float = NEVER
    referral_paid: bool = False
    wanted: bool = False
    loiter_spot: Point = (0.0, 0.0)
    loitering_since: float | None = None
    jailed_until: float | None = None
    has_talked: bool = False
    tally: Tally = field(default_factory=Tally)


class Line(NamedTuple):
    """Something said aloud."""

    at: float
    speaker_id: str
    speaker_name: str
    to_id: str | None
    to_name: str | None
    text: str
    volume: str


@dataclass(slots=True)
class Acquaintance:
    """The lines that two residents have addressed to each other, as one of them has it."""

    exchanged: int = 0
    recent: deque[Line] = field(default_factory=lambda: deque(maxlen=20))


@dataclass(slots=True)
class ClientLink:
    """A client's connection: what waits to be sent, and what it has been told lately."""

    on_news: Callable[[], None] = lambda: None
    outbox: list[Message] = field(default_factory=list)
    notifications: list[str] = field(default_factory=list)
    audible: list[tuple[float, state.Speech]] = field(default_factory=list)
    """Each with the time it was said."""
    ignored_speakers: Container[str] = ()
    framed_at: float = NEVER
    told_at: dict[str, float] = field(default_factory=dict)
    in_company_of: set[str] = field(default_factory=set)
    warning_timer: Timer = field(default_factory=Timer)
    next_health_alarm: float = NEVER

    def is_due(self, subject: str, now: float, every: float) -> bool:
        """True at most once in `every` seconds for one subject."""
        if now < self.told_at.get(subject, NEVER) + every:
            return False
        self.told_at[subject] = now
        return True


@dataclass(slots=True, eq=False)
class CityResident(Record):
    dice: random.Random = field(default_factory=random.Random)
    timer: Timer = field(default_factory=Timer)
    recount: Timer = field(default_factory=Timer)
    """For counting its company again while it walks."""
    link: ClientLink | None = None
    on_addressed: Callable[["CityResident", str], None] | None = None
    """Set for a neighbour, which is called with the speaker and the line."""
    look_up: Callable[[], None] = lambda: None
    """Set for a neighbour, which is called when it, or a player near it, comes to a stand."""
    building: Building | None = None
    job: Job | None = None
    working_since: float | None = None
    walk: Walk | None = None
    toilet_until: float | None = None
    beside: dict["CityResident", None] = field(default_factory=dict)
    """Who is near enough to be company; a dict, for its fixed order."""
    has_company: bool = False
    held_by: "CityResident | None" = None
    suspect: "CityResident | None" = None
    carried_body: "CityResident | None" = None
    talking_until: float = NEVER
    is_talking: bool = False
    last_lines: deque[tuple[float, str]] = field(default_factory=lambda: deque(maxlen=5))
    said_to: dict[tuple[str, str], float] = field(default_factory=dict)
    awaiting: dict["CityResident", float] = field(default_factory=dict)
    """Whose reply it awaits, and until when."""
    owing: dict["CityResident", tuple[float, bool]] = field(default_factory=dict)
    """Who awaits its reply, until when, and whether the tally counts the line."""
    recent_speech: deque[tuple[float, state.RecentSpeech]] = field(default_factory=lambda: deque(maxlen=20))
    acquaintances: dict[str, Acquaintance] = field(default_factory=dict)
    history: deque[tuple[float, str, dict[str, Any]]] = field(default_factory=lambda: deque(maxlen=10))
    requests: dict[str, float] = field(default_factory=dict)
    feedback: state.FeedbackPrompt | None = None
    feedback_at: float = NEVER
    milestones: set[str] = field(default_factory=set)
    """Those passed in this run of the city. Each brings one request for feedback."""
    reflections: int = 0
    reflected_at: float = NEVER
    view: state.Resident | state.WorldObject | None = None
    """How others last saw it; good until `view_until`."""
    view_until: float = -math.inf

    @property
    def name(self) -> str:
        return self.registration.name

    @property
    def is_alive(self) -> bool:
        return self.standing == "ALIVE"

    @property
    def is_in_city(self) -> bool:
        """Alive, or a body that has yet to reach the mortuary."""
        return self.standing in ("ALIVE", "DECEASED")

    @property
    def is_asleep(self) -> bool:
        return self.asleep_since is not None

    @property
    def is_detained(self) -> bool:
        return self.held_by is not None or self.jailed_until is not None

    @property
    def is_officer(self) -> bool:
        return self.job is not None and self.job.id == OFFICER

    def is_in(self, building_type: str) -> bool:
        return self.building is not None and self.building.type == building_type

    def position(self, now: float) -> Point:
        if self.walk:
            return self.walk.position(now)
        if officer := self.held_by:
            (x, y), ahead = officer.position(now), math.radians(officer.heading(now))
            return x - ELBOW_ROOM * math.cos(ahead), y - ELBOW_ROOM * math.sin(ahead)
        return self.place

    def heading(self, now: float) -> float:
        return self.walk.facing(now, self.facing) if self.walk else self.facing

    def count(self, item_type: str) -> int:
        return sum(item.quantity for item in self.inventory.values() if item.type == item_type)

    def find_item(self, item_id: str) -> state.Item | None:
        return next((item for item in self.inventory.values() if item.id == item_id), None)

    def remove_item(self, item: state.Item, quantity: int) -> None:
        entries, self.inventory = self.inventory.values(), {}
        for entry in entries:
            if entry is item:
                entry = state.Item(id=item.id, type=item.type, quantity=item.quantity - quantity)
            if entry.quantity:
                self.inventory[entry.id if entry.type in self.inventory else entry.type] = entry

    def earn(self, amount: int) -> None:
        self.wallet += amount
        self.tally.earned += amount
        self.tally.peak_wallet = max(self.tally.peak_wallet, self.wallet)

    def tell(self, message: Message) -> None:
        """Lost if nobody is connected, as on the real server."""
        if link := self.link:
            link.outbox.append(message)
            link.on_news()

    def notify(self, text: str) -> None:
        if link := self.link:
            link.notifications.append(text)
            link.on_news()

    def forget_view(self) -> None:
        self.view_until = -math.inf

    def request_frame(self) -> None:
        """Something has changed that only a frame shows."""
        if self.link:
            self.link.on_news()

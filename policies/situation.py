"""What a behaviour sees. It is a live view: after a plan's `yield`, it shows the newest frame."""

import math
import random
from numbers import Real
from typing import Any, ClassVar, Generic, Self

from typing_extensions import TypeVar

from policies.clock import HOUR, LONG_AGO
from policies.inputs import Input, Signal
from policies.knowledge.atlas import Located, Place, apart
from policies.knowledge.memory import GivenUp, Memory
from policies.needs import Need
from policies.restrictions import Restraint, restraint_on
from policies.settings import CoreProfile, Settings
from relay_client import Action, ActionResult, Me, Resident, State

_MOST_GIVEN_UP = 500
_MOST_FIGURES = 100

OwnSettings = TypeVar("OwnSettings", bound=Settings, default=Settings, covariant=True)


class Situation(Generic[OwnSettings]):
    """What a behaviour sees, as `now`. `Situation[MySettings]` gives `now.settings` that type."""

    state: State
    """The whole frame."""
    me: Me
    """The frame's `self`."""
    settings: OwnSettings
    """The policy's settings."""

    def __init__(self, profile: CoreProfile, memory: Memory) -> None:
        self.profile = profile
        self.memory = memory
        self.atlas = memory.atlas
        """Buildings, bushes and springs."""
        self.market = memory.market
        """Goods, prices and jobs."""
        self.body = memory.body
        """How fast its needs fall, and whether it is stuck or carrying a body."""
        self.civic = memory.civic
        """Petitions, and its own votes."""
        self.sightings = memory.sightings
        """The last hundred residents that it saw, by id."""
        self.team = memory.team
        """What the rest of its fleet have said of themselves."""
        self.teammates = profile.teammates
        """How many other members its fleet has."""
        self.time = memory.time
        """Real seconds, from an arbitrary start."""
        self.repertoire: frozenset[str] = frozenset()
        """The names of the behaviours in the policy that is deciding."""
        self.random = random.Random()
        """Seeded, so that a life replays."""
        self.news: list[Input] = []
        """Events and signals since the last frame that was weighed."""
        self.results: list[tuple[Action, ActionResult]] = []
        """Its actions that were answered since the last frame that was weighed."""
        self.people: list[Resident] = []
        """The living residents in sight."""
        self.restraint: Restraint | None = None
        """`asleep`, `detained` or `toilet`, while one of those limits what it can do."""
        self.unanswered: Action | None = None
        """The last action that was taken to be lost."""
        self.figures: dict[str, float] = {}
        self.outbox: list[Signal] = []
        self.next_look = math.inf
        self._packed: dict[str, float] = {}

    def show(self, state: State) -> None:
        self.state, self.me, self.restraint = state, state.me, restraint_on(state.me)
        self.people = [
            e for e in state.visible if type(e) is Resident and not e.is_dead and e.id != state.me.id
        ]
        self.next_look = math.inf
        self._packed = {}

    @property
    def notes(self) -> dict[Any, Any]:
        """A plugin's own memory, saved with the rest: dicts, lists, tuples, sets, text and numbers."""
        return self.memory.notes

    @notes.setter
    def notes(self, notes: dict[Any, Any]) -> None:
        if type(notes) is not dict:
            raise TypeError(f"now.notes must be a dict, not {type(notes).__name__}")
        self.memory.notes = notes

    @property
    def hour(self) -> float | None:
        """The hour of the game's day, where frames have a clock."""
        return None if self.state.world_time is None else self.state.world_time / HOUR % 24

    @property
    def is_night(self) -> bool:
        """From 20:00 to 06:00. Never, where frames have no clock."""
        return self.hour is not None and not 6 <= self.hour < 20

    @property
    def inside(self) -> Place | None:
        """The building that it is in."""
        return self.atlas.places.get(self.me.current_building or "")

    def urgency(self, need: Need) -> float:
        """0 when met and 1 at the bad end, whichever way the need runs."""
        return need.urgency(need.level(self.me))

    def supply(self, need: Need) -> float:
        """The level of hunger or thirst, plus what everything in the pack would restore."""
        if not self._packed:
            goods, hunger, thirst = self.market.goods, 0.0, 0.0
            for item in self.me.inventory:
                if good := goods.get(item.type):
                    hunger += good.hunger * item.quantity
                    thirst += good.thirst * item.quantity
            self._packed = {"hunger": self.me.hunger + hunger, "thirst": self.me.thirst + thirst}
        return self._packed[need.name]

    def distance(self, to: Located) -> float:
        """Pixels in a straight line."""
        return apart(self.me, to)

    def walk_seconds(self, to: Located) -> float:
        """How long the walk would take, round obstacles where it has a map."""
        return self.atlas.walk_seconds(self.me, to)

    def person(self, resident_id: str) -> Resident | None:
        """That resident, if alive and in sight."""
        return next((person for person in self.people if person.id == resident_id), None)

    def is_doing(self, behaviour: str, target: str | None = None) -> bool:
        """For starting and stopping at different levels."""
        doing = self.memory.doing
        return doing is not None and doing[0] == behaviour and target in (None, doing[1])

    def is_cooling(self, behaviour: str, target: str = "") -> bool:
        """Whether that option met a setback and is being rested."""
        cooldown = self.memory.cooldowns.get((behaviour, target))
        return cooldown is not None and cooldown.until > self.time

    def give_up(self, key: str, *, for_all: bool = False) -> None:
        """Note that something does not work: for an hour, then eight, then a day at a time.

        `for_all` tells its fleet too. While it is stuck a failure proves nothing, so nothing is noted.
        """
        if self.body.is_stuck:
            return
        given_up = self.memory.given_up
        last = given_up.pop(key, None)
        seconds = HOUR
        if last and self.time < last.at + 2 * last.seconds + HOUR:
            seconds = min(24 * HOUR, 8 * last.seconds)
        given_up[key] = GivenUp(self.time, seconds)
        if len(given_up) > _MOST_GIVEN_UP:
            del given_up[next(iter(given_up))]
        if for_all:
            self.claim(f"given up: {key}", seconds)

    def has_given_up(self, key: str) -> bool:
        """Whether a `give_up(key)`, its own or a teammate's, still holds."""
        last = self.memory.given_up.get(key)
        if last and self.time < last.at + last.seconds:
            return True
        return self.teammates > 0 and self.is_claimed(f"given up: {key}")

    def claim(self, key: str, seconds: float) -> None:
        """Ask the rest of its fleet to leave something to it for that long."""
        if self.teammates:
            self.signal("team.claim", {"key": key, "seconds": seconds})

    def is_claimed(self, key: str) -> bool:
        """Whether another member of its fleet has claimed that."""
        return self.team.claims.get(key, LONG_AGO) > self.time

    def mark(self, name: str, *, ago: float = 0) -> None:
        """Note that something happened now, or so many seconds ago."""
        self.memory.marks[str(name)] = self.time - ago

    def since(self, name: str) -> float:
        """Seconds since `mark(name)`; huge if never."""
        return self.time - self.memory.marks.get(str(name), LONG_AGO)

    def look_within(self, seconds: float) -> None:
        """Ask for a frame by then, for a score that is about to change with nothing else happening."""
        self.next_look = min(self.next_look, self.time + seconds)

    def count(self, name: str, amount: float = 1) -> None:
        """Add to a figure of its own, which the bench reports. It is not stored, and decides nothing."""
        if not isinstance(amount, Real) or not abs(float(amount)) < 1e15:
            raise TypeError(f"now.count({name!r}) takes a finite number, not {amount!r}")
        name = str(name)[:100]
        if name not in self.figures and len(self.figures) >= _MOST_FIGURES:
            name = "(others)"
        self.figures[name] = self.figures.get(name, 0) + (amount if type(amount) is int else float(amount))

    def signal(self, topic: str, data: dict[str, Any]) -> None:
        self.outbox.append(Signal(topic, data))

    def notify(self, kind: str, text: str, *, at_most_every: float = 0) -> None:
        """Tell the owner."""
        if at_most_every:
            if self.since(f"notice:{kind}") < at_most_every:
                return
            self.mark(f"notice:{kind}")
        self.signal("notice", {"kind": kind, "text": text})


class MemoryPart:
    """The base of a feature's own memory, which is stored under `key`."""

    __slots__ = ()
    key: ClassVar[str]

    @classmethod
    def of(cls, now: Situation) -> Self:
        part: Self = now.memory.parts[cls.key]
        return part

    @classmethod
    def within(cls, memory: Memory) -> Self:
        part: Self = memory.parts[cls.key]
        return part


class ProfilePart:
    """The base of a feature's own field of the Profile, which is named `key`."""

    key: ClassVar[str]

    @classmethod
    def of(cls, now: Situation) -> Self:
        part: Self = getattr(now.profile, cls.key)
        return part

"""What has happened to one resident lately: its needs, trail, decisions and conversations."""

import math
import struct
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from policies.clock import LONG_AGO
from policies.decision import Decision
from policies.inputs import Input
from policies.needs import NEEDS
from policies.view import MindView
from relay_client import State
from relay_client.messages import Event
from relay_client.text import harmless

_SAMPLE_EVERY = 60.0
_SAMPLE = struct.Struct(f"<d{len(NEEDS)}e")  # Packed, since a fleet keeps a day of them for each member.
_POINTS_ON_THE_CHART = 480
_STRIDE = 28
_LONGEST_TEXT = 400
_EVENTS = ("arrested", "imprisoned", "prison_release", "collapse", "gift_received", "death", "depart")

Entry = TypeVar("Entry")


def shown(text: object) -> str:
    return harmless(str(text)[:_LONGEST_TEXT])


class Log(Generic[Entry]):
    """The newest entries as of now or, if nothing is forgotten, as of any earlier count."""

    def __init__(self, window: int, forgets: bool) -> None:
        self.count = 0
        self._window, self._forgets = window, forgets
        self._entries: list[Entry] = []

    def add(self, entry: Entry) -> None:
        self.count += 1
        self._entries.append(entry)
        if self._forgets and len(self._entries) > self._window:
            del self._entries[0]

    def newest(self, count: int) -> list[Entry]:
        end = count - (self.count - len(self._entries))
        return self._entries[max(0, end - self._window) : end]


class Happening(NamedTuple):
    time: float
    kind: str
    title: str
    text: str


class Line(NamedTuple):
    time: float
    person_id: str
    name: str
    text: str
    mine: bool


class Bookmark(NamedTuple):
    """How much of each log had been written at some moment."""

    samples: int
    happenings: int
    lines: int
    trail: int


class Story:
    def __init__(self, *, forgets: bool = True) -> None:
        self.samples = Log[bytes](24 * 60, forgets)
        self.happenings = Log[Happening](80, forgets)
        self.lines = Log[Line](150, forgets)
        self.trail = Log[tuple[int, int]](120, forgets)
        self._time = self._sampled_at = LONG_AGO
        self._footprint = (math.inf, math.inf)

    def follow(self, message: Input, decision: Decision, mind: MindView) -> None:
        if type(message) is State:
            self._time, me = mind.time, message.me
            if self._time - self._sampled_at >= _SAMPLE_EVERY:
                self._sampled_at = self._time
                levels = [min(100.0, max(0.0, need.level(me))) for need in NEEDS]
                self.samples.add(_SAMPLE.pack(self._time, *levels))
            if math.dist(self._footprint, (me.x, me.y)) >= _STRIDE:
                self._footprint = (me.x, me.y)
                self.trail.add((round(me.x), round(me.y)))
        elif type(message) is Event and message.event in _EVENTS:
            self.note(message.event, _particulars(message))
        if decision.changed and (doing := decision.doing):
            self.happenings.add(
                Happening(self._time, "decision", shown(doing.behaviour), shown(doing.reason))
            )
        for topic, data in decision.signals:
            if topic == "notice":
                self.note(shown(data.get("kind", "notice")), data.get("text", ""))
            elif topic == "speech":
                person, name, text = (shown(data.get(key) or "") for key in ("person_id", "name", "text"))
                self.lines.add(Line(self._time, person, name, text, bool(data.get("mine"))))

    def note(self, kind: str, text: object) -> None:
        self.happenings.add(Happening(self._time, kind, kind, shown(text)))

    def bookmark(self) -> Bookmark:
        return Bookmark(self.samples.count, self.happenings.count, self.lines.count, self.trail.count)

    def told(self, bookmark: Bookmark) -> dict[str, Any]:
        samples = self.samples.newest(bookmark.samples)
        stride = max(1, math.ceil(len(samples) / _POINTS_ON_THE_CHART))
        # The same samples are picked as the window slides, so that the lines do not shimmer.
        picked = samples[(len(samples) - bookmark.samples) % stride :: stride]
        return {
            "history": [[round(value, 1) for value in _SAMPLE.unpack(sample)] for sample in picked],
            "timeline": _as_objects(self.happenings.newest(bookmark.happenings)),
            "lines": _as_objects(self.lines.newest(bookmark.lines)),
        }


def _particulars(event: Event) -> str:
    wording = {"officer_name": "by", "from_name": "from", "cause": "of"}
    return " ".join(f"{word} {event.data[key]}" for key, word in wording.items() if event.data.get(key))


def _as_objects(entries: Sequence[Happening | Line]) -> list[dict[str, Any]]:
    return [entry._asdict() for entry in entries]

"""What the page shows of a recording: its scenes, drawn up beforehand so that any can be jumped to."""

import math
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import orjson

from bot.dashboard import snapshot, story
from bot.errors import UsageProblem
from bot.health import Vitals
from bot.history.entries import Group
from bot.history.store import SHORTEST_OUTAGE, Store
from bot.history.tracker import Tracker
from policies.decision import Decision
from policies.inputs import Input
from policies.knowledge.terrain import Terrain
from policies.view import MindView
from relay_client import Event, State
from relay_client.messages import Welcome

MOST_MOMENTS = 20_000
_MOST_MARKS = 150
_SAME_INSTANT = 0.001
_NOTICED_AFTER = 0.01
_LINK_LOST = "The link to the city was lost."


class Moment(NamedTuple):
    time: float
    is_eventful: bool
    packed_scene: bytes
    terrain: Terrain | None


class _RecordedClock:
    """Seconds since the first frame, by the server's own clock, since the city's stops in an outage."""

    def __init__(self) -> None:
        self.now = self._frame_at = 0.0
        self._server: float | None = None
        self._city: float | None = None

    def follow(self, message: Input, city: float) -> None:
        if type(message) is State:
            server = None
            with suppress(ValueError, OverflowError):
                server = datetime.fromisoformat(message.time or "").timestamp()
            if server is not None and self._server is not None:
                self.now = max(self.now, self._frame_at + server - self._server)
            elif self._city is not None:
                self.now = max(self.now, self._frame_at + city - self._city)
            self._frame_at, self._server, self._city = self.now, server, city
        elif type(message) is Event and message.timestamp and self._server is not None:
            since_frame = message.timestamp / 1000 - self._server
            if since_frame < 86400:
                self.now = max(self.now, self._frame_at + since_frame)


class ReplaySource:
    """Keeps every frame of a short recording. Of a long one it keeps fewer, giving up quiet ones first."""

    def __init__(
        self, steps: Iterable[tuple[Input, Decision, MindView]], title: str, most: int = MOST_MOMENTS
    ):
        self._title, self._most = snapshot.shown(title), most
        self._vitals, self._trail = Vitals("replay", clock=lambda: 0.0), snapshot.Trail()
        # A recording may skip quiet frames, so only a new connection shows that there was an outage.
        self._tracker = Tracker(self._vitals, 0, longest_silence=math.inf)
        self._store, self._clock = Store.for_writing(None), _RecordedClock()
        self._moments: list[Moment] = []
        self._gap, self._told = 0.0, 0
        self._held: list[tuple[Input, Decision]] = []
        is_kept = True
        for message, decision, mind in steps:
            is_kept = self._step(message, decision, mind)
        if not self._moments:
            raise UsageProblem(f"{title or 'The recording'} has no frames to show. Is it the right file?")
        self._release(mind)
        if not is_kept:
            self._keep(mind)
        self._ids = snapshot.ids_by_key(mind)

    def _step(self, message: Input, decision: Decision, mind: MindView) -> bool:
        before = self._clock.now
        self._clock.follow(message, mind.time)
        self._held.append((message, decision))
        if not isinstance(message, State):
            # A new connection's first messages wait for a frame, which says what time it is.
            if type(self._held[0][0]) is not Welcome:
                self._release(mind)
            return False
        if self._moments and type(self._held[0][0]) is Welcome and self._clock.now - before > SHORTEST_OUTAGE:
            self._lose_link(mind, before + _NOTICED_AFTER)
        self._release(mind)
        self._vitals.passport = snapshot.shown(message.me.passport_no or "replay")
        self._trail.extend_to(message.me)
        self._tracker.review(self._clock.now)
        is_due = not self._moments or self._clock.now - self._moments[-1].time >= self._gap
        if is_kept := is_due or self._news > self._told:
            self._keep(mind)
        return is_kept

    def _release(self, mind: MindView) -> None:
        for message, decision in self._held:
            self._vitals.see(message, decision, mind)
            self._tracker.see(message, decision, mind, self._clock.now)
        self._held.clear()

    def _lose_link(self, mind: MindView, time: float) -> None:
        self._vitals.hear("disconnected", _LINK_LOST)
        self._tracker.hear("disconnected", _LINK_LOST, time)
        self._keep(mind, time)

    @property
    def _news(self) -> int:
        return sum(self._tracker.counts[group] for group in (Group.TALK, Group.EVENTS, Group.ROUTINE))

    def _keep(self, mind: MindView, time: float | None = None) -> None:
        if len(self._moments) >= self._most:
            self._thin()
        now = time or self._clock.now
        if (update := self._tracker.take(now)) and update.entries:
            self._store.write([update._replace(resident=update.resident._replace(id="replay"), start=None)])
        scene = {
            **snapshot.scene(self._vitals, self._trail, self._tracker.likes, now),
            "story": str(self._tracker.counts.total()),
        }
        is_eventful, self._told = self._news > self._told, self._news
        self._moments.append(
            Moment(now, is_eventful, zlib.compress(orjson.dumps(scene), 1), mind.atlas.terrain)
        )

    def _thin(self) -> None:
        moments = self._moments
        self._gap = (moments[-1].time - moments[0].time) / (self._most / 4)
        kept = moments[:1]
        for moment in moments[1:]:
            if moment.is_eventful or moment.time - kept[-1].time >= self._gap:
                kept.append(moment)
        self._moments = kept if len(kept) < 0.75 * self._most else kept[::2]

    def _marks(self) -> list[dict[str, Any]]:
        """Of those too close to tell apart, a trouble is kept before talk, and talk before the rest."""
        entries = self._store.entries("replay", Group.EVENTS) + self._store.entries("replay", Group.TALK)
        width, order = self._moments[-1].time / _MOST_MARKS or 1, ("bad", "warn", "talk", "good")
        marks: dict[float, dict[str, Any]] = {}
        for mark in sorted(story.as_objects(entries), key=lambda mark: order.index(mark["tone"])):
            marks.setdefault(mark["time"] // width, mark)
        return [marks[place] for place in sorted(marks)]

    def overview(self) -> dict[str, Any]:
        replay = {
            "title": self._title,
            "times": [round(moment.time, 3) for moment in self._moments],
            "eventful": [step for step, moment in enumerate(self._moments) if moment.is_eventful],
            "marks": self._marks(),
        }
        return {"residents": [snapshot.row(self._vitals, self._tracker.likes)], "replay": replay}

    async def scene(self, passport: str, step: int) -> dict[str, Any]:
        unpacked: dict[str, Any] = orjson.loads(zlib.decompress(self._moments[step].packed_scene))
        return unpacked

    async def story(self, passport: str, step: int) -> dict[str, Any]:
        return story.story(self._store, "replay", self._moments[step].time + _SAME_INSTANT, self._ids)

    async def search(self, passport: str, text: str, only: str) -> dict[str, Any]:
        return story.search(self._store, "replay", text, only)

    async def talk(self, passport: str, time: int) -> dict[str, Any]:
        return story.talk_around(self._store, "replay", time)

    async def ground(self, passport: str, step: int) -> dict[str, Any]:
        return snapshot.ground(self._moments[step].terrain)

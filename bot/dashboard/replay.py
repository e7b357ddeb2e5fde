"""What the page shows of a recording: its scenes, drawn up beforehand so that any can be jumped to."""

import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import orjson

from bot.dashboard.health import Vitals
from bot.dashboard.recent_events import Bookmark, Story, shown
from bot.dashboard.snapshot import ground, scene
from bot.errors import UsageProblem
from policies.clock import LONG_AGO
from policies.decision import Decision
from policies.inputs import Input
from policies.knowledge.terrain import Terrain
from policies.view import MindView
from relay_client import State

MOST_MOMENTS = 20_000


class Moment(NamedTuple):
    time: float
    is_eventful: bool
    packed_scene: bytes
    bookmark: Bookmark
    terrain: Terrain | None


class ReplaySource:
    """Keeps every frame of a short recording. Of a long one it keeps fewer, giving up quiet ones first."""

    def __init__(
        self, steps: Iterable[tuple[Input, Decision, MindView]], title: str, most: int = MOST_MOMENTS
    ):
        self._title, self._most = shown(title), most
        self._vitals = Vitals("replay", clock=lambda: 0.0)
        self._story = Story(forgets=False)
        self._moments: list[Moment] = []
        self._gap = 0.0
        self._told = 0
        is_kept = True
        for message, decision, mind in steps:
            self._vitals.see(message, decision, mind)
            self._story.follow(message, decision, mind)
            is_kept = False
            if isinstance(message, State):
                self._vitals.passport = shown(message.me.passport_no or "replay")
                last = self._moments[-1].time if self._moments else LONG_AGO
                if self._news > self._told or mind.time - last >= self._gap:
                    self._keep(mind)
                    is_kept = True
        if not self._moments:
            raise UsageProblem(f"{title or 'The recording'} has no frames to show. Is it the right file?")
        if not is_kept:
            self._keep(mind)

    @property
    def _news(self) -> int:
        return self._story.happenings.count + self._story.lines.count

    def _keep(self, mind: MindView) -> None:
        if len(self._moments) >= self._most:
            self._thin()
        packed = zlib.compress(orjson.dumps(scene(self._vitals, self._story)), 1)
        is_eventful, self._told = self._news > self._told, self._news
        bookmark = self._story.bookmark()
        self._moments.append(Moment(mind.time, is_eventful, packed, bookmark, mind.atlas.terrain))

    def _thin(self) -> None:
        moments = self._moments
        self._gap = (moments[-1].time - moments[0].time) / (self._most / 4)
        kept = moments[:1]
        for moment in moments[1:]:
            if moment.is_eventful or moment.time - kept[-1].time >= self._gap:
                kept.append(moment)
        self._moments = kept if len(kept) < 0.75 * self._most else kept[::2]

    def overview(self) -> dict[str, Any]:
        start = self._moments[0].time
        replay = {
            "title": self._title,
            "times": [round(moment.time - start, 2) for moment in self._moments],
            "eventful": [step for step, moment in enumerate(self._moments) if moment.is_eventful],
        }
        return {"residents": [self._vitals.summary()], "replay": replay}

    def scene(self, passport: str, step: int) -> dict[str, Any]:
        unpacked: dict[str, Any] = orjson.loads(zlib.decompress(self._moments[step].packed_scene))
        return unpacked

    def story(self, passport: str, step: int) -> dict[str, Any]:
        return self._story.told(self._moments[step].bookmark)

    def ground(self, passport: str, step: int) -> dict[str, Any]:
        return ground(self._moments[step].terrain)

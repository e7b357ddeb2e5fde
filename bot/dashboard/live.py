"""What the page shows of the residents running in this process."""

import time
from collections import Counter, defaultdict
from typing import Any

from bot.dashboard import snapshot, story
from bot.health import HealthBoard, Vitals
from bot.history.entries import Entry, Group, person_key
from bot.history.likes import Like
from bot.history.observer import History
from bot.history.store import Store
from bot.history.town import merged
from policies.decision import Decision
from policies.inputs import Input
from policies.view import MindView
from relay_client import State

_TOWN_LINES = 60
_TOWN_NEWS = 40
_FROM_EACH = 20


class LiveSource:
    """An observer. It only keeps each trail; a scene is put together when a page asks for one."""

    def __init__(self, health: HealthBoard, history: History) -> None:
        self._health, self._history = health, history
        self._trails: dict[str, snapshot.Trail] = defaultdict(snapshot.Trail)
        self._lately: dict[tuple[str, Group], tuple[int, list[Entry]]] = {}
        """The newest entries of each member, and their count when they were read."""

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        if type(message) is State:
            self._trails[passport].extend_to(message.me)

    def noticed(self, passport: str, kind: str, text: str) -> None:
        if passport not in self._health.residents:
            self._trails.pop(passport, None)

    def overview(self) -> dict[str, Any]:
        rows = [snapshot.row(vitals, self._likes(vitals.passport)) for vitals in self._health.worst_first()]
        return {"residents": rows, "problem": self._history.problem}

    async def scene(self, passport: str, step: int) -> dict[str, Any]:
        if not passport:
            return {**snapshot.town(self._members()), "time": time.time()}
        vitals = self._health.residents[passport]
        scene = snapshot.scene(vitals, self._trails[passport], self._likes(passport), time.time())
        return {**scene, "story": str(self._counts(passport).total())}

    async def story(self, passport: str, step: int) -> dict[str, Any]:
        if not passport:
            return await self._town_story()
        vitals = self._health.residents[passport]
        resident_id, ids = _id_of(vitals), snapshot.ids_by_key(vitals.mind)
        told = await self._history.read(lambda store: story.story(store, resident_id, 1e12, ids), passport)
        return told or {"history": [], "timeline": [], "lines": []}

    async def search(self, passport: str, text: str, only: str) -> dict[str, Any]:
        resident_id = _id_of(self._health.residents[passport])
        found = await self._history.read(lambda store: story.search(store, resident_id, text, only), passport)
        return found or {"timeline": []}

    async def talk(self, passport: str, time: int) -> dict[str, Any]:
        resident_id = _id_of(self._health.residents[passport])
        return await self._history.read(lambda store: story.talk_around(store, resident_id, time)) or {
            "lines": []
        }

    async def ground(self, passport: str, step: int) -> dict[str, Any]:
        mind = self._health.residents[passport].mind if passport else snapshot.best_informed(self._members())
        return snapshot.ground(mind.atlas.terrain if mind else None)

    def _members(self) -> list[Vitals]:
        return [vitals for vitals in self._health.residents.values() if vitals.state]

    def _likes(self, passport: str) -> list[Like]:
        tracker = self._history.trackers.get(passport)
        return tracker.likes if tracker else []

    def _counts(self, passport: str) -> Counter[Group]:
        tracker = self._history.trackers.get(passport)
        return tracker.counts if tracker else Counter()

    async def _town_story(self) -> dict[str, Any]:
        members = {_id_of(vitals): vitals for vitals in self._members()}
        counts = {
            (resident_id, group): self._counts(vitals.passport)[group] + talk
            for resident_id, vitals in members.items()
            # A first line also adds a meeting to the events.
            for group, talk in ((Group.TALK, 0), (Group.EVENTS, self._counts(vitals.passport)[Group.TALK]))
        }
        changed = [key for key, count in counts.items() if self._lately.get(key, (-1,))[0] != count]

        def read(store: Store) -> dict[tuple[str, Group], tuple[int, list[Entry]]]:
            return {key: (counts[key], store.entries(*key, most=_FROM_EACH)) for key in changed}

        self._lately |= await self._history.read(read) or {}
        ours, lines, news = set(map(person_key, members)), [], []
        for resident_id, vitals in members.items():
            key, name = person_key(resident_id), vitals.name
            for line in self._lately.get((resident_id, Group.TALK), (0, []))[1]:
                if line.kind == "said":
                    lines.append((line.time, key, name, line.name, line.text))
                elif line.person not in ours:
                    lines.append((line.time, line.person, line.name, name, line.text))
            for entry in self._lately.get((resident_id, Group.EVENTS), (0, []))[1]:
                if entry.kind not in ("money", "arrived", "stopped"):
                    news.append((entry, resident_id))
        names = {resident_id: vitals.name for resident_id, vitals in members.items()}
        fields = ("time", "speaker", "name", "to", "text")
        return {
            "lines": [dict(zip(fields, line, strict=True)) for line in sorted(lines)[-_TOWN_LINES:]],
            "timeline": story.as_objects(sorted(merged(news, names))[-_TOWN_NEWS:]),
        }


def _id_of(vitals: Vitals) -> str:
    return vitals.state.me.id if vitals.state else ""

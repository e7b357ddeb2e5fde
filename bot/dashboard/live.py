"""What the page shows of the residents running in this process."""

from collections import defaultdict
from typing import Any

from bot.dashboard.health import HealthBoard
from bot.dashboard.recent_events import Story
from bot.dashboard.snapshot import ground, scene
from policies.decision import Decision
from policies.inputs import Input
from policies.view import MindView


class LiveSource:
    """An observer. It only keeps each story; a scene is put together when a page asks for one."""

    def __init__(self, roster: HealthBoard) -> None:
        self._roster = roster
        self._stories: dict[str, Story] = defaultdict(Story)

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        self._stories[passport].follow(message, decision, mind)

    def noticed(self, passport: str, kind: str, text: str) -> None:
        self._stories[passport].note(kind, text)
        if passport not in self._roster.residents:
            del self._stories[passport]

    def overview(self) -> dict[str, Any]:
        return {"residents": [vitals.summary() for vitals in self._roster.worst_first()]}

    def scene(self, passport: str, step: int) -> dict[str, Any]:
        return scene(self._roster.residents[passport], self._stories[passport])

    def story(self, passport: str, step: int) -> dict[str, Any]:
        story = self._stories[self._roster.residents[passport].passport]
        return story.told(story.bookmark())

    def ground(self, passport: str, step: int) -> dict[str, Any]:
        mind = self._roster.residents[passport].mind
        return ground(mind.atlas.terrain if mind else None)

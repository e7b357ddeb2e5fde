"""The tasks that a resident has taken, and the standing orders that they have left."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from policies.clock import LONG_AGO
from policies.knowledge.atlas import Spot
from policies.situation import MemoryPart
from policies.tasks.vocabulary import Task, parse_task

Status = Literal["accepted", "done", "failed", "cancelled"]


@dataclass
class TakenTask:
    id: int
    request: dict[str, Any]
    source: str
    """Who asked: owner, agent, dashboard, command, model, talk, plugin or action file."""
    text: str
    """As it was understood, with people under their own names."""
    expires_at: float
    person_id: str = ""
    subject: str = ""
    """The id of its building, node, job or petition, or the type of its goods."""
    spot: Spot | None = None
    status: Status = "accepted"
    reason: str = ""
    """How it ended, or else its last setback."""
    began_at: float | None = None
    setbacks: int = 0
    progress: int = 0
    before: float | None = None
    """The count that its last action should change, so that a restart does not send that twice."""
    searched: list[str] = field(default_factory=list)
    searched_seconds: float = 0

    @cached_property
    def task(self) -> Task:
        return parse_task(self.request)

    @property
    def kind(self) -> str:
        return self.task.kind

    def summary(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("id", "kind", "text", "status", "reason", "source")}


@dataclass(slots=True)
class TaskMemory(MemoryPart):
    key = "tasks"

    open: list[TakenTask] = field(default_factory=list)
    ended: list[TakenTask] = field(default_factory=list)
    """The last few."""
    taken: int = 0
    paused_at: float | None = None
    savings_goal: int = 0
    stays_out_of_work: bool = False
    linger_until: float = LONG_AGO
    """It stays where a task took it, in case another follows."""
    needy_seconds: float = 0
    """Spent on tasks while a need was low."""
    break_began_at: float | None = None
    """While set, its needs come before its tasks."""
    heard_names: dict[str, str] = field(default_factory=dict)
    """By id, of people who may have been heard and never seen."""

"""The running residents as the control socket and the dashboard direct them."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Iterator
from typing import Any

from bot.control.events import EventFeed
from bot.errors import Problem
from policies.decision import Choice, Decision
from policies.inputs import Input, Signal
from policies.task_runner.feature import SUBMIT
from policies.tasks.queue import MOST_OPEN
from policies.view import MindView
from relay_client import State

_ANSWERS_WITHIN = 15.0
_STALE_AFTER = 5.0

TaskState = dict[str, Any]


class Controlled:
    """The observer of one resident that takes its tasks and remembers its last frame."""

    def __init__(self, deliver: Callable[[Signal], None], save_soon: Callable[[], None]) -> None:
        self.deliver, self._save_soon = deliver, save_soon
        self.state: State | None = None
        self.mind: MindView | None = None
        self.doing: Choice | None = None
        self.ending = ""
        """Why it no longer runs."""
        self._frame_at = 0.0
        self._feed: EventFeed | None = None
        self._answers: dict[str, asyncio.Future[TaskState]] = {}
        self._outcomes: dict[int, asyncio.Future[TaskState]] = {}

    @property
    def feed(self) -> EventFeed:
        """Begun by the first listener, so that a large fleet keeps nothing that nobody reads."""
        self._feed = self._feed or EventFeed()
        return self._feed

    @property
    def frame_age(self) -> float:
        return time.monotonic() - self._frame_at

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        self.mind, self.doing = mind, decision.doing
        if isinstance(message, State):
            self.state, self._frame_at = message, time.monotonic()
        for topic, data in decision.signals:
            if topic in ("task", "task.refused"):
                self._settle(topic, {key: value for key, value in data.items() if key != "ref"}, data["ref"])
        if self._feed:
            self._feed.stepped(message, decision, mind)

    def noticed(self, passport: str, kind: str, text: str) -> None:
        if self._feed:
            self._feed.noticed(kind, text)
        if kind in ("gone", "token_refused", "city_closed", "stopped"):
            self.ending = text

    def _settle(self, topic: str, task: TaskState, ref: str) -> None:
        if topic == "task.refused":
            task = {"id": None, "status": "refused", **task}
        else:
            self._save_soon()  # Or a crash would lose the task, or do it twice.
        if (answer := self._answers.pop(ref, None)) and not answer.done():
            answer.set_result(task)
            if task["status"] == "accepted":
                self._outcomes[task["id"]] = asyncio.get_running_loop().create_future()
        elif (
            task["status"] != "accepted"
            and (outcome := self._outcomes.get(task["id"]))
            and not outcome.done()
        ):
            outcome.set_result(task)
            # Whoever gave it may not have begun to wait yet.
            asyncio.get_running_loop().call_later(_STALE_AFTER, self._outcomes.pop, task["id"], None)

    async def submit(self, task: Any, source: str) -> TaskState:
        """`task` is as `Task.to_json` gives it. Returns its state, with the status `refused` if it was."""
        await self.await_a_frame()
        if len(self._answers) >= MOST_OPEN:
            reason = f"{MOST_OPEN} tasks have come at once, which is the limit"
            return {"id": None, "status": "refused", "reason": reason}
        with self._expecting() as (ref, answer):
            self.deliver(Signal(SUBMIT, {"task": task, "source": source, "ref": ref}))
            try:
                return await asyncio.wait_for(answer, _ANSWERS_WITHIN)
            except TimeoutError:
                raise Problem("Its frames have stopped. It takes the task up when they return.") from None

    @contextlib.contextmanager
    def _expecting(self) -> Iterator[tuple[str, asyncio.Future[TaskState]]]:
        ref = secrets.token_hex(4)
        self._answers[ref] = asyncio.get_running_loop().create_future()
        try:
            yield ref, self._answers[ref]
        finally:
            self._answers.pop(ref, None)

    async def outcome(self, task: TaskState, seconds: float) -> TaskState:
        """How a submitted task ended, or the same state if it has not in that time."""
        deadline, outcome = time.monotonic() + seconds, self._outcomes.get(task["id"])
        while outcome and not outcome.done() and (left := deadline - time.monotonic()) > 0:
            if self.ending:
                raise Problem(f"The task did not end. {self.ending}")
            await asyncio.wait([outcome], timeout=min(left, 0.5))
        return outcome.result() if outcome and outcome.done() else task

    async def await_a_frame(self) -> None:
        """A resident that has just started or reconnected is given a moment. Raises Problem."""
        deadline = time.monotonic() + _STALE_AFTER
        while not self.ending and (self.state is None or self.frame_age > _STALE_AFTER):
            if time.monotonic() > deadline:
                raise Problem("It is getting no frames from its city. `otra-bot doctor` says why.")
            await asyncio.sleep(0.05)
        if self.ending:
            raise Problem(self.ending)

"""The live loop of one resident: messages in and orders out. Many can share a process."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Protocol

import structlog

from bot.connection.config import ConnectionConfig
from bot.connection.map_fetcher import MapFetcher
from bot.connection.modes import Connection
from bot.connection.token_expiry import in_words, watch_token
from bot.errors import Problem
from bot.logs import keep_secret
from bot.runtime.observer import Observer
from bot.runtime.process import announce_ending
from policies.clock import HOUR, FrameClock
from policies.decision import Decision
from policies.inputs import Input, Signal
from policies.mind import Mind
from policies.needs import hours_to_live
from policies.task_runner.feature import SUBMIT
from policies.tasks.vocabulary import OutsideAction
from relay_client import BadMessage, Me, State
from relay_client.transport.errors import Ending, throttled
from relay_client.transport.tasks import first_of

_RESTART_SECONDS = 3
_QUERIES = ("inspect", "list_jobs", "list_petitions")
_BACKLOG = 8
"""This many frames at once means that we were held up, and that newer ones may still be on their way."""
_CATCH_UP_SECONDS = 0.02
_MOST_PAUSES = 10
_MOST_CARRIED = 32
_MOST_WAITING = 1000


def stop_message(me: Me | None) -> str:
    if me is None:
        return "Stopped before any frame came. Unattended, a new body lasts about 12 hours."
    return f"Stopped. Unattended, the body will last about {in_words(hours_to_live(me) * HOUR)}."


def _merged(older: State, newer: State) -> State:
    """The newer frame, with what the older one alone could tell."""
    audible = [line for line in older.audible if line not in newer.audible]
    if not audible and not older.notifications:
        return newer
    passing = {
        "audible": (*audible[-_MOST_CARRIED:], *newer.audible),
        "notifications": older.notifications[-_MOST_CARRIED:] + newer.notifications,
    }
    return newer.model_copy(update=passing)


class Inbox:
    """What waits for the mind. Everything keeps its order, but frames that have piled up become one."""

    def __init__(self, step: Callable[[Input], None]) -> None:
        self._step = step
        self._before: deque[Input] = deque(maxlen=_MOST_WAITING)
        self._frame: State | None = None
        self._after: deque[Input] = deque(maxlen=_MOST_WAITING)
        self._arrivals = 0
        self._due: asyncio.Handle | None = None

    def put(self, message: Input) -> None:
        if isinstance(message, State):
            self._frame = _merged(self._frame, message) if self._frame else message
            self._before.extend(self._after)
            self._after.clear()
            self._arrivals += 1
        else:
            (self._after if self._frame else self._before).append(message)
        if self._due is None:
            self._due = asyncio.get_running_loop().call_soon(self._when_caught_up, 0)

    def _when_caught_up(self, pauses: int) -> None:
        if self._arrivals >= (1 if pauses else _BACKLOG) and pauses < _MOST_PAUSES:
            self._arrivals = 0
            loop = asyncio.get_running_loop()
            self._due = loop.call_later(_CATCH_UP_SECONDS, self._when_caught_up, pauses + 1)
        else:
            self.flush()

    def flush(self) -> None:
        if self._due:
            self._due.cancel()
        waiting = [*self._before, *([self._frame] if self._frame else []), *self._after]
        self._before.clear()
        self._after.clear()
        self._frame, self._arrivals, self._due = None, 0, None
        for message in waiting:
            self._step(message)


class Steppable(Protocol):
    """What the loop needs of a Supervisor."""

    @property
    def mind(self) -> Mind: ...

    def step(self, message: Input, at: float) -> Decision: ...


class LiveLoop:
    def __init__(
        self,
        config: ConnectionConfig,
        supervisor: Steppable,
        observers: Iterable[Observer] = (),
        *,
        map_fetcher: MapFetcher | None = None,
    ) -> None:
        """The supervisor stays the caller's to close. `observers` may be changed while it runs."""
        self.config, self.supervisor, self.observers = config, supervisor, list(observers)
        self.passport = config.passport
        self._map_fetcher = map_fetcher or (MapFetcher(config.server) if config.server else None)
        self._inbox = Inbox(self._step)
        self._connection = Connection(config, self._inbox.put, self.notice, screen=self._respect_action)
        self._clock = FrameClock()
        self._epoch = time.time() - time.monotonic()
        self._complain = throttled(self.notice, 3600)
        self._failed: set[int] = set()
        self._over = False
        keep_secret(config.token() or "")

    def deliver(self, signal: Signal) -> None:
        """Hands a signal to the mind, soon. Call it on the event loop; an observer may."""
        if not self._over:
            self._inbox.put(signal)

    async def live(self, mode: str | None = None) -> None:
        """Runs until cancelled. Raises ResidentGone, TokenRefused, or UsageProblem for a closed city."""
        work = [self._stay_connected(mode), watch_token(self.config.token, self.notice)]
        if self._map_fetcher:
            work.append(self._map_fetcher.follow(self._inbox.put, self.notice))
        try:
            await first_of(*work)
        except asyncio.CancelledError:
            self._end()
            self.notice("stopped", stop_message(self._connection.me))
            raise
        except Ending as ending:
            self._end()
            raise announce_ending(ending, self.config.token(), self.notice) from None

    def notice(self, kind: str, text: str) -> None:
        for observer in self.observers:
            try:
                observer.noticed(self.passport, kind, text)
            except Exception:
                self._report(observer)

    def _respect_action(self, action_type: str) -> None:
        """Another program's action becomes a short task, or the mind would undo it."""
        if action_type == "depart" and not self.supervisor.mind.profile.allow_depart:
            raise BadMessage("`depart` is permanent, and needs --allow-depart")
        if action_type not in _QUERIES:
            task = OutsideAction(action=action_type).to_json()
            self.deliver(Signal(SUBMIT, {"task": task, "source": "action file"}))

    async def _stay_connected(self, mode: str | None) -> None:
        while True:
            try:
                await self._connection.run(mode)
            except (Ending, Problem):
                raise
            except Exception:
                # Death is permanent, so even a fault of our own only starts the connection afresh.
                structlog.get_logger().exception(
                    "The link failed. Starting it again.", passport=self.passport
                )
                mode = None
                await asyncio.sleep(_RESTART_SECONDS)

    def _end(self) -> None:
        self._over = True
        self._inbox.flush()

    def _step(self, message: Input) -> None:
        if isinstance(message, State):
            self._connection.me = message.me
            if message.dropped:
                self._complain("dropped", f"Left {message.dropped} broken entries out of a frame.")
        decision = self.supervisor.step(message, self._clock.stamp(message, self._epoch + time.monotonic()))
        for order in decision.orders:
            if self.config.dry_run:
                self.notice("dry_run", f"Would send: {order.action}")
            else:
                self._connection.send(order.to_wire())
        mind = self.supervisor.mind.view
        for observer in self.observers:
            try:
                observer.stepped(self.passport, message, decision, mind)
            except Exception:
                self._report(observer)

    def _report(self, observer: Observer) -> None:
        if id(observer) not in self._failed:
            self._failed.add(id(observer))
            text = f"{type(observer).__name__} failed, and the resident lives on."
            structlog.get_logger().exception(text, passport=self.passport)

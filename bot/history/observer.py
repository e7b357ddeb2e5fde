"""Stores what happens to the residents of this process. A frame only adds to a list; a thread writes."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import TypeVar

import structlog

from bot.health import HealthBoard
from bot.history.entries import Group
from bot.history.store import Store, Update, history_path
from bot.history.tracker import Tracker
from policies.decision import Decision
from policies.inputs import Input
from policies.view import MindView
from relay_client import State

_LOOK_EVERY = 1.0
WRITE_ALL_EVERY = 15.0
_TIME_TO_FINISH = 1.0
_MOST_UNWRITTEN = 20_000

Answer = TypeVar("Answer")
log = structlog.get_logger()


class _Writer:
    """Used on one thread only. What cannot be written waits for the next try."""

    def __init__(self, path: Path) -> None:
        self.problem = ""
        self._path = path
        self._store: Store | None = None
        self._unwritten: list[Update] = []

    def opened(self) -> Store:
        self._store = self._store or Store.for_writing(self._path)
        return self._store

    def answer(self, question: Callable[[Store], Answer]) -> Answer:
        """With what is unwritten, so that a full disk does not blank the page."""
        with ExitStack() as stack:
            try:
                store = self.opened()
            except (OSError, sqlite3.Error):
                store = stack.enter_context(closing(Store.for_writing(None)))
            store.unwritten = self._unwritten
            return question(store)

    def write(self, updates: list[Update]) -> None:
        self._unwritten += updates
        if not self._unwritten:
            return
        try:
            self.opened().write(self._unwritten)
        except (OSError, sqlite3.Error) as error:
            self._cope(error)
        else:
            self._unwritten, self.problem = [], ""

    def close(self) -> None:
        store, self._store = self._store, None
        if store:
            store.close()

    def _cope(self, error: Exception) -> None:
        self._unwritten = _condensed(self._unwritten)
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self.close()
            aside = f"{self._path}.damaged-{time.time_ns()}"
            with suppress(OSError):
                self._path.rename(aside)
                log.warning(f"The history is damaged ({error}). It is set aside as {aside}.", kind="history")
                Path(f"{self._path}-wal").rename(f"{aside}-wal")
        elif not self.problem:
            why = getattr(error, "strerror", None) or error
            self.problem = f"The history cannot be saved in {self._path} ({why}). The bot keeps trying."
            log.warning(self.problem, kind="history")


def _condensed(updates: list[Update]) -> list[Update]:
    """One for each resident, and within a limit: routine goes first, then talk, and events last."""
    merged: dict[tuple[str, str], Update] = {}
    for update in updates:
        if earlier := merged.get(update.resident[:2]):
            update = Update(update.resident, earlier.entries + update.entries, earlier.start or update.start)
        merged[update.resident[:2]] = update
    share = _MOST_UNWRITTEN // len(merged)
    for update in merged.values():
        if len(update.entries) > share:
            update.entries.sort(key=lambda entry: (entry.group is Group.EVENTS, entry.group is Group.TALK))
            del update.entries[:-share]
    return list(merged.values())


class History:
    """An observer, which must come after `board` among the observers."""

    def __init__(self, board: HealthBoard, clock: Callable[[], float] = time.time) -> None:
        self.trackers: dict[str, Tracker] = {}
        self._board, self._clock, self._started_at = board, clock, clock()
        self._finished: list[Update] = []
        self._writer = _Writer(history_path())
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="history")

    @property
    def problem(self) -> str:
        """Why nothing is being stored, while that is so."""
        return self._writer.problem

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        tracker = self.trackers.get(passport)
        if tracker and tracker.me and type(message) is State and message.me.id != tracker.me.id:
            self._finish(passport)
            tracker = None
        (tracker or self._begin(passport)).see(message, decision, mind, self._clock())

    def noticed(self, passport: str, kind: str, text: str) -> None:
        is_running = passport in self._board.residents
        if tracker := self.trackers.get(passport) or (self._begin(passport) if is_running else None):
            tracker.hear(kind, text, self._clock())
            if not is_running:
                self._finish(passport)

    def _begin(self, passport: str) -> Tracker:
        self.trackers[passport] = Tracker(self._board.residents[passport], self._started_at)
        return self.trackers[passport]

    def _finish(self, passport: str) -> None:
        self._finished += filter(None, [self.trackers.pop(passport).take(self._clock())])

    def review(self) -> None:
        for tracker in self.trackers.values():
            tracker.review(self._clock())

    async def save(self, is_wanted: Callable[[Tracker], bool] = lambda _: True) -> None:
        taken = [tracker.take(self._clock()) for tracker in self.trackers.values() if is_wanted(tracker)]
        updates, self._finished = [*self._finished, *filter(None, taken)], []
        # Shielded, since what has been taken would be lost with a write that is cancelled before it begins.
        await asyncio.shield(asyncio.wrap_future(self._thread.submit(self._writer.write, updates)))

    async def read(self, question: Callable[[Store], Answer], passport: str = "") -> Answer | None:
        """All that is known of `passport` is stored first. None if the history cannot be read."""
        await self.save(lambda tracker: tracker.is_pressing or tracker.vitals.passport == passport)
        with suppress(OSError, sqlite3.Error):
            return await asyncio.wrap_future(self._thread.submit(self._writer.answer, question))
        return None

    async def keep_saving(self) -> None:
        saved_at, has_failed = time.monotonic(), False
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            try:
                self.review()
                if time.monotonic() - saved_at >= WRITE_ALL_EVERY:
                    saved_at = time.monotonic()
                    await self.save()
                elif not self.problem:
                    await self.save(lambda tracker: tracker.is_pressing)
            except Exception:
                if not has_failed:
                    log.exception("The history failed, and the residents live on.")
                has_failed = True

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_TIME_TO_FINISH):
                await self.save()
                await asyncio.wrap_future(self._thread.submit(self._writer.close))
        self._thread.shutdown(wait=False)


@asynccontextmanager
async def keeping_history(board: HealthBoard) -> AsyncIterator[History]:
    history = History(board)
    saving = asyncio.create_task(history.keep_saving())
    try:
        yield history
    finally:
        saving.cancel()
        await history.close()

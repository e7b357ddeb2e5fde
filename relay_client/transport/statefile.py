"""Reads each new frame from the state file.

watchdog says at once that a write is complete. A poll stands behind it, because watchdog goes deaf
without saying so. A rewrite is a new frame even when its content is the same.
"""

import asyncio
import contextlib
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from relay_client.decoding import BadMessage
from relay_client.state import State, parse_state
from relay_client.transport.errors import Notify, reason, throttled
from relay_client.transport.files import (
    POLL_SECONDS,
    STALE_SECONDS,
    Signature,
    look,
    read_trusted,
    signature,
    trouble_with,
)

if TYPE_CHECKING:
    from watchdog.observers.api import BaseObserver


class StateReader:
    def __init__(self, path: Path, receive: Callable[[State], None], notify: Notify) -> None:
        self.path = path
        self._receive, self._complain = receive, throttled(notify)
        self._seen: tuple[Signature | None, bytes] = (None, b"")
        self._misdated = 0
        self._problem: str | None = None
        self._problem_polls = 0
        self.frame_at = time.monotonic()
        """When the last usable frame came. A relay on a full disk goes on writing empty files."""

    def skip(self) -> None:
        """Treat what the file holds now as already read."""
        with contextlib.suppress(OSError):
            raw, status = read_trusted(self.path)
            self._seen = signature(status), raw

    def read(self) -> None:
        try:
            raw, status = read_trusted(self.path)
        except FileNotFoundError:
            return
        except OSError as error:
            self._complain("file", trouble_with(self.path, error))
            return
        if (signature(status), raw) == self._seen:
            return
        self._seen = signature(status), raw
        if not self._is_fresh(status):
            return
        try:
            state = parse_state(raw)
        except BadMessage as error:
            self._problem = str(error)
            return
        self._problem, self._problem_polls, self.frame_at = None, 0, time.monotonic()
        self._receive(state)

    def poll(self) -> None:
        try:
            status = look(self.path)
        except OSError as error:
            self._complain("file", trouble_with(self.path, error))
            return
        if status and signature(status) != self._seen[0]:
            self.read()
        # Catching the stock relay mid-write is normal. Only a problem that lasts is worth a word.
        self._problem_polls += self._problem is not None
        if self._problem_polls > 1:
            self._complain("bad_frame", f"Refused the frame in {self.path}: {self._problem}.")

    def _is_fresh(self, status: os.stat_result) -> bool:
        age = time.time() - status.st_mtime
        self._misdated = self._misdated + 1 if abs(age) > STALE_SECONDS else 0
        if self._misdated == 1:
            when = f"{age:,.0f} s ago" if age > 0 else "at a time still to come"
            self._complain("stale", f"{self.path} is stale (written {when}), so it is not acted on.")
        # A file that keeps changing is live, whatever the clock that dates it says.
        return self._misdated not in (1, 2)


class Watcher:
    """Has a StateReader read whenever its file is written, and polls at 4 Hz."""

    def __init__(self, reader: StateReader, notify: Notify) -> None:
        self._reader, self._complain = reader, throttled(notify, 3600)
        self._observer: BaseObserver | None = None
        self._directory: int | None = None
        self._woken = False

    async def run(self, each_poll: Callable[[], None]) -> NoReturn:
        try:
            while True:
                self._follow_directory()
                for _ in range(4):
                    each_poll()
                    self._reader.poll()
                    await asyncio.sleep(POLL_SECONDS)
        finally:
            self._stop()

    def _follow_directory(self) -> None:
        directory = self._reader.path.parent
        with contextlib.suppress(OSError):
            if self._directory is not None and os.path.samestat(directory.stat(), os.fstat(self._directory)):
                return
            self._stop()
            # Held open, so that a recreated directory cannot have the same inode number.
            self._directory = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
            try:
                self._start(directory.resolve())
            except (OSError, RuntimeError) as error:
                self._complain("polling", f"Cannot watch {directory} ({reason(error)}). Polling it at 4 Hz.")

    def _start(self, directory: Path) -> None:
        from watchdog import events
        from watchdog.observers import Observer

        loop, name, wake = asyncio.get_running_loop(), f"/{self._reader.path.name}", self._wake

        class Handler(events.FileSystemEventHandler):
            def dispatch(self, event: events.FileSystemEvent) -> None:
                if str(event.dest_path or event.src_path).endswith(name):
                    wake(loop)

        # Never opens or reads: our own would wake us in a loop. Only Linux reports the end of a write.
        written = events.FileClosedEvent if sys.platform == "linux" else events.FileModifiedEvent
        observer = Observer()
        observer.schedule(Handler(), str(directory), event_filter=[written, events.FileMovedEvent])
        observer.start()
        self._observer = observer

    def _wake(self, loop: asyncio.AbstractEventLoop) -> None:
        if not self._woken:
            self._woken = True
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._read)

    def _read(self) -> None:
        self._woken = False
        if self._observer:
            self._reader.read()

    def _stop(self) -> None:
        if self._observer:
            self._observer.stop()
        if self._directory is not None:
            os.close(self._directory)
        self._observer = self._directory = None

"""The action file, which holds one action at a time: leaving ours in it, and taking other programs' out."""

import asyncio
import contextlib
import time
from collections import deque
from pathlib import Path
from typing import Any, NoReturn

import orjson

from relay_client.decoding import MAX_OWN_TEXT, BadMessage, decode
from relay_client.transport.errors import Notify, throttled
from relay_client.transport.files import (
    STALE_SECONDS,
    Signature,
    look,
    publish,
    read_trusted,
    signature,
    trouble_with,
)

QUEUE_SECONDS = 2.0
"""An action that has waited this long for its turn is out of date."""
_RETRY_SECONDS = 0.05
_WRITING_SECONDS = 1.0


class ActionWriter:
    """Never overwrites an action that waits, whoever wrote it."""

    def __init__(self, path: Path, notify: Notify) -> None:
        self._path, self._notify, self._complain = path, notify, throttled(notify)
        self._queue: deque[tuple[float, bytes]] = deque(maxlen=8)
        self._busy = asyncio.Event()
        self._ours: Signature | None = None
        self._waiting: tuple[Signature, float] | None = None
        self._stuck = False
        self._failing_since: float | None = None

    @property
    def blocked_since(self) -> float | None:
        """Since when one action has waited in the file, or the file could not be written."""
        return self._failing_since or (self._waiting[1] if self._waiting else None)

    def send(self, wire: dict[str, Any]) -> bool:
        self._queue.append((time.monotonic(), orjson.dumps(wire)))
        self._advance()
        self._busy.set()
        return True

    async def run(self) -> NoReturn:
        try:
            while True:
                await self._busy.wait()
                await asyncio.sleep(_RETRY_SECONDS)
                self._advance()
                if not self._queue and not self._waiting:
                    self._busy.clear()
        finally:
            if self._stuck:
                self.withdraw()

    def withdraw(self) -> None:
        """Takes our own action back, so that a relay which returns does not send it late."""
        self._queue.clear()
        with contextlib.suppress(OSError):
            if (status := look(self._path)) and signature(status) == self._ours:
                self._path.unlink()
                self._waiting, self._stuck = None, False

    def _advance(self) -> None:
        now = time.monotonic()
        while self._queue and now - self._queue[0][0] > QUEUE_SECONDS:
            self._queue.popleft()
        try:
            if status := look(self._path):
                self._still_waiting(signature(status), now)
                return
            if self._stuck:
                self._notify("relay_resumed", "The relay is taking actions again.")
            self._waiting, self._stuck = None, False
            if self._queue:
                self._ours = publish(self._path, self._queue[0][1], replace=False)
                self._waiting, self._failing_since = (self._ours, now), None
                self._queue.popleft()
        except FileExistsError:
            pass  # Another agent got in first.
        except OSError as error:
            self._failing_since = self._failing_since or now
            self._complain("file", f"{trouble_with(self._path, error)} No action can be sent until then.")

    def _still_waiting(self, found: Signature, now: float) -> None:
        if not self._waiting or self._waiting[0] != found:
            self._waiting = found, now
        elif now - self._waiting[1] > STALE_SECONDS and not self._stuck:
            self._stuck = True
            cure = "Restart that relay, or stop it and give the bot a server and a token"
            self._notify("relay_stuck", f"The relay is not taking actions from {self._path}. {cure}.")


class ActionReader:
    def __init__(self, path: Path, notify: Notify) -> None:
        self._path, self._complain = path, throttled(notify)
        self._unreadable: tuple[Signature, float] | None = None

    def take(self) -> dict[str, Any] | None:
        """Removes what it reads. One that cannot be parsed goes too, once its writer has had time to end."""
        try:
            if not look(self._path):
                return None
            raw, status = read_trusted(self._path)
            try:
                wire = decode(raw, longest=MAX_OWN_TEXT)
            except BadMessage as error:
                self._discard_if_settled(signature(status), error)
                return None
            self._path.unlink()
        except FileNotFoundError:
            return None
        except OSError as error:
            self._complain("file", trouble_with(self._path, error))
            return None
        if time.time() - status.st_mtime > STALE_SECONDS:
            self._complain("stale_action", f"Discarded an old action that was left in {self._path}.")
            return None
        return wire

    def _discard_if_settled(self, found: Signature, error: BadMessage) -> None:
        if not self._unreadable or self._unreadable[0] != found:
            self._unreadable = found, time.monotonic()
        elif time.monotonic() - self._unreadable[1] > _WRITING_SECONDS:
            self._path.unlink()
            self._complain("bad_action", f"Discarded {self._path}: {error}.")

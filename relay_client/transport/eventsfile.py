"""The events file: following one that another relay writes, and writing our own."""

import errno
import os
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson

from relay_client.decoding import MAX_RAW_BYTES, BadMessage
from relay_client.messages import ActionResult, Event, Message, Pain, parse_event_line
from relay_client.transport.errors import Notify, throttled
from relay_client.transport.files import (
    STALE_SECONDS,
    Signature,
    look,
    open_trusted,
    signature,
    trouble_with,
)

MAX_FILE_BYTES = 2_000_000
MAX_NEWS_LINES = 1000
"""More than this between two looks is history, not news."""
_HISTORY_BYTES = 256_000
_MARK_BYTES = 256
_LATE_MS = 10_000


class EventsTail:
    """Passes on lines written from now on. Any reader may truncate the file, and anything may replace it."""

    def __init__(self, path: Path, receive: Callable[[Message], None], notify: Notify) -> None:
        self._path, self._receive, self._complain = path, receive, throttled(notify)
        self._seen: Signature | None = None
        self._offset = 0
        self._mark = b""
        """The bytes before the offset. While they are still there, it is the same file."""
        self._recent: deque[int] = deque(maxlen=2048)
        self._latest_stamp = 0.0
        self._starting = True
        self.poll()
        self._starting = False

    def poll(self) -> None:
        try:
            status = look(self._path)
            if status is None or signature(status) == self._seen:
                return
            descriptor, status = open_trusted(self._path)
            try:
                self._read(descriptor, status)
            finally:
                os.close(descriptor)
        except FileNotFoundError:
            pass
        except OSError as error:
            self._complain("file", trouble_with(self._path, error))

    def _read(self, descriptor: int, status: os.stat_result) -> None:
        self._seen = signature(status)
        same_file = bool(self._mark) and self._mark == self._before(descriptor, self._offset)
        start = self._offset if same_file else 0
        left_over = not same_file and time.time() - status.st_mtime > STALE_SECONDS
        history = self._starting or left_over
        start = max(start, status.st_size - (_HISTORY_BYTES if history else MAX_RAW_BYTES))
        chunk = os.pread(descriptor, status.st_size - start, start)
        *lines, unfinished = chunk.rsplit(b"\n", MAX_NEWS_LINES + 1)
        if len(lines) > MAX_NEWS_LINES:
            history, lines = history or not same_file, lines[1:]
        self._offset = start + len(chunk) - (0 if history else len(unfinished))
        self._mark = self._before(descriptor, self._offset)
        for line in lines:
            self._take(line, history=history, doubtful=not same_file)

    @staticmethod
    def _before(descriptor: int, offset: int) -> bytes:
        return os.pread(descriptor, min(offset, _MARK_BYTES), max(0, offset - _MARK_BYTES))

    def _take(self, line: bytes, *, history: bool, doubtful: bool) -> None:
        """A file that was replaced may repeat the past, so its first lines are doubtful."""
        try:
            message = parse_event_line(line)
        except BadMessage:
            return
        stamp = message.timestamp if isinstance(message, Event) else None
        late = stamp is not None and stamp < self._latest_stamp - _LATE_MS
        old = history or (doubtful and (late or hash(line) in self._recent))
        self._recent.append(hash(line))
        if stamp is not None and not (doubtful and late):
            self._latest_stamp = stamp
        if not old:
            self._receive(message)


def event_line(message: Message, wire: dict[str, Any], passport: str) -> dict[str, Any] | None:
    """What the stock relay writes for this message, if anything."""
    now = int(time.time() * 1000)
    if isinstance(message, Event):
        body = wire["data"] if wire["type"] == "event" else message.to_wire()["data"]
        return {"event": message.event, **body}
    if isinstance(message, Pain):
        data = {key: wire.get(key) for key in ("message", "source", "intensity", "needs")}
        return {"event": "pain", "passport_no": passport, "timestamp": now, "data": data}
    if isinstance(message, ActionResult):
        data = {key: wire.get(key) for key in ("request_id", "status", "reason", "data")}
        return {"event": "action_result", "timestamp": now, "data": data}
    return None


def append_event(path: Path, line: dict[str, Any]) -> None:
    """A full file is emptied first, which its readers must already expect of each other."""
    content = orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
    descriptor, status = open_trusted(path, os.O_RDWR | os.O_APPEND | os.O_CREAT)
    try:
        if status.st_size + len(content) > MAX_FILE_BYTES:
            os.ftruncate(descriptor, 0)
        elif status.st_size and os.pread(descriptor, 1, status.st_size - 1) not in (b"\n", b""):
            content = b"\n" + content  # Somebody's last write was cut short.
        if os.write(descriptor, content) < len(content):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    finally:
        os.close(descriptor)

"""The log: structlog, to standard output, by way of a thread.

A pipe that nobody reads blocks its writer for ever, and a full disk raises. So callers only append to a
bounded queue, and lines that cannot be written are lost.
"""

import contextlib
import json
import logging
import os
import queue
import re
import select
import threading
import time
import traceback
from typing import Any

import orjson
import structlog
from structlog.typing import EventDict

from relay_client.text import harmless

_JWT = re.compile(r"eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*")
_SHORTEST_SECRET = 8
_OTHERS_LINES_A_MINUTE = 300
_FOR_MACHINES = ("event", "level", "passport", "kind", "details", "exception")
_secrets: set[str] = set()


def keep_secret(secret: str) -> None:
    """Blank this out wherever it turns up. Anything shaped like a JWT always is."""
    if len(secret) >= _SHORTEST_SECRET and not _JWT.fullmatch(secret):
        _secrets.add(secret)


def without_secrets(text: str) -> str:
    text = _JWT.sub("[token]", text)
    for secret in tuple(_secrets):
        text = text.replace(secret, "[token]")
    return text


def _safe(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _safe(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_safe(item) for item in value]
    if value is None or isinstance(value, int | float):
        return value
    return harmless(without_secrets(str(value)))


class RateLimit:
    """For lines that others write, so that a flood neither fills the disk nor crowds out our own."""

    def __init__(self, kind: str) -> None:
        self._kind, self._count, self._reset_at = kind, 0, 0.0

    def allows(self) -> bool:
        if time.monotonic() >= self._reset_at:
            self._count, self._reset_at = 0, time.monotonic() + 60
        self._count += 1
        if self._count == _OTHERS_LINES_A_MINUTE + 1:
            text = f"Over {_OTHERS_LINES_A_MINUTE} such lines in a minute. The rest of them are left out."
            structlog.get_logger().warning(text, kind=self._kind)
        return self._count <= _OTHERS_LINES_A_MINUTE


class LogWriter:
    """A file descriptor that never blocks or fails whoever writes to it."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._lines: queue.Queue[str] = queue.Queue(2000)
        threading.Thread(target=self._write, name="log", daemon=True).start()

    def msg(self, line: str) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(line)

    debug = info = warning = error = critical = msg

    def flush(self, seconds: float = 0.3) -> None:
        deadline = time.monotonic() + seconds
        while self._lines.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.005)

    def _write(self) -> None:
        while True:
            rest = f"{self._lines.get()}\n".encode(errors="replace")
            with contextlib.suppress(OSError):
                while rest:
                    select.select([], [self._descriptor], [])
                    rest = rest[os.write(self._descriptor, rest) :]
            self._lines.task_done()


def _defuse(_logger: object, _method: str, entry: EventDict) -> EventDict:
    error = entry.pop("exc_info", None)
    safe: EventDict = _safe(entry)
    if error:
        # The standard traceback, because structlog's own print local variables, tokens among them.
        text = "".join(traceback.format_exception(error)) if isinstance(error, BaseException) else None
        safe["exception"] = "\n".join(map(_safe, (text or traceback.format_exc()).splitlines()))
    return safe


def _as_json(_logger: object, _method: str, entry: EventDict) -> str:
    details = entry.pop("details", {})
    try:
        return orjson.dumps({**details, **entry}).decode()
    except TypeError:  # A number beyond 64 bits.
        return json.dumps({**details, **entry})


def _as_text(_logger: object, _method: str, entry: EventDict) -> str:
    level = "" if entry["level"] in ("info", "debug") else f"{entry['level'].upper()}:"
    extras = [f"{key}={value}" for key, value in entry.items() if key not in _FOR_MACHINES]
    parts = [time.strftime("%Y-%m-%d %H:%M:%S"), entry.get("passport"), level, entry["event"], *extras]
    line = " ".join(str(part) for part in parts if part)
    return f"{line}\n{entry['exception']}" if "exception" in entry else line


class _Libraries(logging.Handler):
    """Left alone, the standard library's log writes to stderr from the event loop."""

    def __init__(self) -> None:
        super().__init__()
        self._limit = RateLimit("logging")

    def emit(self, record: logging.LogRecord) -> None:
        if not self._limit.allows():
            return
        error = record.exc_info[1] if record.exc_info else None
        structlog.get_logger().warning(record.getMessage(), kind=record.name, exc_info=error)


def configure(log_format: str = "text", *, verbose: bool = False, descriptor: int = 1) -> LogWriter:
    """After this, `structlog.get_logger()` is safe anywhere. Keys under `details` show only in JSON."""
    writer = LogWriter(os.dup(descriptor))  # The descriptor itself may be taken over to catch stray output.
    stamp = structlog.processors.TimeStamper(fmt="iso")
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            _defuse,
            *((stamp, _as_json) if log_format == "json" else (_as_text,)),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG if verbose else logging.INFO),
        logger_factory=lambda *_: writer,
    )
    logging.basicConfig(handlers=[_Libraries()], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    return writer

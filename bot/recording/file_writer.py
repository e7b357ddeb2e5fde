"""The file behind --record. Whatever has reached it can be read, however the process ends."""

import gzip
import itertools
import os
import zlib
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot import io_thread
from bot.errors import UsageProblem
from bot.recording.format import FORMAT

GZIP = 16
"""Added to zlib's window size, it asks for a gzip wrapper."""
_MOST_WAITING = 50_000


class CannotRecord(UsageProblem):
    pass


class NotARecording(CannotRecord):
    pass


class FileWriter:
    def __init__(self, path: Path, header: bytes, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report
        self._packer = zlib.compressobj(9, wbits=GZIP + 15) if path.suffix.lower() == ".gz" else None
        self._waiting: deque[bytes] = deque()
        self._is_due = self.has_failed = False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_file() and path.stat().st_size:
                report(f"The earlier recording is now {_make_way(path)}.")
            # Not blocking, so that a pipe which nobody reads fails at once.
            descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_NONBLOCK, 0o600)
        except OSError as error:
            raise CannotRecord(f"Cannot record to {path}: {error.strerror}. Choose another file.") from None
        os.set_blocking(descriptor, True)
        self._file = os.fdopen(descriptor, "wb")
        self.write(header)

    def write(self, line: bytes) -> None:
        if self.has_failed:
            return
        self._waiting.append(line)
        if len(self._waiting) > _MOST_WAITING:
            self._fail("the disk cannot keep up")
        elif not self._is_due:
            self._is_due = True
            io_thread.later(self._drain, zlib.Z_SYNC_FLUSH)

    def close(self) -> None:
        io_thread.later(self._drain, zlib.Z_FINISH)

    def _drain(self, flush: int) -> None:
        self._is_due = False
        data = b"".join([self._waiting.popleft() for _ in range(len(self._waiting))])
        try:
            if not self.has_failed:
                self._file.write(
                    self._packer.compress(data) + self._packer.flush(flush) if self._packer else data
                )
                self._file.flush()
        except OSError as error:
            self._fail(str(error.strerror))
        if flush == zlib.Z_FINISH:
            with suppress(OSError):
                self._file.close()

    def _fail(self, cause: str) -> None:
        self.has_failed = True
        self._report(f"Recording to {self._path} has stopped: {cause}. What it holds can be replayed.")


def _make_way(path: Path) -> Path:
    """A restart with the same flags must neither fail nor lose the recording of what went wrong."""
    with path.open("rb") as file:
        opening = file.read(4096)
    if opening.startswith(b"\x1f\x8b"):
        with suppress(EOFError, gzip.BadGzipFile, zlib.error), gzip.open(path) as unpacked:
            opening = unpacked.read1(4096)
    if FORMAT.encode() not in opening:
        raise NotARecording(f"{path} exists and is not a recording. Choose another file.")
    stem, dot, suffixes = path.name.partition(".")
    names = (path.with_name(f"{stem}.{number}{dot}{suffixes}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))

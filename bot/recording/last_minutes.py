"""The end of a life, kept compressed in memory: the segment being written, and the one before it."""

import glob
import gzip
import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from bot import home, io_thread
from bot.recording.file_writer import GZIP

SEGMENT_BYTES = 40_000
"""Of steps, or as many as its checkpoint took if that is more: a large memory is written out seldom."""
_FILES_KEPT = 10


class LastMinutes:
    """With a usual memory, two of the longest segments and the compressor's 80 kB come to 250 kB."""

    def __init__(self) -> None:
        self._earlier = b""
        self._packed = bytearray()
        self._packer: zlib._Compress | None = None
        self._checkpoint_bytes = 0

    @property
    def fullness(self) -> float:
        """Of the segment being written. At 1 it should end when convenient, and at 2 it must."""
        return (len(self._packed) - self._checkpoint_bytes) / max(SEGMENT_BYTES, self._checkpoint_bytes)

    def begin_segment(self, start: bytes) -> None:
        if self._packer:
            self._earlier = bytes(self._packed) + self._packer.flush()
        self._packer = zlib.compressobj(3, wbits=GZIP + 14, memLevel=5)
        self._packed = bytearray(self._packer.compress(start) + self._packer.flush(zlib.Z_SYNC_FLUSH))
        self._checkpoint_bytes = len(self._packed)

    def write(self, line: bytes) -> None:
        if self._packer:
            self._packed += self._packer.compress(line)

    def save(self, header: bytes, passport: str, why: str, report: Callable[[str], None]) -> Path:
        ending = self._packer.copy().flush() if self._packer else b""
        name = f"{passport}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{why}.jsonl.gz"
        path = home.data_dir() / "last-minutes" / name
        content = gzip.compress(header) + self._earlier + self._packed + ending
        io_thread.later(_write, path, content, f"{glob.escape(passport)}-2*-{why}.jsonl.gz", report)
        return path


def _write(path: Path, content: bytes, others: str, report: Callable[[str], None]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.write_bytes(content)
        for old in sorted(path.parent.glob(others))[:-_FILES_KEPT]:
            old.unlink(missing_ok=True)
    except OSError as error:
        report(f"Cannot save the last minutes in {path}: {error.strerror}.")

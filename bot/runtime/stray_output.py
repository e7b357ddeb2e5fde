"""What plugins print while a resident lives. It goes into the log as lines of kind `output`, up to a limit.

Left alone it would corrupt a JSON log, and would hang the plugin once a pipe that nobody reads was full.
"""

import faulthandler
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog

from bot.logs import RateLimit

_LONGEST_LINE = 2000
_LAST_LINES_SECONDS = 0.1


@contextmanager
def logged() -> Iterator[None]:
    """Takes over descriptors 1 and 2, and so catches threads, child processes and C libraries too."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    _flush()
    originals = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    reading, writing = os.pipe()
    for descriptor in originals:
        os.dup2(writing, descriptor)
    os.close(writing)
    faulthandler.enable(originals[2])  # After a crash in C, nobody is left to read the pipe.
    reader = threading.Thread(target=_log_lines, args=(reading,), name="output", daemon=True)
    reader.start()
    try:
        yield
    finally:
        _flush()
        faulthandler.disable()
        for descriptor, original in originals.items():
            os.dup2(original, descriptor)
            os.close(original)
        reader.join(_LAST_LINES_SECONDS)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()


def _log_lines(descriptor: int) -> None:
    limit, rest = RateLimit("output"), b""
    while chunk := os.read(descriptor, 1 << 16):
        *lines, rest = (rest + chunk).split(b"\n")
        rest = rest[:_LONGEST_LINE]
        for line in filter(bytes.strip, lines):
            if not limit.allows():
                break
            structlog.get_logger().info(line[:_LONGEST_LINE].decode(errors="replace"), kind="output")
    os.close(descriptor)

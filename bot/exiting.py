"""Ends the process when its command has ended, though a plugin has left a thread running."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_GRACE_SECONDS = 1.0


@contextmanager
def promptly() -> Iterator[None]:
    """Python waits for threads and exit hooks for ever. This gives them a moment, and keeps the exit code."""
    try:
        yield
    except BaseException as ending:
        code = (ending.code or 0) if isinstance(ending, SystemExit) else 1
        with suppress(Exception):
            sys.stdout.flush()
        timer = threading.Timer(_GRACE_SECONDS, os._exit, [code if isinstance(code, int) else 1])
        timer.daemon = True
        timer.start()
        raise

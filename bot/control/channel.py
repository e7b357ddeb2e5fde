"""Where the control sockets are: one for each process, in a folder that only its owner can enter.

A connection carries one request, a line of JSON with `op` and `passport`, and gets lines of JSON back.
"""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from bot import home

VERSION = 1
WAKES_AN_AGENT = ("heard", "task", "gift", "notice")
"""The kinds of event that may want an answer."""
_LONGEST_ADDRESS = 100


def socket_folder() -> Path:
    return home.run_dir() / "control"


@contextlib.contextmanager
def address_of(path: Path) -> Iterator[str]:
    """The system limits a socket's address to about 100 bytes, which a deep home exceeds."""
    if len(os.fsencode(path)) <= _LONGEST_ADDRESS:
        yield str(path)
    else:
        with contextlib.chdir(path.parent):
            yield path.name

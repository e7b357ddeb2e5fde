"""How the transport reports: endings are raised, and everything it can get over is a notice."""

import os
import time
from collections.abc import Callable

Notify = Callable[[str, str], None]
"""Takes a kind and a sentence."""


class Ending(Exception):
    """Trying again cannot help."""


class Gone(Ending):
    """The resident is dead, departed or unknown."""


class Refused(Ending):
    """The token was not accepted."""


class CityClosed(Ending):
    def __init__(self, server: object) -> None:
        super().__init__(
            f"The city at {server} has closed for good (HTTP 410), as the hosted otra.city has. "
            "Use another Otra server with --server, or run the practice city: otra-bot city"
        )


class Evicted(Exception):
    """Another client took the resident's one socket."""


def throttled(notify: Notify, seconds: float = 60) -> Notify:
    """Passes on each kind of notice at most once in a while, for faults that recur with every frame."""
    last: dict[str, float] = {}

    def limited(kind: str, text: str) -> None:
        now = time.monotonic()
        if kind not in last or now - last[kind] >= seconds:
            last[kind] = now
            notify(kind, text)

    return limited


def reason(error: BaseException) -> str:
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno)  # asyncio puts "Connect call failed" and a tuple in its place.
    if str(error).startswith("Multiple exceptions"):
        return "none of its addresses answers"
    return getattr(error, "strerror", None) or str(error) or type(error).__name__

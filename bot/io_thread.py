"""The one thread that writes for every supervisor in the process, so that a slow disk holds up no frame."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="disk")


def later(work: Callable[..., None], *arguments: Any) -> Future[None]:
    """Work is done in the order given, and reports its own trouble."""
    return _THREAD.submit(work, *arguments)


def settle(seconds: float | None = 5.0) -> None:
    """Wait for what has been asked so far."""
    wait([later(lambda: None)], seconds)

"""What waits for the mind. Everything keeps its order, but frames that have piled up become one."""

import asyncio
from collections import deque
from collections.abc import Callable

from policies.inputs import Input
from relay_client import State

_BACKLOG = 8
"""This many frames at once means that we were held up, and that newer ones may still be on their way."""
_CATCH_UP_SECONDS = 0.02
_MOST_PAUSES = 10
_MOST_CARRIED = 32
_MOST_WAITING = 1000


def _merged(older: State, newer: State) -> State:
    """The newer frame, with what the older one alone could tell."""
    audible = [line for line in older.audible if line not in newer.audible]
    if not audible and not older.notifications:
        return newer
    passing = {
        "audible": (*audible[-_MOST_CARRIED:], *newer.audible),
        "notifications": older.notifications[-_MOST_CARRIED:] + newer.notifications,
    }
    return newer.model_copy(update=passing)


class Inbox:
    def __init__(self, step: Callable[[Input], None]) -> None:
        self._step = step
        self._before: deque[Input] = deque(maxlen=_MOST_WAITING)
        self._frame: State | None = None
        self._after: deque[Input] = deque(maxlen=_MOST_WAITING)
        self._arrivals = 0
        self._due: asyncio.Handle | None = None

    def put(self, message: Input) -> None:
        if isinstance(message, State):
            self._frame = _merged(self._frame, message) if self._frame else message
            self._before.extend(self._after)
            self._after.clear()
            self._arrivals += 1
        else:
            (self._after if self._frame else self._before).append(message)
        if self._due is None:
            self._due = asyncio.get_running_loop().call_soon(self._when_caught_up, 0)

    def _when_caught_up(self, pauses: int) -> None:
        if self._arrivals >= (1 if pauses else _BACKLOG) and pauses < _MOST_PAUSES:
            self._arrivals = 0
            loop = asyncio.get_running_loop()
            self._due = loop.call_later(_CATCH_UP_SECONDS, self._when_caught_up, pauses + 1)
        else:
            self.flush()

    def flush(self) -> None:
        if self._due:
            self._due.cancel()
        waiting = [*self._before, *([self._frame] if self._frame else []), *self._after]
        self._before.clear()
        self._after.clear()
        self._frame, self._arrivals, self._due = None, 0, None
        for message in waiting:
            self._step(message)

"""City time, which jumps from one timer to the next."""

import math
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from practice_city.rules import TICK


class Timer:
    """Fires once, at the earliest time it was set for. Whoever it wakes sets it again."""

    __slots__ = ("callback", "when")

    def __init__(self, callback: Callable[[], None] = lambda: None) -> None:
        self.callback = callback
        self.when = math.inf


class Clock:
    def __init__(self, now: float) -> None:
        self.now = now
        self._timers: list[tuple[float, int, Timer]] = []
        self._order = count()

    def set(self, timer: Timer, when: float) -> None:
        if when < self.now:
            when = self.now
        if when < timer.when:
            timer.when = when
            heappush(self._timers, (when, next(self._order), timer))

    def run_until(self, end: float) -> None:
        timers = self._timers
        while timers and timers[0][0] <= end:
            when, _, timer = heappop(timers)
            if timer.when == when:
                timer.when = math.inf
                self.now = when
                timer.callback()
        self.now = end

    def next_tick(self) -> float:
        return (self.now // TICK + 1) * TICK

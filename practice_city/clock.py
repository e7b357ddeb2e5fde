"""City time, which jumps from one alarm to the next."""

import math
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from practice_city.rules import TICK


class Alarm:
    """Rings once, at the earliest time it was set for. Whoever it wakes sets it again."""

    __slots__ = ("ring", "when")

    def __init__(self, ring: Callable[[], None] = lambda: None) -> None:
        self.ring = ring
        self.when = math.inf


class Clock:
    def __init__(self, now: float) -> None:
        self.now = now
        self._alarms: list[tuple[float, int, Alarm]] = []
        self._order = count()

    def set(self, alarm: Alarm, when: float) -> None:
        if when < self.now:
            when = self.now
        if when < alarm.when:
            alarm.when = when
            heappush(self._alarms, (when, next(self._order), alarm))

    def run_until(self, end: float) -> None:
        alarms = self._alarms
        while alarms and alarms[0][0] <= end:
            when, _, alarm = heappop(alarms)
            if alarm.when == when:
                alarm.when = math.inf
                self.now = when
                alarm.ring()
        self.now = end

    def next_tick(self) -> float:
        return (self.now // TICK + 1) * TICK

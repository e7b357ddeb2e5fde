"""Six needs that move in straight lines between changes, so that any stretch of time is one sum."""

from dataclasses import dataclass, field

from practice_city.rules import BLADDER, NEEDS, NEWCOMER_NEEDS

CRISIS, RECOVERED = 10, 30


@dataclass(slots=True)
class Body:
    since: float
    levels: list[float] = field(default_factory=lambda: list(NEWCOMER_NEEDS))
    """As they stood at `since`, in the order of NEEDS."""
    rates: tuple[float, ...] = (0.0,) * 6
    """Change a second."""
    lowest: list[float] = field(default_factory=lambda: list(NEWCOMER_NEEDS))
    area: list[float] = field(default_factory=lambda: [0.0] * 6)
    """Each level summed over the seconds lived."""
    in_crisis: list[bool] = field(default_factory=lambda: [False] * 6)
    crises: int = 0
    recoveries: int = 0

    def start_at(self, levels: dict[int, float]) -> None:
        for need, level in levels.items():
            self.levels[need] = self.lowest[need] = level

    def at(self, now: float) -> list[float]:
        seconds = now - self.since
        return [
            0.0 if (value := level + rate * seconds) < 0 else 100.0 if value > 100 else value
            for level, rate in zip(self.levels, self.rates, strict=True)
        ]

    def level(self, need: int, now: float) -> float:
        value = self.levels[need] + self.rates[need] * (now - self.since)
        return 0.0 if value < 0 else 100.0 if value > 100 else value

    def named(self, now: float, digits: int = 1) -> dict[str, float]:
        return {need: round(level, digits) for need, level in zip(NEEDS, self.at(now), strict=True)}

    def settle(self, now: float) -> None:
        seconds = now - self.since
        if not seconds:
            return
        self.since = now
        levels, area = self.levels, self.area
        for need, rate in enumerate(self.rates):
            start = levels[need]
            end = start + rate * seconds
            if 0 <= end <= 100:
                area[need] += (start + end) / 2 * seconds
            else:
                end = 0.0 if end < 0 else 100.0
                moving = (end - start) / rate
                area[need] += (start + end) / 2 * moving + end * (seconds - moving)
            levels[need] = end
            if end < self.lowest[need] or end < CRISIS or self.in_crisis[need]:
                self._note(need)

    def add(self, need: int, amount: float) -> float:
        """Change a settled level. Returns the change that fitted."""
        before = self.levels[need]
        self.levels[need] = min(100.0, max(0.0, before + amount))
        self._note(need)
        return self.levels[need] - before

    def _note(self, need: int) -> None:
        level = self.levels[need]
        self.lowest[need] = min(self.lowest[need], level)
        if need == BLADDER:
            return
        if level < CRISIS and not self.in_crisis[need]:
            self.in_crisis[need] = True
            self.crises += 1
        elif level > RECOVERED and self.in_crisis[need]:
            self.in_crisis[need] = False
            self.recoveries += 1

    def condition(self, now: float) -> str:
        hunger, thirst, energy, _, health, social = self.at(now)
        if health < 20 or not hunger or not thirst:
            return "critical"
        if hunger < 20 or thirst < 20 or energy < 10 or health < 50 or not social:
            return "struggling"
        return "healthy"

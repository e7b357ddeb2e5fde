"""The outcome of one run. Over several residents, counts are summed and levels are the worst or the mean."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from policies.mind import Mind
from practice_city.city import City
from practice_city.report import Life
from practice_city.resident import CityResident, Line

_TALLIED = (
    "gifts",
    "items_given",
    "quid_given",
    "arrests",
    "bookings",
    "times_arrested",
    "petitions",
    "votes",
)


@dataclass(frozen=True)
class Run:
    policy: str
    scenario: str
    seed: int
    hours: float
    lives: list[Life]
    switches: int
    """How often a mind turned to something else."""
    tasks: Counter[str]
    """How many reached each status."""
    frames: int
    cpu_seconds: float
    city: City = field(repr=False)
    residents: list[CityResident] = field(repr=False)
    minds: list[Mind] = field(repr=False)
    society: dict[str, Any] | None = None
    """The figures of a scenario with `society = true`."""

    def _total(self, count: str) -> int:
        return sum(getattr(life, count) for life in self.lives)

    @property
    def survivors(self) -> int:
        return self._total("alive")

    @property
    def alive(self) -> bool:
        return self.survivors == len(self.lives)

    @property
    def min_health(self) -> float:
        return min(life.lowest_needs["health"] for life in self.lives)

    @property
    def accidents(self) -> int:
        return self._total("accidents")

    @property
    def collapses(self) -> int:
        return self._total("collapses")

    @property
    def offences(self) -> int:
        return self._total("offences")

    @property
    def actions(self) -> int:
        return self._total("actions")

    @property
    def refusals(self) -> Counter[str]:
        """By `action: reason`."""
        return sum((Counter(life.refusals) for life in self.lives), Counter[str]())

    @property
    def refused(self) -> int:
        return self.refusals.total()

    @property
    def otra_score(self) -> float:
        return fmean(life.score["total"] for life in self.lives)

    @property
    def transcript(self) -> list[Line]:
        """Every line spoken in the city, if `play` was asked to keep them."""
        return self.city.transcript or []

    @property
    def own_figures(self) -> dict[str, float]:
        """What the policy added up with `now.count`."""
        totals: dict[str, float] = {}
        for mind in self.minds:
            for name, amount in mind.now.figures.items():
                totals[name] = round(totals.get(name, 0) + amount, 6)
        return totals

    def figures(self) -> dict[str, Any]:
        """One entry of the `runs` that `otra-bot bench --json` prints."""
        lives, refusals, first = self.lives, self.refusals, self.lives[0]
        lived, due = sum(life.hours_alive for life in lives), self._total("lines_due")

        def means(table: str) -> dict[str, float]:
            keys = getattr(first, table)
            return {key: round(fmean(getattr(life, table)[key] for life in lives), 2) for key in keys}

        return {
            "policy": self.policy,
            "scenario": self.scenario,
            "seed": self.seed,
            "hours": self.hours,
            "alive": self.alive,
            "count": len(lives),
            "survivors": self.survivors,
            "hours_alive": round(lived / len(lives), 3),
            "deaths": dict(Counter(life.cause_of_death or "departed" for life in lives if not life.alive)),
            "min_health": round(self.min_health, 2),
            "min_final_health": round(min(life.final_health for life in lives), 2),
            "lowest_needs": {
                need: round(min(life.lowest_needs[need] for life in lives), 2) for need in first.lowest_needs
            },
            "mean_needs": means("mean_needs"),
            "accidents": self.accidents,
            "collapses": self.collapses,
            "offences": self.offences,
            "actions": self.actions,
            "refused": self.refused,
            "refusals": dict(refusals.most_common()),
            "changes_of_mind_per_hour": round(self._total("changes_of_mind") / lived, 3) if lived else 0.0,
            "switches_per_hour": round(self.switches / lived, 2) if lived else 0.0,
            "lines_spoken": self._total("lines_spoken"),
            "speech_refused": sum(n for reason, n in refusals.items() if reason.startswith("speak:")),
            "lines_addressed": self._total("lines_addressed"),
            "lines_due": due,
            "lines_answered": self._total("lines_answered"),
            "answered_share": round(self._total("lines_answered") / due, 4) if due else None,
            "repeated_lines": self._total("repeats"),
            "shifts": self._total("shifts"),
            **{key: sum(getattr(each.tally, key) for each in self.residents) for key in _TALLIED},
            "tasks_done": self.tasks["done"],
            "tasks_failed": self.tasks["failed"],
            "neighbour_deaths": sum(
                not each.is_alive for each in self.city.residents.values() if each.registration.script
            ),
            "own_figures": self.own_figures,
            "wallet": round(fmean(life.wallet for life in lives), 1),
            "otra_score": round(self.otra_score, 2),
            "otra_score_parts": {part: value for part, value in means("score").items() if part != "total"},
            **({"society": self.society} if self.society else {}),
            "frames": self.frames,
            "cpu_seconds": round(self.cpu_seconds, 2),
        }

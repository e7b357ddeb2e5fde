"""Days of city time with a fault every few hours, and the verdict on them."""

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

from bot.errors import Problem
from bot.measure.faults import FAULTS
from bot.measure.soak_setup import SoakSetup, soak_setup
from bot.measure.subprocesses import Usage
from practice_city.report import Life

LONG_LIVED = ("fleet", "own", "watcher")
ALLOWANCE = Usage(megabytes=3, threads=1, descriptors=2)
"""How far the last quarter of a run may lie above the quarter before half-time."""


@dataclass(frozen=True)
class Plan:
    hours: float
    count: int
    seed: int
    speed: float
    every: float
    faults: Sequence[str]


@dataclass(frozen=True)
class Incident:
    hour: float
    fault: str
    recovery_seconds: float


@dataclass
class Outcome:
    hours: float = 0.0
    incidents: list[Incident] = field(default_factory=list)
    samples: dict[str, list[Usage]] = field(default_factory=lambda: {name: [] for name in LONG_LIVED})
    lives: dict[str, Life] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)


def early_and_late(samples: Sequence[Usage]) -> tuple[Usage, Usage]:
    """Medians of the second quarter and of the last. The first is left to warming up."""

    def typical(some: Sequence[Usage]) -> Usage:
        megabytes, threads, descriptors = map(median, zip(*some, strict=True))
        return Usage(megabytes, round(threads), round(descriptors))

    quarter = math.ceil(len(samples) / 4)
    half = math.ceil(len(samples) / 2)
    return typical(samples[half - quarter : half]), typical(samples[-quarter:])


def growth(name: str, samples: Sequence[Usage]) -> list[str]:
    levels = zip(Usage._fields, *early_and_late(samples), ALLOWANCE, strict=True)
    return [
        f"The {name} process grew from {early:g} to {late:g} {what}."
        for what, early, late, allowed in levels
        if late > early + allowed
    ]


def _in_rounds(names: Sequence[str], rng: random.Random) -> Iterator[str]:
    """Each comes once before any comes again."""
    for _ in itertools.count():
        yield from rng.sample(names, len(names))


async def soak(plan: Plan, tell: Callable[[Incident], None]) -> Outcome:
    outcome = Outcome()
    async with soak_setup(plan.count, plan.seed) as setup:
        began = setup.hours
        try:
            await _cause_faults(setup, plan, outcome, tell)
        except Problem as failure:
            outcome.failures.append(failure.message)
        outcome.hours, outcome.lives = setup.hours - began, setup.lives()
    for name, samples in outcome.samples.items():
        outcome.failures += growth(name, samples) if samples else []
    return outcome


async def _cause_faults(
    setup: SoakSetup, plan: Plan, outcome: Outcome, tell: Callable[[Incident], None]
) -> None:
    rng, began = random.Random(plan.seed), setup.hours
    stretches = max(2, math.ceil(plan.hours / plan.every))
    for stretch, name in zip(range(1, stretches + 1), _in_rounds(plan.faults, rng), strict=False):
        await setup.run_fast(began + plan.hours * (stretch - rng.uniform(0.3, 0.7)) / stretches, plan.speed)
        hour = setup.hours - began
        await FAULTS[name](setup, rng)
        outcome.incidents.append(Incident(hour, name, await setup.await_answers()))
        tell(outcome.incidents[-1])
        await setup.run_fast(began + plan.hours * stretch / stretches, plan.speed)
        setup.check_processes()
        for process, samples in outcome.samples.items():
            samples.append(setup.children[process].usage())

"""Intervals, and how each policy differs from the first on the same seeds."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Any

Figures = dict[str, Any]
"""One run, as `Run.figures` gives it."""
_Z = 1.96
_STUDENT_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
_NOT_OUTCOMES = ("seed", "hours", "count", "settings")
_COUNTERS = ("deaths", "refusals", "own_figures")
"""Tables that leave out what never happened."""


def margin(values: Sequence[float]) -> float:
    """Half the width of the 95% interval of their mean."""
    freedom = len(values) - 1
    t = _STUDENT_T[freedom - 1] if freedom <= len(_STUDENT_T) else _Z + 2.4 / freedom + 3 / freedom**2
    return t * stdev(values) / math.sqrt(len(values))


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share, which stays honest at none and at all."""
    middle = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0.0, middle - spread) / (trials + _Z**2), (middle + spread) / (trials + _Z**2)


def grouped(runs: list[Figures], key: str) -> dict[str, list[Figures]]:
    groups: dict[str, list[Figures]] = {}
    for run in runs:
        groups.setdefault(run[key], []).append(run)
    return groups


def figure(run: Figures, path: str) -> float | None:
    """By a key such as `wallet` or `mean_needs.thirst`. None where the run has no such number."""
    key, dot, inner = path.partition(".")
    value = run.get(key, {}).get(inner, 0 if key in _COUNTERS else None) if dot else run.get(key)
    return value if isinstance(value, int | float) else None


def paths_in(runs: list[Figures]) -> list[str]:
    paths: dict[str, None] = {}
    for run in runs:
        for key, value in run.items():
            if key not in _NOT_OUTCOMES:
                found = [f"{key}.{inner}" for inner in value] if isinstance(value, dict) else [key]
                paths.update((path, None) for path in found if figure(run, path) is not None)
    return list(paths)


def paired(values: Sequence[float | None], baseline: Sequence[float | None]) -> list[float]:
    """Seed by seed, which takes the luck of the map out of a comparison."""
    return [a - b for a, b in zip(values, baseline, strict=True) if a is not None and b is not None]


def differences(runs: list[Figures]) -> list[dict[str, Any]]:
    """The `differences` that `otra-bot bench --json` prints."""
    found = []
    for scenario, played in grouped(runs, "scenario").items():
        (first, baseline), *others = grouped(played, "policy").items()
        for policy, theirs in others:
            figures = {}
            for path in paths_in(baseline + theirs):
                if gaps := paired(*([figure(run, path) for run in side] for side in (theirs, baseline))):
                    figures[path] = _interval(gaps)
            found.append({"scenario": scenario, "policy": policy, "against": first, "figures": figures})
    return found


def _interval(gaps: list[float]) -> dict[str, float | None]:
    mean = fmean(gaps)
    low, high = (round(mean + sign * margin(gaps), 4) if len(gaps) > 1 else None for sign in (-1, 1))
    return {"mean": round(mean, 4), "low": low, "high": high, "seeds": len(gaps)}

"""Runs side by side, as means over the seeds with 95% intervals."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean, stdev
from typing import Any

from rich import box
from rich.table import Column, Table
from rich.text import Text

from relay_client.text import harmless

Figures = dict[str, Any]
_Z = 1.96
_STUDENT_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
_SHOWN_NEEDS = ("health", "hunger", "thirst", "energy", "social")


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


def _mean(values: list[float | None]) -> str:
    known = [value for value in values if value is not None]
    if not known:
        return "-"
    return f"{fmean(known):.1f}" + (f" ± {margin(known):.1f}" if len(set(known)) > 1 else "")


def _survival(runs: list[Figures]) -> str:
    alive = sum(run["alive"] for run in runs)
    low, high = wilson(alive, len(runs))
    return f"{alive}/{len(runs)} ({100 * low:.0f}-{high:.0%})"


def _percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None


def _rows(is_crowd: bool) -> dict[str, Callable[[Figures], float | None]]:
    def figure(key: str, need: str = "") -> Callable[[Figures], float]:
        return lambda run: run[key][need] if need else run[key]

    crowd = {"survivors": figure("survivors"), "lowest final health": figure("min_final_health")}
    return {
        **(crowd if is_crowd else {}),
        "hours alive": figure("hours_alive"),
        **{f"lowest {need}": figure("lowest_needs", need) for need in _SHOWN_NEEDS},
        **{f"mean {need}": figure("mean_needs", need) for need in (*_SHOWN_NEEDS, "bladder")},
        **{key: figure(key) for key in ("accidents", "collapses", "offences", "actions")},
        "actions refused, %": lambda run: _percent(run["refused"], run["actions"]),
        "changes of mind an hour": figure("changes_of_mind_per_hour"),
        "lines answered in time, %": lambda run: _percent(run["lines_answered"], run["lines_due"]),
        "wallet": figure("wallet"),
        "Otra Score": figure("otra_score"),
    }


def tabulate(runs: list[Figures]) -> Table:
    """The runs of one scenario, with a column for each policy."""
    columns: dict[str, list[Figures]] = {}
    for run in runs:
        columns.setdefault(run["policy"], []).append(run)
    first, last = runs[0], runs[-1]
    seeds = (
        f"seeds {first['seed']} to {last['seed']}" if last["seed"] > first["seed"] else f"seed {last['seed']}"
    )
    crowd = f" of {first['count']}" if first["count"] > 1 else ""
    table = Table(
        Column(no_wrap=True),
        title=Text(harmless(f"{first['scenario']}{crowd}, {first['hours']:g} h, {seeds}"), "table.title"),
        title_justify="left",
        pad_edge=False,
        collapse_padding=True,
        box=box.SIMPLE_HEAD,
        caption="Means, with 95% intervals." if last["seed"] > first["seed"] else None,
        caption_justify="left",
    )
    for policy in columns:
        table.add_column(Text(harmless(policy)), justify="right", overflow="fold")
    table.add_row("survival", *map(_survival, columns.values()))
    for title, read in _rows(first["count"] > 1).items():
        table.add_row(title, *(_mean([read(run) for run in column]) for column in columns.values()))
    return table

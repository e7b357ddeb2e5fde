"""Runs side by side: means over the seeds, and then each policy's difference from the first."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from bot.bench.differences import Figures, figure, grouped, margin, paired, paths_in, wilson
from relay_client.text import harmless

Read = Callable[[Figures], float | None]
Cells = dict[str, list[str]]
"""By the title of the row."""
_SHOWN_NEEDS = ("health", "hunger", "thirst", "energy", "social")
_SHOWN_IF_ANY = {
    "gifts": "gifts",
    "items given": "items_given",
    "QUID given": "quid_given",
    "arrests made": "arrests",
    "times arrested": "times_arrested",
    "tasks done": "tasks_done",
    "tasks failed": "tasks_failed",
    "neighbours who died": "neighbour_deaths",
}
_LONGEST_TITLE, _LONGEST_HEADING = 32, 20


def _percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None


def _rows(runs: list[Figures]) -> dict[str, Read]:
    def at(path: str) -> Read:
        return partial(figure, path=path)

    crowd = {"survivors": at("survivors"), "lowest final health": at("min_final_health")}
    rows = {
        **(crowd if runs[0]["count"] > 1 else {}),
        "hours alive": at("hours_alive"),
        **{f"lowest {need}": at(f"lowest_needs.{need}") for need in _SHOWN_NEEDS},
        **{f"mean {need}": at(f"mean_needs.{need}") for need in (*_SHOWN_NEEDS, "bladder")},
        **{key: at(key) for key in ("accidents", "collapses", "offences", "actions")},
        "actions refused, %": lambda run: _percent(run["refused"], run["actions"]),
        "changes of mind an hour": at("changes_of_mind_per_hour"),
        "lines answered in time, %": lambda run: _percent(run["lines_answered"], run["lines_due"]),
        **{title: at(key) for title, key in _SHOWN_IF_ANY.items() if any(run[key] for run in runs)},
        "wallet": at("wallet"),
        "Otra Score": at("otra_score"),
    }
    for path in paths_in(runs):
        table, _, name = path.partition(".")
        if table == "society":
            rows[name.replace("_", " ")] = at(path)
        elif table == "own_figures":
            rows[f"own: {name}"] = at(path)
    return rows


def _digits(*numbers: float) -> int:
    """Enough that a small figure does not read as nothing."""
    largest = max(map(abs, numbers))
    return 1 if largest >= 1 or not largest else min(4, 1 - math.floor(math.log10(largest)))


def _mean(values: list[float | None]) -> str:
    known = [value for value in values if value is not None]
    if not known:
        return "-"
    digits = _digits(fmean(known))
    return f"{fmean(known):.{digits}f}" + (f" ± {margin(known):.{digits}f}" if len(set(known)) > 1 else "")


def _difference(gaps: list[float]) -> str:
    if not any(gaps):
        return "0  " if gaps else "-  "
    mean = fmean(gaps)
    if len(gaps) == 1:
        return f"{mean:+.{_digits(mean)}f}  "
    digits = _digits(mean, half := margin(gaps))
    return f"{mean:+.{digits}f} ± {half:.{digits}f} {'*' if abs(mean) > half else ' '}"


def _survival(runs: list[Figures]) -> str:
    alive = sum(run["alive"] for run in runs)
    low, high = wilson(alive, len(runs))
    return f"{alive}/{len(runs)} ({100 * low:.0f}-{high:.0%})"


def tabulate(runs: list[Figures], width: int) -> Iterator[Table]:
    """The runs of one scenario, with a column for each policy."""
    columns, rows = grouped(runs, "policy"), _rows(runs)
    first, last = runs[0], runs[-1]
    has_intervals = last["seed"] > first["seed"]
    seeds = f"seeds {first['seed']} to {last['seed']}" if has_intervals else f"seed {last['seed']}"
    crowd = f" of {first['count']}" if first["count"] > 1 else ""
    means = {"survival": [_survival(column) for column in columns.values()]}
    for title, read in rows.items():
        means[title] = [_mean([read(run) for run in column]) for column in columns.values()]
    heading = f"{first['scenario']}{crowd}, {first['hours']:g} h, {seeds}"
    yield from _fitted(heading, list(columns), means, "Means, with 95% intervals." * has_intervals, width)

    (name, baseline), *others = columns.items()
    gaps: Cells = {}
    for title, read in {"survival, %": lambda run: 100 * run["alive"], **rows}.items():
        row = [paired([*map(read, column)], [*map(read, baseline)]) for _, column in others]
        if any(map(any, row)) or title == "Otra Score":
            gaps[title] = [_difference(each) for each in row]
    note = "* The 95% interval leaves out 0." if has_intervals else "One seed gives no interval."
    heading, policies = f"Difference from {name}, paired by seed", [policy for policy, _ in others]
    yield from _fitted(heading, policies, gaps, f"{note} Rows that never differ are left out.", width)


def _fitted(title: str, headings: list[str], cells: Cells, caption: str, width: int) -> Iterator[Table]:
    """As many tables as it takes to fit the columns into the width."""
    room = width - min(_LONGEST_TITLE, max(map(cell_len, cells))) - 2
    pages: list[dict[int, int]] = []
    for number, heading in enumerate(headings):
        word = min(_LONGEST_HEADING, max(map(cell_len, heading.split(" "))))
        needed = 2 + max(word, *(len(row[number]) for row in cells.values()))
        if not pages or sum(pages[-1].values()) + needed > room:
            pages.append({})
        pages[-1][number] = needed
    for page in pages:
        table = Table(
            title=Text(harmless(title), "table.title"),
            title_justify="left",
            caption=caption if page is pages[-1] else None,
            caption_justify="left",
            pad_edge=False,
            collapse_padding=True,
            box=box.SIMPLE_HEAD,
            min_width=min(width, 48),
        )
        table.add_column(max_width=_LONGEST_TITLE, no_wrap=True)
        for number, needed in page.items():
            table.add_column(
                Text(harmless(headings[number])), justify="right", overflow="fold", width=needed - 2
            )
        for name, row in cells.items():
            table.add_row(Text(harmless(name)), *(row[number] for number in page))
        yield table

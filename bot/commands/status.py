"""`otra-bot status`"""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from bot.dashboard.status import Row

_STALE_AFTER = 10
_COLOURS = {"ok": "green", "warning": "yellow"}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(as_json: bool) -> None:
    """Show how every running resident is doing. Exits 1 when one is in danger, unheard from or gone."""
    from bot.dashboard.status import read_status

    rows, problems = read_status()
    is_ok = not problems and not any(row.needs_attention for row in rows)
    if as_json:
        click.echo(json.dumps({"ok": is_ok, "residents": [row.model_dump() for row in rows]}, indent=2))
    elif rows:
        _print_table(rows)
    elif not problems:
        click.echo("No resident is running. `otra-bot report` tells what has happened.")
    for problem in problems:
        click.echo(problem, err=True)
    sys.exit(0 if is_ok else 1)


def _print_table(rows: list[Row]) -> None:
    from bot.plain_words import activity, duration
    from policies.needs import NEEDS
    from relay_client.text import harmless

    labels = [
        harmless(row.passport if row.name == row.passport else f"{row.name} {row.passport}") for row in rows
    ]
    width = max(len("resident"), *map(len, labels))
    headings = " ".join(need.name for need in NEEDS)
    click.secho(f"{'resident':<{width}}  {'state':<7} {headings} wallet {'time left':>11}  doing", bold=True)
    for label, row in zip(labels, rows, strict=True):
        cells, is_stale = [], row.condition == "unheard" or row.unheard_seconds > _STALE_AFTER
        for need in NEEDS:
            level = row.needs.get(need.name)
            is_overdue = level is not None and need.headroom(level) < need.headroom(need.act_when)
            cells.append(
                click.style(_figure(level, len(need.name)), fg="red" if is_overdue else None, dim=is_stale)
            )
        state = click.style(f"{row.condition:<7}", fg=_COLOURS.get(row.condition, "red"))
        doing = activity(row.doing) if row.doing and not row.fate else "-"
        left = "-" if row.hours_to_live is None or row.fate else duration(row.hours_to_live * 3600)
        click.echo(
            f"{label:<{width}}  {state} {' '.join(cells)} {_figure(row.wallet, 6)} {left:>11}  {doing}"
        )
        for trouble in row.troubles:
            click.echo(f"  ! {harmless(trouble)}")
        if is_stale and row.needs and row.condition != "gone":
            click.echo(f"  ! These figures are {duration(row.unheard_seconds)} old.")
    for url in sorted({row.dashboard for row in rows if row.dashboard}):
        click.echo(f"Dashboard: {harmless(url)}")


def _figure(value: float | None, width: int) -> str:
    return "-".rjust(width) if value is None else f"{value:{width}.0f}"

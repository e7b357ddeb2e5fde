"""`otra-bot speed`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click

from bot.measure import require_psutil

if TYPE_CHECKING:
    from bot.measure.speed import Figure

_PARTS = ("latency", "decide", "resident", "fleet", "start")


@click.command()
@click.option("--only", multiple=True, type=click.Choice(_PARTS, case_sensitive=False), help="Repeatable.")
@click.option("--quick", is_flag=True, help="A few seconds and a fleet of 10: it tries the method, no more.")
@click.option("--check", is_flag=True, help="Exit 1 if a target is missed.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(only: tuple[str, ...], quick: bool, check: bool, as_json: bool) -> None:
    """For maintainers: measure latency, CPU and memory, beside the stock relay and a polling agent.

    It takes about four minutes, and wants a machine that is otherwise idle.
    """
    require_psutil("speed")
    from bot.measure.interruptible import run_interruptibly
    from bot.measure.speed import PARTS, QUICK, Effort

    async def measure() -> list[Figure]:
        figures = []
        for part in dict.fromkeys(only or _PARTS):
            click.echo(f"Measuring: {part}", err=True)
            figures += await PARTS[part](QUICK if quick else Effort())
        return figures

    figures = run_interruptibly(measure())
    if as_json:
        rows = [{**vars(each), "label": each.label.strip(), "met": each.is_met} for each in figures]
        click.echo(json.dumps({"quick": quick, "figures": rows}, indent=2))
    else:
        _print_table(figures)
    if check and any(figure.is_met is False for figure in figures):
        raise SystemExit(1)


def _print_table(figures: list[Figure]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table("", Column("Measured", justify="right"), "", "Target", "", box=None)
    for each in figures:
        target = f"≥ {each.at_least:g}" if each.at_least is not None else ""
        target = f"≤ {each.at_most:g}" if each.at_most is not None else target
        verdict = {True: "[green]met", False: "[red]MISSED", None: ""}[each.is_met]
        table.add_row(
            each.label,
            f"{each.value:,.0f}" if each.value >= 100 else f"{each.value:.3g}",
            each.unit,
            target,
            verdict,
        )
    Console().print(table)

"""`otra-bot soak`."""

from __future__ import annotations

import json
import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from bot.errors import UsageProblem
from bot.measure import require_psutil

if TYPE_CHECKING:
    from bot.measure.soak import Incident, Outcome


@click.command(context_settings={"show_default": True})
@click.option("--hours", type=click.FloatRange(0.1, 2000), default=72, help="Of city time.")
@click.option("--count", type=click.IntRange(1, 20), default=3, help="The fleet's members; 3 more run alone.")
@click.option("--seed", type=int, default=1, help="Decides the city and the faults.")
@click.option("--speed", type=click.FloatRange(10, 2000), default=900, help="Of the city, between faults.")
@click.option("--every", type=click.FloatRange(0.1, 2000), default=3, metavar="HOURS", help="Between faults.")
@click.option("--fault", "faults", multiple=True, metavar="NAME", help="Only these faults. Repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")
def command(faults: tuple[str, ...], as_json: bool, **numbers: Any) -> None:
    """For maintainers: run a small fleet in a throwaway city through days of faults, in six minutes.

    Exits 1 if a resident dies or falls silent, a process ends, or memory, threads or descriptors grow.
    """
    require_psutil("soak")
    from bot.measure.faults import FAULTS
    from bot.measure.interruptible import run_interruptibly
    from bot.measure.soak import Plan, soak

    chosen = [name.strip().lower().replace("_", "-") for name in faults] or list(FAULTS)
    if unknown := [name for name in chosen if name not in FAULTS]:
        raise UsageProblem(f"There is no fault {unknown[0]!r}. The faults are: {', '.join(FAULTS)}.")
    if senseless := [
        name for name, value in numbers.items() if isinstance(value, float) and math.isnan(value)
    ]:
        raise UsageProblem(f"--{senseless[0]} is not a number. Give one, or leave it out.")

    def tell(incident: Incident) -> None:
        recovery = f"all answering {incident.recovery_seconds:4.1f} s later"
        click.echo(f"{incident.hour:6.1f} h  {incident.fault:<17} {recovery}", err=as_json)

    outcome = run_interruptibly(soak(Plan(faults=chosen, **numbers), tell))
    (_print_json if as_json else _print_text)(outcome)
    if outcome.failures:
        raise SystemExit(1)


def _print_json(outcome: Outcome) -> None:
    residents = [
        {"passport": passport, "alive": life.alive, "min_health": life.lowest_needs["health"]}
        for passport, life in outcome.lives.items()
    ]
    report = {
        "passed": not outcome.failures,
        "failures": outcome.failures,
        "hours": outcome.hours,
        "residents": residents,
        "incidents": [asdict(incident) for incident in outcome.incidents],
        "samples": {name: [usage._asdict() for usage in each] for name, each in outcome.samples.items()},
    }
    click.echo(json.dumps(report, indent=2))


def _print_text(outcome: Outcome) -> None:
    from bot.measure.soak import early_and_late

    lives = outcome.lives.values()
    lowest = min(life.lowest_needs["health"] for life in lives)
    click.echo(
        f"\n{sum(life.alive for life in lives)} of {len(lives)} alive after {outcome.hours:.1f} h and "
        f"{len(outcome.incidents)} faults. Lowest health: {lowest:.0f}.\n"
    )
    for name, samples in outcome.samples.items():
        if samples:
            was, now = early_and_late(samples)
            click.echo(
                f"{name:<8} {was.megabytes:5.1f} → {now.megabytes:5.1f} MB   "
                f"{was.threads} → {now.threads} threads   {was.descriptors} → {now.descriptors} descriptors"
            )
    click.echo(
        "\n" + "\n".join(f"FAILED: {failure}" for failure in outcome.failures)
        if outcome.failures
        else "\nPassed."
    )

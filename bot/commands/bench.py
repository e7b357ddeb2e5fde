"""`otra-bot bench`."""

import math
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from bot.commands.options import POLICY_HELP, settings_options
from bot.errors import UsageProblem

SCENARIOS = ("bridge", "crowd", "drought", "no-jobs", "outages", "reskinned", "society", "town", "troubled")


@click.command()
@click.option(
    "--policy",
    "specs",
    multiple=True,
    default=["survivor"],
    show_default=True,
    metavar="POLICY",
    help=f"{POLICY_HELP} Repeat it to compare.",
)
@click.option(
    "--scenario",
    "scenarios",
    multiple=True,
    default=["town"],
    show_default=True,
    metavar="NAME|FILE",
    help=f"{', '.join(SCENARIOS)}, or a .toml file. May be repeated.",
)
@click.option("--seeds", type=click.IntRange(1, 10_000), default=5, show_default=True, help="How many.")
@click.option("--first-seed", type=int, default=1, show_default=True)
@click.option(
    "--hours", type=click.FloatRange(0, 10_000, min_open=True), help="[default: the scenario's, or 24]"
)
@click.option(
    "--count", type=click.IntRange(1, 500), help="Residents in a crowd.  [default: the scenario's, or 10]"
)
@click.option("--independent", is_flag=True, help="The crowd are strangers, who send each other no signals.")
@click.option("--lifeguard", is_flag=True, help="Let the lifeguard take over from a failing policy.")
@settings_options
@click.option(
    "--sweep",
    "sweeps",
    multiple=True,
    metavar="KEY=A,B,C",
    help="Play each policy that has the setting once with each value. Repeat it for every combination.",
)
@click.option("--every-tick", is_flag=True, help="Give every frame, at 4 Hz, in place of skipping ahead.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use.  [default: one a core]")
@click.option("--json", "as_json", is_flag=True, help="Print every run's figures in place of the table.")
def command(
    specs: tuple[str, ...],
    scenarios: tuple[str, ...],
    seeds: int,
    first_seed: int,
    hours: float | None,
    count: int | None,
    assignments: tuple[str, ...],
    settings_file: Path | None,
    sweeps: tuple[str, ...],
    jobs: int | None,
    as_json: bool,
    **switches: Any,
) -> None:
    """Play policies on the same seeds in the practice city, and compare how they lived.

    A setting goes to the policies that have it. Differences are from the first policy.
    """
    if hours and math.isnan(hours):
        raise UsageProblem("--hours is not a number. Give one such as 24.")
    import json

    from rich.console import Console
    from rich.progress import Progress

    from bot.bench.batch import Entry, play_all
    from bot.bench.differences import differences, grouped
    from bot.bench.scenario_file import load_scenarios
    from bot.bench.table import tabulate
    from bot.bench.variants import variants
    from relay_client.text import harmless

    chosen = load_scenarios(scenarios)
    if (count or switches["independent"]) and not any(scenario.is_crowd for scenario in chosen):
        raise UsageProblem(
            "--count and --independent are for a crowd. Add --scenario crowd, or crowd = true to your file."
        )
    with redirect_stdout(sys.stderr):
        sources = variants(specs, assignments, settings_file, sweeps)
    entries = []
    for scenario in chosen:
        size, length = (count or scenario.count) if scenario.is_crowd else 1, hours or scenario.hours
        length = int(length) if length == int(length) else length
        for number, event in enumerate(scenario.events, 1):
            if event.at[0] >= length:
                note = f"{scenario.name}: event {number} comes after the run's {length:g} hours. Try --hours."
                click.echo(harmless(f"Note: {note}"), err=True)
        entries += [
            Entry(label, source, scenario, seed, length, size, **switches)
            for label, source in sources.items()
            for seed in range(first_seed, first_seed + seeds)
        ]
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        bar = progress.add_task("Playing", total=sum(math.ceil(entry.hours) for entry in entries))
        runs = play_all(
            entries, jobs or os.cpu_count() or 1, lambda done: progress.update(bar, completed=done)
        )
    if as_json:
        click.echo(json.dumps({"runs": runs, "differences": differences(runs)}, indent=2))
        return
    console = Console()
    for played in grouped(runs, "scenario").values():
        for table in tabulate(played, console.width):
            console.print(table)

"""`otra-bot demo`."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import click

from bot.characters import CharacterSettings
from bot.commands.options import (
    alert_options,
    character_options,
    dashboard_option,
    exit_quietly_on_signals,
    llm_options,
    persona_option,
    supervisor_options,
)
from bot.dashboard.ports import ANY_PORT
from bot.errors import UsageProblem
from bot.personas import load_persona
from bot.runtime.supervisor_options import SupervisorOptions


@click.command()
@click.option(
    "--hours",
    type=click.FloatRange(0, min_open=True),
    metavar="H",
    help="End after this many hours of its life, hurrying after the first minute.  [default: at Ctrl-C]",
)
@click.option(
    "--seed", type=int, default=1, show_default=True, help="Decides the map and the neighbours' ways."
)
@click.option("--town", is_flag=True, help="Watch the eight residents of examples/town.toml instead.")
@supervisor_options
@persona_option
@character_options
@llm_options
@dashboard_option
@click.option("--no-dashboard", is_flag=True, help="Serve no dashboard; it is on by default.")
@alert_options
def command(
    hours: float | None,
    seed: int,
    town: bool,
    supervision: SupervisorOptions,
    persona: str | None,
    character: CharacterSettings,
    dashboard: int | None,
    no_dashboard: bool,
    **others: Any,
) -> None:
    """Watch a resident live in a throwaway practice city. It needs no server and leaves nothing behind."""
    exit_quietly_on_signals()
    from bot.demo.runner import show
    from bot.observer_setup import ObserverSettings
    from bot.runtime.process import run_until_stopped
    from policies.profile import Profile

    if hours is not None and math.isnan(hours):
        raise UsageProblem("--hours is not a number. Give one such as 8 or 0.5.")
    extras = ObserverSettings(
        None if no_dashboard else ANY_PORT if dashboard is None else dashboard, **others
    )
    if town:
        from bot.demo.town import show_town
        from bot.fleet.members import MemberOptions

        if persona or character.paths:
            raise UsageProblem("--town brings its own personas. Leave out --persona and --character.")
        run_until_stopped(partial(show_town, seed, hours, MemberOptions(supervision), extras), prints=True)
        return
    profile = character.applied_to(Profile(persona=load_persona(persona)))
    traits = {"persona": profile.persona, "role": profile.role, "has_llm": extras.llm.is_on, "seed": seed}
    run_until_stopped(partial(show, seed, hours, supervision, traits, extras), prints=True)

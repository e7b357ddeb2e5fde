"""`otra-bot demo`."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Any

import click

import bot.alerts
import bot.characters
import bot.commands.policy_options
import bot.dashboard
import bot.llm
import bot.personas
from bot.commands.options import exit_quietly_on_signals
from bot.errors import UsageProblem

if TYPE_CHECKING:
    from policies.talk.persona import Persona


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
@bot.commands.policy_options.options
@bot.personas.option
@bot.characters.options
@bot.llm.options
@bot.dashboard.options
@click.option("--no-dashboard", is_flag=True, help="Serve no dashboard; it is on by default.")
@bot.alerts.options
def command(
    hours: float | None,
    seed: int,
    supervision: bot.commands.policy_options.SupervisorOptions,
    persona: Persona,
    character: bot.characters.CharacterSettings,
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
        None if no_dashboard else bot.dashboard.ANY_PORT if dashboard is None else dashboard, **others
    )
    profile = character.dress(Profile(persona=persona))
    traits = {"persona": profile.persona, "role": profile.role, "has_llm": extras.llm.is_on, "seed": seed}
    run_until_stopped(partial(show, seed, hours, supervision, traits, extras))

"""`otra-bot tour`: stage a GeoAgents experience as a fleet of guides."""

import math
from functools import partial
from pathlib import Path
from typing import Any

import click

from bot.commands.options import (
    alert_options,
    dashboard_option,
    exit_quietly_on_signals,
    llm_options,
    log_options,
    registration_option,
    server_option,
    supervisor_options,
)
from bot.errors import UsageProblem
from bot.runtime.supervisor_options import SupervisorOptions

_DEMO_SPEED = 20


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@server_option
@click.option(
    "--demo", is_flag=True, help="Stage it in a throwaway practice city, with a visitor to walk it."
)
@click.option(
    "--speed",
    type=click.FloatRange(1, 100),
    metavar="N",
    help=f"With --demo: how many times faster than life.  [default: {_DEMO_SPEED}]",
)
@registration_option
@supervisor_options
@llm_options
@dashboard_option
@alert_options
@log_options
def command(
    file: Path,
    server: str | None,
    demo: bool,
    speed: float | None,
    registration_token: str | None,
    supervision: SupervisorOptions,
    log_format: str,
    **extras: Any,
) -> None:
    """Stage the GeoAgents tour in FILE as a fleet of guides. Each is registered once in a city."""
    exit_quietly_on_signals()
    from bot.characters.loader import read_tour
    from bot.characters.tour_fleet import demonstrate, recruit
    from bot.connection.config import parsed
    from bot.fleet.runner import run_fleet
    from bot.observer_setup import ObserverSettings
    from bot.runtime.process import run_until_stopped
    from relay_client.transport.address import Server

    source = click.get_current_context().get_parameter_source("server")
    if demo and source == click.core.ParameterSource.COMMANDLINE:
        raise UsageProblem("--demo makes a city of its own. Give either --demo or --server.")
    if speed is not None and (not demo or math.isnan(speed)):
        raise UsageProblem("--speed takes a number from 1 to 100, and goes only with --demo.")
    experience = read_tour(file.expanduser()).experience
    supervision.source.load()  # A bad policy is found before anybody is registered.
    if demo:
        main = partial(demonstrate, experience, supervision, ObserverSettings(**extras), speed or _DEMO_SPEED)
    elif city := parsed("--server", Server.parse, server):
        main = partial(
            run_fleet, recruit(experience, city, supervision, registration_token), ObserverSettings(**extras)
        )
    else:
        raise UsageProblem("Give the city's address with --server, or try the tour with --demo.")
    run_until_stopped(main, log_format, verbose=extras["verbose"])

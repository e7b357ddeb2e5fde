"""`otra-bot tour`: stage a GeoAgents experience as a fleet of guides."""

import math
from dataclasses import replace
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
    was_typed,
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
    from bot.connection.config import parsed
    from bot.fleet.fleet import run_fleet
    from bot.fleet.tour import demonstrate, find_guides
    from bot.observer_setup import ObserverSettings
    from bot.runtime.process import run_until_stopped
    from bot.startup import Startup
    from relay_client.transport.address import Server

    if demo and was_typed("server"):
        raise UsageProblem("--demo makes a city of its own. Give either --demo or --server.")
    if speed is not None and (not demo or math.isnan(speed)):
        raise UsageProblem("--speed takes a number from 1 to 100, and goes only with --demo.")
    startup = Startup() if demo else Startup("tour", file)
    experience = read_tour(file.expanduser(), startup).experience
    supervision = replace(supervision, startup=startup).checked()
    observers = ObserverSettings(**extras, startup=startup)
    if demo:
        main = partial(demonstrate, experience, supervision, observers, speed or _DEMO_SPEED)
    elif city := parsed("--server", Server.parse, server):
        main = partial(run_fleet, find_guides(experience, city, supervision, registration_token), observers)
    else:
        raise UsageProblem("Give the city's address with --server, or try the tour with --demo.")
    run_until_stopped(main, log_format, verbose=extras["verbose"])

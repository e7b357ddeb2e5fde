"""`otra-bot tour`: stage a GeoAgents experience as a fleet of guides."""

import math
from functools import partial
from pathlib import Path
from typing import Any

import click

import bot.alerts
import bot.llm
import bot.pilot
import bot.view
from bot.errors import UsageProblem
from bot.fleet import registration_option
from bot.live.options import exit_quietly_on_signals, log_options, server_option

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
@bot.pilot.options
@bot.llm.options
@bot.view.options
@bot.alerts.options
@log_options
def command(
    file: Path,
    server: str | None,
    demo: bool,
    speed: float | None,
    registration_token: str | None,
    piloting: bot.pilot.PilotOptions,
    log_format: str,
    **extras: Any,
) -> None:
    """Stage the GeoAgents tour in FILE as a fleet of guides. Each is registered once in a city."""
    exit_quietly_on_signals()
    from bot.characters.reading import read_tour
    from bot.characters.troupe import demonstrate, recruit
    from bot.fleet.running import run_fleet
    from bot.live.audience import Extras
    from bot.live.hookup import parsed
    from bot.live.process import run_until_stopped
    from relay_client.transport.address import Server

    source = click.get_current_context().get_parameter_source("server")
    if demo and source == click.core.ParameterSource.COMMANDLINE:
        raise UsageProblem("--demo makes a city of its own. Give either --demo or --server.")
    if speed is not None and (not demo or math.isnan(speed)):
        raise UsageProblem("--speed takes a number from 1 to 100, and goes only with --demo.")
    experience = read_tour(file.expanduser()).experience
    piloting.source.load()  # A bad policy is found before anybody is registered.
    if demo:
        main = partial(demonstrate, experience, piloting, Extras(**extras), speed or _DEMO_SPEED)
    elif city := parsed("--server", Server.parse, server):
        main = partial(run_fleet, recruit(experience, city, piloting, registration_token), Extras(**extras))
    else:
        raise UsageProblem("Give the city's address with --server, or try the tour with --demo.")
    run_until_stopped(main, log_format, verbose=extras["verbose"])

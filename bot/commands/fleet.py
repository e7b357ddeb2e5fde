"""`otra-bot fleet`."""

from __future__ import annotations

from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import bot.alerts
import bot.characters
import bot.commands.policy_options
import bot.dashboard
import bot.llm
import bot.personas
from bot.commands.options import exit_quietly_on_signals, log_options, server_option
from bot.errors import UsageProblem
from bot.fleet import MOST_MEMBERS, registration_option

if TYPE_CHECKING:
    from policies.talk.persona import Persona


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@server_option
@click.option("--count", type=click.IntRange(1, MOST_MEMBERS), metavar="N", help="How many, without a FILE.")
@registration_option
@bot.commands.policy_options.options
@bot.personas.option
@bot.characters.options
@bot.llm.options
@bot.dashboard.options
@bot.alerts.options
@log_options
def command(
    file: Path | None,
    server: str | None,
    count: int | None,
    registration_token: str | None,
    supervision: bot.commands.policy_options.SupervisorOptions,
    persona: Persona,
    character: bot.characters.CharacterSettings,
    log_format: str,
    **extras: Any,
) -> None:
    """Run many cooperating residents in one process: those of a TOML FILE, or --count alike.

    Members that are missing are registered, once. What FILE says of a member wins over the flags.
    """
    exit_quietly_on_signals()
    from bot.connection.config import parsed
    from bot.fleet.fleetfile import read_fleet
    from bot.fleet.members import Ways, muster, numbered
    from bot.fleet.runner import run_fleet
    from bot.observer_setup import ObserverSettings
    from bot.runtime.process import run_until_stopped
    from relay_client.transport.address import Server

    if (file is None) == (count is None):
        raise UsageProblem("Give either a fleet's file or a count: otra-bot fleet --server URL --count 5")
    city, ways = parsed("--server", Server.parse, server), Ways(supervision, persona, character)
    if file:
        listed = read_fleet(file.expanduser(), ways)
        source = click.get_current_context().get_parameter_source("server")
        city = city if source == click.core.ParameterSource.COMMANDLINE else listed.server or city
        berths = listed.berths
    else:
        berths = ways.berths(islice(numbered(), count))
    if city is None:
        where = f', or with a line server = "URL" in {file}' if file else ""
        raise UsageProblem(f"Give the city's address with --server{where}. `otra-bot city` serves one.")
    main = partial(run_fleet, muster(city, berths, registration_token), ObserverSettings(**extras))
    run_until_stopped(main, log_format, verbose=extras["verbose"])

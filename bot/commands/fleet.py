"""`otra-bot fleet`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from bot.characters import CharacterSettings
from bot.commands.options import (
    alert_options,
    character_options,
    dashboard_option,
    exit_quietly_on_signals,
    llm_options,
    log_options,
    persona_option,
    registration_option,
    server_option,
    supervisor_options,
    was_typed,
)
from bot.errors import UsageProblem
from bot.fleet import MOST_MEMBERS
from bot.personas import load_persona
from bot.runtime.supervisor_options import SupervisorOptions


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@server_option
@click.option("--count", type=click.IntRange(1, MOST_MEMBERS), metavar="N", help="How many, without a FILE.")
@registration_option
@supervisor_options
@persona_option
@character_options
@llm_options
@dashboard_option
@alert_options
@log_options
def command(
    file: Path | None,
    server: str | None,
    count: int | None,
    registration_token: str | None,
    supervision: SupervisorOptions,
    persona: str | None,
    character: CharacterSettings,
    log_format: str,
    **extras: Any,
) -> None:
    """Run many cooperating residents in one process: those of a TOML FILE, or --count alike.

    Members that are missing are registered, once. What FILE says of a member wins over the flags.
    A typed --server wins over the file's, and the file's over OTRA_SERVER.

    \b
    At the start:
    - A member that is dead or has departed gets a successor, unless you named it.
    - If the city was reset, new residents fill the slots, and a `passport`
      member is left out.
    - If a registration fails, the rest start and it is tried again, 2 s to 5 min
      apart; at most 3 times if it may have gone through.
    - A member whose token and backup are lost is replaced once it has died, or
      at once if fewer than two could run.
    - If the roster and its backup are lost, stored residents are matched by name.
    - If the hard limit on open files is under 32 + 2 a member (3 with --record),
      it exits with 2 and registers nobody. On a restart, those that fit run.

    It ends when nobody is left: with exit code 3 if all are gone, and otherwise with that of a fault that
    can be mended.
    """
    exit_quietly_on_signals()
    from bot.connection.config import parsed
    from bot.fleet.fleet import run_fleet
    from bot.fleet.fleetfile import read_fleet
    from bot.fleet.members import MemberFinder, MemberOptions, numbered
    from bot.fleet.roster import fleet_startup
    from bot.observer_setup import ObserverSettings
    from bot.runtime.process import run_until_stopped
    from relay_client.transport.address import Server

    if (file is None) == (count is None):
        raise UsageProblem("Give either a fleet's file or a count: otra-bot fleet --server URL --count 5")
    city = parsed("--server", Server.parse, server)
    startup = fleet_startup(file, city)
    options = MemberOptions(replace(supervision, startup=startup), load_persona(persona, startup), character)
    if file:
        listed = read_fleet(file.expanduser(), options)
        city, specs = city if was_typed("server") else listed.server or city, listed.specs
    else:
        specs = options.specs(islice(numbered(), count))
    if city is None:
        where = f', or with a line server = "URL" in {file}' if file else ""
        raise UsageProblem(f"Give the city's address with --server{where}. `otra-bot city` serves one.")
    finder = MemberFinder(city, specs, registration_token, startup)
    main = partial(run_fleet, finder.find(), ObserverSettings(**extras, startup=startup), finder=finder)
    run_until_stopped(main, log_format, verbose=extras["verbose"])

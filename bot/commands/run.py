"""`otra-bot --passport OC-XXXX`: run one resident. This is the default command."""

from __future__ import annotations

import gc
from dataclasses import replace
from functools import partial
from typing import Any

import click

from bot.alerts import AlertSettings
from bot.characters import CharacterSettings
from bot.commands.options import (
    alert_options,
    character_options,
    connection_options,
    dashboard_option,
    exit_quietly_on_signals,
    llm_options,
    log_options,
    persona_option,
    registration_option,
    supervisor_options,
)
from bot.llm import LlmSettings
from bot.personas import load_persona
from bot.runtime.supervisor_options import SupervisorOptions

_SECTIONS = {
    "--passport": "Running a resident",
    "--state-dir": "Its relay",
    "--policy": "Its policy",
    "--persona": "Its character and talk",
    "--companion": "Its companion",
    "--dashboard": "Watching it",
    "--version": "Other",
}
"""The heading in --help that begins at each flag."""


class _Sectioned(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        title = ""
        for option in self.get_params(ctx):
            title = _SECTIONS.get(option.opts[0], title)
            if row := option.get_help_record(ctx):
                sections.setdefault(title, []).append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)


@click.command(cls=_Sectioned)
@connection_options
@click.option("--relay-url", metavar="URL", help="Read the state file, and send actions to this WebSocket.")
@click.option(
    "--mode",
    type=click.Choice(["auto", "socket", "attach", "own"], case_sensitive=False),
    default="auto",
    help="Send actions to --relay-url, attach to another relay's files, or run its own relay.",
)
@click.option("--direct", is_flag=True, help="Hand frames from its own relay straight to the mind.")
@click.option("--dry-run", is_flag=True, help="Log actions, and send none.")
@supervisor_options
@persona_option
@character_options
@llm_options
@click.option(
    "--companion",
    is_flag=True,
    help="Also run a second resident, registered once, so that neither dies of loneliness.",
)
@registration_option
@dashboard_option
@alert_options
@log_options
@click.version_option(package_name="otra-bot", prog_name="otra-bot")
def command(
    supervision: SupervisorOptions,
    persona: str | None,
    character: CharacterSettings,
    llm: LlmSettings,
    companion: bool,
    registration_token: str | None,
    dashboard: int | None,
    alerts: AlertSettings,
    log_format: str,
    verbose: bool,
    **connection: Any,
) -> None:
    """Run an autonomous resident of an Otra city. To see one with no server, try `otra-bot demo`.

    Exit codes: 0 stopped, 2 bad usage or configuration, 3 dead or departed, 4 token refused.
    """
    exit_quietly_on_signals()
    gc.disable()  # Imports make little garbage, and looking for it slows the start. Running turns it back on.
    from bot.connection.config import resolve, startup_for
    from bot.observer_setup import ObserverSettings
    from bot.runtime.process import run_until_stopped
    from bot.single_resident import run_alone
    from bot.startup import Startup

    startup = (
        Startup() if connection["dry_run"] else startup_for(connection["passport"], connection["token_file"])
    )
    config, supervision = resolve(**connection, startup=startup), replace(supervision, startup=startup)
    extras = ObserverSettings(dashboard, alerts, llm, verbose, startup)
    traits = {**character.traits(load_persona(persona, startup), startup), "has_llm": llm.is_on}
    main = partial(run_alone, config, partial(resolve, **connection), supervision, traits, extras)
    if companion:
        from bot.fleet.fleet import run_fleet
        from bot.fleet.members import Member, with_companion

        resident = Member(config, supervision.checked(), traits)
        members, finder = with_companion(resident, registration_token, startup)
        main = partial(run_fleet, members, extras, finder=finder)
    run_until_stopped(main, log_format, verbose=verbose)

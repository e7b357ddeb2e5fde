"""`otra-bot --passport OC-XXXX`: run one resident. This is the default command."""

from __future__ import annotations

import gc
from functools import partial
from typing import TYPE_CHECKING, Any

import click

import bot.alerts
import bot.characters
import bot.commands.policy_options
import bot.dashboard
import bot.fleet
import bot.llm
import bot.personas
from bot.commands.options import connection_options, exit_quietly_on_signals, log_options

if TYPE_CHECKING:
    from policies.talk.persona import Persona


@click.command()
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
@bot.commands.policy_options.options
@bot.personas.option
@bot.characters.options
@bot.llm.options
@bot.fleet.companion_options
@bot.dashboard.options
@bot.alerts.options
@log_options
@click.version_option(package_name="otra-bot", prog_name="otra-bot")
def command(
    supervision: bot.commands.policy_options.SupervisorOptions,
    persona: Persona,
    character: bot.characters.CharacterSettings,
    llm: bot.llm.LlmSettings,
    companion: bool,
    registration_token: str | None,
    dashboard: int | None,
    alerts: bot.alerts.AlertSettings,
    log_format: str,
    verbose: bool,
    **connection: Any,
) -> None:
    """Run an autonomous resident of an Otra city. To see one with no server, try `otra-bot demo`.

    Exit codes: 0 stopped, 2 bad usage or configuration, 3 dead or departed, 4 token refused.
    """
    exit_quietly_on_signals()
    gc.disable()  # Imports make little garbage, and looking for it slows the start. Running turns it back on.
    from bot.connection.config import resolve
    from bot.observer_setup import ObserverSettings
    from bot.runtime.process import run_until_stopped
    from bot.runtime.single_resident import run_alone
    from policies.profile import Profile

    config, extras = resolve(**connection), ObserverSettings(dashboard, alerts, llm, verbose)
    profile = character.dress(Profile(persona=persona, has_llm=llm.is_on))
    traits = {"persona": profile.persona, "role": profile.role, "has_llm": profile.has_llm}
    main = partial(run_alone, config, supervision, traits, extras)
    if companion:
        from bot.fleet.companion import with_companion
        from bot.fleet.fleet import Member
        from bot.fleet.runner import run_fleet

        main = partial(
            run_fleet, with_companion(Member(config, supervision, traits), registration_token), extras
        )
    run_until_stopped(main, log_format, verbose=verbose)

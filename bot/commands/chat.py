"""`otra-bot chat`: talk to a resident in the terminal."""

from pathlib import Path

import click

from bot.characters import CharacterSettings
from bot.commands.options import (
    character_options,
    llm_options,
    persona_option,
)
from bot.llm import LlmSettings
from bot.personas import load_persona


@click.command()
@click.option(
    "--state",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A state file to stand in. Default: the practice city, a few hours into a life.",
)
@persona_option
@character_options
@llm_options
def command(state: Path | None, persona: str | None, character: CharacterSettings, llm: LlmSettings) -> None:
    """Talk to a resident: a reply for each line, typed or piped. Nothing is stored, and no city hears it."""
    from bot.chat_session import converse
    from bot.commands.explain import read_state
    from policies.profile import Profile

    converse(
        character.applied_to(Profile(persona=load_persona(persona), has_llm=llm.is_on)),
        read_state(state) if state else None,
        llm,
    )

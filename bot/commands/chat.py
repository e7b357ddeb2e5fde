"""`otra-bot chat`: talk to a resident in the terminal."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot import characters, llm, personas

if TYPE_CHECKING:
    from policies.talk.persona import Persona


@click.command()
@click.option(
    "--state",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A state file to stand in. Default: the practice city, a few hours into a life.",
)
@personas.option
@characters.options
@llm.options
def command(
    state: Path | None, persona: "Persona", character: characters.CharacterSettings, llm: llm.LlmSettings
) -> None:
    """Talk to a resident: a reply for each line, typed or piped. Nothing is stored, and no city hears it."""
    from bot.chat_session import converse
    from bot.commands.explain import read_state
    from policies.profile import Profile

    converse(
        character.dress(Profile(persona=persona, has_llm=llm.is_on)),
        read_state(state) if state else None,
        llm,
    )

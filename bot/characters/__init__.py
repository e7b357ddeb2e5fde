"""Reads Sauti templates and GeoAgents tours into personas and roles. Light to import, since `--help` does."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from policies.profile import Profile


class CharacterSettings(NamedTuple):
    paths: tuple[Path, ...] = ()
    obey: tuple[str, ...] = ()
    follow: str | None = None

    def dress(self, profile: Profile) -> Profile:
        """The profile with this character laid over its persona. Raises UsageProblem."""
        if not any(self):
            return profile
        from bot.characters.sauti_profile import dress

        return dress(profile, self)


_OPTIONS = (
    click.option(
        "--character",
        "character_paths",
        multiple=True,
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE_OR_FOLDER",
        help="A Sauti template, or a folder of them. Repeatable.",
    ),
    click.option(
        "--obey",
        multiple=True,
        metavar="PASSPORT_OR_ID",
        help="A resident whose spoken commands the character obeys. Repeatable.",
    ),
    click.option("--follow", metavar="PASSPORT_OR_ID", help="The resident that it follows as a companion."),
)


def options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives the command one argument, `character`: a CharacterSettings."""

    @functools.wraps(command)
    def bundled(*arguments: Any, **named: Any) -> Any:
        settings = CharacterSettings(named.pop("character_paths"), named.pop("obey"), named.pop("follow"))
        return command(*arguments, character=settings, **named)

    for option in reversed(_OPTIONS):
        option(bundled)
    return bundled

"""Reads Sauti templates and GeoAgents tours into personas and roles. Light to import, since `--help` does."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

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

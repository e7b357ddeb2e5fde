"""Reads Sauti templates and GeoAgents tours into personas and roles. Light to import, since `--help` does."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from bot.startup import Startup
    from policies.profile import Profile
    from policies.talk.persona import Persona


class CharacterSettings(NamedTuple):
    paths: tuple[Path, ...] = ()
    obey: tuple[str, ...] = ()
    follow: str | None = None

    def traits(self, persona: Persona, startup: Startup) -> dict[str, Any]:
        """The persona and role, as fields of a Profile."""
        from policies.profile import Profile

        profile = Profile(persona=persona)
        with startup.optional(
            "It runs without that character.", "character", *self.paths, self.obey, self.follow
        ):
            profile = self.applied_to(profile)
        return {"persona": profile.persona, "role": profile.role}

    def applied_to(self, profile: Profile) -> Profile:
        """The profile with this character laid over its persona. Raises UsageProblem."""
        if not any(self):
            return profile
        from bot.characters.sauti_profile import apply_character

        return apply_character(profile, *self)

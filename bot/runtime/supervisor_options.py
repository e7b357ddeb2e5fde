"""How a resident's supervisor is set up. Light to import, since `--help` does."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.plugins.source import PolicySource

if TYPE_CHECKING:
    from bot.runtime.supervisor import Supervisor


@dataclass(frozen=True)
class SupervisorOptions:
    source: PolicySource = field(default_factory=PolicySource)
    record_to: Path | None = None
    lifeguard: bool = True
    allow_depart: bool = False

    def start(
        self, passport: str, server: str | None = None, remembers: bool = True, **traits: Any
    ) -> "Supervisor":
        """`traits` are further fields of the Profile. Each member of a fleet records to a file of its own."""
        from bot.runtime.supervisor import Supervisor
        from policies.profile import Profile

        fresh = {"seed": secrets.randbits(32), "session": secrets.token_hex(4)}
        profile = Profile(
            **{**fresh, "lifeguard": self.lifeguard, "allow_depart": self.allow_depart, **traits}
        )
        record_to = self.record_to
        if record_to and profile.teammates:
            record_to = record_to.with_name(f"{passport}-{record_to.name}")
        return Supervisor(
            self.source, profile, passport=passport, server=server, record_to=record_to, remembers=remembers
        )

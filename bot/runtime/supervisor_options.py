"""How a resident's supervisor is set up. Light to import, since `--help` does."""

import secrets
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from bot.errors import UsageProblem
from bot.plugins.source import PolicySource
from bot.startup import Startup, set_aside

if TYPE_CHECKING:
    from bot.runtime.supervisor import Supervisor

_SURVIVOR_RUNS = "survivor runs until the file is saved again, or `otra-bot use` names a policy."


@dataclass(frozen=True)
class SupervisorOptions:
    source: PolicySource = field(default_factory=PolicySource)
    record_to: Path | None = None
    lifeguard: bool = True
    allow_depart: bool = False
    startup: Startup = field(default_factory=Startup, compare=False)
    is_policy_broken: bool = False

    def checked(self) -> Self:
        """Tries the policy out, for use before anybody is registered."""
        from bot.plugins.loader import load

        with self.startup.optional(_SURVIVOR_RUNS, "policy", self.source):
            load(self.source)
            return self
        return replace(self, is_policy_broken=True)

    def start(
        self, passport: str, server: str | None = None, remembers: bool = True, **traits: Any
    ) -> "Supervisor":
        """`traits` are further fields of the Profile. Each member of a fleet records to a file of its own."""
        from bot.plugins.reload import RELOADER
        from bot.recording.file_writer import CannotRecord, NotARecording
        from bot.runtime.supervisor import Supervisor
        from policies.profile import Profile

        fresh = {"seed": secrets.randbits(32), "session": secrets.token_hex(4)}
        profile = Profile(
            **{**fresh, "lifeguard": self.lifeguard, "allow_depart": self.allow_depart, **traits}
        )
        record_to = self.record_to
        if record_to and profile.teammates:
            record_to = record_to.with_name(f"{passport}-{record_to.name}")
        make = partial(Supervisor, profile=profile, passport=passport, server=server, remembers=remembers)
        is_broken, may_set_aside, supervisor = self.is_policy_broken, True, None
        self.startup.keep("", "policy", self.source)
        self.startup.keep("", "record", self.record_to)
        while supervisor is None:
            try:
                supervisor = make(PolicySource() if is_broken else self.source, record_to=record_to)
            except CannotRecord as problem:
                is_damaged = isinstance(problem, NotARecording) and may_set_aside
                if record_to and is_damaged and self.startup.has_started("record", self.record_to):
                    self.startup.warn(f"{record_to} is damaged. {set_aside(record_to)} A new one is begun.")
                    may_set_aside = False
                else:
                    self.startup.excuse(problem, "Nothing is recorded.", "record", self.record_to)
                    record_to = None
            except UsageProblem as problem:
                if is_broken:
                    raise
                self.startup.excuse(problem, _SURVIVOR_RUNS, "policy", self.source)
                is_broken = True
        if is_broken:
            RELOADER.await_repair(supervisor, self.source.anchored())
        return supervisor

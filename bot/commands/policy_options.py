"""The command-line flags that choose a policy and its safety gear."""

import functools
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.plugins.source import PolicySource

if TYPE_CHECKING:
    from bot.runtime.supervisor import Supervisor

Command = Callable[..., Any]
POLICY_HELP = "A name from `otra-bot policies`, a .py file, or module:attribute."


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


def settings_options(command: Command) -> Command:
    """Passes `assignments` and `settings_file`."""
    command = click.option(
        "--settings",
        "settings_file",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="A TOML file of the policy's settings.",
    )(command)
    return click.option(
        "--set",
        "assignments",
        multiple=True,
        metavar="KEY=VALUE",
        help="One setting of the policy; `otra-bot policies NAME` lists them.",
    )(command)


def policy_options(command: Command) -> Command:
    """Passes `source`, a PolicySource."""

    @click.option("--policy", default="survivor", show_default=True, metavar="POLICY", help=POLICY_HELP)
    @settings_options
    @functools.wraps(command)
    def gather(policy: str, assignments: tuple[str, ...], settings_file: Path | None, **others: Any) -> Any:
        return command(source=PolicySource.parse(policy, assignments, settings_file), **others)

    return gather


def options(command: Command) -> Command:
    """Passes `supervision`, a SupervisorOptions."""

    @policy_options
    @click.option(
        "--record",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Record every input and decision for `otra-bot replay`; gzipped if FILE ends in .gz.",
    )
    @click.option("--no-lifeguard", is_flag=True, help="Let a policy run the resident to its death.")
    @click.option("--allow-depart", is_flag=True, help="Let a policy leave the city, which is permanent.")
    @functools.wraps(command)
    def gather(
        source: PolicySource, record: Path | None, no_lifeguard: bool, allow_depart: bool, **others: Any
    ) -> Any:
        return command(
            supervision=SupervisorOptions(source, record, not no_lifeguard, allow_depart), **others
        )

    return gather

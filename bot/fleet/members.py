"""From who is wanted in a fleet to members that can run."""

import contextlib
import itertools
import resource
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot import credentials
from bot.characters import CharacterSettings
from bot.connection.config import ConnectionConfig
from bot.errors import Problem, ResidentGone, UsageProblem
from bot.fleet.registration import UNKNOWN, Slot, fetch_standings, fill_slots
from bot.fleet.roster import Entry
from bot.runtime.supervisor_options import SupervisorOptions
from bot.startup import Startup
from policies.talk.persona import Persona
from relay_client.transport.address import Server, same_passport
from relay_client.transport.token import TokenSource, passport_of

_FILES_SHARED, _FILES_EACH = 32, 2
"""The least that it runs on. Each member holds a lock and a socket, and a third file if it records."""


@dataclass(frozen=True)
class Member:
    config: ConnectionConfig
    supervision: SupervisorOptions = field(default_factory=SupervisorOptions)
    traits: Mapping[str, Any] = field(default_factory=dict)
    """Fields of its Profile, such as `persona`."""


@dataclass(frozen=True)
class Identity:
    """A resident that exists already."""

    passport: str
    token: TokenSource | None = None
    """None for one that is stored."""

    @property
    def key(self) -> str:
        return self.passport.upper()

    @classmethod
    def of(cls, passport: str | None, token_file: Path | None, where: str) -> "Identity":
        token = credentials.token_from_file(token_file) if token_file else None
        in_token = passport_of(token() or "") if token else None
        if passport and in_token and not same_passport(passport, in_token):
            raise UsageProblem(f"{where}: the token belongs to {in_token}, not {passport}. Check both.")
        if not (number := in_token or passport):
            raise UsageProblem(f"{where}: the token does not say whose it is. Add its passport.")
        return cls(number, token)

    def config(self, server: Server, startup: Startup) -> ConnectionConfig:
        if self.token:
            return ConnectionConfig(self.passport, server, self.token)
        if not (found := credentials.stored(self.passport, server, startup)):
            raise UsageProblem(
                f"No token is stored for {self.passport} in {server}. Give the member a token_file, or "
                "replace its passport with a name to register a new resident."
            )
        return ConnectionConfig(found[0].passport, server, credentials.token_from_store(found[0]))


@dataclass(frozen=True)
class MemberSpec:
    who: Slot | Identity
    supervision: SupervisorOptions
    traits: Mapping[str, Any]


@dataclass(frozen=True)
class MemberOptions:
    """How a member behaves, as flags and a fleet's file add up to it."""

    supervision: SupervisorOptions = field(default_factory=SupervisorOptions)
    persona: Persona = field(default_factory=Persona)
    character: CharacterSettings = field(default_factory=CharacterSettings)

    def specs(self, whos: Iterable[Slot | Identity]) -> list[MemberSpec]:
        """The policy and the character are tried out here, before anybody is registered."""
        supervision = self.supervision.checked()
        traits = self.character.traits(self.persona, supervision.startup)
        return [MemberSpec(who, supervision, traits) for who in whos]


def numbered() -> Iterator[Slot]:
    return (Slot(f"#{number}") for number in itertools.count(1))


def make_room(count: int, is_recording: bool, startup: Startup) -> int:
    """Raises the limit on open files, which macOS starts at 256, and returns how many members fit."""
    each = _FILES_EACH + is_recording
    ample = 2 * (2 * _FILES_SHARED + each * count)
    soft, hard = (
        ample if n == resource.RLIM_INFINITY else n for n in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < ample:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(ample, hard), resource.getrlimit(resource.RLIMIT_NOFILE)[1])
            )
            soft = min(ample, hard)
    room = max(0, (soft - _FILES_SHARED) // each)
    startup.keep("", "size", count)
    if room < count:
        problem = UsageProblem(
            f"A fleet of {count} needs {_FILES_SHARED + each * count} open files, and the hard limit here is "
            f"{soft}, enough for {room}. Raise it (`ulimit -n {ample}` as root, or LimitNOFILE={ample} under "
            "systemd), or run fewer members."
        )
        if not room:
            raise problem
        startup.excuse(problem, f"Only the first {room} run.", "size", count)
    return min(room, count)


class MemberFinder:
    """Finds the residents that exist, and then registers the rest."""

    def __init__(
        self, server: Server, specs: Sequence[MemberSpec], registration_token: str | None, startup: Startup
    ) -> None:
        self._server, self._registration_token, self._startup = server, registration_token, startup
        self.missing = list(specs)
        self.taken: list[str] = []
        """The passports of those found so far."""
        self.failure: Problem | None = None
        """Why some could not be registered. It is then worth calling `register` again."""

    def find(self) -> list[Member]:
        """Raises a Problem if that is nobody."""
        is_recording = any(spec.supervision.record_to for spec in self.missing)
        self.missing = self.missing[: make_room(len(self.missing), is_recording, self._startup)]
        order = {spec.who.key: number for number, spec in enumerate(self.missing)}
        found = self._existing() | self._fill_slots()
        if not found:
            raise self.failure or ResidentGone(
                "Every member is dead, has departed or is unknown. New names register new residents."
            )
        if self.failure:
            self._startup.warn(f"{self.failure.message} Going on with {len(found)} of {len(order)}.")
        return [found[key] for key in order if key in found]

    def register(self) -> list[Member]:
        return list(self._fill_slots().values())

    def _existing(self) -> dict[str, Member]:
        found = {}
        for spec in self.missing:
            if isinstance(spec.who, Identity):
                with self._startup.optional("It is left out.", "passport", spec.who.key):
                    config = spec.who.config(self._server, self._startup)
                    found[spec.who.key] = Member(config, spec.supervision, spec.traits)
        self.missing = [spec for spec in self.missing if isinstance(spec.who, Slot)]
        for key in _unknown_to(self._server, found):
            self._startup.warn(
                f"{self._server} no longer knows {found.pop(key).config.passport}. It is left out."
            )
        self.taken += [member.config.passport for member in found.values()]
        return found

    def _fill_slots(self) -> dict[str, Member]:
        if not (slots := [spec.who for spec in self.missing if isinstance(spec.who, Slot)]):
            return {}
        try:
            configs, self.failure = fill_slots(
                self._server, slots, self._registration_token, self._startup, self.taken
            )
        except UsageProblem as problem:
            configs, self.failure = {}, problem
        found = {
            spec.who.key: Member(configs[spec.who.key], spec.supervision, spec.traits)
            for spec in self.missing
            if spec.who.key in configs
        }
        self.missing = [spec for spec in self.missing if self.failure and spec.who.key not in found]
        self.taken += [member.config.passport for member in found.values()]
        return found


def _unknown_to(server: Server, members: Mapping[str, Member]) -> list[str]:
    """After a reset, one of these numbers would be given to the next resident to be registered."""
    entries = {key: Entry(each.config.passport, each.config.resident_id) for key, each in members.items()}
    return [key for key, standing in fetch_standings(server, entries).items() if standing == UNKNOWN]


def with_companion(
    resident: Member, registration_token: str | None, startup: Startup
) -> tuple[list[Member], MemberFinder | None]:
    """`--companion`: the fleet of two. The companion is a plain survivor, whatever the resident runs."""
    config = resident.config
    if config.dry_run:
        raise UsageProblem("--companion registers and runs a real resident. Leave it out of a --dry-run.")
    if config.server is None:
        problem = UsageProblem(
            "--companion needs the city's address, to register there, and none is stored for "
            f"{config.passport}. Check the passport, or give --server."
        )
        startup.excuse(problem, "It runs alone.", "companion")
        return [resident], None
    startup.keep("", "companion")
    if config.resident_id and _unknown_to(config.server, {"": resident}):
        raise ResidentGone(
            f"{config.server} no longer knows {config.passport}. `otra-bot register` makes a new resident."
        )
    # Upper case and no spaces, as early releases spelled every passport.
    slot = Slot(f"companion of {''.join(config.passport.upper().split())}")
    supervision = SupervisorOptions(record_to=resident.supervision.record_to, startup=startup)
    finder = MemberFinder(config.server, [MemberSpec(slot, supervision, {})], registration_token, startup)
    finder.taken.append(config.passport)
    companions = finder.register()
    if finder.failure:
        startup.excuse(finder.failure, "It has no companion yet, and keeps trying to register one.")
    return [resident, *companions], finder

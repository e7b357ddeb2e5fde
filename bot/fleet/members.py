"""From who is wanted in a fleet to members that can run."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot import credentials
from bot.characters import CharacterSettings
from bot.connection.config import ConnectionConfig, parsed
from bot.errors import UsageProblem
from bot.fleet.enrolment import Place, enrol
from bot.fleet.fleet import Member
from bot.runtime.supervisor_options import SupervisorOptions
from policies.profile import Profile
from policies.talk.persona import Persona
from relay_client.transport.address import Server, parse_passport
from relay_client.transport.token import TokenSource, passport_of


@dataclass(frozen=True)
class Identity:
    """A resident that exists already."""

    passport: str
    token: TokenSource | None = None
    """None for one that is stored."""

    @property
    def key(self) -> str:
        return self.passport

    @classmethod
    def of(cls, passport: str | None, token_file: Path | None, where: str) -> "Identity":
        token = credentials.token_from_file(token_file) if token_file else None
        in_token = parsed(where, parse_passport, passport_of(token() or "")) if token else None
        if passport and in_token not in (None, passport):
            raise UsageProblem(f"{where}: the token belongs to {in_token}, not {passport}. Check both.")
        if not (number := passport or in_token):
            raise UsageProblem(f"{where}: the token does not say whose it is. Add its passport.")
        return cls(number, token)

    def config(self, server: Server) -> ConnectionConfig:
        if self.token:
            return ConnectionConfig(self.passport, server, self.token)
        if not (found := credentials.stored(self.passport, server)):
            raise UsageProblem(
                f"No token is stored for {self.passport} in {server}. Give the member a token_file, or "
                "replace its passport with a name to register a new resident."
            )
        return ConnectionConfig(self.passport, server, credentials.token_from_store(found[0]))


@dataclass(frozen=True)
class MemberSpec:
    who: Place | Identity
    supervision: SupervisorOptions
    traits: Mapping[str, Any]


@dataclass(frozen=True)
class Ways:
    """How a member behaves, as flags and a fleet's file add up to it."""

    supervision: SupervisorOptions = field(default_factory=SupervisorOptions)
    persona: Persona = field(default_factory=Persona)
    character: CharacterSettings = field(default_factory=CharacterSettings)

    def berths(self, whos: Iterable[Place | Identity]) -> list[MemberSpec]:
        """The policy and the character are tried out here, before anybody is registered."""
        self.supervision.source.load()
        profile = self.character.dress(Profile(persona=self.persona))
        return [
            MemberSpec(who, self.supervision, {"persona": profile.persona, "role": profile.role})
            for who in whos
        ]


def numbered() -> Iterator[Place]:
    return (Place(f"#{number}") for number in itertools.count(1))


def muster(
    server: Server, berths: Sequence[MemberSpec], registration_token: str | None = None
) -> list[Member]:
    """Nobody is registered until the residents that should exist have been found."""
    hookups = {berth.who.key: berth.who.config(server) for berth in berths if isinstance(berth.who, Identity)}
    if places := [berth.who for berth in berths if isinstance(berth.who, Place)]:
        hookups |= enrol(server, places, registration_token, taken=list(hookups))
    return [Member(hookups[b.who.key], b.supervision, b.traits) for b in berths if b.who.key in hookups]

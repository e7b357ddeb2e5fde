"""Finds a resident for each place in a fleet, registering those that are missing.

Every registration that arrives makes a resident, so none is retried, and each is written down at once.
"""

import contextlib
import signal
import sys
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from bot import credentials
from bot.connection.config import ConnectionConfig
from bot.credentials import Credential
from bot.errors import Problem, ResidentGone
from bot.fleet import roster as ledgers
from bot.fleet.names import nth_name
from bot.fleet.roster import Roster
from bot.registration import register
from relay_client.text import harmless
from relay_client.transport import http
from relay_client.transport.address import Server
from relay_client.transport.errors import CityClosed

_GONE = {"DECEASED": "is dead", "PROCESSED": "is dead", "DEPARTED": "has departed"}
_UNKNOWN = "UNKNOWN"


@dataclass(frozen=True)
class Place:
    key: str
    name: str | None = None
    """Without one, a name is picked, and a resident who has died is succeeded by another."""
    bio: str | None = None
    called: str | None = None
    """What neighbours call it. The city's default is the first word of the name."""


def enrol(
    server: Server,
    places: Sequence[Place],
    registration_token: str | None = None,
    taken: Collection[str] = (),
) -> dict[str, ConnectionConfig]:
    """By key. A place that cannot be filled is left out with a warning, unless that leaves nobody at all.

    `taken` are the passports that the caller runs besides.
    """
    with ledgers.opened(server) as ledger:
        held = _held(server, ledger, places, taken)
        standings = _standings(server, [credential.passport for credential in held.values()])
        vacant = []
        for place in places:
            credential = held.get(place.key)
            standing = standings.get(credential.passport) if credential else _UNKNOWN
            if standing != _UNKNOWN and standing not in _GONE:
                continue
            if credential:
                del held[place.key]
                _say(_obituary(credential, standing, place))
            if standing == _UNKNOWN or not place.name:
                vacant.append(place)
        try:
            for place in vacant:
                held[place.key] = _fill(server, ledger, place, registration_token)
        except Problem as problem:
            if not held:
                raise
            _say(f"{problem.message} Going on with {len(held)} of {len(places)}.")
    if places and not held and not taken:
        raise ResidentGone("Every member is dead or has departed. New names register new residents.")
    return {
        key: ConnectionConfig(each.passport, server, credentials.token_from_store(each))
        for key, each in held.items()
    }


def _say(text: str) -> None:
    with contextlib.suppress(OSError):
        print(harmless(text), file=sys.stderr)


def _held(
    server: Server, ledger: Roster, places: Sequence[Place], taken: Collection[str]
) -> dict[str, Credential]:
    held = {}
    for place in places:
        if (passport := ledger.places.get(place.key)) and passport not in taken:
            if found := credentials.stored(passport, server):
                held[place.key] = found[0]
            else:
                _say(f"The token of {passport} is no longer stored, so a new resident takes its place.")
    return held


def _standings(server: Server, passports: list[str]) -> dict[str, str | None]:
    """Only what an Otra server says counts: in an outage, or behind a proxy's 404, nobody is replaced."""

    def standing_of(passport: str) -> str | None:
        try:
            return http.fetch_standing(server, passport)
        except http.HttpProblem as problem:
            return _UNKNOWN if problem.status == 404 else None

    try:
        if not passports or "status" not in http.fetch_status(server):
            return {}
        with ThreadPoolExecutor(8) as pool:
            return dict(zip(passports, pool.map(standing_of, passports), strict=True))
    except (http.HttpProblem, CityClosed):
        return {}


def _obituary(credential: Credential, standing: str, place: Place) -> str:
    who = f"{credential.name} ({credential.passport})" if credential.name else credential.passport
    if standing == _UNKNOWN:
        return f"{credential.server} no longer knows {who}, so a new resident takes its place."
    if place.name:
        return (
            f"{who} {_GONE[standing]}, and is left out. Give the member a new name to register a successor."
        )
    return f"{who} {_GONE[standing]}, so a new resident takes its place."


def _fill(server: Server, ledger: Roster, place: Place, registration_token: str | None) -> Credential:
    name = place.name or nth_name(ledger.registered)
    details = {"bio": place.bio, "preferred_name": place.called, "registration_token": registration_token}
    ledger.save()  # A resident that could not be written down would be registered again.
    with _uninterrupted():
        credential = register(server, name, details)
        credentials.store(credential, _say)
        ledger.fill(place.key, credential.passport)
    _say(f"Registered {name} as {credential.passport}.")
    return credential


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the token is stored, since it is given out only once."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

"""Finds a resident for each slot in a fleet, registering those that are missing.

Every registration that arrives makes a resident, so each is written down at once.
"""

import contextlib
import signal
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

from bot import credentials
from bot.connection.config import ConnectionConfig
from bot.credentials import Credential
from bot.errors import Problem, UsageProblem
from bot.fleet.names import could_be_picked, nth_name
from bot.fleet.roster import Entry, Roster, open_roster
from bot.registration import MayBeRegistered, register
from bot.runtime.process import bot_locks
from bot.startup import Startup
from relay_client.text import harmless
from relay_client.transport import http
from relay_client.transport.address import Server, passport_key
from relay_client.transport.errors import CityClosed

UNKNOWN = "UNKNOWN"


@dataclass(frozen=True)
class Slot:
    """A member that the fleet registers for itself."""

    key: str
    name: str | None = None
    """Without one, a name is picked, and a resident who has died is succeeded by another."""
    bio: str | None = None
    called: str | None = None
    """What neighbours call it. The city's default is the first word of the name."""
    origin: str | None = None
    appearance: Mapping[str, str | int] = field(default_factory=dict, hash=False)


class Filled(NamedTuple):
    configs: dict[str, ConnectionConfig]
    """By the slot's key."""
    failure: Problem | None
    """Why registering stopped short, if it did."""


def fill_slots(
    server: Server,
    slots: Sequence[Slot],
    registration_token: str | None,
    startup: Startup,
    taken: Collection[str] = (),
) -> Filled:
    """`taken` are the passports that the caller runs besides."""
    with open_roster(server, startup) as roster:
        startup.is_restart |= bool(roster.slots)
        before, taken = dict(roster.slots), {passport_key(each) for each in taken}
        _place_again(server, roster, slots, taken)
        held = _stored_members(server, roster, slots, taken, startup)
        entries = {slot.key: roster.slots[slot.key] for slot in slots if slot.key in roster.slots}
        standings = fetch_standings(server, entries)
        vacant, unreachable = [], []
        for slot in slots:
            entry, standing = entries.get(slot.key), standings.get(slot.key)
            if entry is None or passport_key(entry.passport) in taken:
                vacant.append(slot)
            elif standing == UNKNOWN or standing in http.GONE_STATUSES:
                held.pop(slot.key, None)
                say(_why_gone(server, entry.passport, standing, slot))
                vacant += [slot] if standing == UNKNOWN or not slot.name else []
            elif slot.key not in held:
                unreachable.append(slot)
        # A new resident does not save one whose token is lost. It is worth it only against loneliness.
        is_needed = not held and not vacant and len(taken) <= 1
        for slot in unreachable:
            fate = "A new resident takes its place." if is_needed else "It is replaced once it has died."
            passport = entries[slot.key].passport
            startup.warn(f"There is no token for {passport}, who may be alive. {fate} {credentials.RESTORE}")
        if roster.slots != before:
            with contextlib.suppress(UsageProblem):
                roster.save()
        failure = None
        try:
            for slot in unreachable if is_needed else vacant:
                held[slot.key] = _register(server, roster, slot, registration_token)
        except Problem as problem:
            failure = problem
    configs = {
        key: ConnectionConfig(each.passport, server, credentials.token_from_store(each))
        for key, each in held.items()
    }
    return Filled(configs, failure)


def say(text: str) -> None:
    with contextlib.suppress(OSError):
        print(harmless(text), file=sys.stderr)


def _place_again(server: Server, roster: Roster, slots: Sequence[Slot], taken: Collection[str]) -> None:
    """After a roster was lost. The newest is taken first, and never one that has run by itself."""
    stored = credentials.readable(server) if roster.unplaced else []
    spare = [
        each
        for each in reversed(stored)
        if each.passport in roster.unplaced
        and passport_key(each.passport) not in taken
        and not Startup("resident", passport_key(each.passport)).has_started()
        and not any(lock.held_by_another() for lock in bot_locks(each.passport, None))
    ]
    for slot in sorted(slots, key=lambda slot: bool(slot.name))[::-1]:
        matches = (e for e in spare if (e.name == slot.called if slot.name else could_be_picked(e.name)))
        if slot.key not in roster.slots and (found := next(matches, None)):
            spare.remove(found)
            roster.fill(slot.key, found)


def _stored_members(
    server: Server, roster: Roster, slots: Sequence[Slot], taken: Collection[str], startup: Startup
) -> dict[str, Credential]:
    held = {}
    for slot in slots:
        if (entry := roster.slots.get(slot.key)) and passport_key(entry.passport) not in taken:
            for found in credentials.stored(entry.passport, server, startup):
                if entry.resident_id in (None, found.resident_id):
                    held[slot.key] = found
                    roster.slots[slot.key] = Entry(found.passport, found.resident_id)
    return held


def fetch_standings(server: Server, entries: Mapping[str, Entry]) -> dict[str, str | None]:
    """Only what an Otra server says counts: in an outage, or behind a proxy's 404, nobody is replaced."""

    def standing_of(entry: Entry) -> str | None:
        try:
            standing = http.fetch_standing(server, *entry)
        except http.HttpProblem as problem:
            return UNKNOWN if problem.status == 404 else None
        return UNKNOWN if standing == http.ANOTHER_RESIDENT else standing

    try:
        if not entries or "status" not in http.fetch_status(server):
            return {}
        with ThreadPoolExecutor(8) as pool:
            return dict(zip(entries, pool.map(standing_of, entries.values()), strict=True))
    except (http.HttpProblem, CityClosed):
        return {}


def _why_gone(server: Server, passport: str, standing: str, slot: Slot) -> str:
    who = f"{slot.name} ({passport})" if slot.name else passport
    if standing == UNKNOWN:
        return f"{server} no longer knows {who}, so a new resident takes its place."
    fate = f"{who} {http.GONE_STATUSES[standing]}"
    if slot.name:
        return f"{fate}, and is left out. Give the member a new name to register a successor."
    return f"{fate}, so a new resident takes its place."


def _register(server: Server, roster: Roster, slot: Slot, registration_token: str | None) -> Credential:
    name = slot.name or nth_name(roster.registered)
    details = {"bio": slot.bio, "preferred_name": slot.called, "registration_token": registration_token}
    roster.save()  # A resident that could not be written down would be registered again.
    with _uninterrupted():
        credential = register(server, name, {**details, "origin": slot.origin}, slot.appearance)
        try:
            credentials.store(credential, say)
            roster.fill(slot.key, credential)
            roster.registered += 1
            roster.save()
        except UsageProblem as problem:
            raise MayBeRegistered(problem.message) from None
    say(f"Registered {name} as {credential.passport}.")
    return credential


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the token is stored, since it is given out only once."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

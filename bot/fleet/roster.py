"""Which resident fills which slot in a fleet: a file for each city, so that nobody is registered twice."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bot import backed_up, credentials
from bot.errors import UsageProblem
from bot.home import config_dir
from bot.startup import Startup, set_aside
from relay_client.transport.address import Server, issued_passport, passport_key
from relay_client.transport.lock import Lock

VERSION = 1
_WAIT_SECONDS = 60


class Entry(NamedTuple):
    passport: str
    resident_id: str | None
    """A city that is reset gives out the same numbers again. Early releases did not store this."""


def _parse(data: Any) -> tuple[dict[str, Entry], int, list[str]]:
    match data:
        case {"version": int(), "places": dict(places), "registered": int(registered)}:
            ids, unplaced = data.get("ids", {}), data.get("unplaced", [])
            if isinstance(ids, dict) and isinstance(unplaced, list):
                slots = {key: Entry(issued_passport(str(each)), ids.get(key)) for key, each in places.items()}
                return slots, registered, unplaced
    raise ValueError("it needs version, places and registered")


def roster_path(server: Server) -> Path:
    return config_dir() / "fleets" / f"{credentials.city_key(server)}.json"


def fleet_startup(file: Path | None, server: Server | None) -> Startup:
    """A fleet is known by its file, or else by its city."""
    if file or not server:
        return Startup("fleet", file)
    return Startup("fleet", credentials.city_key(server), has_files=_is_from_early_release(server))


def _is_from_early_release(server: Server) -> bool:
    """Those left no markers of a start, and no backup."""
    return roster_path(server).exists() and not roster_path(server).with_suffix(".backup").exists()


class Roster:
    def __init__(self, server: Server, startup: Startup) -> None:
        self.path, self._server = roster_path(server), server
        self.slots: dict[str, Entry] = {}
        self.registered = 0
        """How many it has ever registered, which picks the next name."""
        self.unplaced: list[str] = []
        """The passports that were stored when an earlier roster was lost. Some are its members'."""
        try:
            if self.path.exists():
                self.slots, self.registered, self.unplaced = backed_up.recover(
                    self.path, VERSION, _parse, startup
                )
        except backed_up.DamagedFile as damage:
            self.unplaced = [each.passport for each in credentials.readable(server)]
            self.registered = len(self.unplaced)
            startup.warn(f"{damage.message} {set_aside(self.path)} Its members are found again by name.")

    def fill(self, key: str, credential: credentials.Credential) -> None:
        passport = passport_key(credential.passport)
        self.slots = {
            other: each for other, each in self.slots.items() if passport_key(each.passport) != passport
        }
        self.unplaced = [each for each in self.unplaced if each != credential.passport]
        self.slots[key] = Entry(credential.passport, credential.resident_id)

    def save(self) -> None:
        content = {
            "server": self._server.url,
            "registered": self.registered,
            "places": {key: entry.passport for key, entry in self.slots.items()},
            "ids": {key: entry.resident_id for key, entry in self.slots.items()},
            "unplaced": self.unplaced,
        }
        try:
            backed_up.write(self.path, VERSION, content)
        except OSError as error:
            raise UsageProblem(f"Cannot write {self.path}: {error.strerror}. Mend that first.") from None


@contextlib.contextmanager
def open_roster(server: Server, startup: Startup) -> Iterator[Roster]:
    """One process at a time, or two that start together would both register the missing."""
    path = roster_path(server)
    lock, deadline = Lock(path.with_suffix(".lock")), time.monotonic() + _WAIT_SECONDS
    # Where no lock can be made nothing can be saved either, and those already registered should still run.
    with contextlib.suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        while not lock.acquire():
            if time.monotonic() > deadline:
                raise UsageProblem(
                    f"Another otra-bot ({lock.holder()}) is registering in {server}. Let it end."
                )
            time.sleep(0.1)
    try:
        yield Roster(server, startup)
    finally:
        lock.release()

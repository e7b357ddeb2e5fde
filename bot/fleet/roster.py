"""Which passport fills which place in a fleet: a file for each city, so that nobody is registered twice."""

import contextlib
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path

from bot.credentials import city_key
from bot.errors import UsageProblem
from bot.home import config_dir
from bot.userfiles import read_json
from relay_client.transport.address import Server, parse_passport
from relay_client.transport.lock import Lock

VERSION = 1
_WAIT_SECONDS = 60


class Roster:
    def __init__(self, path: Path, server: Server) -> None:
        self.path, self._server = path, server
        self.places: dict[str, str] = {}
        self.registered = 0
        """How many it has ever registered, which picks the next name."""
        if path.exists():
            self._read()

    def _read(self) -> None:
        match read_json(self.path):
            case {"version": int(version)} if version > VERSION:
                raise UsageProblem(
                    f"{self.path} is from a newer otra-bot (format {version}). Upgrade to use it."
                )
            case {"version": int(), "places": dict(places), "registered": int(registered)}:
                with contextlib.suppress(ValueError):
                    self.places = {key: parse_passport(str(number)) for key, number in places.items()}
                    self.registered = registered
                    return
        raise UsageProblem(
            f"{self.path} is damaged: it needs version, places and registered. Mend it, or remove it to "
            "register a new fleet."
        )

    def fill(self, key: str, passport: str) -> None:
        # A city that was started afresh gives out the same numbers again.
        self.places = {other: number for other, number in self.places.items() if number != passport}
        self.places[key] = passport
        self.registered += 1
        self.save()

    def save(self) -> None:
        content = {"server": self._server.url, "registered": self.registered, "places": self.places}
        draft = self.path.with_suffix(".part")
        try:
            with draft.open("w") as file:
                json.dump({"version": VERSION, **content}, file, indent=2)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        except OSError as error:
            raise UsageProblem(f"Cannot write {self.path}: {error.strerror}. Mend that first.") from None


@contextlib.contextmanager
def opened(server: Server) -> Iterator[Roster]:
    """One process at a time, or two that start together would both register the missing."""
    path = config_dir() / "fleets" / f"{city_key(server)}.json"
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
        yield Roster(path, server)
    finally:
        lock.release()

"""Watches for saved policy files on behalf of every supervisor in the process.

It is one poll however many supervisors there are. It runs on a timer, so always between two frames.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from bot.errors import UsageProblem
from bot.plugins.loader import Loaded, file_of, load
from bot.plugins.source import PolicySource
from policies import survivor

POLL_SECONDS = 0.25
RELOAD_SECONDS = 5.0
"""Everybody in the process waits while a policy loads."""

Stamp = tuple[tuple[int, int, int] | None, ...]


class Outcome(NamedTuple):
    took: bool
    text: str


class Client(Protocol):
    def swap(self, loaded: Loaded) -> Outcome: ...
    def keep_policy(self, problem: str) -> Outcome: ...


@dataclass(eq=False)
class _Watch:
    loaded: Loaded
    clients: list[Client] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tried = self.seen = self.stamp()

    def stamp(self) -> Stamp:
        return tuple(_stamp(file) for file in (self.loaded.file, self.loaded.source.settings_file) if file)

    def was_saved(self) -> bool:
        """Once the files have held still for a poll, so that half a save is never loaded."""
        before, self.seen = self.seen, self.stamp()
        if self.seen != before or self.seen == self.tried:
            return False
        self.tried = self.seen
        return True


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class PolicyReloader:
    def __init__(self) -> None:
        self._watches: list[_Watch] = []
        self._loop: asyncio.AbstractEventLoop | None = None

    def join(self, client: Client, source: PolicySource) -> Loaded:
        """Loads the policy, unless another supervisor runs it as it now stands. Raises UsageProblem."""
        current = (w for w in self._watches if w.loaded.source == source and w.stamp() == w.tried)
        watch = next(current, None) or _Watch(load(source))
        self._follow(client, watch)
        with suppress(RuntimeError):  # With no event loop, the caller calls `poll`.
            if (loop := asyncio.get_running_loop()) is not self._loop:
                self._loop = loop
                loop.call_later(POLL_SECONDS, self._tick, loop)
        return watch.loaded

    def await_repair(self, client: Client, source: PolicySource) -> None:
        """For a policy that would not load at the start. It takes over once it is saved and loads."""
        watch = next((each for each in self._watches if each.loaded.source == source), None)
        self._follow(client, watch or _Watch(Loaded(source, survivor, {}, file_of(source), is_built_in=True)))

    def leave(self, client: Client) -> None:
        self._follow(client, None)

    def use(self, client: Client, source: PolicySource) -> Outcome:
        try:
            watch = _Watch(load(source, RELOAD_SECONDS))
        except UsageProblem as problem:
            return client.keep_policy(problem.message)
        self._follow(client, watch)
        return client.swap(watch.loaded)

    def poll(self) -> None:
        for watch in [watch for watch in self._watches if watch.was_saved()]:
            self._reload(watch)

    def _tick(self, loop: asyncio.AbstractEventLoop) -> None:
        if loop is not self._loop:
            return
        if self._watches:
            loop.call_later(POLL_SECONDS, self._tick, loop)
            self.poll()
        else:
            self._loop = None

    def _follow(self, client: Client, wanted: _Watch | None) -> None:
        for watch in self._watches:
            if client in watch.clients:
                watch.clients.remove(client)
        if wanted:
            wanted.clients.append(client)
            if wanted not in self._watches:
                self._watches.append(wanted)
        self._watches = [watch for watch in self._watches if watch.clients]

    def _reload(self, watch: _Watch) -> None:
        try:
            watch.loaded = load(watch.loaded.source, RELOAD_SECONDS)
        except UsageProblem as problem:
            for client in watch.clients:
                client.keep_policy(problem.message)
        else:
            for client in watch.clients:
                client.swap(watch.loaded)


RELOADER = PolicyReloader()

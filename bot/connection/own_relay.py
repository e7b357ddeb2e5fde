"""Living off our own relay, and the lock and etiquette that go with running one."""

import asyncio
import contextlib
import random
import time
from collections.abc import Callable
from typing import Any, NoReturn

from bot.connection.config import ConnectionConfig
from relay_client import Message, parse_state
from relay_client.transport.errors import Evicted, Notify
from relay_client.transport.files import BridgeFiles, look, signature, trouble_with
from relay_client.transport.lock import Lock
from relay_client.transport.relay import Relay
from relay_client.transport.statefile import StateReader
from relay_client.transport.tasks import first_of

TRUCE_SECONDS = 60
_QUIET_SECONDS = 1.25
"""A relay at work rewrites the state file well within this."""
_GUARD_SECONDS = 1.0


def truce() -> float:
    """How long to leave the socket to whoever took it."""
    return TRUCE_SECONDS * random.uniform(1.05, 1.5)


def state_age(files: BridgeFiles) -> float | None:
    with contextlib.suppress(OSError):
        if status := look(files.state):
            return time.time() - status.st_mtime
    return None


async def other_relay_at_work(files: BridgeFiles) -> bool:
    """Older relays take no lock, and a fresh file may be our own from a moment ago, so it is watched."""
    if Lock(files.lock).held_by_another():
        return True
    with contextlib.suppress(OSError):
        if first := look(files.state):
            deadline = time.monotonic() + _QUIET_SECONDS - max(0, time.time() - first.st_mtime)
            while time.monotonic() < deadline:
                await asyncio.sleep(0.02)
                if (now := look(files.state)) and signature(now) != signature(first):
                    return True
    return False


def make_state_dir(files: BridgeFiles) -> None:
    with contextlib.suppress(OSError):  # Reported by the first write.
        files.state.parent.mkdir(mode=0o700, parents=True, exist_ok=True)


def take_lock(lock: Lock, notify: Notify) -> bool:
    """False only when another relay has it: a lock that cannot be used does not stop a resident."""
    try:
        return lock.acquire()
    except OSError as error:
        notify("file", f"{trouble_with(lock.path, error)} Going on without the relay's lock.")
        return True


async def keep_lock(lock: Lock, notify: Notify) -> NoReturn:
    """Cleaners of /tmp delete old files, locked or not."""
    while take_lock(lock, notify):
        await asyncio.sleep(3 * _GUARD_SECONDS)
    raise Evicted


class OwnRelay:
    def __init__(self, config: ConnectionConfig, receive: Callable[[Message], None], notify: Notify) -> None:
        self._config, self._receive, self._notify = config, receive, notify
        files = self._files = config.files
        self._reader = StateReader(files.state, receive, notify) if files and not config.direct else None
        self._fell_back = False
        self._relay = Relay(
            config.passport,
            config.require_connection("Its own relay"),
            config.token,
            files,
            notify,
            on_frame=self._on_frame,
            on_message=lambda message, wire: receive(message),
        )
        self.send = self._relay.link.send

    async def run(self, *, standing_in: bool, complain: Notify) -> None:
        """Returns when the relay it stands in for is back, and raises Evicted when the socket is taken.

        Standing in for a relay that has stopped, it leaves the lock free, or that one could never return.
        """
        relaying = self._relay.run(take_actions=not self._config.dry_run)
        if not self._files:
            await relaying
        make_state_dir(self._files)
        lock = Lock(self._files.lock)
        try:
            await first_of(self._await_return(lock) if standing_in else keep_lock(lock, complain), relaying)
        finally:
            lock.release()

    async def _await_return(self, lock: Lock) -> None:
        while not lock.held_by_another() and self._relay.overwritten < 3:
            await asyncio.sleep(_GUARD_SECONDS)

    def _on_frame(self, frame: dict[str, Any], written: bool) -> None:
        if self._reader and written:
            # We know when the file changes, so no watcher is needed, and no frame is missed.
            self._reader.read(just_written=True)
        else:
            if self._reader and not self._fell_back:
                self._notify("fallback", "The state file cannot be written, so frames go direct to the mind.")
            self._receive(parse_state(frame))
        self._fell_back = not written

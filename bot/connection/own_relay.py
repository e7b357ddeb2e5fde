"""Running our own relay: the lock, and telling whether another relay is at work."""

import asyncio
import contextlib
import time
from typing import NoReturn

from relay_client.transport.errors import Evicted, Notify
from relay_client.transport.files import BridgeFiles, look, signature, trouble_with
from relay_client.transport.lock import Lock
from relay_client.transport.relay import Relay

_QUIET_SECONDS = 1.25
"""A relay at work rewrites the state file well within this."""
_LOCK_CHECK_SECONDS = 1.0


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


async def hold_lock(files: BridgeFiles, notify: Notify) -> NoReturn:
    """Raises Evicted when another relay has it. A lock that cannot be used does not stop a resident."""
    lock = Lock(files.lock)
    try:
        while True:  # Cleaners of /tmp delete old files, locked or not.
            try:
                if not lock.acquire():
                    raise Evicted
            except OSError as error:
                notify("file", f"{trouble_with(lock.path, error)} Going on without the relay's lock.")
            await asyncio.sleep(3 * _LOCK_CHECK_SECONDS)
    finally:
        lock.release()


async def other_relay_returns(files: BridgeFiles, ours: Relay, *, by_writing: bool) -> None:
    """Waits until a relay takes the lock afresh or, with `by_writing`, writes frames of its own."""
    lock, was_held = Lock(files.lock), True
    while not (by_writing and ours.overwritten >= 3):
        is_held = lock.held_by_another()
        if is_held and not was_held:
            return
        was_held = is_held
        await asyncio.sleep(_LOCK_CHECK_SECONDS)

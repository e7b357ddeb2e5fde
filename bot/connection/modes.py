"""Chooses where state comes from and where actions go, and changes that as relays come and go.

    socket    state file in, --relay-url out
    attach    another relay's files, both ways; `waiting` is this before any relay has been seen
    own       our own relay

One resident has one socket, so ours is opened only when no other relay is at work.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any, NoReturn

from bot.connection.attached import AttachedRelay
from bot.connection.config import HOW_TO_START, ConnectionConfig
from bot.connection.own_relay import OwnRelay, other_relay_at_work, state_age, truce
from bot.errors import UsageProblem
from relay_client import Message
from relay_client.transport.address import without_query
from relay_client.transport.errors import Evicted, Notify, sparingly
from relay_client.transport.files import STALE_SECONDS
from relay_client.transport.lock import Lock


async def choose(config: ConnectionConfig) -> str:
    files = config.files
    if files is None:
        return "own"
    if config.mode in ("attach", "socket"):
        return config.mode
    if config.mode == "own":
        if (lock := Lock(files.lock)).held_by_another():
            holder = f"Another relay ({lock.holder()}) holds {files.lock}"
            raise UsageProblem(f"{holder}. Stop it, or leave out --mode own to attach to it.")
        return "own"
    if config.relay_url:
        return "socket"
    if config.can_connect:
        return "attach" if await other_relay_at_work(files) else "own"
    age = state_age(files)
    is_fresh = age is not None and abs(age) < STALE_SECONDS
    return "attach" if is_fresh or Lock(files.lock).held_by_another() else "waiting"


def describe(name: str, config: ConnectionConfig) -> str:
    files = config.files
    if name == "own" or files is None:
        route = f"through {files.state}" if files and not config.direct else "direct to the mind"
        how = f"its own relay to {config.server}, with frames {route}"
    elif name == "socket":
        how = f"state from {files.state}, actions over the WebSocket {without_query(config.relay_url or '')}"
    elif name == "attach":
        how = f"attached to another relay, with state from {files.state} and actions through {files.action}"
    else:
        lacks = "token" if config.server else "server" if config.token() else "server or token"
        how = f"no relay is at work and there is no {lacks}, so it waits for {files.state}"
    asides = [
        f"The token stored for {city} is another resident's, and is not used." for city in config.namesakes
    ]
    asides += ["Dry run: nothing is sent."] if config.dry_run else []
    return " ".join([f"Arrangement {name}: {how}.", *asides])


class Arrangement:
    def __init__(self, config: ConnectionConfig, receive: Callable[[Message], None], notify: Notify) -> None:
        self._config, self._receive, self._notify = config, receive, notify
        self._complain = sparingly(notify, 3600)
        self._current: AttachedRelay | OwnRelay | None = None
        self.name: str | None = None

    def send(self, wire: dict[str, Any]) -> bool:
        return self._current is not None and self._current.send(wire)

    def _become(self, name: str) -> None:
        if name != self.name:
            self.name = name
            self._notify("arrangement", describe(name, self._config))

    async def run(self, name: str | None = None) -> NoReturn:
        """Ends only with an Ending, or by being cancelled."""
        self._become(name := name or await choose(self._config))
        try:
            if name == "socket":
                await self._use_socket()
            if name == "waiting":
                for hint in HOW_TO_START:
                    self._notify("hint", hint.format(passport=self._config.passport))
            standing_in = name != "own" and await self._attach()
            while True:
                try:
                    await self._relay(standing_in=standing_in and self._config.mode != "own")
                except Evicted:
                    standing_in = await self._yield_socket()
                else:
                    # Nobody took the socket, so there is no fight to avoid if that relay falls silent.
                    standing_in = await self._attach()
        finally:
            self._current = None

    def _follower(self, relay_url: str | None = None) -> AttachedRelay:
        assert self._config.files
        self._current = AttachedRelay(
            self._config, self._config.files, self._receive, self._notify, relay_url=relay_url
        )
        return self._current

    async def _use_socket(self) -> NoReturn:
        while True:
            with contextlib.suppress(Evicted):
                await self._follower(self._config.relay_url).run(lambda: False, lambda: None)
            await asyncio.sleep(self._call_truce())

    async def _attach(self, *, truce_seconds: float = 0) -> bool:
        """Returns when it is time for our own relay, saying whether another had been at work."""
        follower, not_before = self._follower(), time.monotonic() + truce_seconds
        if self.name == "own":
            follower.reader.skip()  # What is there now is our own last frame.
        may_connect = self._config.mode != "attach" and self._config.can_connect

        def may_leave() -> bool:
            return may_connect and (follower.has_seen_relay or time.monotonic() >= not_before)

        def first_frame() -> None:
            self._become("attach")
            self._notify("connected", "Frames are coming from the relay.")

        await follower.run(may_leave, first_frame)
        return follower.has_seen_relay or not truce_seconds

    async def _relay(self, *, standing_in: bool) -> None:
        self._become("own")
        self._current = relay = OwnRelay(self._config, self._receive, self._notify)
        await relay.run(standing_in=standing_in, complain=self._complain)

    def _call_truce(self) -> float:
        self._current, seconds = None, truce()
        text = "Another client has taken over this resident. Leaving it the socket for a minute or more."
        self._notify("disconnected", text)
        return seconds

    async def _yield_socket(self) -> bool:
        seconds = self._call_truce()
        if self._config.files:
            return await self._attach(truce_seconds=seconds)
        await asyncio.sleep(seconds)
        return False

"""Chooses where state comes from and where actions go, and changes that as relays come and go.

    socket    state file in, --relay-url out
    attach    another relay's files, both ways; `waiting` is this before any relay has been seen
    own       our own relay

One resident has one socket, so ours is opened only when no other relay is doing the job.
"""

import asyncio
import random
from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

from bot.connection.attached import AttachedRelay, RelayFault
from bot.connection.config import HOW_TO_START, ConnectionConfig
from bot.connection.own_relay import (
    hold_lock,
    make_state_dir,
    other_relay_at_work,
    other_relay_returns,
    state_age,
)
from bot.errors import UsageProblem
from relay_client import Me, Message
from relay_client.transport.address import without_query
from relay_client.transport.errors import Evicted, Notify, throttled
from relay_client.transport.files import STALE_SECONDS
from relay_client.transport.lock import Lock
from relay_client.transport.relay import Relay, Screen
from relay_client.transport.tasks import first_of

EVICTION_SECONDS = 60
"""The least time that the socket is left to a client that took it."""
_NO_SERVER_HINT = (
    "Give --server URL too; it needs no token. Without it there is no map, so the resident searches the city "
    "by sight, and it may not know its own name until it speaks or is spoken to."
)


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
    return " ".join([f"Mode {name}: {how}.", *asides])


class Connection:
    """The one loop that follows another relay, runs our own, and gives way when the socket is taken."""

    def __init__(
        self,
        config: ConnectionConfig,
        receive: Callable[[Message], None],
        notify: Notify,
        on_wire: Callable[[dict[str, Any]], None] = lambda wire: None,
        screen: Screen = lambda action_type: None,
    ) -> None:
        """`on_wire` also gets all that our own relay receives, but for frames, as the server spelled it."""
        self._config, self._receive, self._notify, self._on_wire = config, receive, notify, on_wire
        self._screen = screen
        self._warn_hourly = throttled(notify, 3600)
        self._send: Callable[[dict[str, Any]], bool] | None = None
        self.mode: str | None = None
        self.me: Me | None = None
        """The resident in the latest frame, which whoever gets the frames keeps up to date."""

    @cached_property
    def relay(self) -> Relay:
        """Our own, which is offline unless the mode is `own`."""

        def on_message(message: Message, wire: dict[str, Any]) -> None:
            self._receive(message)
            self._on_wire(wire)

        config = self._config
        return Relay(
            config.passport,
            config.require_connection("Its own relay"),
            config.token,
            config.files,
            self._notify,
            direct=config.direct,
            on_frame=self._receive,
            on_message=on_message,
            screen=self._screen,
        )

    def send(self, wire: dict[str, Any]) -> bool:
        return self._send is not None and self._send(wire)

    async def run(self, mode: str | None = None) -> NoReturn:
        """Ends only with an Ending, or by being cancelled."""
        self._enter(mode := mode or await choose(self._config))
        if mode == "waiting":
            for hint in HOW_TO_START:
                self._notify("hint", hint.format(passport=self._config.passport))
        wait, follow_first = 0.0, mode != "own"
        while True:
            try:
                fault = await self._follow_other_relay(wait) if follow_first else None
                await self._run_own_relay(fault)
                wait = 0  # Nobody took the socket, so there is no fight to avoid if that relay falls silent.
            except Evicted:
                text = "Another client has taken over this resident. Leaving it the socket for a while."
                self._notify("disconnected", text)
                wait = EVICTION_SECONDS * random.uniform(1.05, 1.5)
            finally:
                self._send, follow_first = None, True

    def _enter(self, mode: str) -> None:
        if mode != self.mode:
            self.mode = mode
            self._notify("arrangement", describe(mode, self._config))

    async def _follow_other_relay(self, wait: float) -> RelayFault | None:
        """Returns when it is time for our own relay, with what is wrong with the other if there is one."""
        config = self._config
        by_socket = bool(config.relay_url) and config.mode in ("auto", "socket")
        if not config.files or self.mode == "socket":
            await asyncio.sleep(wait)
        if not config.files:
            return None

        def first_frame() -> None:
            self._enter("socket" if by_socket else "attach")
            if not by_socket:
                self._notify("connected", "Frames are coming from the relay.")
            if not config.server:
                self._notify("hint", _NO_SERVER_HINT)

        other = AttachedRelay(
            config, self._receive, self._notify, first_frame, by_socket=by_socket, me=self.me
        )
        if self.mode == "own":
            other.reader.skip()  # What is there now is our own last frame.
        self._send = other.send
        fault = await other.run(wait)
        return None if fault == "stopped" and wait and not other.has_seen_relay else fault

    async def _run_own_relay(self, fault: RelayFault | None) -> None:
        """Returns when the relay that it stands in for is back. Raises Evicted when the socket is taken."""
        self._enter("own")
        self._send, files = self.relay.link.send, self._config.files
        relaying = self.relay.run(take_actions=not self._config.dry_run)
        if not files:
            await relaying
        make_state_dir(files)
        if fault is None or (fault == "stopped" and self._config.mode == "own"):
            await first_of(hold_lock(files, self._warn_hourly), relaying)
        # A stand-in leaves the lock alone, or the other relay could never return.
        await first_of(
            other_relay_returns(files, self.relay, by_writing=fault != "takes no actions"), relaying
        )

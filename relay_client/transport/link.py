"""A WebSocket that stays up.

- It reconnects for ever, except after an Ending or an eviction, which are the caller's to handle.
- An action belongs to one connection: none is kept while offline, and none outlives a drop.
- Nothing waits on the peer without a deadline, because a full buffer blocks even `close`.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from typing import Any, NoReturn

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from relay_client.decoding import MAX_RAW_BYTES
from relay_client.transport.address import without_query
from relay_client.transport.backoff import delays
from relay_client.transport.errors import CityClosed, Evicted, Gone, Notify, Refused, reason
from relay_client.transport.proxy import proxy_for
from relay_client.transport.tasks import first_of
from relay_client.transport.token import TokenSource

OPEN_SECONDS = 8
CHECK_SECONDS = 2.0
QUIET_CHECKS = 4
"""Counted in checks and not in seconds, so that a pause of our own is not blamed on the peer."""
STEADY_SECONDS = 5
MAX_WAITING = 64
_NO_FRAMES = "it is silent: no frames are coming"

# The library's debug log prints what is sent, token included.
SILENT_LOG = logging.Logger("websockets", logging.CRITICAL + 1)


class _Dropped(Exception):
    pass


class Link:
    def __init__(
        self,
        url: str,
        token: TokenSource,
        receive: Callable[[bytes], None],
        notify: Notify,
        *,
        to_city: bool = True,
    ) -> None:
        """A city must keep sending frames, reported with `saw_frame`. A relay need only answer pings."""
        self._url, self._name = url, without_query(url)
        self._token, self._receive, self._notify, self._to_city = token, receive, notify, to_city
        self._outbox: asyncio.Queue[bytes] | None = None
        self._has_frames = False
        self._up_since: float | None = None
        self._trouble: str | None = None

    @property
    def online(self) -> bool:
        return self._outbox is not None

    def send(self, wire: dict[str, Any]) -> bool:
        """False when the action was dropped."""
        if self._outbox is None or self._outbox.full():
            return False
        self._outbox.put_nowait(orjson.dumps(wire))
        return True

    def saw_frame(self) -> None:
        self._has_frames = True
        if self._up_since is None:
            self._came_up()

    async def run(self) -> NoReturn:
        waits = delays()
        while True:
            token, self._up_since = self._token(), None
            try:
                await self._connect(token)
            except ConnectionClosed as closed:
                trouble = self._judge_close(closed, token)
            except InvalidStatus as refusal:
                trouble = self._judge_status(refusal.response.status_code, token)
            except (_Dropped, OSError, EOFError, WebSocketException, ValueError) as error:
                trouble = reason(error).replace(self._url, self._name)
            if trouble != self._trouble:
                self._trouble = trouble
                self._notify("disconnected", f"No link to {self._name} ({trouble}). Trying again.")
            if self._up_since is not None and time.monotonic() - self._up_since > STEADY_SECONDS:
                waits = delays()
            await asyncio.sleep(next(waits))

    async def _connect(self, token: str | None) -> None:
        socket = await connect(
            self._url,
            proxy=proxy_for(self._url),
            compression=None,
            open_timeout=OPEN_SECONDS,
            ping_interval=None,
            max_size=MAX_RAW_BYTES,
            max_queue=None,  # The reader never waits, so the queue holds at most one read from the kernel.
            user_agent_header="otra-bot",
            logger=SILENT_LOG,
        )
        outbox = self._outbox = asyncio.Queue(MAX_WAITING)
        if token:
            self.send({"type": "auth", "token": token})
        if not self._to_city:
            self._came_up()
        try:
            await first_of(self._read(socket), self._write(socket, outbox), self._check(socket))
        except asyncio.CancelledError:
            self._outbox = None
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(socket.close(), 0.3)
            raise
        finally:
            self._outbox = None
            socket.transport.abort()

    def _came_up(self) -> None:
        self._up_since, self._trouble = time.monotonic(), None
        self._notify("connected", f"Connected to {self._name}.")

    async def _read(self, socket: ClientConnection) -> None:
        while True:
            raw = await socket.recv(decode=False)
            # A city that is about to turn us away sends an error first. A silent one must send a frame.
            if self._up_since is None and self._trouble != _NO_FRAMES and b'"error"' not in raw[:40]:
                self._came_up()
            self._receive(raw)

    async def _write(self, socket: ClientConnection, outbox: asyncio.Queue[bytes]) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                await socket.send(await outbox.get(), text=True)
        await asyncio.Event().wait()  # The reader reports the close, after the messages that came before it.

    async def _check(self, socket: ClientConnection) -> None:
        async def ping() -> None:
            # It queues behind our actions, so a pong also proves that the peer is reading them.
            with contextlib.suppress(ConnectionClosed):
                await (await socket.ping())

        silent = unanswered = 0
        pong: asyncio.Task[None] | None = None
        try:
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                silent = silent + 1 if self._to_city and not self._has_frames else 0
                self._has_frames = False
                unanswered += 1
                if pong is None or pong.done():
                    pong, unanswered = asyncio.create_task(ping()), 0
                if silent >= QUIET_CHECKS:
                    raise _Dropped(_NO_FRAMES)
                if unanswered >= QUIET_CHECKS:
                    raise _Dropped("it has stopped reading")
        finally:
            if pong:
                pong.cancel()

    def _judge_close(self, closed: ConnectionClosed, token: str | None) -> str:
        if closed.rcvd is None:
            too_big = closed.sent is not None and closed.sent.code == 1009
            return "it sent a message far over the size limit" if too_big else "the connection dropped"
        code = closed.rcvd.code
        if code == 4000:
            raise Evicted
        if code in (4001, 4002):
            return self._refused(token)
        if code == 4003:
            raise Gone(f"{self._name} says that the resident is dead, departed or unknown.")
        if code == 1000 and closed.rcvd.reason == "Departed":
            raise Gone("The resident has departed from the city.")
        return f"closed with code {code}"

    def _judge_status(self, status: int, token: str | None) -> str:
        if status == 410:
            raise CityClosed(self._name)
        # A city has not seen the token yet, so there a 401 is some proxy's page.
        if status == 401 and not self._to_city:
            return self._refused(token)
        return f"HTTP {status}"

    def _refused(self, token: str | None) -> str:
        if self._token() != token:
            return "the token was refused, and there is a new one"
        raise Refused(f"{self._name} refused the token." if token else f"{self._name} wants a token.")

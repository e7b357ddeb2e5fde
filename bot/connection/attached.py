"""Living off another relay's state and events files, with actions going by file or by WebSocket."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.connection.config import ConnectionConfig
from relay_client import BadMessage, Message, State, parse_message
from relay_client.transport import http
from relay_client.transport.actionfile import ActionWriter
from relay_client.transport.address import Server
from relay_client.transport.backoff import delays
from relay_client.transport.errors import CityClosed, Gone, Notify
from relay_client.transport.eventsfile import EventsTail
from relay_client.transport.files import POLL_SECONDS, STALE_SECONDS, BridgeFiles
from relay_client.transport.link import Link
from relay_client.transport.lock import Lock
from relay_client.transport.relay import end_of
from relay_client.transport.statefile import StateReader, Watcher
from relay_client.transport.tasks import first_of

_ASK_SECONDS = 60


class AttachedRelay:
    def __init__(
        self,
        config: ConnectionConfig,
        files: BridgeFiles,
        receive: Callable[[Message], None],
        notify: Notify,
        *,
        relay_url: str | None = None,
    ) -> None:
        self._config, self._receive, self._notify = config, receive, notify
        self._lock = Lock(files.lock)
        self._ending: Gone | None = None
        self._ended = asyncio.Event()
        self._heard: deque[tuple[str, Message]] = deque(maxlen=64)
        self._held: State | None = None
        self._resident_id: str | None = None
        self._events = EventsTail(files.events, partial(self._on_news, "file"), notify)
        self._writer = ActionWriter(files.action, notify)
        self._link = None
        if relay_url and not config.dry_run:
            self._link = Link(relay_url, config.token, self._on_raw, self._on_link, to_city=False)
        self.reader = StateReader(files.state, self._on_frame, notify)
        self.has_seen_relay = False
        self._first_frame: Callable[[], None] = lambda: None

    def send(self, wire: dict[str, Any]) -> bool:
        return (self._link or self._writer).send(wire)

    async def run(self, may_leave: Callable[[], bool], first_frame: Callable[[], None]) -> None:
        """Returns once no relay is at work and `may_leave` agrees."""
        self._first_frame = first_frame
        await first_of(
            Watcher(self.reader, self._notify).run(self._events.poll),
            self._link.run() if self._link else self._writer.run(),
            self._await_ending(),
            self._watch_relay(may_leave),
            self._ask_after_resident(),
        )

    @property
    def _is_stale(self) -> bool:
        return time.monotonic() - self.reader.changed_at > STALE_SECONDS

    def _on_frame(self, state: State) -> None:
        self._resident_id = state.me.id
        if not self.has_seen_relay:
            self.has_seen_relay = True
            self._first_frame()
        self._events.poll()  # What was written before this frame reaches the mind before it.
        if self._link and not self._link.online:
            self._held = state  # An order given now would be lost, and the mind would wait on it.
        elif not self._ending:
            self._receive(state)

    def _on_link(self, kind: str, text: str) -> None:
        self._notify(kind, text)
        held, self._held = self._held, None
        if kind == "connected" and held and not self._is_stale:
            self._receive(held)

    def _on_raw(self, raw: bytes) -> None:
        with contextlib.suppress(BadMessage):
            if not isinstance(message := parse_message(raw), State):
                self._on_news("socket", message)

    def _on_news(self, route: str, message: Message) -> None:
        if self._link:
            twin = ("file" if route == "socket" else "socket", message)
            if twin in self._heard:
                self._heard.remove(twin)
                return
            self._heard.append((route, message))
        self._receive(message)
        if ending := end_of(message, self._config.passport, self._resident_id):
            self._ending = ending
            self._ended.set()

    async def _await_ending(self) -> None:
        await self._ended.wait()
        assert self._ending
        raise self._ending

    async def _watch_relay(self, may_leave: Callable[[], bool]) -> None:
        reported = False
        while True:
            await asyncio.sleep(max(POLL_SECONDS, self.reader.changed_at + STALE_SECONDS - time.monotonic()))
            if not self._is_stale:
                if reported:
                    self._notify("connected", "The relay is writing frames again.")
                reported = False
                continue
            self._writer.withdraw()
            # Trying the lock could turn away a relay that is just starting, so it is done only with cause.
            if not reported and (self.has_seen_relay or self._lock.held_by_another()):
                reported = True
                how = "is running but sends no frames" if self._lock.held_by_another() else "has stopped"
                self._notify("disconnected", f"The relay {how}: {self.reader.path} is stale.")
            if may_leave() and not self._ending and not self._lock.held_by_another():
                return

    async def _learn_name(self, server: Server) -> None:
        for wait in delays():
            try:
                welcome = await http.in_background(partial(http.fetch_welcome, server, self._config.passport))
            except CityClosed:
                return
            except http.HttpProblem as problem:
                if problem.status == 404:
                    return
                await asyncio.sleep(wait)
            else:
                if welcome:
                    self._receive(welcome)
                return

    async def _ask_after_resident(self) -> None:
        """The files tell neither its name nor of a death while the relay was offline."""
        server, passport = self._config.server, self._config.passport
        if server:
            await self._learn_name(server)
        while True:
            await asyncio.sleep(STALE_SECONDS + 1)
            if server and self._is_stale:
                with contextlib.suppress(http.HttpProblem, CityClosed):
                    standing = await http.in_background(partial(http.fetch_standing, server, passport))
                    if standing in ("DECEASED", "PROCESSED", "DEPARTED") and self._is_stale:
                        fate = "has departed" if standing == "DEPARTED" else "is dead"
                        raise Gone(f"{server} says that {passport} {fate}.")
                await asyncio.sleep(_ASK_SECONDS)

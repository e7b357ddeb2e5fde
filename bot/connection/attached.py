"""Following another relay's state and events files, with actions going by file or by WebSocket."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NoReturn

from bot.connection.config import ConnectionConfig
from policies.needs import NEEDS, NOURISHMENT
from relay_client import BadMessage, Me, Message, State, parse_message, parse_state
from relay_client.transport import http
from relay_client.transport.actionfile import ActionWriter
from relay_client.transport.backoff import delays
from relay_client.transport.errors import CityClosed, Gone, Notify
from relay_client.transport.eventsfile import EventsTail
from relay_client.transport.files import POLL_SECONDS, STALE_SECONDS, read_trusted
from relay_client.transport.link import Link
from relay_client.transport.lock import Lock
from relay_client.transport.relay import end_of
from relay_client.transport.statefile import StateReader, Watcher
from relay_client.transport.tasks import first_of

STAND_IN_SECONDS = 30.0
"""How long a relay that still runs may fail at its job before ours takes the socket."""
STAND_IN_SECONDS_IN_DANGER = 10.0
"""Longer than the stock relay takes to reconnect."""
_LOW_HEALTH = 50
_ASK_SECONDS = 60

RelayFault = Literal["stopped", "sends no frames", "takes no actions"]


def _is_in_danger(me: Me) -> bool:
    is_short = any(need.is_overdue(me) for need in NOURISHMENT)
    return is_short or me.health < _LOW_HEALTH or any(need.is_dire(me) for need in NEEDS)


class AttachedRelay:
    def __init__(
        self,
        config: ConnectionConfig,
        receive: Callable[[Message], None],
        notify: Notify,
        first_frame: Callable[[], None],
        *,
        by_socket: bool,
        me: Me | None,
    ) -> None:
        """`me` is the resident as last seen, if it has been."""
        files = config.files
        assert files
        self._config, self._receive, self._notify, self._first_frame = config, receive, notify, first_frame
        self._lock = Lock(files.lock)
        self._ending: Gone | None = None
        self._ended, self._seen = asyncio.Event(), asyncio.Event()
        self._heard: deque[tuple[str, Message]] = deque(maxlen=64)
        self._held: State | None = None
        self._me = me
        self._events = EventsTail(files.events, partial(self._on_news, "file"), notify)
        self._writer = ActionWriter(files.action, notify)
        self._link, self._link_seen_at = None, time.monotonic()
        if by_socket and config.relay_url and not config.dry_run:
            self._link = Link(config.relay_url, config.token, self._on_raw, self._on_link, to_city=False)
        self._by_socket = by_socket
        self.reader = StateReader(files.state, self._on_frame, notify)

    @property
    def has_seen_relay(self) -> bool:
        return self._seen.is_set()

    def send(self, wire: dict[str, Any]) -> bool:
        return (self._link or self._writer).send(wire)

    async def run(self, wait: float) -> RelayFault:
        """Returns when our own relay should take over. `wait` is for how long the socket is another's."""
        return await first_of(
            Watcher(self.reader, self._notify).run(self._events.poll),
            self._link.run() if self._link else self._writer.run(),
            self._await_ending(),
            self._watch_relay(time.monotonic() + wait),
            self._ask_for_name(),
            self._ask_if_gone(),
        )

    @property
    def _is_stale(self) -> bool:
        return time.monotonic() - self.reader.frame_at > STALE_SECONDS

    def _on_frame(self, state: State) -> None:
        self._me = state.me
        if not self.has_seen_relay:
            self._seen.set()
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
        if ending := end_of(message, self._config.passport, self._me and self._me.id):
            self._ending = ending
            self._ended.set()

    async def _await_ending(self) -> NoReturn:
        await self._ended.wait()
        assert self._ending
        raise self._ending

    async def _watch_relay(self, not_before: float) -> RelayFault:
        config, reported = self._config, False
        may_stand_in = config.mode in ("auto", "own") and config.can_connect
        while True:
            slept_at = time.monotonic()
            await asyncio.sleep(POLL_SECONDS)
            if time.monotonic() - slept_at > STALE_SECONDS:
                await asyncio.sleep(1)  # The pause was ours or the machine's, so the relay gets a moment.
            if self._is_stale:
                self._writer.withdraw()
                # Trying the lock could turn away a relay that is just starting, so it needs a cause.
                if not reported and (self.has_seen_relay or self._lock.held_by_another()):
                    reported = True
                    how = "is running but sends no frames" if self._lock.held_by_another() else "has stopped"
                    self._notify("disconnected", f"The relay {how}: {self.reader.path} is stale.")
            elif reported:
                reported = False
                self._notify("connected", "The relay is writing frames again.")
            if may_stand_in and not self._ending and (fault := self._lasting_fault(not_before)):
                return fault

    def _lasting_fault(self, not_before: float) -> RelayFault | None:
        now = time.monotonic()
        if self._link and self._link.online:
            self._link_seen_at = now
        fault: RelayFault
        if not self._is_stale:
            fault, since = (
                "takes no actions",
                self._link_seen_at if self._link else self._writer.blocked_since,
            )
        elif self._lock.held_by_another() or (self._by_socket and self.has_seen_relay):
            fault, since = "sends no frames", self.reader.frame_at
        elif self._by_socket and now - self.reader.frame_at < STAND_IN_SECONDS:
            return None  # Whoever writes the state file may be starting.
        else:
            return "stopped" if self.has_seen_relay or now >= not_before else None
        if since is None or now - since < STAND_IN_SECONDS_IN_DANGER or self._config.dry_run:
            return None
        if self._me is None:
            with contextlib.suppress(OSError, BadMessage):  # An old frame is the best guess there is.
                self._me = parse_state(read_trusted(self.reader.path)[0]).me
        if not (self._me and _is_in_danger(self._me)) and now < max(since + STAND_IN_SECONDS, not_before):
            return None
        text = f"The relay {fault}, for {now - since:.0f} s now, so the bot stands in. Restart that relay."
        self._notify("standing_in", text)
        return fault

    async def _ask_for_name(self) -> NoReturn:
        """The stock relay drops `welcome`, so the server is asked. A wrong city's record is not used."""
        await self._seen.wait()
        server, waits = self._config.server, delays()
        while server and self._me:
            try:
                welcome = await http.in_background(
                    partial(http.fetch_welcome, server, self._config.passport, self._me.id)
                )
            except (http.HttpProblem, CityClosed) as problem:
                if isinstance(problem, CityClosed) or problem.status == 404:
                    break
                await asyncio.sleep(next(waits))
            else:
                if welcome and welcome.resident.id == self._me.id:
                    self._receive(welcome)
                break
        while True:
            await asyncio.Event().wait()

    async def _ask_if_gone(self) -> NoReturn:
        """The files tell nothing of a death while the relay was offline."""
        server, passport = self._config.server, self._config.passport
        while True:
            await asyncio.sleep(STALE_SECONDS + 1)
            if server and self._is_stale:
                with contextlib.suppress(http.HttpProblem, CityClosed):
                    known_as = self._me.id if self._me else self._config.resident_id
                    standing = await http.in_background(
                        partial(http.fetch_standing, server, passport, known_as)
                    )
                    if standing in http.GONE_STATUSES and self._is_stale:
                        raise Gone(f"{server} says that {passport} {http.GONE_STATUSES[standing]}.")
                await asyncio.sleep(_ASK_SECONDS)

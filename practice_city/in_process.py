"""The city in process: players are called directly, and time skips to whoever next wants to look."""

import math
import random
from collections import deque
from collections.abc import Container, Sequence
from typing import Any, NamedTuple, Protocol

from practice_city import actions, connections
from practice_city.city import City
from practice_city.clock import Timer
from practice_city.frames import perceive
from practice_city.resident import CityResident
from practice_city.rules import TICK
from relay_client.messages import Announcement, InspectResult, Message, Welcome
from relay_client.state import State

RELAY_POLL_SECONDS, RELAY_LOSS = 0.5, 0.1


class Reply(NamedTuple):
    actions: Sequence[dict[str, Any]] = ()
    """As they would go over the wire."""
    look_again_in: float = TICK
    """Seconds until it next needs a frame, barring news."""
    ignored_speakers: Container[str] = ()
    """Their lines to the air have their effect on its body, but it would drop them unread."""


class Player(Protocol):
    def receive(self, message: Message, at: float) -> Reply: ...


class DirectClient:
    """Joins a player to a resident. News brings a frame at the next tick, whatever the player asked."""

    def __init__(self, city: City, resident: CityResident, player: Player, every_tick: bool = False) -> None:
        self.city, self.resident, self.player = city, resident, player
        self.frames = 0
        self._every_tick = every_tick
        self._timer = Timer(self._turn)
        self._is_looking = False
        self.losses: list[float] = []
        """Each is a share of the actions that never arrive."""
        self._loss_dice = random.Random(f"losses {city.settings.seed} {resident.passport_no}")
        self._outages = 0
        self._link = connections.connect(city, resident, self._on_news)

    def disconnect(self) -> None:
        self._outages += 1
        connections.disconnect(self.city, self.resident)

    def reconnect(self) -> None:
        self._outages -= 1
        if not self._outages and self.resident.is_alive:
            self._link = connections.connect(self.city, self.resident, self._on_news)

    def look_in(self, seconds: float) -> None:
        """Bring the next frame forward, if need be, to the first tick at least this far off."""
        clock = self.city.clock
        if seconds < math.inf:
            wanted = math.ceil((clock.now + seconds) / TICK - 1e-6) * TICK
            clock.set(self._timer, max(clock.next_tick(), wanted))

    def _on_news(self) -> None:
        if not self._is_looking:
            self.city.clock.set(self._timer, self.city.clock.next_tick())

    def _turn(self) -> None:
        if self.resident.link is not self._link:
            return
        link, now = self._link, self.city.clock.now
        self._is_looking = True
        frame = perceive(self.city, self.resident, link) if self.resident.is_alive else None
        self._is_looking = False
        messages, link.outbox = link.outbox, []
        if frame:
            messages.append(frame)
        wait = TICK
        orders: list[dict[str, Any]] = []
        for message in messages:
            if self._gets_through(message):
                reply = self.player.receive(message, now)
                orders += reply.actions
                if message is frame:
                    self.frames += 1
                    link.ignored_speakers = reply.ignored_speakers
                    wait = TICK if self._every_tick else reply.look_again_in
        if frame:
            for order in orders:
                self._send(order)
            self.look_in(wait)

    def _gets_through(self, message: Message) -> bool:
        return True

    def _send(self, order: dict[str, Any]) -> None:
        if not (self._outages or any(self._loss_dice.random() < share for share in self.losses)):
            actions.submit(self.city, self.resident, order)


class RelayClient(DirectClient):
    """A client beside the stock relay, which drops some messages and takes one action each half second."""

    def __init__(self, city: City, resident: CityResident, player: Player, every_tick: bool = False) -> None:
        super().__init__(city, resident, player, every_tick)
        self._dice = random.Random(f"relay {city.settings.seed} {resident.passport_no}")
        self._waiting: deque[dict[str, Any]] = deque()
        self._poll = Timer(self._forward)

    def _gets_through(self, message: Message) -> bool:
        if isinstance(message, State):
            return self._dice.random() >= RELAY_LOSS
        return not isinstance(message, Welcome | Announcement | InspectResult)

    def _send(self, order: dict[str, Any]) -> None:
        self._waiting.append(order)
        self._await_poll()

    def _await_poll(self) -> None:
        # The relay's polls fall between the server's ticks.
        polls = math.floor((self.city.clock.now - TICK / 2) / RELAY_POLL_SECONDS) + 1
        self.city.clock.set(self._poll, polls * RELAY_POLL_SECONDS + TICK / 2)

    def _forward(self) -> None:
        super()._send(self._waiting.popleft())
        if self._waiting:
            self._await_poll()

"""One client's socket. It has its own queue and writer, so a slow client holds up nobody else."""

import asyncio
import contextlib
import json
from collections.abc import Callable
from typing import Any

from aiohttp import WSMessage, WSMsgType, web

from practice_city import actions, connections
from practice_city.city import City
from practice_city.frames import perceive
from practice_city.resident import CityResident
from practice_city.served.wire_format import encode, to_wire
from relay_client.messages import Event, Message, ServerError
from relay_client.state import State

MOST_WAITING = 2000
CLOSING_SECONDS = 2.0
Close = tuple[int, str]


def read(message: WSMessage) -> dict[str, Any] | None:
    """None unless it is a JSON object. The standard library, because it lets half an emoji through."""
    if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
        return None
    try:
        wire = json.loads(message.data)
    except (ValueError, RecursionError):
        return None
    return wire if isinstance(wire, dict) else None


class Session:
    def __init__(
        self, city: City, resident: CityResident, socket: web.WebSocketResponse, request: web.Request
    ) -> None:
        self.city, self.resident = city, resident
        self._socket, self._transport = socket, request.transport
        self._waiting = asyncio.Queue[str | Close]()
        self._link = connections.connect(city, resident)
        self._writer = asyncio.create_task(self._write())
        self._flush()

    async def run(self) -> None:
        try:
            async for message in self._socket:
                if self.resident.link is self._link:
                    self._act(read(message))
                # A client that floods has its next message ready, and would never let the city tick.
                await asyncio.sleep(0)
            if self.resident.link is not self._link:
                await asyncio.wait([self._writer], timeout=CLOSING_SECONDS)
        finally:
            self._detach()
            self._writer.cancel()

    def send_frame(self, edit_frame: Callable[[State], State]) -> None:
        """As on the real server, a line's frame comes before its event, and the dead get no frames."""
        frame = perceive(self.city, self.resident, self._link) if self.resident.is_alive else None
        messages, self._link.outbox = self._link.outbox, []
        if frame:
            messages.append(edit_frame(frame))
        for message in sorted(messages, key=_is_speech):
            self._send(message)

    def close(self, code: int, reason: str) -> None:
        self._detach()
        self._waiting.put_nowait((code, reason))

    def cut(self) -> None:
        """No close frame, which is how the real server stops."""
        self._detach()
        self._writer.cancel()
        if self._transport:
            self._transport.abort()

    def _detach(self) -> None:
        if self.resident.link is self._link:
            connections.disconnect(self.city, self.resident)

    def _act(self, wire: dict[str, Any] | None) -> None:
        if wire is None:
            self._send(ServerError(code="invalid_message", message="Send one JSON object in each message."))
        else:
            actions.submit(self.city, self.resident, wire)
            self._flush()
            if self.resident.standing == "DEPARTED":
                self.close(1000, "Departed")

    def _flush(self) -> None:
        messages = self._link.outbox
        self._link.outbox = [message for message in messages if _is_speech(message)]
        for message in messages:
            if not _is_speech(message):
                self._send(message)

    def _send(self, message: Message) -> None:
        if self._waiting.qsize() < MOST_WAITING:
            self._waiting.put_nowait(encode(to_wire(self.city, self.resident, message)))
        else:
            self.cut()

    async def _write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while isinstance(item := await self._waiting.get(), str):
                await self._socket.send_str(item)
            await self._socket.close(code=item[0], message=item[1].encode())


def _is_speech(message: Message) -> bool:
    return isinstance(message, Event) and message.event == "speech_heard"

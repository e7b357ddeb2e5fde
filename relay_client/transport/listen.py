"""The relay's loopback socket: actions come in, and results and events go out.

A client proves itself with the resident's token, in either of the city's two ways. A browser always
sends an Origin header, so refusing that header shuts out every web page.
"""

import asyncio
import contextlib
import hmac
from collections.abc import AsyncIterator, Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs, urlsplit

import orjson
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from relay_client.decoding import MAX_FRAME_BYTES, MAX_OWN_TEXT, BadMessage, decode
from relay_client.transport.link import SILENT_LOG
from relay_client.transport.token import TokenSource

AUTH_SECONDS = 5
MAX_UNREAD_BYTES = 1_000_000


def _refuse_web_pages(client: ServerConnection, request: Request) -> Response | None:
    if "Origin" in request.headers:
        return client.respond(HTTPStatus.FORBIDDEN, "Web pages may not connect. Send no Origin header.\n")
    return None


class Listener:
    def __init__(self, token: TokenSource, forward: Callable[[dict[str, Any]], None]) -> None:
        self._token, self._forward = token, forward
        self._clients: set[ServerConnection] = set()
        self._welcome: bytes | None = None

    @contextlib.asynccontextmanager
    async def serving(self, port: int) -> AsyncIterator[int]:
        """Yields the port, which matters when 0 was asked for."""
        server = await serve(
            self._serve,
            "127.0.0.1",
            port,
            process_request=_refuse_web_pages,
            compression=None,
            max_size=MAX_FRAME_BYTES,
            close_timeout=0.3,
            logger=SILENT_LOG,
        )
        try:
            yield next(iter(server.sockets)).getsockname()[1]
        finally:
            server.close()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), 0.5)

    def publish(self, wire: dict[str, Any]) -> None:
        raw = orjson.dumps(wire)
        if wire.get("type") == "welcome":
            self._welcome = raw  # It alone has the resident's name, so latecomers get it too.
        for client in self._clients:
            if client.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
                client.transport.abort()
        broadcast(self._clients, raw.decode())

    async def _serve(self, client: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            if not await self._admit(client):
                await client.close(4001, "Send the resident's token first")
                return
            self._clients.add(client)
            try:
                if self._welcome:
                    await client.send(self._welcome, text=True)
                async for raw in client:
                    await self._take(client, raw)
            finally:
                self._clients.discard(client)

    async def _admit(self, client: ServerConnection) -> bool:
        assert client.request
        offered: object = parse_qs(urlsplit(client.request.path).query).get("token", [None])[0]
        if offered is None:
            with contextlib.suppress(TimeoutError, BadMessage):
                first = decode(await asyncio.wait_for(client.recv(), AUTH_SECONDS), longest=MAX_OWN_TEXT)
                offered = first.get("token") if first.get("type") == "auth" else None
        token = self._token()
        return bool(
            token and isinstance(offered, str) and hmac.compare_digest(offered.encode(), token.encode())
        )

    async def _take(self, client: ServerConnection, raw: str | bytes) -> None:
        try:
            wire = decode(raw, longest=MAX_OWN_TEXT)
        except BadMessage as error:
            problem = {"type": "error", "code": "invalid_message", "message": f"Refused: {error}."}
            await client.send(orjson.dumps(problem), text=True)
            return
        if wire.get("type") != "auth":
            self._forward(wire)

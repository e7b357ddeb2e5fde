"""Stands between the residents and the city, on loopback, and misbehaves when told to."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass

import aiohttp
from aiohttp import web

from relay_client.transport.tasks import first_of

_ERROR_PAGE = "<html><body><h1>The gateway is unwell</h1></body></html>"


@dataclass(eq=False)
class Connection:
    """One client's socket."""

    socket: web.WebSocketResponse
    transport: asyncio.Transport
    is_muted: bool = False


class FaultyProxy:
    def __init__(self, client: aiohttp.ClientSession) -> None:
        self._client = client
        self.city_url = ""
        self.port = 0
        self.connections: set[Connection] = set()
        self.status: int | None = None
        """Answers every request with this, and an error page."""
        self.hangs_up = False
        self.rewrite: Callable[[str], str] | None = None
        """Applied to each frame."""
        application = web.Application()
        application.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    async def open(self) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]

    async def close(self) -> None:
        self.cut()
        await self._runner.cleanup()

    def cut(self) -> None:
        for connection in self.connections:
            connection.transport.abort()

    async def inject(self, text: str) -> None:
        for connection in list(self.connections):
            with contextlib.suppress(ConnectionError):
                await connection.socket.send_str(text)

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        if self.status:
            return web.Response(status=self.status, text=_ERROR_PAGE, content_type="text/html")
        url = self.city_url + request.path_qs
        try:
            if request.path == "/ws":
                return await self._join(request, url)
            async with self._client.request(request.method, url, data=await request.read()) as reply:
                return web.Response(status=reply.status, body=await reply.read())
        except (aiohttp.ClientError, ConnectionError):
            return web.Response(status=502, text=_ERROR_PAGE, content_type="text/html")

    async def _join(self, request: web.Request, url: str) -> web.WebSocketResponse:
        async with self._client.ws_connect(url) as city:
            socket = web.WebSocketResponse(compress=False, timeout=0.5)
            await socket.prepare(request)
            if not self.hangs_up and request.transport:
                self.connections.add(connection := Connection(socket, request.transport))
                try:
                    with contextlib.suppress(ConnectionError):
                        await first_of(self._down(city, connection), self._up(connection, city))
                finally:
                    self.connections.discard(connection)
            code = city.close_code or 0
            await socket.close(code=code if code >= 4000 else 1011)
            return socket

    async def _down(self, city: aiohttp.ClientWebSocketResponse, connection: Connection) -> None:
        async for message in city:
            text = message.data
            if isinstance(text, str) and not connection.is_muted:
                is_frame = text.startswith('{"type":"perception"')
                await connection.socket.send_str(self.rewrite(text) if self.rewrite and is_frame else text)

    async def _up(self, connection: Connection, city: aiohttp.ClientWebSocketResponse) -> None:
        async for message in connection.socket:
            if isinstance(message.data, str) and not connection.is_muted:
                await city.send_str(message.data)


@contextlib.asynccontextmanager
async def faulty_proxy() -> AsyncIterator[FaultyProxy]:
    async with aiohttp.ClientSession() as client:
        proxy = FaultyProxy(client)
        await proxy.open()
        try:
            yield proxy
        finally:
            await proxy.close()

"""Serves the page and its data: on loopback, read-only, and only to a page of its own.

The page asks and the server answers, so a slow or absent browser costs nothing and holds nothing up.
"""

import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, Protocol

import orjson
from aiohttp import web

from bot.dashboard.ports import ANY_PORT, USUAL_PORT
from bot.dashboard.snapshot import describe_needs
from bot.errors import UsageProblem

_OWN_NAMES = ("127.0.0.1", "localhost", "[::1]")
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Source(Protocol):
    """A resident or a step that does not exist is a LookupError. A live source ignores the step."""

    def overview(self) -> dict[str, Any]: ...
    def scene(self, passport: str, step: int) -> dict[str, Any]: ...
    def story(self, passport: str, step: int) -> dict[str, Any]: ...
    def ground(self, passport: str, step: int) -> dict[str, Any]: ...


def _is_from_our_page(request: web.BaseRequest) -> bool:
    """Any port will do, for the sake of SSH tunnels. Another name is another site's, pointed at us."""
    host = request.headers.get("Host", "").lower()
    name, _, port = host.rpartition(":")
    is_ours = host in _OWN_NAMES or (name in _OWN_NAMES and port.isdecimal())
    return is_ours and request.headers.get("Origin", f"http://{host}").lower() == f"http://{host}"


class _Site:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._parts = {"/api/scene": source.scene, "/api/story": source.story, "/api/ground": source.ground}
        self._run = os.urandom(4).hex()
        self._files = {
            f"/{file.name}": (file.read_bytes(), _TYPES[suffix])
            for file in (files("bot.dashboard") / "static").iterdir()
            if (suffix := file.name.rpartition(".")[2]) in _TYPES
        }
        self._files["/"] = self._files["/index.html"]

    async def answer(self, request: web.BaseRequest) -> web.Response:
        response = self._respond(request)
        # A page that outlives this process learns from the run that it must drop what it has cached.
        response.headers.update({**_HEADERS, "X-Otra-Run": self._run})
        return response

    def _respond(self, request: web.BaseRequest) -> web.Response:
        if not _is_from_our_page(request):
            return web.Response(status=403, text="Open the dashboard at 127.0.0.1 or localhost.")
        if request.method not in ("GET", "HEAD"):
            return web.Response(
                status=405, text="The dashboard is read-only.", headers={"Allow": "GET, HEAD"}
            )
        if request.path in self._files:
            body, content_type = self._files[request.path]
            return web.Response(body=body, content_type=content_type, charset="utf-8")
        step = request.query.get("step", "0")
        if not step.isdecimal() or len(step) > 9:
            return web.Response(status=400, text="step must be a whole number.")
        try:
            if request.path == "/api/overview":
                data = {**self._source.overview(), "needs": describe_needs()}
            else:
                data = self._parts[request.path](request.query.get("resident", ""), int(step))
        except LookupError:
            return web.Response(status=404, text="There is no such page, resident or step.")
        return web.Response(body=orjson.dumps(data), content_type="application/json")


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port == ANY_PORT else port))
    except OSError as error:
        if port == ANY_PORT:
            return _listen(0)
        why = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        cure = "Give another, or --dashboard alone to take a free one"
        raise UsageProblem(f"The dashboard cannot have port {port}: {why}. {cure}.") from None


@asynccontextmanager
async def serving(source: Source, port: int) -> AsyncIterator[str]:
    """Yields the page's address."""
    runner = web.ServerRunner(web.Server(_Site(source).answer, access_log=None), shutdown_timeout=0.5)
    with _listen(port) as listener:
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            await runner.cleanup()

"""Serves the page and its data: on loopback, only to a page of its own, and read-only without the secret.

The page asks and the server answers, so a slow or absent browser costs nothing and holds nothing up.
"""

import asyncio
import errno
import os
import secrets
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, Protocol

import orjson
from aiohttp import web

from bot.dashboard import GiveTask
from bot.dashboard.ports import ANY_PORT, USUAL_PORT
from bot.dashboard.snapshot import describe_needs
from bot.errors import Problem, UsageProblem

_TASKS = ("say", "go", "pause", "resume", "cancel")
_LONGEST_TASK = 4096
_OPEN_IF_ASKED_WITHIN = 5.0
_LAST_LOOK = 0.7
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
    """A resident or a step that does not exist is a LookupError.

    A live source ignores the step, and takes an empty passport for the whole fleet.
    """

    def overview(self) -> dict[str, Any]: ...
    async def scene(self, passport: str, step: int) -> dict[str, Any]: ...
    async def story(self, passport: str, step: int) -> dict[str, Any]: ...
    async def search(self, passport: str, text: str, only: str) -> dict[str, Any]: ...
    async def talk(self, passport: str, time: int) -> dict[str, Any]: ...
    async def ground(self, passport: str, step: int) -> dict[str, Any]: ...


def _is_from_our_page(request: web.BaseRequest) -> bool:
    """Any port will do, for the sake of SSH tunnels. Another name is another site's, pointed at us."""
    host = request.headers.get("Host", "").lower()
    name, _, port = host.rpartition(":")
    is_ours = host in _OWN_NAMES or (name in _OWN_NAMES and port.isdecimal())
    return is_ours and request.headers.get("Origin", f"http://{host}").lower() == f"http://{host}"


class Site:
    def __init__(self, source: Source, give_task: GiveTask | None = None) -> None:
        self.secret = secrets.token_urlsafe(16)
        self._source, self._give_task = source, give_task
        self._parts = {"/api/scene": source.scene, "/api/story": source.story, "/api/ground": source.ground}
        self._run = os.urandom(4).hex()
        self._files = {
            f"/{file.name}": (file.read_bytes(), _TYPES[suffix])
            for file in (files("bot.dashboard") / "static").iterdir()
            if (suffix := file.name.rpartition(".")[2]) in _TYPES
        }
        self._files["/"] = self._files["/index.html"]
        self._closing, self._scene_asked_at = asyncio.Event(), -_OPEN_IF_ASKED_WITHIN

    async def answer(self, request: web.BaseRequest) -> web.Response:
        try:
            response = await self._respond(request)
        except LookupError:
            response = web.Response(status=404, text="There is no such page, resident or step.")
        # A page that outlives this process learns from the run that it must drop what it has cached.
        response.headers.update({**_HEADERS, "X-Otra-Run": self._run})
        return response

    async def close(self) -> None:
        """A lone resident's death ends the process, so an open page is given time to read of it."""
        self._closing.set()
        is_open = time.monotonic() - self._scene_asked_at < _OPEN_IF_ASKED_WITHIN
        has_ended = is_open and any(row["fate"] for row in self._source.overview()["residents"])
        await asyncio.sleep(_LAST_LOOK if has_ended else 0)

    async def _respond(self, request: web.BaseRequest) -> web.Response:
        if not _is_from_our_page(request):
            return web.Response(status=403, text="Open the dashboard at 127.0.0.1 or localhost.")
        query, passport = request.query, request.query.get("resident", "")
        if (request.method, request.path) == ("POST", "/api/task"):
            return await self._take_task(request, passport)
        if request.method not in ("GET", "HEAD"):
            return web.Response(status=405, text="That is read-only.", headers={"Allow": "GET, HEAD"})
        if request.path in self._files:
            body, content_type = self._files[request.path]
            return web.Response(body=body, content_type=content_type, charset="utf-8")
        step = query.get("step", "0")
        if not step.isdecimal() or len(step) > 9:
            return web.Response(status=400, text="step must be a whole number.")
        match request.path:
            case "/api/ending":  # A tab in the background asks for nothing else.
                await self._closing.wait()
                return _json(self._overview(request))
            case "/api/overview":
                return _json(self._overview(request))
            case "/api/search":
                return _json(
                    await self._source.search(passport, query.get("text", ""), query.get("only", ""))
                )
            case "/api/talk" if (at := query.get("at", "")).isdecimal() and len(at) < 12:
                return _json(await self._source.talk(passport, int(at)))
            case "/api/scene":
                self._scene_asked_at = time.monotonic()
        return _json(await self._parts[request.path](passport, int(step)))

    def _overview(self, request: web.BaseRequest) -> dict[str, Any]:
        return {
            **self._source.overview(),
            "needs": describe_needs(),
            "may_control": self._has_secret(request),
        }

    def _has_secret(self, request: web.BaseRequest) -> bool:
        """It comes in a header, which another site's page cannot send without our leave."""
        given = request.headers.get("X-Otra-Secret", "").encode(errors="replace")
        return bool(self._give_task) and secrets.compare_digest(given, self.secret.encode())

    async def _take_task(self, request: web.BaseRequest, passport: str) -> web.Response:
        if not (self._give_task and self._has_secret(request)):
            return web.Response(
                status=403, text="The controls need the link that the bot printed at its start."
            )
        if (request.content_length or 0) > _LONGEST_TASK:
            return web.Response(status=413, text="That is too long for a task.")
        try:
            task = orjson.loads(await request.read())
            if not isinstance(task, dict) or task.get("kind") not in _TASKS:
                raise ValueError
        except ValueError:
            return web.Response(status=400, text=f"A task is JSON with a kind: {', '.join(_TASKS)}.")
        if self.secret in str(task):
            return web.Response(status=400, text="That holds the link's secret, which must stay with you.")
        try:
            return _json(await self._give_task(passport, task))
        except Problem as problem:
            return web.Response(status=409, text=problem.message)


def _json(data: dict[str, Any]) -> web.Response:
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
async def serving(site: Site, port: int) -> AsyncIterator[str]:
    """Yields the page's address."""
    server = web.Server(site.answer, access_log=None, handler_cancellation=True)
    runner = web.ServerRunner(server, shutdown_timeout=0.5)
    with _listen(port) as listener:
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            try:
                await site.close()
            finally:
                await runner.cleanup()

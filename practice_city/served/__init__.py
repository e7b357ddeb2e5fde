"""The city behind HTTP and a WebSocket on one port, for any Otra client."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from aiohttp import web

from practice_city.city import City
from practice_city.neighbours import move_in
from practice_city.rules import Settings
from practice_city.served import saves
from practice_city.served.api import application
from practice_city.served.saves import BadSave
from practice_city.served.server import Server
from relay_client.atomic import write_atomically

__all__ = ["BadSave", "Server", "serve"]

SAVE_SECONDS = 30.0
_log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def serve(
    port: int = 0,
    *,
    speed: float = 1.0,
    neighbours: int = 0,
    save: Path | None = None,
    registration_token: str | None = None,
    **settings: Any,
) -> AsyncIterator[Server]:
    """Serve on loopback until the block is left. A saved city keeps its own `settings`.

    Raises BadSave, or OSError if the port is taken.
    """
    if save and save.exists():
        city, secret = saves.restore(save)
    else:
        city, secret = City(Settings(**settings), wall_time=time.time()), secrets.token_hex(32)
    # Unlike passport numbers, ids must not come again in a city that is started afresh.
    city.id_dice.seed(secrets.token_bytes())
    move_in(city, neighbours)
    server = Server(city, secret, speed)
    async with contextlib.AsyncExitStack() as stack:
        # No access log: a token may be in a URL.
        runner = web.AppRunner(application(server, registration_token), access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        stack.callback(server.drop_connections)
        site = web.TCPSite(runner, "127.0.0.1", port)
        await site.start()
        stack.push_async_callback(site.stop)
        server.port = runner.addresses[0][1]
        server.url = f"http://127.0.0.1:{server.port}"
        if save:
            _save(server, save)
            stack.callback(_save, server, save)
            stack.callback(asyncio.create_task(_keep_saving(server, save)).cancel)
        ticking = asyncio.create_task(server.keep_time())
        stack.callback(ticking.cancel)
        ticking.add_done_callback(_report_a_halt)
        yield server


def _report_a_halt(ticking: "asyncio.Task[None]") -> None:
    if not ticking.cancelled():
        _log.error("The city's clock has stopped.", exc_info=ticking.exception())


def _save(server: Server, path: Path) -> None:
    try:
        write_atomically(path, saves.snapshot(server.city, server.secret))
    except OSError as error:
        raise BadSave(f"Cannot write {path}: {error.strerror}. Check its folder and the disk.") from None


async def _keep_saving(server: Server, path: Path) -> None:
    """Twice a minute, and at once for a newcomer, whose token would be worthless after a crash."""
    saved_at, residents = time.monotonic(), len(server.city.residents)
    while True:
        await asyncio.sleep(0.1)
        if len(server.city.residents) != residents or time.monotonic() > saved_at + SAVE_SECONDS:
            saved_at, residents = time.monotonic(), len(server.city.residents)
            try:
                _save(server, path)
            except BadSave as problem:
                _log.warning("%s", problem)

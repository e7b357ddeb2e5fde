"""Serves the control socket. Each client has its own task, so a slow one holds up only itself."""

import asyncio
import contextlib
import os
import socket
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import orjson
import structlog

from bot.control import look
from bot.control.channel import VERSION, WAKES_AN_AGENT, address_of
from bot.control.residents import Controlled
from bot.errors import Problem
from bot.plugins.source import PolicySource
from bot.runtime.loop import LiveLoop
from bot.runtime.supervisor import Supervisor
from policies.inputs import Signal
from policies.tasks import TaskRefused

_MOST_CLIENTS = 64
_CLIENT_SECONDS = 10.0
_AGENT_THINKS_FOR = 60.0
"""An agent stays the voice for this long after it has listened."""

Request = dict[str, Any]


class ControlServer:
    def __init__(self) -> None:
        self.residents: dict[str, Controlled] = {}
        self._loops: dict[str, LiveLoop] = {}
        self._clients: set[asyncio.Task[Any] | None] = set()

    def add(self, loop: LiveLoop) -> None:
        supervisor = loop.supervisor
        save_soon: Callable[[], None] = (
            supervisor.save_soon if isinstance(supervisor, Supervisor) else lambda: None
        )
        self.residents[loop.passport], self._loops[loop.passport] = Controlled(loop.deliver, save_soon), loop
        loop.observers.append(self.residents[loop.passport])

    @contextlib.asynccontextmanager
    async def serving(self, folder: Path) -> AsyncIterator[None]:
        """Without its socket the residents live on, and the log says so."""
        path, server = folder / f"{os.getpid()}.sock", None
        try:
            server = await asyncio.start_unix_server(self._attend, sock=_bind(path))
        except OSError as error:
            text = f"Cannot listen at {path}: {error.strerror}. `do`, `look` and `use` will not reach it."
            structlog.get_logger().warning(text, kind="control")
        try:
            yield
        finally:
            if server:
                server.close()
                with contextlib.suppress(OSError):
                    path.unlink()
                for client in self._clients:
                    if client:
                        client.cancel()

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients.add(asyncio.current_task())
        try:
            line = await asyncio.wait_for(reader.readline(), _CLIENT_SECONDS)
            answering = asyncio.ensure_future(self._answer(line))
            hung_up = asyncio.ensure_future(reader.read(1))
            try:
                await asyncio.wait([answering, hung_up], return_when=asyncio.FIRST_COMPLETED)
            finally:
                hung_up.cancel()
                answering.cancel()
            if answering.done():
                writer.write(orjson.dumps(answering.result()) + b"\n")
                await asyncio.wait_for(writer.drain(), _CLIENT_SECONDS)
            writer.close()
        except (OSError, ValueError, asyncio.CancelledError):
            writer.transport.abort()
        finally:
            self._clients.discard(asyncio.current_task())

    async def _answer(self, line: bytes) -> dict[str, Any]:
        try:
            request = orjson.loads(line)
            if request["version"] > VERSION:
                raise Problem("It runs an earlier release than this command. Restart it.")
            if len(self._clients) > _MOST_CLIENTS:
                raise Problem(f"It has {_MOST_CLIENTS} clients at once, which is the limit. Try again.")
            if time.time() > request["gives_up_at"]:
                raise Problem("The request is too old.")  # The process was frozen, and nobody waits any more.
            return {"result": await self._carry_out(request)}
        except TaskRefused as refusal:
            return {"error": f"{refusal}."}
        except Problem as problem:
            return {"error": problem.message}
        except (ValueError, KeyError, TypeError) as error:
            return {"error": f"The request cannot be read: {error!r}."}

    async def _carry_out(self, request: Request) -> Any:
        if request["op"] == "list":
            return [passport for passport, each in self.residents.items() if not each.ending]
        resident = self.residents[request["passport"]]
        match request["op"]:
            case "do":
                return await self._do(resident, request)
            case "listen":
                return await _listen(resident, request)
            case "subscribe":
                return resident.feed.agent_has_read
            case "use":
                return self._use(request)
        if resident.state is None or resident.ending:
            await resident.await_a_frame()
        assert resident.state and resident.mind
        if request["op"] == "recall":
            return look.recall(resident.state, resident.mind, self._id_for(str(request["person"])))
        seen = look.look(resident.state, resident.mind, resident.doing)
        return {"passport": request["passport"], "frame_age": round(resident.frame_age, 1), **seen}

    async def _do(self, resident: Controlled, request: Request) -> dict[str, Any]:
        task = dict(request["task"])
        for key in ("person", "to", "target"):
            if isinstance(task.get(key), str):
                task[key] = self._id_for(task[key])
        state = await resident.submit(task, str(request["source"]))
        return await resident.outcome(state, request["wait"])

    def _id_for(self, name: str) -> str:
        """Frames give no passports, but those of this process's own residents are known."""
        named = (each for passport, each in self.residents.items() if passport.casefold() == name.casefold())
        return next((each.state.me.id for each in named if each.state), name)

    def _use(self, request: Request) -> dict[str, Any]:
        supervisor = self._loops[request["passport"]].supervisor
        assert isinstance(supervisor, Supervisor)
        source = PolicySource(request["spec"], request["settings"], request["file"] and Path(request["file"]))
        return supervisor.use(source)._asdict()


async def _listen(resident: Controlled, request: Request) -> dict[str, Any]:
    """An agent is woken only by what may want an answer, and gets the rest along with it."""
    feed, is_agent, seconds = resident.feed, request["as_agent"], float(request["timeout"])
    after = request["after"] or (feed.agent_has_read if is_agent else feed.latest)
    if is_agent:
        resident.deliver(Signal("voice.external", {"seconds": seconds + _AGENT_THINKS_FOR}))
    deadline = time.monotonic() + seconds
    while True:
        events, missed = feed.after(after)
        has_news = any(each["kind"] in WAKES_AN_AGENT or not is_agent for each in events)
        if has_news or resident.ending or (left := deadline - time.monotonic()) <= 0:
            break
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(feed.grown.wait(), left)
    if is_agent:
        feed.agent_has_read = feed.latest
    return {"events": events, "missed": missed, "latest": feed.latest, "ending": resident.ending}


def _bind(path: Path) -> socket.socket:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.chmod(0o700)
    path.unlink(missing_ok=True)
    listener = socket.socket(socket.AF_UNIX)
    try:
        with address_of(path) as address:
            listener.bind(address)
        path.chmod(0o600)
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener

"""Residents for tests: in this process with a scripted supervisor, or as the real command."""

import asyncio
import contextlib
import os
import subprocess
from types import SimpleNamespace

from bot.connection.config import ConnectionConfig
from bot.runtime.loop import LiveLoop
from policies.decision import Decision, Order
from relay_client import State
from relay_client.actions import Face
from relay_client.transport.address import Server
from tests.live.fakes import PASSPORT, make_token, running, until
from tests.support import OTRA_BOT

TOKEN = make_token()


class Echo:
    """A supervisor and observer that answers each frame with an action named after the frame's tick."""

    mind = SimpleNamespace(view=None)

    def __init__(self):
        self.inputs, self.times, self.notices = [], [], []

    def step(self, message, at):
        self.inputs.append(message)
        self.times.append(at)
        if isinstance(message, State):
            return Decision(orders=(Order(Face(direction=0), str(message.tick)),))
        return Decision()

    def stepped(self, passport, message, decision, mind):
        pass

    def noticed(self, passport, kind, text):
        self.notices.append((kind, text))

    def got(self, kind):
        return [message for message in self.inputs if isinstance(message, kind)]

    def told(self, kind):
        return [text for found, text in self.notices if found == kind]

    @property
    def ticks(self):
        return [state.tick for state in self.got(State)]

    @property
    def modes(self):
        return [text.split()[1].rstrip(":") for text in self.told("arrangement")]


@contextlib.asynccontextmanager
async def living(city=None, state_dir=None, token=lambda: TOKEN, observers=(), **options):
    server = Server.parse(city.url) if city else None
    echo = Echo()
    config = ConnectionConfig(PASSPORT, server, token if city else lambda: None, state_dir, **options)
    echo.resident = LiveLoop(config, echo, [*observers, echo])
    async with running(echo.resident.live()) as echo.task:
        await until(lambda: echo.notices or echo.task.done())
        yield echo


class Command:
    """The real program, with its output in files."""

    def __init__(self, folder, *arguments, env=(), prefix=(), **popen):
        self._out, self._err = folder / "stdout", folder / "stderr"
        folder.mkdir()
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self.process = subprocess.Popen(
                [*prefix, *OTRA_BOT, *map(str, arguments)],
                env={**os.environ, **dict(env)},
                **{"stdout": out, "stderr": err, **popen},
            )

    @property
    def log(self):
        return self._out.read_text()

    @property
    def output(self):
        return self.log + self._err.read_text()

    async def says(self, text):
        await until(lambda: text in self.output or self.process.poll() is not None, 40)
        assert text in self.output

    async def exit_code(self):
        return await asyncio.to_thread(self.process.wait, 40)

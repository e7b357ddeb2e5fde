"""A resident whose frames a test writes, and what the tests of the view share."""

import asyncio
import socket
import subprocess
from contextlib import asynccontextmanager

from aiohttp import web

from bot.testing import state
from policies.baselines import idle
from policies.inputs import Signal
from policies.mind import Mind
from relay_client.messages import Event
from tests.support import OTRA_BOT


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


class Life:
    """A real mind, stepped as the live loop would step it."""

    def __init__(self, observers, passport="OC-1", name="Robin", policy=idle):
        self.observers, self.passport, self.name = observers, passport, name
        self.mind, self.time = Mind(policy), 0.0

    def step(self, message, *signals):
        decision = self.mind.step(message, self.time)
        decision = decision._replace(signals=decision.signals + signals)
        for observer in self.observers:
            observer.stepped(self.passport, message, decision, self.mind.view)
        return decision

    def frame(self, *signals, after=3.0, **fields):
        self.time += after
        return self.step(state(**{"id": self.name.lower(), "preferred_name": self.name, **fields}), *signals)

    def event(self, name, **data):
        self.step(Event(event=name, data=data))

    def notice(self, kind, text=""):
        for observer in self.observers:
            observer.noticed(self.passport, kind, text)


def notice(kind, text):
    return Signal("notice", {"kind": kind, "text": text})


def said(name, text, mine=False):
    return Signal("speech", {"person_id": name.lower(), "name": name, "text": text, "mine": mine})


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (value := condition()):
            await asyncio.sleep(0.02)
    return value


async def otra_bot(*arguments, prefix=()):
    command = [*prefix, *OTRA_BOT, *arguments]
    return await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, timeout=100)


@asynccontextmanager
async def web_server(handler):
    runner = web.ServerRunner(web.Server(handler), shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


@asynccontextmanager
async def inbox(*statuses):
    """A URL, and the JSON posted to it. It answers with the statuses in turn, and then with 200."""
    received, answers = [], list(statuses)

    async def take(request):
        received.append(await request.json())
        return web.Response(status=answers.pop(0) if answers else 200)

    async with web_server(take) as url:
        yield url, received


@asynccontextmanager
async def closed_port():
    """A port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]

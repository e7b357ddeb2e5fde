"""Times a frame from the server's send to the answering action's arrival.

A stand-in city sends calm frames at 4 Hz. Now and then the resident is parched and has a bottle, which has an
id of its own, so that the answer cannot be mistaken for another.
"""

import asyncio
import contextlib
import itertools
import random
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import orjson
from aiohttp import web

from bot.measure.frames import TYPICAL_ENTITIES, as_sent, with_entities
from bot.measure.subprocesses import OTRA_BOT, Child, module
from relay_client import Item, Me, State
from relay_client.transport.tasks import first_of

PASSPORT = "OC-0000001"
TOKEN = {"OTRA_TOKEN": "stand-in-token"}
_FRAME_SECONDS = 0.25
_NEEDS = {"hunger": 95, "thirst": 95, "energy": 95, "bladder": 5, "health": 100, "social": 100}
_CALM = Me.model_validate({"id": "probe", "passport_no": PASSPORT, "x": 1600, "y": 1600, **_NEEDS})
_bottles = (f"bottle-{number}" for number in itertools.count())


class Probe:
    def __init__(self) -> None:
        self.port = 0
        self.bottle: str | None = None
        self.sent_at: float | None = None
        self.answered_at: float | None = None
        self._began = time.monotonic()

    def provoke(self) -> None:
        self.bottle, self.sent_at, self.answered_at = next(_bottles), None, None

    async def accept(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with contextlib.suppress(ConnectionError):
            await first_of(self._send_frames(socket), self._take_actions(socket))
        return socket

    async def _send_frames(self, socket: web.WebSocketResponse) -> None:
        for tick in itertools.count():
            me = _CALM
            if self.bottle:
                me = me.model_copy(update={"thirst": 8.0, "inventory": (Item(id=self.bottle, type="water"),)})
            frame = State(me=me, tick=tick, world_time=21_600 + 3 * (time.monotonic() - self._began))
            text = as_sent(with_entities(frame, TYPICAL_ENTITIES)).decode()
            if self.bottle and self.sent_at is None:
                self.sent_at = time.perf_counter()
            await socket.send_str(text)
            await asyncio.sleep(_FRAME_SECONDS)

    async def _take_actions(self, socket: web.WebSocketResponse) -> None:
        async for message in socket:
            arrived = time.perf_counter()
            action: dict[str, Any] = orjson.loads(message.data)
            if self.bottle and action.get("params", {}).get("item_id") == self.bottle:
                self.answered_at, self.bottle = arrived, None
            if action["type"] != "auth":
                await socket.send_json(
                    {"type": "action_result", "request_id": action.get("request_id", ""), "status": "ok"}
                )

    async def answer_from(self, child: Child) -> float:
        await child.until(lambda: self.answered_at, "drink")
        assert self.answered_at
        return self.answered_at

    async def trials(self, child: Child, count: int) -> list[float]:
        """In milliseconds. One more comes first and is not counted, since the bot is still starting."""
        latencies = []
        for _ in range(count + 1):
            self.provoke()
            answered_at = await self.answer_from(child)
            assert self.sent_at
            latencies.append((answered_at - self.sent_at) * 1000)
            await asyncio.sleep(random.uniform(0.5, 1))
        return latencies[1:]


@contextlib.asynccontextmanager
async def probing() -> AsyncIterator[Probe]:
    probe, application = Probe(), web.Application()
    application.router.add_get("/ws", probe.accept)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        probe.port = runner.addresses[0][1]
        yield probe
    finally:
        await runner.cleanup()


def _otra_bot(probe: Probe, folder: Path, *arguments: object) -> Child:
    """Each has a home of its own, since they all run the same passport."""
    where = ("--passport", PASSPORT, "--server", f"127.0.0.1:{probe.port}", "--state-dir", folder)
    return Child("resident", (*OTRA_BOT, *arguments, *where), {**TOKEN, "OTRA_BOT_HOME": str(folder)})


async def own_relay(folder: Path, trials: int) -> list[float]:
    async with probing() as probe:
        with _otra_bot(probe, folder) as resident:
            return await probe.trials(resident, trials)


async def separate_relay(folder: Path, trials: int) -> list[float]:
    async with probing() as probe:
        with _otra_bot(probe, folder, "relay", "--listen", 0) as relay:
            url = await relay_url(relay)
            with _otra_bot(probe, folder, "--relay-url", url) as resident:
                return await probe.trials(resident, trials)


async def relay_url(relay: Child) -> str:
    def announcements() -> list[str]:
        return [line for line in relay.last_lines if "Taking actions on" in line]

    await relay.until(announcements, "listen")
    return announcements()[-1].split()[-1]


async def stock(folder: Path, trials: int) -> list[float]:
    folder.mkdir()
    async with probing() as probe:
        relay = (*module("baseline"), "relay", PASSPORT, folder, f"ws://127.0.0.1:{probe.port}/ws")
        with (
            Child("stock relay", relay, TOKEN) as child,
            Child("agent", (*module("baseline"), "agent", PASSPORT, folder)),
        ):
            return await probe.trials(child, trials)


async def start_to_action(folder: Path) -> float:
    """In seconds."""
    async with probing() as probe:
        probe.provoke()
        began = time.perf_counter()
        with _otra_bot(probe, folder) as resident:
            return await probe.answer_from(resident) - began

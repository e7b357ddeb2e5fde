"""What a soak runs: the served city behind a faulty proxy, and the real commands in each arrangement."""

import asyncio
import contextlib
import socket
import time
from collections.abc import AsyncIterator
from pathlib import Path

from bot.errors import Problem
from bot.fleet.temp_city import throwaway_home
from bot.measure.faulty_proxy import FaultyProxy, faulty_proxy
from bot.measure.subprocesses import OTRA_BOT, Child
from policies.clock import HOUR
from practice_city.report import Life
from practice_city.resident import CityResident
from practice_city.served import Server, serve
from relay_client.state import FeedbackPrompt
from relay_client.transport.files import BridgeFiles

FAULT_SPEED = 10.0
"""The city runs on during a fault, so each wall second of it costs the residents ten."""
_NEIGHBOURS = 4
_ANSWER_SECONDS = 120


class SoakSetup:
    """`fleet`, `own` and `watcher` run from start to end. `victim` and `relay` get killed."""

    def __init__(self, home: Path, proxy: FaultyProxy, seed: int) -> None:
        self.proxy, self._home, self._seed = proxy, home, seed
        self.state_dir = home / "shared"
        self.children: dict[str, Child] = {}
        self.files: dict[str, BridgeFiles] = {}
        self.tokens: dict[str, str] = {}
        self.passports: dict[str, str] = {}
        self._serving = contextlib.AsyncExitStack()
        self._surveys = 0
        self.server: Server

    async def start_city(self) -> None:
        city = serve(
            seed=self._seed, neighbours=_NEIGHBOURS, speed=FAULT_SPEED, save=self._home / "city.json"
        )
        self.server = await self._serving.enter_async_context(city)
        self.proxy.city_url = self.server.url

    async def stop_city(self) -> None:
        await self._serving.aclose()

    def start_residents(self, stack: contextlib.ExitStack, count: int) -> None:
        self.state_dir.mkdir()
        # Loopback must ignore it. The port is ours and takes no connections.
        unused = stack.enter_context(socket.socket())
        unused.bind(("127.0.0.1", 0))
        dead_end = f"http://127.0.0.1:{unused.getsockname()[1]}"
        env = {"http_proxy": dead_end, "ws_proxy": dead_end, "no_proxy": "", "NO_PROXY": ""}

        def start(name: str, *arguments: object, holder: str = "") -> None:
            token = {"OTRA_TOKEN": self.tokens[holder]} if holder else {}
            where = ("--state-dir", self.state_dir) if holder else ()
            child = Child(name, (*OTRA_BOT, *arguments, "--server", self.proxy.url, *where), env | token)
            self.children[name] = stack.enter_context(child)

        for name in ("own", "watcher", "victim"):
            self.passports[name], self.tokens[name] = self.server.register(f"{name.capitalize()} Soak")
            self.files[name] = BridgeFiles.of(self.passports[name], self.state_dir)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        start("fleet", "fleet", "--count", count)
        start("own", holder="own")
        start("watcher", "--relay-url", f"ws://127.0.0.1:{port}", holder="watcher")
        start("relay", "relay", "--listen", port, holder="watcher")
        start("victim", holder="victim")

    @property
    def hours(self) -> float:
        return self.server.city.clock.now / HOUR

    @property
    def residents(self) -> list[CityResident]:
        return [
            resident for resident in self.server.city.residents.values() if not resident.registration.script
        ]

    def lives(self) -> dict[str, Life]:
        return {each.passport_no: self.server.life(each.passport_no) for each in self.residents}

    def check_processes(self) -> None:
        for child in self.children.values():
            if not child.is_running:
                raise child.failure(f"ended with code {child.process.returncode}")

    async def await_answers(self, *names: str) -> float:
        """Seconds until all, or those named, have answered a survey: that takes a frame and an action."""
        began, wanted = time.monotonic(), [self.passports[name] for name in names]
        self._surveys += 1
        silent = [each for each in self.residents if not wanted or each.passport_no in wanted]
        for resident in silent:
            resident.feedback = FeedbackPrompt(prompt=f"Survey {self._surveys}: how are you?")
            resident.feedback_at = self.server.city.clock.now
        while silent := [each for each in silent if each.feedback and each.is_alive]:
            self.check_processes()
            if time.monotonic() > began + _ANSWER_SECONDS:
                name = next((n for n, p in self.passports.items() if p == silent[0].passport_no), "fleet")
                raise self.children[name].failure(
                    f"left {silent[0].passport_no} silent for {_ANSWER_SECONDS} s"
                )
            await asyncio.sleep(0.02)
        return time.monotonic() - began

    async def run_fast(self, until_hours: float, speed: float) -> None:
        self.server.speed = speed
        while self.hours < until_hours:
            await asyncio.sleep(0.02)
        self.server.speed = FAULT_SPEED
        if dead := [each for each in self.residents if not each.is_alive]:
            raise Problem(f"{dead[0].passport_no} has died (cause: {dead[0].cause_of_death}).")


@contextlib.asynccontextmanager
async def soak_setup(count: int, seed: int) -> AsyncIterator[SoakSetup]:
    with throwaway_home() as home:
        async with faulty_proxy() as proxy:
            soak = SoakSetup(home, proxy, seed)
            await soak.start_city()
            try:
                with contextlib.ExitStack() as stack:
                    soak.start_residents(stack, count)
                    await soak.children["fleet"].until(lambda: len(soak.residents) == count + 3, "register")
                    await soak.await_answers()
                    yield soak
            finally:
                await soak.stop_city()

"""The resident of `otra-bot mcp --demo`: in a throwaway city at the real pace, with no narration."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator

from bot.client import Client
from bot.demo.runner import NAME
from bot.errors import Problem
from bot.fleet.temp_city import throwaway_city
from bot.observer_setup import ObserverSettings, attach_observers
from bot.runtime.loop import LiveLoop
from bot.runtime.supervisor_options import SupervisorOptions
from policies.talk.persona import Persona

_NEIGHBOURS = 6
_WELL_RESTED = {"hunger": 80, "thirst": 80, "energy": 90, "bladder": 10}
"""Real newcomers spend their first hour on their needs, which would be a dull first try."""


@contextlib.asynccontextmanager
async def directed_resident(
    seed: int, supervision: SupervisorOptions, persona: Persona, observers: ObserverSettings
) -> AsyncIterator[Client]:
    async with throwaway_city(seed, _NEIGHBOURS) as town:
        config = town.admit(persona.name or NAME)
        for each in town.server.city.residents.values():
            town.server.set_needs(each.passport_no, **_WELL_RESTED)
        with supervision.start(config.passport, town.server.url, persona=persona, seed=seed) as supervisor:
            resident = LiveLoop(config, supervisor)
            async with attach_observers([resident], observers):
                life = asyncio.create_task(resident.live())
                try:
                    yield Client(config.passport, observers.control_folder / f"{os.getpid()}.sock", "agent")
                finally:
                    life.cancel()
                    with contextlib.suppress(asyncio.CancelledError, Problem):
                        await life

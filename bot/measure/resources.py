"""CPU and memory of the running program, playing in the served city at its real pace."""

import asyncio
import time
from collections import Counter
from typing import NamedTuple

from bot.fleet.temp_city import throwaway_city
from bot.measure.frames import TYPICAL_ENTITIES, with_entities
from bot.measure.subprocesses import OTRA_BOT, Child, module
from relay_client import State

_SETTLING_SHARE = 1 / 3
"""Of the time measured: how long the program runs first, since arriving is not typical of weeks."""


class ResourceUse(NamedTuple):
    cpu_percent: float
    megabytes: float
    """The most that was resident."""


class Throughput(NamedTuple):
    frames_a_second: float
    overtaken: int


async def _watch(child: Child, seconds: float) -> ResourceUse:
    began, cpu_before, megabytes = time.monotonic(), child.cpu_seconds(), 0.0
    while time.monotonic() < began + seconds:
        await asyncio.sleep(0.5)
        if not child.is_running:
            raise child.failure("ended")
        megabytes = max(megabytes, child.usage().megabytes)
    return ResourceUse(100 * (child.cpu_seconds() - cpu_before) / (time.monotonic() - began), megabytes)


async def one_resident(seconds: float) -> ResourceUse:
    async with throwaway_city() as town:
        passport, token = town.server.register("Robin Quill")
        command = (*OTRA_BOT, "--server", town.server.url, "--state-dir", town.home)
        with Child("resident", command, {"OTRA_TOKEN": token}) as child:
            await child.until(lambda: town.server.life(passport).actions, "act")
            await asyncio.sleep(_SETTLING_SHARE * seconds)
            return await _watch(child, seconds)


async def fleet(count: int, seconds: float) -> tuple[ResourceUse, Throughput]:
    sent: Counter[str] = Counter()
    counts: list[tuple[float, ...]] = []

    def edit_frame(frame: State) -> State:
        sent[frame.me.id] += 1
        return with_entities(frame, TYPICAL_ENTITIES).model_copy(update={"tick": sent[frame.me.id]})

    def read(line: str) -> None:
        if figures := line.partition(" counter ")[2].split():
            counts.append((time.monotonic(), *map(float, figures)))

    async with throwaway_city(neighbours=0) as town:
        town.server.edit_frame = edit_frame
        with Child("fleet", (*module("frame_counter"), town.server.url, count)) as child:
            child.on_line = read
            await child.until(lambda: counts and counts[-1][1] == count, "connect", 120)
            await asyncio.sleep(_SETTLING_SHARE * seconds)
            first = len(counts) - 1
            used = await _watch(child, seconds)
            await child.until(lambda: len(counts) > first + 1, "report")
    took, _, frames, overtaken = (b - a for a, b in zip(counts[first], counts[-1], strict=True))
    return used, Throughput(frames / took, int(overtaken))

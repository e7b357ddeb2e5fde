"""The speed table: each figure beside its target."""

import asyncio
import subprocess
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from statistics import fmean, median

from bot.fleet.temp_city import throwaway_home
from bot.measure import decide_time, resources, scaling
from bot.measure import latency as timing
from bot.measure.frames import TYPICAL_ENTITIES
from bot.measure.subprocesses import OTRA_BOT, environment


@dataclass(frozen=True)
class Figure:
    key: str
    label: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_met(self) -> bool | None:
        """None for a figure that has no target."""
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least


@dataclass(frozen=True)
class Effort:
    trials: int = 30
    hours: float = 2.0
    seconds: float = 60.0
    members: int = 200
    starts: int = 7


QUICK = Effort(trials=3, hours=0.05, seconds=2, members=10, starts=1)


def _p99(values: list[float]) -> float:
    return sorted(values)[int(len(values) * 0.99)]


async def latency(effort: Effort) -> list[Figure]:
    with throwaway_home() as home:
        ways = (timing.own_relay, timing.separate_relay, timing.stock)
        runs = [asyncio.create_task(way(home / way.__name__, effort.trials)) for way in ways]
        try:
            own, separate, stock = map(median, await asyncio.gather(*runs))
        finally:
            for run in runs:
                run.cancel()
            await asyncio.wait(runs)
    return [
        Figure("latency_ms", "Frame to action, own relay", own, "ms", at_most=5),
        Figure("latency_watcher_ms", "  relay process and watcher", separate, "ms", at_most=5),
        Figure("latency_baseline_ms", "  stock relay and agent", stock, "ms"),
        Figure("speedup", "  own relay against stock", stock / own, "times", at_least=50),
        Figure("speedup_watcher", "  watcher against stock", stock / separate, "times", at_least=50),
    ]


async def decide(effort: Effort) -> list[Figure]:
    typical = await asyncio.to_thread(decide_time.time_frames, effort.hours, TYPICAL_ENTITIES)
    crowded = await asyncio.to_thread(decide_time.time_frames, effort.hours / 4, 10 * TYPICAL_ENTITIES)
    growth = fmean(crowded.every) / fmean(typical.every[: len(crowded.every)])
    return [
        Figure("decide_median_us", "Parse and decide, median", median(typical.every), "µs", at_most=150),
        Figure("decide_p99_us", "  99th percentile", _p99(typical.every), "µs", at_most=2000),
        Figure("decide_weighed_us", "  median of frames weighed in full", median(typical.weighed), "µs"),
        Figure("decide_growth", "  cost of 10 times the entities", growth, "times", at_most=10),
        await _tenfold("decide_node_growth", "nodes", scaling.time_among_nodes),
        await _tenfold("decide_memory_growth", "memory", scaling.time_with_memory),
        await _tenfold("decide_knowledge_growth", "knowledge", scaling.time_with_knowledge),
    ]


async def _tenfold(key: str, what: str, cost: Callable[[int], float]) -> Figure:
    usual, tenfold = [await asyncio.to_thread(cost, times) for times in (1, 10)]
    return Figure(key, f"  cost of 10 times the {what}", tenfold / usual, "times", at_most=10)


async def resident(effort: Effort) -> list[Figure]:
    used = await resources.one_resident(effort.seconds)
    return [
        Figure("resident_cpu_percent", "One resident, CPU", used.cpu_percent, "%", at_most=1),
        Figure("resident_mb", "  memory", used.megabytes, "MB", at_most=70),
    ]


async def fleet(effort: Effort) -> list[Figure]:
    used, flow = await resources.fleet(effort.members, effort.seconds)
    # A city that cannot keep up sends fewer frames, which would flatter the rest.
    due = 0.98 * 4 * effort.members
    return [
        Figure("fleet_cpu_percent", f"A fleet of {effort.members}, CPU", used.cpu_percent, "%", at_most=40),
        Figure("fleet_mb", "  memory", used.megabytes, "MB", at_most=200),
        Figure("fleet_frames_per_s", "  frames handled", flow.frames_a_second, "a second", at_least=due),
        Figure("fleet_backlog", "  frames that piled up", flow.overtaken, "", at_most=0),
    ]


def _time_help() -> float:
    began = time.perf_counter()
    subprocess.run([*OTRA_BOT, "--help"], env=environment({}), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


async def start(effort: Effort) -> list[Figure]:
    with throwaway_home() as home:
        helps = [await asyncio.to_thread(_time_help) for _ in range(effort.starts)]
        starts = [await timing.start_to_action(home / str(number)) for number in range(effort.starts)]
    return [
        Figure("help_s", "otra-bot --help", median(helps), "s", at_most=0.3),
        Figure("first_action_s", "Start to first action", median(starts), "s", at_most=1.5),
    ]


PARTS: dict[str, Callable[[Effort], Awaitable[list[Figure]]]] = {
    part.__name__: part for part in (latency, decide, resident, fleet, start)
}

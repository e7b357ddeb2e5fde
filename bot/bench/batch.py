"""Many runs across the cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from multiprocessing.sharedctypes import Synchronized

from bot.bench.differences import Figures
from bot.bench.simulate import Step, play
from bot.errors import UsageProblem
from bot.plugins.guard import Fault, guarded
from bot.plugins.loader import load
from bot.plugins.source import PolicySource
from policies.mind import Mind
from practice_city.scenarios import Scenario

PLUGIN_SECONDS = 10.0
"""For one decision. Far more than a live resident allows, since a bench keeps every core busy."""
_hours_played: "Synchronized[int]"


@dataclass(frozen=True)
class Entry:
    label: str
    source: PolicySource
    scenario: Scenario
    seed: int
    hours: float
    count: int = 1
    lifeguard: bool = False
    independent: bool = False
    every_tick: bool = False


def play_all(entries: Sequence[Entry], jobs: int, on_progress: Callable[[int], object]) -> list[Figures]:
    """In the entries' order. `on_progress` is told how many city hours have been played in all."""
    context = multiprocessing.get_context("spawn")
    hours = context.Value("i", 0)
    if min(jobs, len(entries)) == 1:
        return [_play(entry, lambda: on_progress(_count(hours))) for entry in entries]
    bystanders = set(context.active_children())
    with ProcessPoolExecutor(min(jobs, len(entries)), context, _start_worker, (hours,)) as pool:
        futures = [pool.submit(_play_in_worker, entry) for entry in entries]
        try:
            while True:
                done, pending = wait(futures, timeout=0.2, return_when=FIRST_EXCEPTION)
                on_progress(hours.value)
                if not pending or any(future.exception() for future in done):
                    return [future.result() for future in futures if future in done]
        except BrokenProcessPool:
            raise UsageProblem("A bench process was killed. If memory is short, try --jobs 1.") from None
        finally:
            # Even when all is done: a plugin's thread would keep its worker from ending.
            for worker in set(context.active_children()) - bystanders:
                worker.terminate()


def _count(hours: "Synchronized[int]") -> int:
    with hours.get_lock():
        hours.value += 1
        return hours.value


def _start_worker(hours: "Synchronized[int]") -> None:
    global _hours_played
    _hours_played = hours
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(entry: Entry) -> Figures:
    return _play(entry, partial(_count, _hours_played))


def _play(entry: Entry, on_hour: Callable[[], object]) -> Figures:
    def guard(mind: Mind) -> Step:
        return partial(guarded, mind.step, seconds=PLUGIN_SECONDS, file=loaded.file)

    # What a plugin prints must not get into the JSON.
    with redirect_stdout(sys.stderr):
        loaded = load(entry.source)
        try:
            run = play(
                loaded.policy,
                entry.scenario,
                entry.seed,
                entry.hours,
                entry.count,
                entry.lifeguard,
                independent=entry.independent,
                every_tick=entry.every_tick,
                wrap=guard if loaded.file else None,
                on_hour=on_hour,
            )
        except Fault as fault:
            raise UsageProblem(
                f"{entry.label} failed in {entry.scenario.name}, seed {entry.seed}. {fault}"
            ) from None
    settings = loaded.policy.settings.model_dump(mode="json", by_alias=True, fallback=repr)
    chosen = {key: settings.get(key, value) for key, value in loaded.settings.items()}
    return {**run.figures(), "policy": entry.label, "settings": chosen}

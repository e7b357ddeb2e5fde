"""A fleet with what its owner sees and hears of it: the log, status, dashboard, alerts and the model."""

import gc
from collections.abc import Iterable, Sequence
from dataclasses import replace

import structlog

from bot.fleet.fleet import Fleet, Member
from bot.observer_setup import ObserverSettings, attach_observers
from bot.runtime.observer import Observer


async def run_fleet(
    members: Sequence[Member], extras: ObserverSettings, observers: Iterable[Observer] = ()
) -> None:
    members = [replace(member, traits={"has_llm": extras.llm.is_on, **member.traits}) for member in members]
    with Fleet(members, observers) as fleet:
        _calm_the_collector()
        details = {"passports": list(fleet.residents)}
        structlog.get_logger().info(f"A fleet of {len(members)}.", kind="fleet", details=details)
        async with attach_observers(fleet.residents.values(), extras):
            await fleet.live()


def _calm_the_collector() -> None:
    """A tick's frames outlive the default threshold, and set off full collections that stall every member."""
    gc.freeze()
    gc.set_threshold(50_000)

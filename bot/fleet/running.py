"""A fleet with what its owner sees and hears of it: the log, status, dashboard, alerts and the model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import structlog

from bot.fleet.fleet import Fleet, Member
from bot.live.audience import Extras, audience
from bot.live.observer import Observer


async def run_fleet(members: Sequence[Member], extras: Extras, observers: Iterable[Observer] = ()) -> None:
    members = [replace(member, traits={"has_llm": extras.llm.is_on, **member.traits}) for member in members]
    with Fleet(members, observers) as fleet:
        details = {"passports": list(fleet.residents)}
        structlog.get_logger().info(f"A fleet of {len(members)}.", kind="fleet", details=details)
        async with audience(fleet.residents.values(), extras):
            await fleet.live()

"""Runs the demo's resident by the real path: socket, relay, state file, watcher."""

import asyncio
import contextlib
import io
import logging
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import structlog
from rich.console import Console
from rich.live import Live

from bot.connection.config import ConnectionConfig
from bot.demo import panels
from bot.demo.narrator import Narrator
from bot.demo.pace import Pace
from bot.errors import ResidentGone
from bot.fleet.names import short_name
from bot.fleet.temp_city import TempCity, throwaway_city
from bot.observer_setup import ObserverSettings, attach_observers
from bot.runtime.loop import LiveLoop
from bot.runtime.supervisor_options import SupervisorOptions
from policies.clock import HOUR
from relay_client.transport.errors import Gone, Notify
from relay_client.transport.listen import Listener
from relay_client.transport.relay import Relay
from relay_client.transport.tasks import first_of

NAME = "Robin Quill"
_SOCIAL_ON_ARRIVAL = 33
"""A real newcomer has 100, and would not look for company for hours."""
_NEIGHBOURS = 6
"""The seventh is the one who never stops talking."""
_REDRAW_SECONDS = 0.1


async def show(
    seed: int,
    hours: float | None,
    supervision: SupervisorOptions,
    traits: Mapping[str, Any],
    extras: ObserverSettings,
) -> None:
    """Until the hours are up, the resident dies, or this is cancelled. Each ends with the summary."""
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has arrows and curly quotes.
    console = Console(highlight=False)
    name = traits["persona"].name or NAME
    async with throwaway_city(seed, _NEIGHBOURS) as town, contextlib.AsyncExitStack() as stack:
        config = replace(town.admit(name), state_dir=town.home, mode="socket")
        passport, narrator = config.passport, Narrator(console, short_name(name))
        town.server.set_needs(passport, social=_SOCIAL_ON_ARRIVAL)
        supervisor = stack.enter_context(supervision.start(passport, town.server.url, **traits))
        relay, relay_url = await _relay(town, config, stack, lambda *news: narrator.noticed(passport, *news))
        pace = Pace(town.server, has_an_end=hours is not None, waits_for_a_model=extras.llm.is_on)
        resident = LiveLoop(replace(config, relay_url=relay_url), supervisor, [pace])
        attached = await stack.enter_async_context(attach_observers([resident], extras, narrator))
        console.print(panels.opening(name, passport, supervisor.mind.policy.name, attached.dashboard_url), "")
        stack.callback(lambda: console.print(panels.summary(town.server.life(passport), narrator)))
        with contextlib.suppress(ResidentGone):
            await first_of(
                resident.live(), _keep_relaying(relay), _draw(console, narrator, town), _wait(town, hours)
            )


async def _relay(
    town: TempCity, config: ConnectionConfig, stack: contextlib.AsyncExitStack, notify: Notify
) -> tuple[Relay, str]:
    """As `otra-bot relay --listen` makes it. A resident's own relay would need no watcher."""
    listener = Listener(config.token, lambda wire: relay.forward(wire))
    relay: Relay = Relay(
        config.passport,
        town.address,
        config.token,
        config.files,
        notify,
        on_message=lambda _, wire: listener.publish(wire),
    )
    return relay, f"ws://127.0.0.1:{await stack.enter_async_context(listener.serving(0))}"


async def _keep_relaying(relay: Relay) -> None:
    with contextlib.suppress(Gone):
        await relay.run()
    await asyncio.Event().wait()  # The resident ends the show, once the news has reached it.


async def _draw(console: Console, narrator: Narrator, town: TempCity) -> None:
    with Live(console=console, auto_refresh=False, transient=True) as live:
        while True:
            if console.is_terminal:
                live.update(panels.gauges(narrator, town.server.speed), refresh=True)
            await asyncio.sleep(_REDRAW_SECONDS)


async def _wait(town: TempCity, hours: float | None) -> None:
    clock = town.server.city.clock
    end = clock.now + (hours or float("inf")) * HOUR
    while clock.now < end:
        await asyncio.sleep(0.01)

"""One resident in a process of its own: what the default command runs."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.connection.config import ConnectionConfig, is_relayed
from bot.connection.modes import choose, describe
from bot.errors import ResidentGone, UsageProblem
from bot.observer_setup import ObserverSettings, attach_observers
from bot.runtime.log_observer import LogObserver
from bot.runtime.loop import LiveLoop
from bot.runtime.process import sole_bot
from bot.runtime.supervisor_options import SupervisorOptions
from relay_client.transport.tasks import first_of

_LOOK_AGAIN_SECONDS = 0.5


async def run_alone(
    config: ConnectionConfig,
    resolve_again: Callable[[], ConnectionConfig],
    supervision: SupervisorOptions,
    traits: Mapping[str, Any],
    extras: ObserverSettings,
) -> None:
    async def wait_for_more() -> None:
        """With no token and no relay it may yet be given a token, or find its passport spelled otherwise."""
        nonlocal config
        while config.token() is None and config.files and not is_relayed(config.files):
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
            with contextlib.suppress(UsageProblem):
                if (latest := resolve_again()).can_connect or latest.files != config.files:
                    config = latest
                    return
        await asyncio.Event().wait()

    while True:
        await first_of(_live(config, supervision, traits, extras), wait_for_more())


async def _live(
    config: ConnectionConfig,
    supervision: SupervisorOptions,
    traits: Mapping[str, Any],
    extras: ObserverSettings,
) -> None:
    passport, server = config.passport, config.server.url if config.server else None
    with (
        sole_bot(passport, config.state_dir),
        supervision.start(passport, server, remembers=not config.dry_run, **traits) as supervisor,
    ):
        arrangement, log_observer = None, LogObserver(verbose=extras.verbose)
        with extras.startup.optional("It attaches to that relay.", "mode", config.mode):
            arrangement = await choose(config)
        if arrangement is None:
            arrangement = await choose(config := replace(config, mode="auto"))
        log_observer.noticed(passport, "arrangement", describe(arrangement, config))
        resident = LiveLoop(config, supervisor)
        async with attach_observers([resident], extras, log_observer):
            try:
                await resident.live(arrangement)
            except ResidentGone:
                if path := supervisor.save_last_minutes("death"):
                    log_observer.noticed(passport, "recording", f"Its last minutes are in {path}.")
                raise
            finally:
                supervisor.close()  # Before alerts are flushed: a slow channel must not cost it its memory.

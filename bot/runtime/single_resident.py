"""One resident in a process of its own: what the default command runs."""

from collections.abc import Mapping
from typing import Any

from bot.connection.config import ConnectionConfig
from bot.connection.modes import choose, describe
from bot.errors import ResidentGone
from bot.observer_setup import ObserverSettings, attach_observers
from bot.runtime.log_observer import LogObserver
from bot.runtime.loop import LiveLoop
from bot.runtime.process import sole_bot
from bot.runtime.supervisor_options import SupervisorOptions


async def run_alone(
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
        arrangement, log_observer = await choose(config), LogObserver(verbose=extras.verbose)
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

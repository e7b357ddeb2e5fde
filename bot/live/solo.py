"""One resident in a process of its own: what the default command runs."""

from collections.abc import Mapping
from typing import Any

from bot.errors import ResidentGone
from bot.live.arrangement import choose, describe
from bot.live.audience import Extras, audience
from bot.live.hookup import Hookup
from bot.live.journal import Journal
from bot.live.process import sole_bot
from bot.live.resident import Resident
from bot.pilot import PilotOptions


async def run_alone(
    hookup: Hookup, piloting: PilotOptions, traits: Mapping[str, Any], extras: Extras
) -> None:
    passport, server = hookup.passport, hookup.server.url if hookup.server else None
    with (
        sole_bot(passport, hookup.state_dir),
        piloting.start(passport, server, remembers=not hookup.dry_run, **traits) as pilot,
    ):
        arrangement, journal = await choose(hookup), Journal(verbose=extras.verbose)
        journal.noticed(passport, "arrangement", describe(arrangement, hookup))
        resident = Resident(hookup, pilot)
        async with audience([resident], extras, journal):
            try:
                await resident.live(arrangement)
            except ResidentGone:
                if path := pilot.save_last_minutes("death"):
                    journal.noticed(passport, "recording", f"Its last minutes are in {path}.")
                raise
            finally:
                pilot.close()  # Before alerts are flushed: a slow channel must not cost it its memory.

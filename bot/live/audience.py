"""Everything that watches the residents of one process: the log, status, dashboard, alerts and the model."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field

import structlog

from bot.alerts import AlertSettings, alerting
from bot.live.journal import Journal
from bot.live.observer import Observer
from bot.live.resident import Resident
from bot.llm import LlmSettings, consulting
from bot.logs import keep_secret
from bot.view import watching
from policies.talk.language.matching import warm_up

_WARM_UP_AFTER = 3.0
"""It takes a tenth of a second, so it waits until the first actions are out."""


@dataclass(frozen=True)
class Extras:
    dashboard: int | None = None
    alerts: AlertSettings = field(default_factory=AlertSettings)
    llm: LlmSettings = field(default_factory=LlmSettings)
    verbose: bool = False


@contextlib.asynccontextmanager
async def audience(
    residents: Iterable[Resident], extras: Extras, journal: Observer | None = None
) -> AsyncIterator[str | None]:
    """Yields the dashboard's address. Let the residents end inside the block, so that a death is alerted."""
    journal = journal or Journal(verbose=extras.verbose)
    keep_secret(extras.llm.key)
    async with (
        watching(extras.dashboard) as view,
        alerting(extras.alerts, view.url) as sentries,
        consulting(extras.llm) as model,
    ):
        if view.url:
            structlog.get_logger().info(f"The dashboard is at {view.url}", kind="dashboard")
        for resident in residents:
            resident.observers += [journal, *view.observers, *sentries]
            if model:
                resident.observers.append(model.observer(resident.deliver))
        asyncio.get_running_loop().call_later(_WARM_UP_AFTER, warm_up)
        yield view.url

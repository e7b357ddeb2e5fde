"""Everything that watches the residents of one process: the log, status, dashboard, alerts and the model."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field

import structlog

from bot.alerts import AlertSettings, alerting
from bot.dashboard import watching
from bot.llm import LlmSettings, consulting
from bot.logs import keep_secret
from bot.runtime.log_observer import LogObserver
from bot.runtime.loop import LiveLoop
from bot.runtime.observer import Observer
from policies.talk.language.matching import warm_up

_WARM_UP_AFTER = 3.0
"""It takes a tenth of a second, so it waits until the first actions are out."""


@dataclass(frozen=True)
class ObserverSettings:
    dashboard: int | None = None
    alerts: AlertSettings = field(default_factory=AlertSettings)
    llm: LlmSettings = field(default_factory=LlmSettings)
    verbose: bool = False


@contextlib.asynccontextmanager
async def attach_observers(
    residents: Iterable[LiveLoop], extras: ObserverSettings, log_observer: Observer | None = None
) -> AsyncIterator[str | None]:
    """Yields the dashboard's address. Let the residents end inside the block, so that a death is alerted."""
    log_observer = log_observer or LogObserver(verbose=extras.verbose)
    keep_secret(extras.llm.key)
    async with (
        watching(extras.dashboard) as view,
        alerting(extras.alerts, view.url) as alert_rules,
        consulting(extras.llm) as model,
    ):
        if view.url:
            structlog.get_logger().info(f"The dashboard is at {view.url}", kind="dashboard")
        for resident in residents:
            resident.observers += [log_observer, *view.observers, *alert_rules]
            if model:
                resident.observers.append(model.observer(resident.deliver))
        asyncio.get_running_loop().call_later(_WARM_UP_AFTER, warm_up)
        yield view.url

"""Everything that watches the residents of one process: the log, status, dashboard, alerts and the model."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import structlog

from bot.alerts import AlertSettings
from bot.alerts.channels import alerting
from bot.control.channel import socket_folder
from bot.control.server import ControlServer
from bot.dashboard import watching
from bot.dashboard.ports import ANY_PORT
from bot.history.digest import send_digests
from bot.llm import LlmSettings, consulting
from bot.logs import keep_secret
from bot.runtime.log_observer import LogObserver
from bot.runtime.loop import LiveLoop
from bot.runtime.observer import Observer
from bot.startup import Startup
from policies.society.phrases import recognise
from policies.talk.understanding import warm_up

_WARM_UP_AFTER = 3.0
"""It takes a tenth of a second, so it waits until the first actions are out."""


@dataclass(frozen=True)
class ObserverSettings:
    dashboard: int | None = None
    alerts: AlertSettings = field(default_factory=AlertSettings)
    llm: LlmSettings = field(default_factory=LlmSettings)
    verbose: bool = False
    startup: Startup = field(default_factory=Startup)
    control_folder: Path = field(default_factory=socket_folder)
    """Settled before a demo moves to its throwaway home, so that `otra-bot do` finds it."""


class Attached(NamedTuple):
    dashboard_url: str | None
    """With the secret that opens its controls, so only for the owner's terminal."""
    add: Callable[[LiveLoop], None]
    """For a resident that starts later."""


@contextlib.asynccontextmanager
async def attach_observers(
    residents: Collection[LiveLoop], extras: ObserverSettings, log_observer: Observer | None = None
) -> AsyncIterator[Attached]:
    """Let the residents end inside the block, so that a death is alerted."""
    log_observer, startup = log_observer or LogObserver(verbose=extras.verbose), extras.startup
    keep_secret(extras.llm.key)
    async with contextlib.AsyncExitStack() as stack:
        control = ControlServer()
        await stack.enter_async_context(control.serving(extras.control_folder))

        async def give_task(passport: str, task: object) -> dict[str, Any]:
            return await control.residents[passport].submit(task, "dashboard")

        view = None
        with startup.optional("It takes a free port.", "dashboard", extras.dashboard):
            view = await stack.enter_async_context(watching(extras.dashboard, give_task))
        view = view or await stack.enter_async_context(watching(ANY_PORT, give_task))
        alert_rules = await stack.enter_async_context(alerting(extras.alerts, view.url, startup))
        if alert_rules and (at := extras.alerts.digest_at) is not None:
            digests = send_digests(at, view.history, alert_rules[0].send, view.url)
            stack.callback(asyncio.create_task(digests).cancel)
        model = await stack.enter_async_context(consulting(extras.llm))
        shared = [log_observer, *view.observers, *alert_rules]

        def add(resident: LiveLoop) -> None:
            resident.observers += [*shared, *([model.observer(resident.deliver)] if model else [])]
            control.add(resident)

        if view.url:
            structlog.get_logger().info(f"The dashboard is at {view.url}", kind="dashboard")
            text = f"With its controls, for you alone: {view.control_url}"
            structlog.get_logger().info(text, kind="dashboard_controls")
        for resident in residents:
            add(resident)
        for warning in startup.finish():
            next(iter(residents)).notice("startup", warning)
        asyncio.get_running_loop().call_later(_WARM_UP_AFTER, warm_up)
        asyncio.get_running_loop().call_later(_WARM_UP_AFTER + 1, recognise, "Hello.")
        yield Attached(view.control_url, add)

"""The owner's view: the status file, the history and the dashboard. Light to import, since `--help` does."""

from __future__ import annotations

import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from bot.history.observer import History
    from bot.runtime.observer import Observer
    from policies.decision import Decision
    from policies.inputs import Input
    from policies.view import MindView

GiveTask = Callable[[str, Any], Awaitable[dict[str, Any]]]
"""Takes a passport and a task as JSON, and returns the task's state. Raises Problem or LookupError."""


class View(NamedTuple):
    observers: tuple[Observer, ...]
    history: History
    url: str | None = None
    """The dashboard's address."""
    control_url: str | None = None
    """The same with the secret that opens the controls. It is printed at the start, and goes nowhere else."""


@asynccontextmanager
async def watching(dashboard: int | None, give_task: GiveTask | None = None) -> AsyncIterator[View]:
    """Keeps the status file and the history, and serves the dashboard if a port is given."""
    from bot.dashboard.status import publishing
    from bot.health import HealthBoard
    from bot.history.observer import keeping_history

    health = HealthBoard()
    async with AsyncExitStack() as stack:
        history = await stack.enter_async_context(keeping_history(health))
        view = View((health, history), history)
        if dashboard is not None:
            from bot.dashboard.live import LiveSource
            from bot.dashboard.server import Site, serving

            source = LiveSource(health, history)
            site = Site(source, give_task)
            url = await stack.enter_async_context(serving(site, dashboard))
            view = View((health, history, source), history, url, give_task and f"{url}#control={site.secret}")
        await stack.enter_async_context(publishing(health, view.url))
        yield view


def show_replay(steps: Iterable[tuple[Input, Decision, MindView]], port: int, title: str = "") -> None:
    """Serves a recording until Ctrl-C. Each step must be yielded right after the mind has taken it."""
    import asyncio

    from bot.dashboard.replay import ReplaySource
    from bot.dashboard.server import Site, serving

    site = Site(ReplaySource(steps, title))

    async def serve() -> None:
        async with serving(site, port) as url:
            print(f"The replay is at {url} until Ctrl-C.", file=sys.stderr, flush=True)
            await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())

"""Tells the owner when a resident is in trouble. Light to import, since every `--help` does."""

from __future__ import annotations

import functools
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from bot.runtime.observer import Observer

CREDIT = "SPID Protocol by VoiceMate (https://spid.directory)"
ANNOUNCEMENT_VOLUME = 40


class AlertSettings(NamedTuple):
    webhooks: tuple[str, ...] = ()
    apprise_urls: tuple[str, ...] = ()
    speaker: str | None = None
    speaker_volume: int = ANNOUNCEMENT_VOLUME
    speak_conversations: bool = False


_OPTIONS = (
    click.option(
        "--alert-webhook",
        "webhooks",
        multiple=True,
        metavar="URL",
        envvar="OTRA_ALERT_WEBHOOK",
        show_envvar=True,
        help=f"Post alerts here as Smart Packets: {CREDIT}. Repeatable.",
    ),
    click.option(
        "--alert",
        "apprise_urls",
        multiple=True,
        metavar="URL",
        envvar="OTRA_ALERT",
        show_envvar=True,
        help="Send alerts to a phone or a chat, by an apprise URL. Repeatable.",
    ),
    click.option(
        "--speaker",
        metavar="URL",
        envvar="OTRA_SPEAKER",
        show_envvar=True,
        help="Say alerts on a UPnP speaker, by the URL of its description.",
    ),
    click.option(
        "--speaker-volume",
        type=click.IntRange(1, 100),
        default=ANNOUNCEMENT_VOLUME,
        show_default=True,
        metavar="PERCENT",
        help="How loud the speaker says them.",
    ),
    click.option("--speak-conversations", is_flag=True, help="Say the conversations on the speaker too."),
)


def options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives the command one argument, `alerts`: an AlertSettings."""

    @functools.wraps(command)
    def bundled(*arguments: Any, **named: Any) -> Any:
        settings = AlertSettings(*(named.pop(field) for field in AlertSettings._fields))
        return command(*arguments, alerts=settings, **named)

    for option in reversed(_OPTIONS):
        option(bundled)
    return bundled


@asynccontextmanager
async def alerting(
    settings: AlertSettings, dashboard_url: str | None = None
) -> AsyncIterator[list[Observer]]:
    """Yields no observer when no channel is set. Leaving it sends what is still waiting."""
    from bot.alerts.channels import open_channels
    from bot.alerts.rules import on_watch

    channels = open_channels(settings)
    if not channels:
        yield []
        return
    async with on_watch(channels, dashboard_url) as rules:
        yield [rules]

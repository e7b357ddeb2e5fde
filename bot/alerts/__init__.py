"""Tells the owner when a resident is in trouble. Light to import, since every `--help` does."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bot.runtime.observer import Observer
    from bot.startup import Startup

CREDIT = "SPID Protocol by VoiceMate (https://spid.directory)"
ANNOUNCEMENT_VOLUME = 40


class AlertSettings(NamedTuple):
    webhooks: tuple[str, ...] = ()
    apprise_urls: tuple[str, ...] = ()
    speaker: str | None = None
    speaker_volume: int = ANNOUNCEMENT_VOLUME
    speak_conversations: bool = False


@asynccontextmanager
async def alerting(
    settings: AlertSettings, dashboard_url: str | None = None, startup: Startup | None = None
) -> AsyncIterator[list[Observer]]:
    """Yields no observer when no channel is set. Leaving it sends what is still waiting."""
    from bot.alerts.channels import open_channels
    from bot.alerts.rules import on_watch

    channels = open_channels(settings, startup)
    if not channels:
        yield []
        return
    async with on_watch(channels, dashboard_url) as rules:
        yield [rules]

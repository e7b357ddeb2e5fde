"""Turns the flags into channels. Each channel's library is imported only if that channel is set."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot.alerts import AlertSettings
from bot.alerts.alert import Channel
from bot.alerts.rules import AlertRules, delivering
from bot.errors import UsageProblem
from bot.startup import Startup


def open_channels(settings: AlertSettings, startup: Startup | None = None) -> list[Channel]:
    """Raises UsageProblem for a channel that could never work, unless excused. Nothing is contacted yet."""
    if settings.speak_conversations and not settings.speaker:
        raise UsageProblem("--speak-conversations needs a speaker. Add --speaker URL.")
    if settings.digest_at is not None and not (
        settings.webhooks or settings.apprise_urls or settings.speaker
    ):
        raise UsageProblem("--digest needs a channel. Add --alert, --alert-webhook or --speaker.")
    optional = partial((startup or Startup()).optional, "That channel gets no alerts.", "channel")
    channels: list[Channel] = []
    for url in settings.webhooks:
        with optional(url):
            from bot.alerts.webhook import Webhook

            channels.append(Webhook(url.strip()))
    for url in settings.apprise_urls:
        with optional(url):
            from bot.alerts.apprise_channel import AppriseChannel

            channels.append(AppriseChannel(url.strip()))
    if url := settings.speaker or "":
        with optional(url):
            from bot.alerts.speaker_channel import SpeakerChannel

            channels.append(SpeakerChannel(url, settings.speaker_volume, settings.speak_conversations))
    return channels


@asynccontextmanager
async def alerting(
    settings: AlertSettings, dashboard_url: str | None = None, startup: Startup | None = None
) -> AsyncIterator[list[AlertRules]]:
    """Yields no observer when no channel is set. Leaving it sends what is still waiting."""
    if channels := open_channels(settings, startup):
        async with delivering(channels, dashboard_url) as rules:
            yield [rules]
    else:
        yield []

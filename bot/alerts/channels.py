"""Turns the flags into channels. Each channel's library is imported only if that channel is set."""

from bot.alerts import AlertSettings
from bot.alerts.alert import Channel
from bot.errors import UsageProblem


def open_channels(settings: AlertSettings) -> list[Channel]:
    """Raises UsageProblem for a channel that could never work. Nothing is contacted yet."""
    channels: list[Channel] = []
    if settings.webhooks:
        from bot.alerts.webhook import Webhook

        channels += [Webhook(url.strip()) for url in settings.webhooks]
    if settings.apprise_urls:
        from bot.alerts.apprise_channel import AppriseChannel

        channels += [AppriseChannel(url.strip()) for url in settings.apprise_urls]
    if settings.speaker:
        from bot.alerts.speaker_channel import SpeakerChannel

        channels.append(
            SpeakerChannel(settings.speaker, settings.speaker_volume, settings.speak_conversations)
        )
    elif settings.speak_conversations:
        raise UsageProblem("--speak-conversations needs a speaker. Add --speaker URL.")
    return channels

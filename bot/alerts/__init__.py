"""Tells the owner when a resident is in trouble. Light to import, since every `--help` does."""

from datetime import time
from typing import NamedTuple

CREDIT = "SPID Protocol by VoiceMate (https://spid.directory)"
ANNOUNCEMENT_VOLUME = 40


class AlertSettings(NamedTuple):
    webhooks: tuple[str, ...] = ()
    apprise_urls: tuple[str, ...] = ()
    speaker: str | None = None
    speaker_volume: int = ANNOUNCEMENT_VOLUME
    speak_conversations: bool = False
    digest_at: time | None = None

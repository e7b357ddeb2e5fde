"""An alert, and the words it is sent in."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Protocol

from relay_client.text import harmless

# Most urgent first. The headline follows the resident's name.
HEADLINES = {
    "death": "has died",
    "gone": "is no longer in the city",
    "departed": "has left the city",
    "locked_out": "can no longer get into the city",
    "health_low": "is losing health",
    "no_supplies": "cannot get food or water",
    "stuck": "is stuck",
    "disconnected": "is disconnected",
    "relay_stuck": "cannot act",
    "alone": "has nobody to talk to",
    "arrested": "is under arrest",
    "plugin_set_aside": "has a plugin at fault",
    "startup": "has started with a problem",
    "token_expiring": "has a token near expiry",
    "all_clear": "is out of trouble",
    "digest": "has the day's news",
    "test": "is testing its alerts",
    "speech": "says",
}
FINAL = ("death", "gone", "departed", "locked_out")
LONGEST_TEXT = 500

_NOT_PROSE = re.compile(r"[^\w .,;:!?'%()+=-]|_")
# Chat programs make links of `a.b` and `a:b`, emoji of `:a:`, and mentions of `!a`.
_JOINED = re.compile(r"(?<=[.:!])(?=[^\W\d])|(?<=:)(?=\S)")


def plain(text: str) -> str:
    """Prose that no chat program takes for a mention, markup or a link, and no voice for a command."""
    text = unicodedata.normalize("NFKC", harmless(text[:LONGEST_TEXT])).replace("\u2019", "'")
    prose = _NOT_PROSE.sub(lambda found: found[0] if _is_accent(found[0]) else " ", text)
    return " ".join(_JOINED.sub(" ", prose).split())


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


@dataclass(frozen=True)
class Alert:
    kind: str
    passport: str
    name: str
    detail: str
    watch_url: str | None = None
    others: tuple[str, ...] = ()
    """The passports of other residents with the same news, where a fleet's alerts were merged."""
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def title(self) -> str:
        return f"{plain(self.name) or 'A resident'} {HEADLINES[self.kind]}"

    @property
    def transcript(self) -> str:
        """Written to be spoken."""
        if self.kind == "speech":
            return f"{self.title}: {plain(self.detail)}"
        count = len(self.others)
        more = f"The same goes for {count} more resident{'s' * (count > 1)}." if count else ""
        return " ".join(filter(None, (f"{self.title}.", plain(self.detail), more)))


def merged(alerts: Sequence[Alert]) -> Alert:
    passports = dict.fromkeys(each for alert in alerts for each in (alert.passport, *alert.others))
    return replace(alerts[0], others=tuple(passports)[1:])


class NotDelivered(Exception):
    """The message never holds a channel's URL, which is often a secret."""

    def __init__(self, why: str, *, is_final: bool = False) -> None:
        super().__init__(why)
        self.is_final = is_final


class Channel(Protocol):
    name: str
    """Safe to print."""
    takes_speech: bool

    async def send(self, alert: Alert) -> None:
        """Raises NotDelivered."""

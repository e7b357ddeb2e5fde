"""How long things will last: the token, and the body with nobody minding it."""

import asyncio
import time
from typing import NoReturn

from relay_client import Me
from relay_client.transport.errors import Notify
from relay_client.transport.token import TokenSource, expiry_of

HOUR = 3600
DAY = 24 * HOUR
WARNING_DAYS = 3
RENEWAL = (
    "Get a new one from the city's owner, then put it in OTRA_TOKEN or the --token-file, or store it with "
    "`otra-bot register --server URL --token-file FILE`."
)

# For each need, in a stock city: its fall an hour, and the health it costs an hour once it is empty.
_DRAINS = {"hunger": (6.25, 5.0), "thirst": (12.5, 8.0), "social": (4.17, 2.0)}
_HEALING, _WELL_FED = 2.0, 30.0


def in_words(seconds: float) -> str:
    for unit, size in (("days", DAY), ("hours", HOUR), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.0f} seconds"


def hours_unattended(me: Me) -> float:
    hours, health, step = 0.0, min(100.0, me.health), 1 / 60
    while health > 0:
        left = {need: min(100, getattr(me, need)) - fall * hours for need, (fall, _) in _DRAINS.items()}
        harm = sum(cost for need, (_, cost) in _DRAINS.items() if left[need] <= 0)
        heals = not harm and min(left["hunger"], left["thirst"]) > _WELL_FED
        health = min(100.0, health + (_HEALING if heals else -harm) * step)
        hours += step
    return hours


def farewell(me: Me | None) -> str:
    if me is None:
        return "Stopped before any frame came. Unattended, a new body lasts about 12 hours."
    return f"Stopped. Unattended, the body will last about {in_words(hours_unattended(me) * HOUR)}."


def expiry_warning(token: str | None) -> str | None:
    expiry = expiry_of(token or "")
    if expiry is None or (left := expiry - time.time()) > WARNING_DAYS * DAY:
        return None
    when = f"expires in {in_words(left)}" if left > 0 else f"expired {in_words(-left)} ago"
    return f"The token {when}. An open connection outlasts it, but the next will be refused. {RENEWAL}"


async def watch_token(token: TokenSource, notify: Notify, every: float = 60) -> NoReturn:
    warned_at: float | None = None
    while True:
        warning = expiry_warning(token())
        if warning and (warned_at is None or time.monotonic() - warned_at > DAY / 2):
            warned_at = time.monotonic()
            notify("token_expiring", warning)
        elif not warning and warned_at is not None:
            warned_at = None
            notify("token_renewed", "The new token is in hand.")
        await asyncio.sleep(every)

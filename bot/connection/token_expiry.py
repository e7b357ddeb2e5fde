"""Warnings that the token is about to expire."""

import asyncio
import time
from typing import NoReturn

from relay_client.transport.errors import Notify
from relay_client.transport.token import TokenSource, expiry_of

HOUR = 3600
DAY = 24 * HOUR
WARNING_DAYS = 3
RENEWAL = (
    "Get a new one from the city's owner, then put it in OTRA_TOKEN or the --token-file, or store it with "
    "`otra-bot register --server URL --token-file FILE`."
)


def in_words(seconds: float) -> str:
    for unit, size in (("days", DAY), ("hours", HOUR), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.0f} seconds"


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

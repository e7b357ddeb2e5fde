"""Sends the last day's news to the alert channels, once a day."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from datetime import time as time_of_day

from bot.alerts.alert import Alert
from bot.history import prose
from bot.history.observer import History
from bot.history.report import read_life
from bot.history.store import Store

_DAY = 86400
_LOOK_EVERY = 20.0  # A long sleep would miss a change of the clock, and a laptop's own sleep.


def next_due(at: time_of_day, now: float) -> float:
    today = datetime.combine(datetime.fromtimestamp(now).date(), at)
    return (today if today.timestamp() > now else today + timedelta(days=1)).timestamp()


async def make_digest(history: History, watch_url: str | None) -> Alert | None:
    ids, now = {tracker.me.id for tracker in history.trackers.values() if tracker.me}, time.time()

    def compose(store: Store) -> Alert | None:
        lives = [read_life(store, each, now - _DAY, now) for each in store.residents() if each.id in ids]
        lives = [life for life in lives if not life.ending or life.ending.time > now - _DAY]
        if not lives:
            return None
        first = lives[0].resident
        name = first.name if len(lives) == 1 else "The town"
        return Alert(
            "digest", first.passport if len(lives) == 1 else "", name, prose.digest(lives), watch_url
        )

    await history.save()
    return await history.read(compose)


async def send_digests(
    at: time_of_day, history: History, send: Callable[[Alert], None], watch_url: str | None
) -> None:
    while True:
        due = next_due(at, time.time())
        while (left := due - time.time()) > 0:
            await asyncio.sleep(min(left, _LOOK_EVERY))
        if alert := await make_digest(history, watch_url):
            send(alert)

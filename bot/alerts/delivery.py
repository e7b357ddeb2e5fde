"""Carries alerts to one channel: the most urgent first, at a limited rate, and again after a failure."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

import structlog

from bot.alerts.alert import FINAL, HEADLINES, Alert, Channel, NotDelivered, merged

PAUSES = (2.0, 10.0, 30.0, 120.0, 300.0, 900.0)
BURST = 10
SECONDS_PER_ALERT = 60.0
_MERGED_ABOVE = 3
_LINES_WAITING = 4
_LONGEST_SEND = 120.0
_LAST_TRIES = 2

log = structlog.get_logger()


async def deliver(channel: Channel, alert: Alert) -> NotDelivered | None:
    """One attempt, and what went wrong with it."""
    try:
        await asyncio.wait_for(channel.send(alert), _LONGEST_SEND)
    except NotDelivered as failure:
        return failure
    except Exception as error:
        # A library's own message may quote the URL.
        return NotDelivered(type(error).__name__)
    return None


class Delivery:
    def __init__(
        self, channel: Channel, pauses: Sequence[float] = PAUSES, seconds_per_alert: float = SECONDS_PER_ALERT
    ) -> None:
        self._channel, self._pauses, self._seconds_per_alert = channel, pauses, seconds_per_alert
        self._waiting: dict[tuple[str, str], Alert] = {}
        """Only the newest of each kind for each resident, which bounds it."""
        self._lines: deque[Alert] = deque(maxlen=_LINES_WAITING)
        self._failures: dict[str, int] = {}
        self._allowance, self._counted_at = float(BURST), time.monotonic()
        self._retry_at = 0.0
        self._stirred = asyncio.Event()
        self._is_finishing = False

    def accept(self, alert: Alert) -> None:
        if alert.kind != "speech":
            # An all-clear that is still waiting is no longer true.
            self._waiting.pop(("all_clear", alert.passport), None)
            self._waiting[alert.kind, alert.passport] = alert
            if alert.kind in FINAL:
                self._retry_at = 0.0
        elif self._channel.takes_speech:
            self._lines.append(alert)
        else:
            return
        self._stirred.set()

    def finish(self) -> None:
        """Have `run` send what is waiting without delay, and return."""
        self._is_finishing, self._retry_at = True, 0.0
        self._stirred.set()

    async def run(self) -> None:
        while self._waiting or not self._is_finishing:
            self._stirred.clear()
            delay = self._delay()
            if delay is not None and delay <= 0:
                await self._send(self._next_batch())
            elif self._lines and not self._is_finishing:
                await deliver(self._channel, self._lines.popleft())
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stirred.wait(), delay)

    def _delay(self) -> float | None:
        """Seconds until the next alert may go, or None if none waits."""
        now = time.monotonic()
        earned, self._counted_at = (now - self._counted_at) / self._seconds_per_alert, now
        self._allowance = min(BURST, self._allowance + earned)
        if not self._waiting:
            return None
        if self._is_finishing or any(kind in FINAL for kind, _ in self._waiting):
            return self._retry_at - now
        return max(self._retry_at - now, (1 - self._allowance) * self._seconds_per_alert)

    def _next_batch(self) -> list[Alert]:
        kind = min((kind for kind, _ in self._waiting), key=list(HEADLINES).index)
        alike = [alert for alert in self._waiting.values() if alert.kind == kind]
        return alike if len(alike) > _MERGED_ABOVE or self._allowance < len(alike) else alike[:1]

    async def _send(self, batch: list[Alert]) -> None:
        alert = merged(batch)
        if failure := await deliver(self._channel, alert):
            failures = self._failures[alert.kind] = self._failures.get(alert.kind, 0) + 1
            pauses = (1.0,) * _LAST_TRIES if self._is_finishing else self._pauses
            if not failure.is_final and failures <= len(pauses):
                self._retry_at = time.monotonic() + pauses[failures - 1]
                log.warning(f"An alert did not reach {self._channel.name}, and will be sent again: {failure}")
                return
            log.error(f"An alert did not reach {self._channel.name}, and is given up: {failure}")
        self._allowance = max(0.0, self._allowance - 1)
        self._failures.pop(alert.kind, None)
        for sent in batch:
            if self._waiting.get((sent.kind, sent.passport)) is sent:
                del self._waiting[sent.kind, sent.passport]

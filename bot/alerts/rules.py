"""Decides what is worth an alert, and how often."""

import asyncio
import re
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import quote

import structlog

from bot.alerts.alert import HEADLINES, Alert, Channel
from bot.alerts.delivery import Delivery
from bot.health import HealthBoard, Trouble, Vitals
from policies.clock import HOUR, LONG_AGO, MINUTE
from policies.decision import Decision
from policies.inputs import Input
from policies.view import MindView

LONG_DISCONNECTION = 5 * MINUTE
CALM_BEFORE_ALL_CLEAR = MINUTE
REPEAT_AFTER = 15 * MINUTE
_REPEAT_NOTICE_AFTER = {"token_expiring": 24 * HOUR, "plugin_set_aside": REPEAT_AFTER}
_HEALTH_STAGES = (50, 20)
_REVIEW_EVERY = 1.0
_TIME_TO_FINISH = 20.0

log = structlog.get_logger()


@dataclass
class _Told:
    """What the owner has been told about one resident. A subject is a kind of trouble and its stage."""

    told_at: dict[tuple[str, int], float] = field(default_factory=dict)
    open: dict[str, int] = field(default_factory=dict)
    """The worst stage told of each trouble that still stands."""
    awaits_all_clear: bool = False
    troubled_at: float = LONG_AGO


class AlertRules:
    """An observer. All its periods are on the owner's clock, whatever the city's speed."""

    def __init__(
        self,
        send: Callable[[Alert], None],
        dashboard_url: str | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.send, self._dashboard_url, self._clock = send, dashboard_url, clock
        self._health = HealthBoard(clock)
        self._told: dict[str, _Told] = defaultdict(_Told)
        self._startup_warnings: list[str] = []
        self._spoken: deque[tuple[str, str]] = deque(maxlen=8)

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        self._health.stepped(passport, message, decision, mind)
        for topic, data in decision.signals:
            if topic == "notice" and data.get("kind") == "plugin":
                text = str(data.get("text", ""))
                # A failed reload must not use up the turn of the worse news that may follow it.
                self._pass_on(passport, "plugin_set_aside", text, stage=int("set aside" in text))
            elif topic == "speech":
                name = self._health.residents[passport].name if data.get("mine") else str(data.get("name"))
                line = (name, str(data.get("text", "")))
                # Several members of a fleet report the same line.
                if line not in self._spoken:
                    self._spoken.append(line)
                    self.send(Alert("speech", passport, *line))

    def noticed(self, passport: str, kind: str, text: str) -> None:
        self._health.noticed(passport, kind, text)
        if kind == "token_expiring":
            self._pass_on(passport, kind, text)
        elif kind == "startup":
            # They come together, and an alert that waits is replaced by the next. The log has the folders.
            self._startup_warnings.append(re.sub(r"(?<!\S)/\S*/", "", text))
            self._tell(self._health.residents[passport], kind, " ".join(self._startup_warnings))

    def review(self) -> None:
        for vitals in self._health.residents.values():
            told = self._told[vitals.passport]
            try:
                self._review(vitals, told)
            except Exception:
                if self._is_due(told, ("fault", 0), HOUR):
                    log.exception("Its alerts could not be worked out.", passport=vitals.passport)

    def _review(self, vitals: Vitals, told: _Told) -> None:
        troubles = vitals.troubles()
        standing = {trouble.kind for trouble in troubles}
        told.open = {kind: stage for kind, stage in told.open.items() if kind in standing}
        for trouble in troubles:
            self._consider(vitals, told, trouble)
        if troubles:
            told.troubled_at = self._clock()
        elif (
            told.awaits_all_clear
            and vitals.state
            and self._clock() - told.troubled_at >= CALM_BEFORE_ALL_CLEAR
        ):
            told.awaits_all_clear = False
            self._tell(vitals, "all_clear", f"Health is {vitals.state.me.health:.0f}.")

    def _consider(self, vitals: Vitals, told: _Told, trouble: Trouble) -> None:
        kind, text, stage = trouble.kind, trouble.text, 0
        if kind == "disconnected":
            if vitals.silence < LONG_DISCONNECTION:
                return
            text = f"Nothing has been heard for {vitals.silence // MINUTE:.0f} minutes."
        elif kind == "health_low" and vitals.state:
            stage = sum(vitals.state.me.health < level for level in _HEALTH_STAGES)
        is_told = told.open.get(kind, -1) >= stage
        if kind in HEADLINES and not is_told and self._is_due(told, (kind, stage), REPEAT_AFTER):
            told.open[kind], told.awaits_all_clear = stage, True
            self._tell(vitals, kind, text)

    def _is_due(self, told: _Told, subject: tuple[str, int], period: float) -> bool:
        if self._clock() - told.told_at.get(subject, LONG_AGO) < period:
            return False
        told.told_at[subject] = self._clock()
        return True

    def _pass_on(self, passport: str, kind: str, text: str, stage: int = 0) -> None:
        if self._is_due(self._told[passport], (kind, stage), _REPEAT_NOTICE_AFTER[kind]):
            self._tell(self._health.residents[passport], kind, text)

    def _tell(self, vitals: Vitals, kind: str, text: str) -> None:
        link = self._dashboard_url and f"{self._dashboard_url}#{quote(vitals.passport, safe='')}"
        self.send(Alert(kind, vitals.passport, vitals.name, text, link))


@asynccontextmanager
async def delivering(channels: Sequence[Channel], dashboard_url: str | None) -> AsyncIterator[AlertRules]:
    deliveries = [Delivery(channel) for channel in channels]

    def send(alert: Alert) -> None:
        for delivery in deliveries:
            delivery.accept(alert)

    rules = AlertRules(send, dashboard_url)

    async def keep_reviewing() -> None:
        while True:
            await asyncio.sleep(_REVIEW_EVERY)
            rules.review()

    sending = [asyncio.create_task(delivery.run()) for delivery in deliveries]
    tasks = [asyncio.create_task(keep_reviewing()), *sending]
    try:
        yield rules
    finally:
        try:
            rules.review()
            for delivery in deliveries:
                delivery.finish()
            if (await asyncio.wait(sending, timeout=_TIME_TO_FINISH))[1]:
                log.warning("Some alerts could not be sent before stopping.")
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

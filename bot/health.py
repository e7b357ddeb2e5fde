"""How each resident is doing, judged in one place for the status, the dashboard and the alerts.

A frame costs a few assignments here. The judging is done when somebody asks.
"""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.plain_words import without_ids
from policies.clock import HOUR, LONG_AGO, MINUTE
from policies.decision import Decision
from policies.inputs import Input
from policies.needs import HEALTH, HUNGER, NEEDS, SOCIAL, THIRST, hours_to_live
from policies.view import MindView
from relay_client import Me, State
from relay_client.messages import Event
from relay_client.text import harmless

UNHEARD_AFTER = 30.0
Condition = Literal["gone", "unheard", "danger", "warning", "ok"]
WORST_FIRST: tuple[Condition, ...] = ("gone", "danger", "unheard", "warning", "ok")

_FALLING_FOR = 10 * MINUTE  # The slowest drain shows in a frame every 3 minutes.
_REAL_FALL = 1.0  # More than a server's rollback takes away.
_FRAIL = 20
_FREES_ITSELF_WITHIN = 10
_EXACT_BELOW = 16
_SUPPLIED = 35
_CHEERED_BY = 5


class Trouble(NamedTuple):
    kind: str
    condition: Condition
    text: str
    """A sentence that can be read aloud."""


def _empty_needs(me: Me) -> str:
    return " and ".join(need.name for need in (THIRST, HUNGER, SOCIAL) if need.level(me) <= 0)


def _overdue_needs(me: Me) -> list[Trouble]:
    """What shows red on a gauge without being a danger yet, which is worth a look and no alert."""
    return [
        Trouble("overdue", "warning", f"{need.name.capitalize()} is {way} to {need.level(me):.0f}.")
        for need in NEEDS
        if need.is_overdue(me) and need is not HEALTH and not (need.harm_rate and need.is_dire(me))
        for way in ["up" if need.inverted else "down"]
    ]


def order(is_gone: bool, hours: float | None, passport: str) -> tuple[bool, float, str]:
    """Sorts by the time left to live. One that has sent no frame yet may have none."""
    return not is_gone, hours or 0, passport


class Vitals:
    def __init__(self, passport: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.passport = passport
        self.state: State | None = None
        self.mind: MindView | None = None
        self.decision = Decision()
        self.fate: Trouble | None = None
        self.outage = ""
        """Why it is disconnected, while it is."""
        self._clock = clock
        self._heard_at = clock()
        self._health = self._health_before_fall = 0.0
        self._fell_at = LONG_AGO
        self._complaints: dict[str, str] = {}
        self._lowest_social = 100.0
        self._charge = self._stuck = ""

    @property
    def name(self) -> str:
        told = self.state and self.state.me.preferred_name
        return harmless(told or (self.mind and self.mind.name) or self.passport)[:50]

    @property
    def silence(self) -> float:
        """Seconds since its last frame."""
        return self._clock() - self._heard_at

    def see(self, message: Input, decision: Decision, mind: MindView) -> None:
        self.mind, self.decision = mind, decision
        if type(message) is State:
            if message.me.health != self._health:
                self._follow_health(message.me, mind.time)
            self.state, self._heard_at, self.outage = message, self._clock(), ""
            if self._complaints:
                self._drop_complaints(message.me)
        elif type(message) is Event:
            self._see_event(message)
        for topic, data in decision.signals:
            if topic == "notice" and data.get("kind") in ("alone", "no_supplies"):
                self._complaints[data["kind"]] = harmless(str(data.get("text", "")))
                self._lowest_social = self.state.me.social if self.state else 100

    def hear(self, kind: str, text: str) -> None:
        if kind == "disconnected":
            self.outage = harmless(text) or "It is disconnected."
        elif kind == "connected":
            self.outage = ""
        elif kind == "relay_stuck":
            self._stuck = harmless(text)
        elif kind in ("relay_resumed", "arrangement"):
            self._stuck = ""
        elif kind == "gone" and self.fate is None:
            self.fate = Trouble("gone", "gone", harmless(text))
        elif kind in ("token_refused", "city_closed"):
            self.fate = Trouble("locked_out", "unheard", harmless(text))

    def _follow_health(self, me: Me, now: float) -> None:
        """A fall that an empty need explains is over as soon as that need is met."""
        health = me.health
        if health > self._health or _empty_needs(me) or (self.state and _empty_needs(self.state.me)):
            self._health_before_fall, self._fell_at = health, LONG_AGO
        else:
            self._fell_at = now
        self._health = health

    def _drop_complaints(self, me: Me) -> None:
        if min(me.hunger, me.thirst) >= _SUPPLIED:
            self._complaints.pop("no_supplies", None)
        self._lowest_social = min(self._lowest_social, me.social)
        if me.social >= self._lowest_social + _CHEERED_BY:
            self._complaints.pop("alone", None)

    def _see_event(self, event: Event) -> None:
        if self.state and event.resident_id not in (None, self.state.me.id):
            return
        if event.event == "death":
            cause = harmless(str(event.data.get("cause") or "unknown"))[:80]
            if cause == "unknown" and self.state and self.state.me.social <= 0:
                cause = "loneliness"  # For which the server has no word.
            self.fate = Trouble("death", "gone", "It died." if cause == "unknown" else f"It died of {cause}.")
        elif event.event == "depart":
            self.fate = Trouble("departed", "gone", "It left the city for good.")
        elif event.event == "arrested" and (officer := event.data.get("officer_name")):
            self._charge = f" by {harmless(str(officer))[:50]}"
        elif event.event == "prison_release":
            self._charge = ""

    def troubles(self) -> list[Trouble]:
        """Worst first."""
        if self.fate:
            return [self.fate]
        found = self._bodily_troubles(self.state.me) if self.state else []
        if self._stuck:
            found.append(Trouble("relay_stuck", "danger", self._stuck))
        if self.outage or self.silence > UNHEARD_AFTER:
            found.append(Trouble("disconnected", "unheard", self.outage or "No frames are arriving."))
        return sorted(found, key=lambda trouble: WORST_FIRST.index(trouble.condition))

    def _bodily_troubles(self, me: Me) -> list[Trouble]:
        found = []
        empty = _empty_needs(me)
        is_recent = self.mind is not None and self.mind.time - self._fell_at < _FALLING_FOR
        if empty or (is_recent and self._health_before_fall - me.health >= _REAL_FALL):
            cause = f", with {empty} at zero" if empty else ""
            found.append(Trouble("health_low", "danger", f"Health is {me.health:.0f} and falling{cause}."))
        elif me.health < _FRAIL:
            found.append(Trouble("frail", "danger", f"Health is only {me.health:.0f}."))
        if self.mind and self.mind.stuck_for > _FREES_ITSELF_WITHIN:
            where = f"It is stuck at ({me.x:.0f}, {me.y:.0f}). The city's owner may have to move it."
            found.append(Trouble("stuck", "danger", where))
        if text := self._complaints.get("no_supplies"):
            found.append(Trouble("no_supplies", "danger", text))
        for need in (THIRST, HUNGER, SOCIAL):
            if need.is_dire(me) and need.level(me) > 0:
                text = f"{need.name.capitalize()} is down to {need.level(me):.0f}."
                found.append(Trouble("need", "danger", text))
        if text := self._complaints.get("alone"):
            found.append(Trouble("alone", "warning", text))
        if me.is_detained:
            found.append(Trouble("arrested", "warning", f"It has been arrested{self._charge}."))
        return found

    def summary(self) -> dict[str, object]:
        """A row of `otra-bot status` and of the dashboard's table."""
        troubles, doing = self.troubles(), self.decision.doing
        me = self.state.me if self.state else None
        if me and not self.fate:
            troubles += _overdue_needs(me)
        return {
            "passport": self.passport,
            "name": self.name,
            "condition": troubles[0].condition if troubles else "ok",
            "troubles": [trouble.text for trouble in troubles],
            "needs": {need.name: need.level(me) for need in NEEDS} if me else {},
            "wallet": me.wallet if me else None,
            "job": harmless(me.employment.job) if me and me.employment else None,
            "policy": self.mind.policy_name if self.mind else None,
            "doing": harmless(doing.behaviour) if doing else None,
            "reason": without_ids(doing.reason) if doing else None,
            "unheard_seconds": round(self.silence, 1),
            "hours_to_live": self.hours_to_live(),
            "fate": self.fate and self.fate.kind,
        }

    def hours_to_live(self) -> float | None:
        """With no more food, drink or talk. Whole hours while it is long, so that rows keep their places."""
        if self.fate and self.fate.condition == "gone":
            return 0
        if self.state is None:
            return None
        hours = max(0.0, hours_to_live(self.state.me) - self.silence / HOUR)
        return round(hours, 2 if hours < _EXACT_BELOW else 0)


class HealthBoard:
    """An observer that keeps the vitals of every resident in the process."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.residents: dict[str, Vitals] = {}
        self._clock = clock

    def _admit(self, passport: str) -> Vitals:
        self.residents[passport] = Vitals(passport, self._clock)
        return self.residents[passport]

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        (self.residents.get(passport) or self._admit(passport)).see(message, decision, mind)

    def noticed(self, passport: str, kind: str, text: str) -> None:
        vitals = self.residents.get(passport) or self._admit(passport)
        vitals.hear(kind, text)
        if kind == "stopped" and vitals.fate is None:
            del self.residents[passport]

    def worst_first(self) -> list[Vitals]:
        def place(vitals: Vitals) -> tuple[bool, float, str]:
            is_gone = bool(vitals.fate and vitals.fate.condition == "gone")
            return order(is_gone, vitals.hours_to_live(), vitals.passport)

        return sorted(self.residents.values(), key=place)

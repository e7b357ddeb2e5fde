"""The observer that writes the log: a line when something changes, and never a line a frame."""

import time

import structlog

from bot.plain_words import activity, name_of, without_ids
from policies.decision import Choice, Decision
from policies.inputs import Input, Signal
from policies.view import MindView
from relay_client import ActionResult
from relay_client.messages import Announcement, ServerError

_GOOD_NEWS = {
    "arrangement",
    "command",
    "connected",
    "dry_run",
    "hint",
    "lifeguard_done",
    "listening",
    "narration",
    "policy",
    "relay_resumed",
    "setback",
    "stopped",
    "task",
    "token_renewed",
    "unstuck",
}
_ENDINGS = {"gone", "token_refused", "city_closed"}
_REPEAT_SECONDS = 60


class LogObserver:
    """One serves any number of residents."""

    def __init__(self, *, verbose: bool = False) -> None:
        self._log, self._verbose = structlog.get_logger(), verbose
        self._doing: dict[str, tuple[str, str, float]] = {}
        self._arrangement: dict[str, str] = {}

    def noticed(self, passport: str, kind: str, text: str) -> None:
        if kind == "arrangement":
            if self._arrangement.get(passport) == text:
                return  # Already given as the log's first line.
            self._arrangement[passport] = text
        if kind in ("refused", "setback"):
            text = without_ids(text)
        write = self._log.info if kind in _GOOD_NEWS else self._log.warning
        (self._log.error if kind in _ENDINGS else write)(text, passport=passport, kind=kind)

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        for signal in decision.signals:
            self._signal(passport, signal)
        if decision.changed and decision.doing:
            self._turned(passport, decision.doing, mind)
        if isinstance(message, Announcement):
            text = f"The city announces: {message.title[:200]}"
            self._log.info(text, passport=passport, kind="announcement")
        elif isinstance(message, ServerError):
            self._log.debug(f"The server says: {message.code[:100]}", passport=passport, kind="server_error")
        if self._verbose:
            self._traffic(passport, message, decision)

    def _turned(self, passport: str, doing: Choice, mind: MindView) -> None:
        behaviour, target, since = self._doing.get(passport, ("", "", 0.0))
        now = time.monotonic()
        if (behaviour, target) == (doing.behaviour, doing.target) and now - since < _REPEAT_SECONDS:
            return
        self._doing[passport] = doing.behaviour, doing.target, now
        name, reason = name_of(doing.target, mind), without_ids(doing.reason)
        what = activity(doing.behaviour) + (f" ({name})" if name and name not in reason else "")
        self._log.info(f"{what}: {reason}", passport=passport, kind="doing", details=doing._asdict())

    def _signal(self, passport: str, signal: Signal) -> None:
        data = signal.data
        if signal.topic == "notice":
            self.noticed(passport, str(data.get("kind", "notice")), str(data.get("text", "")))
        elif signal.topic == "speech":
            name = data.get("name")
            who = (
                (f"Said to {name}" if name else "Said") if data.get("mine") else f"Heard {name or 'somebody'}"
            )
            self._log.info(f'{who}: "{data.get("text")}"', passport=passport, kind="speech", details=data)

    def _traffic(self, passport: str, message: Input, decision: Decision) -> None:
        if isinstance(message, ActionResult):
            text = f"Result of {message.request_id}: {message.status} {message.reason or ''}"
            self._log.debug(text.strip(), passport=passport, kind="result")
        for order in decision.orders:
            text = f"Order {order.request_id}: {order.action}"
            self._log.debug(text, passport=passport, kind="action", details={"action": order.to_wire()})

"""What is said and what happens, numbered so that a listener loses nothing between two calls."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from typing import Any

from bot.control.text import plain
from policies.clock import LONG_AGO
from policies.decision import Decision
from policies.inputs import Input
from policies.talk.memory import TalkMemory
from policies.view import MindView
from relay_client import Event
from relay_client.payloads import GiftReceived, TradeReceived, read_payload

MOST_KEPT = 1000
_ANSWERS_WITHIN = 30.0
"""What somebody says this soon after being addressed is for us, even if it is said to the air."""
_ROUTINE_NOTICES = ("task", "task_failed", "task_refused", "setback", "refused", "dry_run", "hint")
_HAPPENINGS = {
    "arrested": "It was arrested.",
    "imprisoned": "It was put in prison.",
    "prison_release": "It was released from prison.",
    "collapse": "It collapsed from exhaustion.",
    "law_violation": "It is wanted for an offence.",
}

Entry = dict[str, Any]


class EventFeed:
    def __init__(self) -> None:
        # Numbers start from the clock, so that they go on rising after a restart.
        self.latest = self._dropped_up_to = time.time_ns() // 1000
        self._first = self.latest
        self.agent_has_read = self.latest
        self._entries: deque[Entry] = deque()
        self._heard_at = LONG_AGO
        self._behaviour = ""
        self._addressed = ("", LONG_AGO)
        self.grown = asyncio.Event()

    def after(self, number: int) -> tuple[list[Entry], int]:
        """Also returns how many were dropped unread."""
        missed = max(0, self._dropped_up_to - max(number, self._first))
        return [entry for entry in self._entries if entry["number"] > number], missed

    def add(self, kind: str, text: str, **more: Any) -> None:
        self.latest += 1
        self._entries.append({"number": self.latest, "time": time.time(), "kind": kind, "text": text, **more})
        if len(self._entries) > MOST_KEPT:
            self._dropped_up_to = self._entries.popleft()["number"]
        self.grown.set()
        self.grown = asyncio.Event()

    def noticed(self, kind: str, text: str) -> None:
        if kind not in _ROUTINE_NOTICES:
            self.add("notice", plain(text, 400))

    def stepped(self, message: Input, decision: Decision, mind: MindView) -> None:
        for line in mind.part(TalkMemory).fresh:
            if line.at > self._heard_at:
                person_id, at = self._addressed
                is_answer = line.speaker == person_id and line.at - at < _ANSWERS_WITHIN
                kind = "heard" if line.is_for_me or is_answer else "overheard"
                self.add(kind, plain(line.text, 600), name=plain(line.name), person_id=plain(line.speaker))
        self._heard_at = mind.time
        for topic, data in decision.signals:
            if topic == "speech" and data.get("mine"):
                self._addressed = (data.get("person_id", ""), mind.time)
                self.add("said", plain(data.get("text"), 600), name=plain(data.get("name", "")))
            elif topic == "task" and data["status"] != "accepted":
                self.add("task", plain(data["text"], 400), task={**data, "ref": None})
            elif topic == "notice":
                self.noticed(str(data.get("kind")), str(data.get("text")))
        if decision.doing and decision.doing.behaviour != self._behaviour:
            self._behaviour = decision.doing.behaviour
            self.add("doing", plain(decision.doing.reason, 200), behaviour=plain(self._behaviour))
        if isinstance(message, Event):
            for kind, text, name in _describe(message):
                self.add(kind, text, name=name)


def _describe(event: Event) -> Iterator[tuple[str, str, str]]:
    if event.event == "gift_received" and (gift := read_payload(GiftReceived, event.data)):
        yield "gift", plain(f"{gift.quantity} {gift.item_name or gift.item_type}"), plain(gift.from_name)
    elif event.event == "trade_received" and (trade := read_payload(TradeReceived, event.data)):
        yield "gift", f"{trade.amount:g} QUID", plain(trade.from_name)
    elif event.event in _HAPPENINGS:
        yield "notice", _HAPPENINGS[event.event], ""

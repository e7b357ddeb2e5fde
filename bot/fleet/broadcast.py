"""Carries each member's `team.*` signals to all the others.

They arrive as inputs, like frames, so they are recorded and a member's recording replays alone. They go in
rounds, each one input to a member: note by note, a fleet of 200 would spend its whole core on them.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from policies.decision import Decision
from policies.inputs import Input, Signal
from policies.view import MindView

_ROUND_SECONDS_A_MEMBER = 0.01
_MEMBERS_AT_A_TIME = 10
"""Frames are read in between, so that a long round holds nobody up."""


class Broadcast:
    """An observer."""

    def __init__(self) -> None:
        self.receivers: dict[str, Callable[[Signal], None]] = {}
        self._waiting: list[tuple[str, Signal]] = []
        self._claimants: dict[str, str] = {}

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        for signal in decision.signals:
            if signal.topic.startswith("team.") and not self._is_too_late(passport, signal):
                if not self._waiting:
                    wait = _ROUND_SECONDS_A_MEMBER * len(self.receivers)
                    asyncio.get_running_loop().call_later(wait, self._send_round)
                self._waiting.append((passport, signal))

    def noticed(self, passport: str, kind: str, text: str) -> None:
        pass

    def _is_too_late(self, passport: str, signal: Signal) -> bool:
        """Of two that claim one thing at once, the first has it. Hearing each other, both would yield."""
        if signal.topic != "team.claim":
            return False
        return self._claimants.setdefault(str(signal.data.get("key")), passport) != passport

    def _send_round(self) -> None:
        sent, self._waiting = [(sender, list(signal)) for sender, signal in self._waiting], []
        self._deliver(sent, list(self.receivers), list(self._claimants))

    def _deliver(self, sent: list[tuple[str, list[Any]]], passports: list[str], claims: list[str]) -> None:
        for passport in passports[:_MEMBERS_AT_A_TIME]:
            notes = [note for sender, note in sent if sender != passport]
            if notes and passport in self.receivers:
                self.receivers[passport](Signal("team.post", {"notes": notes}))
        loop = asyncio.get_running_loop()
        if rest := passports[_MEMBERS_AT_A_TIME:]:
            loop.call_soon(self._deliver, sent, rest, claims)
        else:
            # Frames that were waiting already are weighed before this round is read.
            loop.call_soon(self._release, claims)

    def _release(self, claims: list[str]) -> None:
        for key in claims:
            self._claimants.pop(key, None)

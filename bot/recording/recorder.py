"""Writes a mind's steps to the last minutes, and to the file of --record if there is one.

That file gets every frame. The last minutes leave out those that the mind passed over, which only move its
clock, except the latest one before anything that reads that clock.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.recording import format as lines
from bot.recording.file_writer import FileWriter
from bot.recording.last_minutes import LastMinutes
from policies import Decision, citizen, socialite
from policies.clock import LONG_AGO
from policies.inputs import Input
from policies.mind import Mind
from policies.profile import Profile
from relay_client import State

_IDLE_SECONDS = 15.0
_RESUMABLE = frozenset(each.offer for each in (*citizen.behaviours, *socialite.behaviours))
"""Our own plans find their place again. A plugin's might start over, and so never finish."""


class Recorder:
    def __init__(
        self, passport: str, profile: Profile, path: Path | None, report: Callable[[str], None]
    ) -> None:
        self._passport, self._report = passport, report
        self._header = lines.header(passport, profile)
        self._file = FileWriter(path, self._header, report) if path else None
        self._recent = LastMinutes()
        self._passed_over: tuple[State, float] | None = None
        self._doing: tuple[str, str] | None = None
        self._at = self._ordered_at = LONG_AGO
        self._has_begun = self._has_unsaved = False

    def start(self, why: str, policy: dict[str, Any], checkpoint: dict[str, Any]) -> None:
        """From here the mind goes on as one made from this checkpoint would."""
        line = lines.start(why, policy, checkpoint)
        if self._has_begun and not self.wants_a_segment:
            self._recent.write(line)
        else:
            self._recent.begin_segment(line)
        if self._file:
            self._file.write(line)
        self._has_begun, self._doing, self._passed_over = True, None, None

    def step(self, message: Input, at: float, decision: Decision, was_weighed: bool) -> None:
        doing = decision.doing and (decision.doing.behaviour, decision.doing.target)
        out = lines.output(decision, has_changed=doing != self._doing)
        self._doing, self._at = doing, at
        if decision.orders:
            self._ordered_at = at
        if isinstance(message, State) and not (was_weighed or out):
            self._passed_over = message, at
            if self._file:
                self._file.write(lines.step(message, at, {}))
        else:
            self._write(message, at, {"out": out} if out else {})

    def fault(self, message: Input, at: float, text: str) -> None:
        self._write(message, at, {"fault": text})

    def _write(self, message: Input, at: float, outcome: dict[str, Any]) -> None:
        if not self._has_begun:
            return
        if self._passed_over and not isinstance(message, State):
            self._recent.write(lines.step(*self._passed_over, {}))
        line = lines.step(message, at, outcome)
        self._recent.write(line)
        if self._file:
            self._file.write(line)
        self._passed_over, self._has_unsaved = None, True

    @property
    def wants_a_segment(self) -> bool:
        return self._recent.fullness >= 1

    @property
    def needs_a_segment(self) -> bool:
        return self._recent.fullness >= 2

    def can_close_plan(self, mind: Mind) -> bool:
        """Whether closing the plan, as an exact checkpoint does, would change nothing that it does."""
        if mind.is_between_plans:
            return True
        me = mind.now.me
        if self._at - self._ordered_at < _IDLE_SECONDS or me.is_walking or me.awaiting_reply_from:
            return False
        return any(
            mind.now.is_doing(each.name) and each.offer in _RESUMABLE for each in mind.policy.behaviours
        )

    def begin_segment(self, policy: dict[str, Any], checkpoint: dict[str, Any], is_exact: bool) -> None:
        """If it is not exact, the plan was left running and the mind is as it was."""
        if self._passed_over:
            self._recent.write(lines.step(*self._passed_over, {}))
        self._recent.begin_segment(lines.start("segment", policy, checkpoint, is_exact))
        if is_exact and self._file:
            self._file.write(lines.PAUSE)
        self._doing = self._passed_over = None

    def save_last_minutes(self, why: str) -> Path | None:
        if not self._has_unsaved:
            return None
        self._has_unsaved = False
        return self._recent.save(self._header, self._passport, why, self._report)

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

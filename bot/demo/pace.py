"""Sets the city's speed by what there is to see: slow for talk, brisk for walks, fast through waiting."""

import time

from policies.clock import LONG_AGO
from policies.decision import Decision
from policies.inputs import Input
from policies.view import MindView
from practice_city.served import Server
from relay_client import State
from relay_client.actions import Speak

TALK, ERRAND, WALK, LONG_WALK, FASTEST = 4.0, 5.0, 8.0, 30.0, 400.0
UNHURRIED_SECONDS = 60
_HURRY = 10
_LINGER_AFTER_LINE, _LINGER_AFTER_ORDER = 12.0, 4.0
_STROLL = 15.0
_SPEEDING_UP = 1.12


class Pace:
    """An observer. With an end to reach, it hurries once the first minute has been seen."""

    def __init__(self, server: Server, *, has_an_end: bool, waits_for_a_model: bool = False) -> None:
        self._server, self._has_an_end, self._waits_for_a_model = server, has_an_end, waits_for_a_model
        self._began = time.monotonic()
        self._line_at = self._order_at = self._set_out_at = LONG_AGO
        self._behaviour = ""

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        if not isinstance(message, State):
            return
        now = mind.time
        if decision.orders:
            self._order_at = now
        if decision.doing and decision.doing.behaviour != self._behaviour:
            self._behaviour, self._set_out_at = decision.doing.behaviour, now
        is_replying = self._behaviour == "reply"
        if is_replying or any(isinstance(action, Speak) and action.to for action in decision.actions):
            self._line_at = now
        hurry = _HURRY if self._has_an_end and time.monotonic() > self._began + UNHURRIED_SECONDS else 1
        if self._waits_for_a_model and is_replying:
            speed = 1.0
        elif now - self._line_at < _LINGER_AFTER_LINE:
            speed = TALK * hurry
        elif message.me.is_walking:
            speed = min(LONG_WALK, WALK + max(0, now - self._set_out_at - _STROLL)) * hurry
        elif now - self._order_at < _LINGER_AFTER_ORDER:
            speed = ERRAND * hurry
        else:
            # Gradually, so that a short wait is not overshot.
            speed = min(FASTEST, max(WALK, self._server.speed * _SPEEDING_UP))
        self._server.speed = speed

    def noticed(self, passport: str, kind: str, text: str) -> None:
        pass

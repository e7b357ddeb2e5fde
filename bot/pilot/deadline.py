"""Interrupts code that runs too long, with an interval timer. Only the main thread can be interrupted."""

import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")

_GRACE = 0.1
"""For `finally` blocks, after the first interruption."""
_INSIST_EVERY = 0.0002


class Overdue(BaseException):
    """Not an Exception, so that `except Exception` in a plugin lets it through."""


class _Alarm:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.first: Overdue | None = None
        self.tracer = sys.gettrace()

    def ring(self, _number: int, frame: FrameType | None) -> None:
        guarded = _guarded_frames(frame)
        if not guarded:
            return
        if self.first is None:
            self.first = Overdue(f"still running after {self.seconds:g} s")
            raise self.first
        # The code swallowed the first one. A trace function can raise inside its `except` block too.
        signal.setitimer(signal.ITIMER_REAL, _INSIST_EVERY, _INSIST_EVERY)
        for each in guarded:
            each.f_trace = _raise_overdue
        sys.settrace(lambda *_: None)
        raise Overdue


def _raise_overdue(_frame: FrameType, event: str, _argument: Any) -> Any:
    if event == "line":
        raise Overdue
    return _raise_overdue


def _guarded_frames(frame: FrameType | None) -> list[FrameType]:
    """The frames above `_call`. With none, the work has ended and an exception would hit our own code."""
    frames: list[FrameType] = []
    while frame and frame.f_code is not _Alarm.ring.__code__:
        if frame.f_code is _call.__code__:
            return frames
        frames.append(frame)
        frame = frame.f_back
    return []


def _call(function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    return function(*arguments)


def within(seconds: float, function: Callable[..., Result], *arguments: Any) -> Result:
    """Call the function. Raises Overdue if it took longer, whatever it made of the interruption."""
    if threading.current_thread() is not threading.main_thread():
        return function(*arguments)
    alarm = _Alarm(seconds)
    other_handler = signal.signal(signal.SIGALRM, alarm.ring)
    other_timer = signal.setitimer(signal.ITIMER_REAL, seconds, _GRACE)
    try:
        return _call(function, arguments)
    finally:
        signal.setitimer(signal.ITIMER_REAL, *other_timer)
        signal.signal(signal.SIGALRM, other_handler)
        if alarm.first:
            sys.settrace(alarm.tracer)
            raise alarm.first from None

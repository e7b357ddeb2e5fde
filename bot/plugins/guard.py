"""Runs a plugin's code so that whatever it does comes back as one line with a file and a line number.

An interval timer interrupts code that runs too long; only the main thread can be interrupted. The code is
charged for the time that it computes or waits, and not for time in which the machine did not run it: stopped,
suspended, swapping or busy with others.
"""

import dis
import resource
import signal
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from bot.plugins.imports import IMPORTS
from relay_client.text import harmless

Result = TypeVar("Result")

STEP_SECONDS = 2.0
_TICK = 0.1
"""How often the timer fires. It is also what `finally` blocks get after the first interruption."""
_ROOT = Path(__file__).parents[2]
_OURS = ("<", *(f"{_ROOT / package}/" for package in ("bot", "policies", "relay_client")))
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


class Fault(Exception):
    """The code raised, exited or hung."""

    def __init__(self, error: BaseException, file: Path | None) -> None:
        super().__init__(harmless(f"{_where(error, file)}{_what(error)}")[:600])
        self.error = error
        self.is_hang = isinstance(error, Overdue)


def guarded(
    function: Callable[..., Result], *arguments: Any, seconds: float | None = None, file: Path | None = None
) -> Result:
    """Raises Fault. `file` is the plugin's, for its imports and for finding the line to blame."""
    if file:
        IMPORTS.switch_to(file)
    stdout, sys.stdout = sys.stdout, sys.stderr  # What it prints must not get into a command's JSON.
    try:
        return within(seconds or STEP_SECONDS, function, *arguments)
    except BaseException as error:
        if _is_ctrl_c(error):
            raise
        raise Fault(error, file) from error
    finally:
        sys.stdout = stdout


def _is_ctrl_c(error: BaseException) -> bool:
    """A real one comes from Python's own signal handler, and so not from a `raise` statement."""
    if type(error) is not KeyboardInterrupt or signal.getsignal(signal.SIGINT) != signal.default_int_handler:
        return False
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return not trace or dis.opname[trace.tb_frame.f_code.co_code[trace.tb_lasti]] != "RAISE_VARARGS"


def _what(error: BaseException) -> str:
    if isinstance(error, Overdue):
        return str(error)
    name = type(error).__name__
    with suppress(BaseException):
        return f"{name}: {error.msg if isinstance(error, SyntaxError) else error}".removesuffix(": ")
    return name


def _where(error: BaseException, file: Path | None) -> str:
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}: "
    lines = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    theirs = [at for at in lines if at[0] == str(file) or not at[0].startswith(_OURS + _LIBRARIES)]
    if not theirs and file:
        return f"{file}: "
    return "{}, line {}: ".format(*(theirs or lines)[-1]) if lines else ""


class Overdue(BaseException):
    """Not an Exception, so that `except Exception` in a plugin lets it through."""


def _count_waits() -> int:
    """How often this thread has gone to sleep of its own accord. Only Linux counts that."""
    if sys.platform != "linux":
        return 0
    usage = resource.getrusage(resource.RUSAGE_THREAD)
    return usage.ru_nvcsw - usage.ru_majflt


class _Alarm:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.first: Overdue | None = None
        self.tracer = sys.gettrace()
        self.is_over = False
        self._charged = 0.0
        self._clocks = time.monotonic(), time.thread_time(), _count_waits()

    def on_tick(self, _number: int, frame: FrameType | None) -> None:
        if not _guarded_frames(frame):
            return
        if self.first:
            self.trace_lines(frame)
            raise Overdue
        self._charge()
        if self._charged >= self.seconds:
            self.first = Overdue(f"still running after {self.seconds:g} s")
            raise self.first

    def _charge(self) -> None:
        """Each tick wakes a thread that waits, even inside C. A stall of any length counts as one wait."""
        before, self._clocks = self._clocks, (time.monotonic(), time.thread_time(), _count_waits())
        passed, computed, waits = (now - then for now, then in zip(self._clocks, before, strict=True))
        self._charged += min(passed, computed + _TICK * (max(0, waits) if sys.platform == "linux" else 1))

    def trace_lines(self, frame: FrameType | None) -> None:
        """For code that swallowed the first interruption: a trace function raises inside `except` too."""
        guarded = [] if self.is_over else _guarded_frames(frame)
        for each in guarded:
            if not isinstance(each.f_trace, _RaisingTracer):
                tracer = each.f_trace = _RaisingTracer(_raise_at_a_line)
                tracer.alarm = self
        if guarded:
            sys.settrace(lambda *_: None)


class _RaisingTracer(partial[None]):
    """Python drops a trace function that has raised, so this sets the next as it goes."""

    alarm: _Alarm

    def __del__(self) -> None:
        self.alarm.trace_lines(sys._getframe().f_back)


def _raise_at_a_line(_frame: FrameType, event: str, _argument: Any) -> None:
    if event == "line":
        raise Overdue


def _guarded_frames(frame: FrameType | None) -> list[FrameType]:
    """The frames from `_call` up. With none, the work has ended and an exception would hit our own code."""
    frames: list[FrameType] = []
    while frame and frame.f_code is not _Alarm.on_tick.__code__:
        frames.append(frame)
        if frame.f_code is _call.__code__:
            return frames
        frame = frame.f_back
    return []


def _call(function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    return function(*arguments)


def within(seconds: float, function: Callable[..., Result], *arguments: Any) -> Result:
    """Call the function. Raises Overdue if it took longer, whatever it made of the interruption."""
    if threading.current_thread() is not threading.main_thread():
        return function(*arguments)
    alarm = _Alarm(seconds)
    other_handler = signal.signal(signal.SIGALRM, alarm.on_tick)
    other_timer = signal.setitimer(signal.ITIMER_REAL, min(seconds, _TICK), _TICK)
    try:
        return _call(function, arguments)
    finally:
        alarm.is_over = True
        signal.setitimer(signal.ITIMER_REAL, *other_timer)
        signal.signal(signal.SIGALRM, other_handler)
        if alarm.first:
            sys.settrace(alarm.tracer)
            raise alarm.first from None

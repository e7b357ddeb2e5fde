"""Runs a plugin's code so that whatever it does comes back as one line with a file and a line number."""

import dis
import signal
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from bot.plugins.imports import IMPORTS
from bot.plugins.time_limit import Overdue, within
from relay_client.text import harmless

Result = TypeVar("Result")

STEP_SECONDS = 2.0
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

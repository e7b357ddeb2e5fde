"""The life of the process: one bot a passport, signals, systemd's watchdog, and how it ends."""

import asyncio
import contextlib
import gc
import os
import shutil
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from pathlib import Path
from typing import Any, NoReturn

from bot import logs
from bot.connection.token_expiry import RENEWAL, in_words
from bot.errors import CityHasClosed, Problem, ResidentGone, TokenRefused, UsageProblem
from bot.home import run_dir
from bot.runtime import stray_output
from relay_client.transport.errors import Ending, Gone, Notify, Refused
from relay_client.transport.lock import Lock
from relay_client.transport.tasks import first_of
from relay_client.transport.token import expiry_of

STOP_SECONDS = 1.7
SCRATCH_FOLDERS: set[str] = set()
"""Removed even when the process is ended with no time to unwind."""


def announce_ending(ending: Ending, token: str | None, notify: Notify) -> Problem:
    """Tells the observers, and returns what to raise."""
    problem: Problem
    if isinstance(ending, Gone):
        kind, problem = "gone", ResidentGone(f"{ending} `otra-bot register` makes a new resident.")
    elif isinstance(ending, Refused):
        overdue = time.time() - (expiry_of(token or "") or float("inf"))
        cure = "Check --server, and the token in OTRA_TOKEN or --token-file."
        if overdue > 0:
            cure = f"It expired {in_words(overdue)} ago. {RENEWAL}"
        kind, problem = "token_refused", TokenRefused(f"{ending} {cure}")
    else:
        kind, problem = "city_closed", CityHasClosed(str(ending))
    notify(kind, problem.message)
    return problem


def bot_locks(passport: str, state_dir: Path | None) -> list[Lock]:
    """Two, because either directory may be missing or full, or differ between two bots."""
    return [Lock(folder / f"otra-bot-{passport}.lock") for folder in (run_dir(), state_dir) if folder]


@contextlib.contextmanager
def sole_bot(passport: str, state_dir: Path | None = None) -> Iterator[None]:
    with contextlib.suppress(OSError):
        run_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.ExitStack() as held:
        for lock in bot_locks(passport, state_dir):
            held.callback(lock.release)
            with contextlib.suppress(OSError):
                if not lock.acquire():
                    raise UsageProblem(
                        f"Another otra-bot ({lock.holder()}) is already running {passport}. Stop it first. "
                        "For the same number in another city, use another OTRA_BOT_HOME"
                        + (" and --state-dir." if state_dir else ".")
                    )
        yield


def run_until_stopped(
    main: Callable[[], Coroutine[Any, Any, None]],
    log_format: str = "text",
    *,
    verbose: bool = False,
    prints: bool = False,
    log_descriptor: int = 1,
) -> None:
    """Sets up the log and runs `main`, which a signal cancels. A Problem becomes the exit code.

    The first Ctrl-C is polite. The second, or a stop that takes too long, ends the process at once.
    Unless `main` itself `prints` to the terminal, whatever is printed goes into the log.
    """
    gc.freeze()  # What is loaded by now stays, so collections need not walk it.
    gc.enable()
    _fill_closed_descriptors()
    log = logs.configure(log_format, verbose=verbose, descriptor=log_descriptor)
    try:
        with contextlib.nullcontext() if prints else stray_output.logged():
            asyncio.run(_stoppable(main))
    except Problem as problem:
        log.flush()
        # An ending is already in the log, and a terminal need not show it twice.
        if not (
            isinstance(problem, ResidentGone | TokenRefused | CityHasClosed) and os.path.sameopenfile(1, 2)
        ):
            last_words = logs.LogWriter(2)
            last_words.msg(f"Error: {problem.message}")
            last_words.flush()
        sys.exit(problem.exit_code)
    finally:
        log.flush()


def _fill_closed_descriptors() -> None:
    """Or else the next socket to be opened would become standard output."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)


def _exit_at_once() -> NoReturn:
    for folder in list(SCRATCH_FOLDERS):
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


async def _stoppable(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    deadline = threading.Timer(STOP_SECONDS, _exit_at_once)
    deadline.daemon = True

    def on_signal(number: int, _frame: object) -> None:
        if not deadline.is_alive():
            deadline.start()
            with contextlib.suppress(RuntimeError):  # The loop has closed already.
                loop.call_soon_threadsafe(stop.set)
        elif number == signal.SIGINT:
            _exit_at_once()

    async def stopped() -> None:
        await stop.wait()

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Ignored under nohup.
            signal.signal(number, on_signal)
    await first_of(main(), stopped(), _reassure_systemd())


async def _reassure_systemd() -> NoReturn:
    """A hang is as bad as a crash: under WatchdogSec, systemd restarts a loop that stops saying this."""
    address, microseconds = os.environ.get("NOTIFY_SOCKET"), os.environ.get("WATCHDOG_USEC", "")
    while address and microseconds.isdigit():
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.setblocking(False)
            manager.sendto(b"WATCHDOG=1", "\0" + address[1:] if address.startswith("@") else address)
        await asyncio.sleep(max(0.1, int(microseconds) / 4e6))
    while True:
        await asyncio.sleep(3600)

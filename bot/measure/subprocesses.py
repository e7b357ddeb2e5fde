"""The processes being measured. Each is ours, and is ended with the block that started it."""

import asyncio
import contextlib
import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import psutil

from bot.errors import Problem

OTRA_BOT = (sys.executable, "-P", "-c", "from bot.cli import main; main()")
_ROOT = Path(__file__).parents[2]


class Usage(NamedTuple):
    megabytes: float
    threads: int
    descriptors: int


def module(name: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-m", f"bot.measure.{name}"


def environment(added: Mapping[str, str]) -> dict[str, str]:
    """Without the owner's tokens and alert channels. The home is the throwaway one."""
    kept = {k: v for k, v in os.environ.items() if k == "OTRA_BOT_HOME" or not k.startswith("OTRA_")}
    search = os.pathsep.join(filter(None, (str(_ROOT), kept.get("PYTHONPATH"))))
    return {**kept, "PYTHONPATH": search, **added}


class Child:
    """A context manager, for use on the event loop, which reads its output."""

    def __init__(self, name: str, command: Sequence[object], env: Mapping[str, str] | None = None) -> None:
        self.name, self._command, self._env = name, [str(part) for part in command], env or {}
        self.last_lines: deque[str] = deque(maxlen=30)
        self.on_line: Callable[[str], None] = lambda line: None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        self.process = psutil.Popen(
            self._command,
            env=environment(self._env),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._unfinished = b""
        self.listen()

    def kill(self) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.process.wait()
        self.stop_listening()
        self.process.stdout.close()

    def listen(self) -> None:
        asyncio.get_running_loop().add_reader(self.process.stdout, self._read)

    def stop_listening(self) -> None:
        if not self.process.stdout.closed:
            asyncio.get_running_loop().remove_reader(self.process.stdout)

    def _read(self) -> None:
        chunk = os.read(self.process.stdout.fileno(), 1 << 16)
        if not chunk:
            self.stop_listening()
        *lines, self._unfinished = (self._unfinished + chunk).split(b"\n")
        for line in lines:
            self.last_lines.append(line.decode(errors="replace"))
            self.on_line(self.last_lines[-1])

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    def usage(self) -> Usage:
        process = self.process
        return Usage(process.memory_info().rss / 1e6, process.num_threads(), process.num_fds())

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def failure(self, what: str) -> Problem:
        return Problem("\n  ".join([f"The {self.name} {what}. Its last lines:", *self.last_lines]))

    async def until(self, condition: Callable[[], object], what: str, seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if not self.is_running or time.monotonic() > deadline:
                await asyncio.sleep(0.1)
                if not condition():
                    raise self.failure(f"did not {what}")
            await asyncio.sleep(0.01)

"""Directs a running resident from another process of the same user; see docs/directing.md."""

import contextlib
import socket
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from bot.control.channel import VERSION, address_of, socket_folder
from bot.errors import Problem, UsageProblem
from relay_client.transport.address import parse_passport, same_passport

if TYPE_CHECKING:
    from policies.tasks import Task

__all__ = ["Client", "Problem", "connect"]

_ANSWERS_WITHIN = 25.0
_LISTS_WITHIN = 5.0
_FOR_EVER = 1e8


def _ask(path: Path, patience: float, request: dict[str, Any]) -> Any:
    """Raises Problem for the resident's refusal, and OSError if it does not answer."""
    with socket.socket(socket.AF_UNIX) as link:
        link.settimeout(patience)
        with address_of(path) as address:
            link.connect(address)
        stamped = {"version": VERSION, "gives_up_at": time.time() + patience, **request}
        link.sendall(orjson.dumps(stamped, default=str) + b"\n")
        with link.makefile("rb") as lines:
            line = lines.readline()
    if not line.endswith(b"\n"):
        raise ConnectionResetError
    answer = orjson.loads(line)
    if "error" in answer:
        raise Problem(answer["error"])
    return answer["result"]


class Client:
    """One running resident. Each method raises Problem if it cannot be reached, and may be tried again."""

    def __init__(self, passport: str, path: Path, source: str = "owner") -> None:
        self.passport, self._path, self._source = passport, path, source
        self._heard_up_to = 0

    def request(self, op: str, seconds: float = 0, **fields: Any) -> Any:
        request = {"op": op, "passport": self.passport, **fields}
        try:
            if not _is_served(self._path):
                self._path = connect(self.passport, folder=self._path.parent)._path  # It has been restarted.
            return _ask(self._path, seconds + _ANSWERS_WITHIN, request)
        except TimeoutError:
            raise Problem(f"{self.passport} did not answer. Is its process stopped or frozen?") from None
        except OSError:
            raise Problem(f"{self.passport} stopped before it answered.") from None

    def do(self, task: "Task", *, wait: bool | float = False) -> dict[str, Any]:
        """Give it a task, and wait for the end, for so many seconds, or not at all.

        Returns `id`, `status` (accepted, done, failed, cancelled or refused), `text` and `reason`.
        """
        seconds = _FOR_EVER if wait is True else float(wait)
        state: dict[str, Any] = self.request(
            "do", seconds, task=task.to_json(), source=self._source, wait=seconds
        )
        return {"kind": task.kind, "text": str(task), **state}

    def look(self) -> dict[str, Any]:
        """What it sees, knows and is doing, as `otra-bot look --json` prints it."""
        seen: dict[str, Any] = self.request("look")
        return seen

    def recall(self, person: str) -> dict[str, Any]:
        """What it remembers of somebody."""
        remembered: dict[str, Any] = self.request("recall", person=person)
        return remembered

    def listen(self, timeout: float = 30, *, as_agent: bool = False) -> list[dict[str, Any]]:
        """The events since the last call, waiting for one for so many seconds at most.

        With `as_agent` the caller is the resident's voice, and goes on from where the last agent stopped.
        """
        after = 0 if as_agent else self._heard_up_to
        news = self.request("listen", timeout, after=after, timeout=timeout, as_agent=as_agent)
        self._heard_up_to, events = news["latest"], list(news["events"])
        if news["missed"]:
            text = f"{news['missed']} earlier events were dropped unread."
            events.insert(0, {"number": 0, "time": time.time(), "kind": "notice", "text": text})
        if news["ending"] and not events:
            raise Problem(news["ending"])
        return events


def _is_served(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as link:
        link.setblocking(False)
        try:
            with address_of(path) as address:
                link.connect(address)
        except (FileNotFoundError, ConnectionRefusedError):
            return False
        except BlockingIOError:
            pass  # It is there, and busy.
    return True


def _running(folder: Path, pid: int | None) -> Iterator[tuple[str, Path]]:
    """A process that does not answer comes with no passport. A killed one's socket is cleared away."""
    for path in sorted(folder.glob(f"{pid or '*'}.sock")):
        try:
            yield from ((passport, path) for passport in _ask(path, _LISTS_WITHIN, {"op": "list"}))
        except ConnectionRefusedError:
            with contextlib.suppress(OSError):
                if time.time() - path.stat().st_mtime > _LISTS_WITHIN:  # Else it may be about to listen.
                    path.unlink()
        except TimeoutError:
            yield "", path
        except OSError:
            continue


def connect(
    passport: str | None = None, *, pid: int | None = None, source: str = "owner", folder: Path | None = None
) -> Client:
    """The resident with that passport, or the only one that runs. Raises Problem."""
    answered = list(_running(folder or socket_folder(), pid))
    running = [each for each in answered if each[0]]
    try:
        wanted = parse_passport(passport) if passport and passport.strip() else ""
    except ValueError as error:
        raise UsageProblem(f"--passport: {error}") from None
    matches = [each for each in running if not wanted or same_passport(wanted, each[0])]
    if len(matches) == 1:
        return Client(*matches[0], source)
    listing = ", ".join(f"{number} (process {path.stem})" for number, path in (matches or running)[:20])
    if matches:
        raise UsageProblem(f"Say which, with {'--pid' if wanted else '--passport'}: {listing}.")
    if silent := [path.stem for number, path in answered if not number]:
        raise Problem(f"Process {silent[0]} did not answer. Is it stopped or frozen?")
    others = (
        f"Running: {listing}." if running else "Start one, or check that OTRA_BOT_HOME is the same as its."
    )
    raise UsageProblem(f"No resident{f' {wanted}' if wanted else ''} is running here. {others}")

"""How `otra-bot use` reaches a running resident: small files in a folder that only its owner can write.

PASSPORT.PID.supervisor          that process runs that resident
PASSPORT.PID.NONCE.ask      a PolicySource; the supervisor deletes it to act, or the asker to give up
PASSPORT.PID.NONCE.answer   the Outcome
"""

import json
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from bot import home
from bot.plugins.source import PolicySource

VERSION = 1


class Outcome(NamedTuple):
    took: bool
    text: str


def folder() -> Path:
    return home.run_dir() / "supervisors"


def announce(passport: str) -> Path:
    """Returns the file to delete on leaving."""
    folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    path = folder() / f"{passport}.{os.getpid()}.supervisor"
    path.touch()
    return path


def _owner(path: Path) -> tuple[str, str]:
    """The passport, which may hold dots, and the pid."""
    passport, pid, *_ = *re.split(r"\.(\d+)\.(?=[\w.]+$)", path.name, maxsplit=1), ""
    return passport, pid


def running() -> list[tuple[str, int]]:
    """Each passport and its process. What a killed process left behind is cleared away."""
    found = []
    for path in sorted(folder().glob("*.*.*")):
        passport, pid = _owner(path)
        try:
            os.kill(int(pid), 0)
        except ProcessLookupError:
            path.unlink(missing_ok=True)
        except (ValueError, OverflowError, PermissionError):
            continue
        else:
            if path.suffix == ".supervisor":
                found.append((passport, int(pid)))
    return found


def ask(passport: str, pid: int, source: PolicySource, patience: float) -> Outcome | None:
    """None if the process never looked, in which case it never will."""
    question = folder() / f"{passport}.{pid}.{secrets.token_hex(4)}.ask"
    reply = question.with_suffix(".answer")
    settings_file = source.settings_file and str(source.settings_file)
    _write(question, {"spec": source.spec, "settings": dict(source.settings), "file": settings_file})
    try:
        _wait_for(reply, patience)
    finally:
        is_withdrawn = _take(question)
    if is_withdrawn:
        return None
    if not _wait_for(reply, patience):
        return Outcome(False, "It took the request and did not answer. See its log.")
    said = json.loads(reply.read_bytes())
    reply.unlink()
    return Outcome(said["took"], said["text"])


def waiting(place: Path) -> Iterator[tuple[str, PolicySource, Path]]:
    """The passport, policy and file of each request for this process."""
    try:
        names = [name for name in os.listdir(place) if name.endswith(".ask") and f".{os.getpid()}." in name]
    except OSError:
        return
    for question in (place / name for name in names):
        try:
            asked = json.loads(question.read_bytes())
            if asked["version"] > VERSION:
                raise ValueError("it is from a later release, so restart the resident")
            source = PolicySource(asked["spec"], asked["settings"], asked["file"] and Path(asked["file"]))
        except (OSError, ValueError, KeyError, TypeError) as error:
            if _take(question):
                answer(question, Outcome(False, f"The request cannot be read: {error}."))
        else:
            if _take(question):
                yield _owner(question)[0], source, question


def answer(question: Path, outcome: Outcome) -> None:
    with suppress(OSError):
        _write(question.with_suffix(".answer"), outcome._asdict())


def _take(path: Path) -> bool:
    try:
        path.unlink()
    except OSError:
        return False
    return True


def _wait_for(path: Path, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    return path.exists()


def _write(path: Path, content: dict[str, Any]) -> None:
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps({"version": VERSION, **content}, default=str))
    draft.replace(path)

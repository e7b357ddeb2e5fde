"""What a start does about a problem: a first run refuses, and a restart goes on without the broken part.

Nobody may be watching a restart, and a resident that is not started dies. So each part of a set-up that has
started, such as a policy or a persona, leaves a marker file, and from then on cannot stop a start.
Light to import, since `--help` does.
"""

import contextlib
import hashlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self, TypeVar

from bot.errors import MissingExtra, Problem, UsageProblem
from bot.home import data_dir

VERSION = 1
Parsed = TypeVar("Parsed")


def _digest(*parts: object) -> str:
    words = [str(part.expanduser().absolute() if isinstance(part, Path) else part) for part in parts]
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:16]


class Startup:
    def __init__(self, *owner: object, has_files: bool = False) -> None:
        """`owner` names the resident or the fleet. With none, it is always a first run.

        `has_files` says that it has left other traces, which is all that a release without markers did.
        """
        self._folder = data_dir() / f"started-v{VERSION}" / _digest(*owner) if owner else None
        self._known: set[str] = set()
        with contextlib.suppress(OSError):
            self._known = {path.name for path in self._folder.iterdir()} if self._folder else set()
        self._trusts_every_part = has_files and not self._known
        self.is_restart = has_files or bool(self._known)
        self._markers = {_digest(): ""}
        self._warnings: dict[str, None] = {}

    @classmethod
    def of_resident(cls, passport: str) -> Self:
        from relay_client.transport.address import passport_key

        key, memories = passport_key(passport), (data_dir() / "memory").glob("*.sqlite3")
        has_memory = any(passport_key(path.name.rpartition("-")[0]) == key for path in memories)
        return cls("resident", key, has_files=has_memory)

    def has_started(self, *part: object) -> bool:
        """With no part, whether it has started at all."""
        return self.is_restart and (not part or self._trusts_every_part or _digest(*part) in self._known)

    def excuse(self, problem: Problem, instead: str, *part: object) -> None:
        """Raises the problem, unless that part has started before. A missing extra is no typing mistake."""
        if not self.has_started(*(() if isinstance(problem, MissingExtra) else part)):
            raise problem
        self.warn(f"{problem.message}{'' if problem.message.endswith(('.', '?')) else '.'} {instead}")

    @contextlib.contextmanager
    def optional(self, instead: str, *part: object) -> Iterator[None]:
        """Excuses a UsageProblem in the block. `instead` says what happens then."""
        self.keep("", *part)
        try:
            yield
        except UsageProblem as problem:
            self.excuse(problem, instead, *part)

    def last_good(self, path: Path, limit: int, parse: Callable[[str], Parsed]) -> Parsed:
        """For a file that nothing can start without. One that has gone bad is read as it last started."""
        from bot.userfiles import read_text

        try:
            parsed = parse(text := read_text(path, limit))
        except UsageProblem as problem:
            try:
                parsed = parse(text := self.kept("file", path))
            except UsageProblem:
                raise problem from None
            self.warn(f"{problem.message} The file is used as it was at the last start.")
        self.keep(text, "file", path)
        return parsed

    def keep(self, text: str, *part: object) -> None:
        """Marks the part, with a text for `kept` to give a later start."""
        self._markers[_digest(*part)] = text

    def kept(self, *part: object) -> str:
        with contextlib.suppress(OSError, ValueError):
            return (self._folder / _digest(*part)).read_bytes().decode() if self._folder else ""
        return ""

    def warn(self, text: str) -> None:
        self._warnings[text] = None

    def finish(self) -> list[str]:
        """Call once the residents are set up. Writes the markers, and hands over the warnings."""
        from relay_client.atomic import write_atomically

        markers, self._markers = self._markers, {}
        if self._folder:
            with contextlib.suppress(OSError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                for name, text in markers.items():
                    if text or name not in self._known:
                        write_atomically(self._folder / name, text.encode(), sync=bool(text))
        warnings, self._warnings = list(self._warnings), {}
        return warnings


def set_aside(path: Path) -> str:
    """Renames a damaged file, and says so."""
    try:
        return f"It is set aside as {path.rename(f'{path}.damaged-{time.time_ns()}')}."
    except OSError as error:
        return f"It cannot be set aside: {error.strerror}."

"""Which policy the owner asked for, before it is loaded. Light to import, since `--help` does."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bot.errors import UsageProblem


@dataclass(frozen=True)
class PolicySource:
    spec: str = "survivor"
    """A name, `file.py`, `file.py:attribute` or `module:attribute`."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """These win over the file's."""
    settings_file: Path | None = None

    @classmethod
    def parse(
        cls, spec: str, assignments: Iterable[str] = (), settings_file: Path | None = None
    ) -> "PolicySource":
        return cls(spec, dict(map(parse_assignment, assignments)), settings_file).anchored()

    def anchored(self) -> "PolicySource":
        """With absolute paths, so that it means the same in another process."""
        file, attribute = split_file_spec(self.spec)
        spec = f"{file}:{attribute}".removesuffix(":") if file else self.spec.strip()
        return replace(self, spec=spec, settings_file=self.settings_file and _absolute(self.settings_file))


def split_file_spec(spec: str) -> tuple[Path | None, str]:
    """The file that a spec names, if it names one, and the attribute after the colon."""
    spec = spec.strip()
    head, _, attribute = spec.rpartition(":")
    if head.lower().endswith(".py") and attribute.isidentifier():
        return _absolute(Path(head)), attribute
    return _absolute(Path(spec)) if spec.lower().endswith(".py") or "/" in spec else None, ""


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        return path.absolute()


def parse_assignment(assignment: str) -> tuple[str, Any]:
    key, equals, value = (part.strip() for part in assignment.partition("="))
    if not key or not equals:
        raise UsageProblem(f"--set {assignment!r} is not key=value. For example: --set reserve_hours=12")
    if not value.startswith(("[", "{")):
        return key, value
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return key, value

"""Small JSON files whose loss would cost a resident its life: tokens and rosters. Each has a backup."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import orjson

from bot.errors import UsageProblem
from bot.startup import Startup, set_aside
from bot.userfiles import read_json
from relay_client.atomic import write_atomically

Content = TypeVar("Content")
Parser = Callable[[Any], Content]
"""Raises ValueError, saying what the file needs."""


class DamagedFile(UsageProblem):
    pass


def _backup(path: Path) -> Path:
    return path.with_suffix(".backup")


def write(path: Path, version: int, content: dict[str, Any]) -> None:
    raw = orjson.dumps({"version": version, **content}, option=orjson.OPT_INDENT_2)
    write_atomically(path, raw)
    with contextlib.suppress(OSError):
        write_atomically(_backup(path), raw)


def read(path: Path, version: int, parse: Parser[Content]) -> Content:
    try:
        data = read_json(path)
    except UsageProblem as problem:
        if not os.access(path, os.R_OK):
            raise
        raise DamagedFile(f"{path} is damaged: it is not JSON.") from problem
    match data:
        case {"version": int(found)} if found > version:
            raise UsageProblem(f"{path} was written by a newer otra-bot (format {found}). Upgrade to use it.")
    try:
        return parse(data)
    except ValueError as error:
        raise DamagedFile(f"{path} is damaged: {error}.") from None


def recover(path: Path, version: int, parse: Parser[Content], startup: Startup) -> Content:
    """Like `read`, but a damaged file is set aside and restored from its backup, if that is sound."""
    try:
        content = read(path, version, parse)
    except DamagedFile as damage:
        try:
            content = read(_backup(path), version, parse)
        except UsageProblem:
            raise damage from None
        startup.warn(f"{damage.message} {set_aside(path)} Its backup is used.")
    for source, target in ((_backup(path), path), (path, _backup(path))):
        if not target.exists():
            with contextlib.suppress(OSError):
                write_atomically(target, source.read_bytes())
    return content

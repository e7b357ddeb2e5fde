"""Reads whatever can be replayed, a line at a time: our recordings, and others' states and captures."""

import codecs
import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import orjson

from bot import userfiles
from bot.errors import UsageProblem
from bot.plugins.source import PolicySource, split_file_spec
from bot.recording.format import FORMAT, VERSION
from policies import Choice, Decision, Signal
from policies.clock import FrameClock
from policies.decision import Order
from policies.inputs import Input, decode_input
from policies.profile import Profile
from relay_client import BadMessage, State, parse_action, parse_message
from relay_client.decoding import replace_surrogates
from relay_client.text import harmless

FRAME_SECONDS = 0.25
_LONGEST_LINE = 16_000_000
_LATEST_TIMESTAMP = 1e14
"""In the milliseconds of Otra's benchmark logs."""
_KINDS = "a recording, a state file, a folder of them, or JSON Lines of states or captured messages"

Warn = Callable[[str], None]


class Step(NamedTuple):
    place: str
    """Such as `line 12`."""
    at: float
    message: Input
    wire: dict[str, Any]
    recorded: Decision | None = None
    """Its ranking is the last one written, at a change or an order."""
    fault: str | None = None


class Start(NamedTuple):
    """The mind went on from this checkpoint, with this policy."""

    place: str
    why: str
    is_exact: bool
    source: PolicySource
    digest: str
    checkpoint: dict[str, Any]
    random_state: tuple[int, ...] = ()
    """Only at the start of a cut, where the living mind did not seed its generator afresh."""


class Pause(NamedTuple):
    """The mind closed its plan to take a checkpoint."""

    place: str


Entry = Step | Start | Pause


class Session(NamedTuple):
    profile: Profile | None
    """Only a recording of ours has one."""
    entries: Iterator[Entry]
    release: str = ""


def open_session(path: Path, warn: Warn) -> Session:
    """Raises UsageProblem, here or while the entries are read."""
    rows = _folder_rows(path) if path.is_dir() else _file_rows(path, warn)
    first = next(rows, None)
    if first is None:
        raise UsageProblem(f"{path} holds nothing to replay. Give {_KINDS}.")
    header = first[1]
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        return Session(None, _foreign_steps(path, chain([first], rows), warn))
    if not isinstance(header.get("version"), int):
        raise UsageProblem(f"{path} has no version number in its first line. Use it as it was recorded.")
    if header["version"] != VERSION:
        raise UsageProblem(
            f"{path} is a recording of version {header['version']}, and this release "
            f"reads version {VERSION}. Upgrade otra-bot."
        )
    profile = userfiles.validate(Profile, header.get("profile"), path)
    return Session(profile, _entries(path, rows), str(header.get("release", ""))[:100])


def _as_message(row: Any) -> dict[str, Any]:
    """A state in its socket envelope. Anything already in one is left as it is."""
    if not isinstance(row, dict):
        raise BadMessage(str(row) if isinstance(row, Exception) else "it is not a JSON object")
    return row if "type" in row and "self" not in row else {"type": "perception", "data": row}


def _folder_rows(folder: Path) -> Iterator[tuple[str, Any]]:
    def in_number_order(file: Path) -> list[str]:
        return [part.zfill(30) if part.isdigit() else part for part in re.split(r"(\d+)", file.name.lower())]

    files = [file for file in folder.glob("[!.]*") if file.suffix.lower() == ".json" and file.is_file()]
    for file in sorted(files, key=in_number_order):
        try:
            yield harmless(file.name), userfiles.read_json(file)
        except UsageProblem as problem:
            yield harmless(file.name), problem


def _file_rows(path: Path, warn: Warn) -> Iterator[tuple[str, Any]]:
    """A line that is not JSON comes as its error."""
    lines = (numbered for numbered in enumerate(_lines(path, warn), 1) if numbered[1].strip())
    for count, (number, line) in enumerate(lines):
        row = _parse(line)
        if count == 0 and (isinstance(row, list) or _opens_a_document(line, row)):
            yield from _document_rows(path, line, lines)
        elif isinstance(row, Exception) and count and not line.endswith("\n"):
            warn(f"Line {number} was cut short, as when a process is killed, and is left out.")
        else:
            yield f"line {number}", row


def _opens_a_document(line: str, row: Any) -> bool:
    is_unfinished = isinstance(row, json.JSONDecodeError) and row.pos >= len(line.rstrip())
    return is_unfinished and line.lstrip().startswith(("{", "["))


def _document_rows(path: Path, text: str, lines: Iterator[tuple[int, str]]) -> Iterator[tuple[str, Any]]:
    """One state spread over many lines, or a list of them."""
    whole = io.StringIO()
    for _, line in chain([(0, text)], lines):
        whole.write(line)
        if whole.tell() > _LONGEST_LINE:
            raise UsageProblem(
                f"{path} is over the limit of {_LONGEST_LINE:,} bytes. Write one state a line."
            )
    document = _parse(whole.getvalue())
    for number, row in enumerate(document if isinstance(document, list) else [document], 1):
        yield f"state {number}", row


def _parse(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        try:
            return replace_surrogates(json.loads(text))
        except (ValueError, RecursionError) as error:
            return error


def _lines(path: Path, warn: Warn) -> Iterator[str]:
    try:
        with path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            with io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", errors="replace") as text:
                while line := text.readline(_LONGEST_LINE):
                    if len(line) == _LONGEST_LINE:
                        raise UsageProblem(f"{path} has a line over the limit of {_LONGEST_LINE:,} bytes.")
                    yield line
    except EOFError:
        warn("The file has no proper end: it is still being written, or its writer was killed.")
    except (gzip.BadGzipFile, zlib.error) as error:
        raise UsageProblem(f"{path} is damaged: {error}. `zcat` may rescue the part before.") from None
    except OSError as error:
        raise UsageProblem(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _foreign_steps(path: Path, rows: Iterator[tuple[str, Any]], warn: Warn) -> Iterator[Step]:
    clock, at, frames, problems = FrameClock(), 0.0, 0, list[str]()
    for place, row in rows:
        is_timed = False
        if isinstance(row, dict) and "msg" in row and "type" not in row:
            if row.get("dir", "in") != "in":
                continue
            if isinstance(stamp := row.get("ts"), int | float) and 0 <= stamp < _LATEST_TIMESTAMP:
                is_timed, at = True, max(at, stamp / 1000)
            row = row["msg"]
        try:
            message = parse_message(wire := _as_message(row))
        except BadMessage as error:
            problems.append(f"{place} is no state: {harmless(str(error))}")
            if not frames and len(problems) > 100:
                break
            continue
        at = at if is_timed else clock.stamp(message, frames * FRAME_SECONDS)
        yield Step(place, at, message, wire)
        frames += isinstance(message, State)
    if not frames:
        raise UsageProblem(f"{path}: {problems[0] if problems else 'it holds no state'}. Give {_KINDS}.")
    if problems:
        warn(f"Left out {len(problems):,} that could not be read. The first: {problems[0]}")


def _entries(path: Path, rows: Iterator[tuple[str, Any]]) -> Iterator[Entry]:
    recorded = Decision()
    for place, row in rows:
        entry: Entry
        try:
            if not isinstance(row, dict):
                raise ValueError("it is not a JSON object")
            if "kind" in row:
                entry, recorded = _marker(place, row, path.parent), Decision()
            else:
                recorded = _decision(row.get("out", {}), recorded)
                fault = row.get("fault")
                entry = Step(
                    place,
                    float(row["at"]),
                    decode_input(row["in"]),
                    row["in"],
                    None if fault else recorded,
                    fault,
                )
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).partition("\n")[0]
            raise UsageProblem(
                f"{path}, {place} is damaged: {harmless(cause)[:200]}. The lines before it can be replayed."
            ) from None
        yield entry


def _marker(place: str, row: dict[str, Any], folder: Path) -> Start | Pause:
    if row["kind"] == "pause":
        return Pause(place)
    policy = row["policy"]
    source = PolicySource(str(policy["spec"]), dict(policy["settings"]))
    if random_state := tuple(row.get("random", ())):
        Random().setstate((Random.VERSION, random_state, None))  # Raises if it is damaged.
    why, checkpoint = str(row["why"]), dict(row["checkpoint"])
    if (relative := policy.get("relative_path")) and os.path.isfile(
        file := os.path.abspath(folder / relative)
    ):
        source = replace(source, spec=f"{file}:{split_file_spec(source.spec)[1]}".removesuffix(":"))
    return Start(place, why, bool(row["exact"]), source, policy["digest"], checkpoint, random_state)


def _decision(out: dict[str, Any], before: Decision) -> Decision:
    doing = before.doing if "doing" not in out else _choice(out["doing"]) if out["doing"] else None
    return Decision(
        orders=tuple(Order(parse_action(wire), str(wire["request_id"])) for wire in out.get("orders", ())),
        ranking=tuple(map(_choice, out["ranking"])) if "ranking" in out else before.ranking,
        doing=doing,
        signals=tuple(Signal(*signal) for signal in out.get("signals", ())),
    )


def _choice(row: list[Any]) -> Choice:
    behaviour, score, reason, target = row
    return Choice(str(behaviour), float(score), str(reason), str(target))

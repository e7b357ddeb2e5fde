"""Bytes to models, losing as little as possible.

The fast path is orjson and one validation. Repairs run only after it has failed.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, TypeVar

import orjson
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

MAX_RAW_BYTES = 128_000_000
"""A message as it arrives. The server puts no limit on a name, and repeats it in every frame."""
MAX_FRAME_BYTES = 1_000_000
"""A message once its long strings are cut."""
MAX_TEXT = 1000
"""In characters. The longest that a city means to send is a petition, of 500."""
MAX_OWN_TEXT = 10_001
"""For actions and tokens: past what is valid, so that a cut one is refused and never sent."""
MAX_DEPTH = 64
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_JSON_CHARACTER = rb"(?>\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{4}|\\.|[^\\][\x80-\xbf]{0,3})"
_REPAIR_ROUNDS = 4


class BadMessage(ValueError):
    """Input that cannot be used. The message names the field and never quotes a value."""


class WireModel(BaseModel):
    model_config = ConfigDict(frozen=True, populate_by_name=True, allow_inf_nan=False, defer_build=True)


Model = TypeVar("Model", bound=BaseModel)


def _may_need_cutting(raw: bytes, longest: int) -> bool:
    """A long string leaves some stretch with no quotation mark, unless it holds escaped ones."""
    half = longest // 2
    return b'\\"' in raw or any(raw.find(b'"', at, at + half) < 0 for at in range(0, len(raw) - half, half))


def _cut_strings(raw: bytes, longest: int, limit: int) -> bytes:
    """Works on the bytes, so that what is cut is never parsed, and gives up as soon as `limit` is passed."""
    marks = raw.replace(b"\\\\", b"..").replace(b'\\"', b"..") if b"\\" in raw else raw
    beginning = re.compile(b"%s{%d}" % (_JSON_CHARACTER, longest))
    kept: list[bytes] = []
    copied = spared = 0
    end = -1
    while (start := marks.find(b'"', end + 1) + 1) and start - spared <= limit:
        if (end := marks.find(b'"', start)) < 0:
            raise BadMessage("it is not JSON: it ends inside a string")
        if end - start > longest:
            spared += end - start - longest
            if found := beginning.match(raw, start, end):
                kept.append(raw[copied : found.end()])
                copied = end
    if len(raw) - spared > limit:
        raise BadMessage(f"it is over the limit of {limit:,} bytes, even with long strings cut")
    return b"".join([*kept, raw[copied:]])


def decode(raw: bytes | str, *, longest: int = MAX_TEXT, limit: int = MAX_FRAME_BYTES) -> dict[str, Any]:
    """One JSON object, its strings cut to `longest`. A BOM, NaN and half an emoji are tolerated."""
    if len(raw) > MAX_RAW_BYTES:
        raise BadMessage(f"it is over the limit of {MAX_RAW_BYTES:,} bytes")
    if isinstance(raw, str):
        raw = raw.encode(errors="backslashreplace")
    if len(raw) > limit or (len(raw) > longest and _may_need_cutting(raw, longest)):
        raw = _cut_strings(raw, longest, limit)
    try:
        value = orjson.loads(raw)
    except orjson.JSONDecodeError:
        text = raw.decode(errors="replace")
        try:
            value = replace_surrogates(json.loads(text.lstrip("\ufeff")))
        except RecursionError:
            raise BadMessage("it is nested too deeply") from None
        except ValueError as error:
            raise BadMessage(f"it is not JSON: {error}" if text.strip() else "it is empty") from None
    if not isinstance(value, dict):
        raise BadMessage("it is not a JSON object")
    return value


def replace_surrogates(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError("nested too deeply")
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value)
    if isinstance(value, list):
        return [replace_surrogates(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {replace_surrogates(key): replace_surrogates(item, depth + 1) for key, item in value.items()}
    return value


def describe_location(location: Sequence[int | str]) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return path.removeprefix(".") or "the top level"


def describe_problem(problem: ErrorDetails) -> str:
    place = describe_location(problem["loc"])
    return f"{place} is missing" if problem["type"] == "missing" else f"{place}: {problem['msg']}"


def salvage(model: type[Model], data: Any) -> tuple[Model, int]:
    """Validate, leaving out what is broken and not required. Also returns how many things were lost.

    A bad optional field goes first. A list entry goes when it lacks a required field, and a null counts
    as absent. What the model itself requires is never guessed.
    """
    try:
        return model.model_validate(data), 0
    except ValidationError as error:
        problems = first_problems = error.errors(include_url=False)
    data = _copy(data)
    lost: set[int] = set()
    removed: list[Any] = []  # Keeps the ids in `lost` from being reused.
    for _ in range(_REPAIR_ROUNDS):
        doomed = {(id(found[0]), found[1]): found for p in problems if (found := _culprit(data, p))}
        # From the back, so that list indices stay valid.
        for holder, key in sorted(doomed.values(), key=lambda d: -d[1] if isinstance(d[1], int) else 0):
            value = holder.pop(key)
            removed.append(value)
            if value is not None:
                lost.add(id(holder) if isinstance(holder, dict) else id(value))
        try:
            return model.model_validate(data), len(lost)
        except ValidationError as error:
            problems = error.errors(include_url=False)
    fatal = {problem["loc"][:1] for problem in problems}
    raise BadMessage(describe_problem(_first_fatal(first_problems, fatal)))


def _first_fatal(problems: list[ErrorDetails], fatal: set[tuple[int | str, ...]]) -> ErrorDetails:
    inside = [problem for problem in problems if problem["loc"][:1] in fatal] or problems
    return min(inside, key=lambda problem: len(problem["loc"]))


def _copy(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise BadMessage("it is nested too deeply")
    if isinstance(value, dict):
        return {key: _copy(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_copy(item, depth + 1) for item in value]
    return value


def _culprit(data: Any, problem: ErrorDetails) -> tuple[Any, Any] | None:
    """The deepest thing on the error's path that exists. Union tags on the path match nothing."""
    found = None
    for part in problem["loc"]:
        in_list = isinstance(data, list) and isinstance(part, int) and part < len(data)
        if in_list or (isinstance(data, dict) and part in data):
            found, data = (data, part), data[part]
    return found

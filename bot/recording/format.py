"""Encodes a recording's lines. docs/recordings.md describes them, and reader.py decodes them."""

import hashlib
import json
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import orjson

import policies
from policies import Decision
from policies.inputs import Input, encode_input
from policies.profile import Profile
from relay_client import State

FORMAT = "otra-bot recording"
VERSION = 1
PAUSE = b'{"kind":"pause"}\n'
_TOKEN = re.compile(rb"eyJ[\w-]{4,2000}\.[\w-]{4,2000}\.[\w-]{0,2000}")


@cache
def release() -> str:
    """A digest of the code that decides, since many releases can have one version number."""
    digest = hashlib.sha256()
    for file in sorted(Path(policies.__file__).parent.rglob("[!.]*.*")):
        if file.suffix != ".pyc":
            with suppress(OSError):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def header(passport: str, profile: Profile) -> bytes:
    fields = {"release": release(), "passport": passport, "profile": profile.model_dump(mode="json")}
    return _dump_with_stdlib({"format": FORMAT, "version": VERSION, **fields})


def start(
    why: str,
    policy: dict[str, Any],
    checkpoint: dict[str, Any],
    is_exact: bool = True,
    random_state: tuple[int, ...] = (),
) -> bytes:
    row = {"kind": "start", "why": why, "exact": is_exact, "policy": policy, "checkpoint": checkpoint}
    return _dump_with_stdlib(row | {"random": random_state} if random_state else row)


def step(message: Input, at: float, outcome: dict[str, Any]) -> bytes:
    """`outcome` is empty, or holds `out` or `fault`."""
    try:
        return _without_tokens(orjson.dumps({"at": at, "in": _encode(message), **outcome}) + b"\n")
    except (TypeError, ValueError):
        pass
    # A plugin's signal can hold anything, and no line is worth a resident.
    unsignalled = {"out": {**outcome["out"], "signals": []}} if "out" in outcome else outcome
    for attempt in (outcome, unsignalled):
        with suppress(Exception):
            return _dump_with_stdlib({"at": at, "in": encode_input(message), **attempt})
    return b""


def output(decision: Decision, has_changed: bool) -> dict[str, Any]:
    """What is new in a decision. The ranking is written only with a change or an order."""
    out: dict[str, Any] = {}
    if has_changed:
        out["doing"] = decision.doing and tuple(decision.doing)
    if decision.orders:
        out["orders"] = [order.to_wire() for order in decision.orders]
    if out:
        out["ranking"] = [
            (row.behaviour, round(row.score, 3), row.reason, row.target) for row in decision.ranking
        ]
    if decision.signals:
        out["signals"] = [tuple(signal) for signal in decision.signals]
    return out


def _encode(message: Input) -> dict[str, Any]:
    if isinstance(message, State):
        frame = message.model_dump_json(by_alias=True, exclude_none=True)
        return {"type": "perception", "data": orjson.Fragment(frame)}
    return encode_input(message)


def _dump_with_stdlib(row: dict[str, Any]) -> bytes:
    """Slower than orjson, but it keeps infinities, huge numbers and half emoji."""
    return _without_tokens(json.dumps(row, separators=(",", ":"), default=str).encode() + b"\n")


def _without_tokens(line: bytes) -> bytes:
    """The mind is never given its token, but a server or a neighbour could repeat one."""
    return _TOKEN.sub(b"[token]", line) if b"eyJ" in line else line

"""The stored form of a mind: plain JSON, with a version. The order of its keys matters to an exact replay."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, cast

from pydantic import TypeAdapter, ValidationError

from policies.engine import notes
from policies.inputs import Input, decode_input, encode_input
from policies.knowledge.memory import Memory
from policies.situation import MemoryPart
from relay_client import Action, parse_action
from relay_client.decoding import describe_problem

VERSION = 1


class BadCheckpoint(ValueError):
    """It is damaged, or from a later release."""


class Contents(NamedTuple):
    memory: Memory
    inbox: list[Input]
    """What has arrived since the last frame that was weighed."""
    sent: dict[str, Action]
    """Actions whose results may yet come, by request id."""


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: Any, exclude: set[str] | None = None) -> dict[str, Any]:
    adapter = _adapter(cast(type, type(value)))
    dumped: dict[str, Any] = adapter.dump_python(
        value, mode="json", exclude=exclude, fallback=repr, warnings=False
    )
    return dumped


def blank(parts: Iterable[type[MemoryPart]]) -> Contents:
    return Contents(Memory(parts={part.key: part() for part in parts}), [], {})


def write(contents: Contents) -> dict[str, Any]:
    memory = contents.memory
    return {
        "version": VERSION,
        "memory": {
            **_dump(memory, exclude={"notes", "parts"}),
            **{key: _dump(part) for key, part in memory.parts.items()},
            "notes": notes.encode(memory.notes),
        },
        "inbox": [encode_input(message) for message in contents.inbox],
        "sent": {request_id: action.to_wire() for request_id, action in contents.sent.items()},
    }


def read(stored: dict[str, Any], parts: Iterable[type[MemoryPart]]) -> Contents:
    try:
        if stored["version"] != VERSION:
            raise ValueError(f"it has version {stored['version']}, and this release reads {VERSION}")
        fields = stored["memory"]
        memory = _adapter(Memory).validate_python({**fields, "notes": notes.decode(fields.get("notes", {}))})
        memory.parts = {
            part.key: _adapter(cast(type, part)).validate_python(fields.get(part.key, {})) for part in parts
        }
        return Contents(
            memory,
            [decode_input(wire) for wire in stored["inbox"]],
            {request_id: parse_action(wire) for request_id, wire in stored["sent"].items()},
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = describe_problem(error.errors()[0]) if isinstance(error, ValidationError) else error
        raise BadCheckpoint(f"the checkpoint cannot be read: {cause}") from error

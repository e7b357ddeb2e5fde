"""The stored form of a mind: plain JSON, with a version. The order of its keys matters to an exact replay."""

from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from policies.inputs import Input, decode_input, encode_input
from policies.knowledge.memory import Memory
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
def _adapter() -> TypeAdapter[Memory]:
    return TypeAdapter(Memory)


def write(contents: Contents) -> dict[str, Any]:
    return {
        "version": VERSION,
        "memory": _adapter().dump_python(contents.memory, mode="json", fallback=repr, warnings=False),
        "inbox": [encode_input(message) for message in contents.inbox],
        "sent": {request_id: action.to_wire() for request_id, action in contents.sent.items()},
    }


def read(stored: dict[str, Any]) -> Contents:
    try:
        if stored["version"] != VERSION:
            raise ValueError(f"it has version {stored['version']}, and this release reads {VERSION}")
        return Contents(
            _adapter().validate_python(stored["memory"]),
            [decode_input(wire) for wire in stored["inbox"]],
            {request_id: parse_action(wire) for request_id, wire in stored["sent"].items()},
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = describe_problem(error.errors()[0]) if isinstance(error, ValidationError) else error
        raise BadCheckpoint(f"the checkpoint cannot be read: {cause}") from error

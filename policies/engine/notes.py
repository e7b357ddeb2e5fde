"""Stores `now.notes` as JSON so that values come back as they were, and names those that cannot."""

import math
from collections.abc import Callable
from typing import Any

from pydantic_core import to_jsonable_python

from policies.clock import HOUR
from policies.situation import Situation

_TAG = "__otra_bot_type__"
_BUILDERS: dict[str, Callable[[Any], Any]] = {
    each.__name__: each for each in (tuple, set, frozenset, dict, float)
}
_DEEPEST = 40
_VALUES_CHECKED_PER_SECOND = 200


class _Encoder:
    def __init__(self) -> None:
        self.count = 0
        self.problem = ""
        self._parents: list[int] = []

    def encode(self, value: Any) -> Any:
        self.count += 1
        kind = type(value)
        if value is None or kind in (str, int, bool):
            return value
        if kind is float:
            return value if math.isfinite(value) else {_TAG: "float", "value": repr(value)}
        if kind not in (list, dict, tuple, set, frozenset):
            self.problem = f"a value of type {kind.__name__}"
            return _nearest_json(value)
        if id(value) in self._parents or len(self._parents) >= _DEEPEST:
            self.problem = f"itself, or values nested over {_DEEPEST} deep"
            return None
        self._parents.append(id(value))
        encoded = self._encode_container(value)
        self._parents.pop()
        return encoded

    def _encode_container(self, value: Any) -> Any:
        if not isinstance(value, dict):
            items = [self.encode(item) for item in value]
            return items if isinstance(value, list) else {_TAG: type(value).__name__, "value": items}
        if _TAG not in value and all(type(key) is str for key in value):
            return {key: self.encode(item) for key, item in value.items()}
        return {_TAG: "dict", "value": [[self.encode(key), self.encode(item)] for key, item in value.items()]}


def _nearest_json(value: Any) -> Any:
    try:
        return to_jsonable_python(value, fallback=repr)
    except ValueError:
        return None


def encode(notes: dict[Any, Any]) -> Any:
    return _Encoder().encode(notes)


def decode(stored: Any) -> Any:
    if isinstance(stored, list):
        return [decode(item) for item in stored]
    if not isinstance(stored, dict):
        return stored
    if _TAG not in stored:
        return {key: decode(item) for key, item in stored.items()}
    content = decode(stored["value"])
    try:
        return _BUILDERS[stored[_TAG]](content)
    except TypeError:  # A key or member of a type that was warned of came back unhashable.
        return {repr(key): item for key, item in content} if stored[_TAG] == "dict" else content


def check(now: Situation) -> float:
    """Warns of each note that would come back changed. Returns the seconds until another check is due."""
    encoder = _Encoder()
    for key, value in now.notes.items():
        encoder.problem = ""
        encoder.encode((key, value))
        if encoder.problem and now.since(mark := f"warned of the note {key!r}") > HOUR:
            now.mark(mark)
            now.notify(
                "notes",
                f"now.notes[{key!r}] holds {encoder.problem}, which will not come back as it is once memory "
                "is saved. Use dict, list, tuple, set, str, int, float, bool and None.",
            )
    return encoder.count / _VALUES_CHECKED_PER_SECOND

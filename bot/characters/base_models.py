"""What the models of both formats share: forgiving keys, and errors that give the path and the cure."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from bot.errors import UsageProblem
from bot.userfiles import cure_for, match_keys
from relay_client.decoding import describe_location
from relay_client.text import harmless

Location = tuple[str | int, ...]
Text = Annotated[str, Field(max_length=4000)]
Filled = Annotated[str, Field(min_length=1, max_length=4000)]
Name = Annotated[str, Field(min_length=1, max_length=80)]
any_case = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)

_PLACEHOLDER = re.compile(r"\$\{[^{}]{1,80}\}")
_MOST_PROBLEMS = 10


class Part(BaseModel):
    """An object in a file. A null counts as absent."""

    model_config = ConfigDict(
        alias_generator=to_camel, extra="allow", str_strip_whitespace=True, allow_inf_nan=False
    )
    meaningless: ClassVar[dict[str, str]] = {}
    """Keys of the format that a city has no use for, each with the reason."""

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return match_keys({key: value for key, value in data.items() if value is not None}, cls)

    def unused(self, location: Location = ()) -> Iterator[tuple[Location, str]]:
        """Everything in it that will have no effect, and why."""
        for key in self.model_extra or {}:
            if key != "$schema":
                yield (*location, key), self.meaningless.get(key) or self.guess_at(key)
        for name, field in type(self).model_fields.items():
            value, inner = getattr(self, name), (*location, field.alias or name)
            if isinstance(value, Part):
                yield from value.unused(inner)
            elif isinstance(value, list):
                for index, entry in enumerate(value):
                    yield from entry.unused((*inner, index)) if isinstance(entry, Part) else ()

    @classmethod
    def guess_at(cls, key: str) -> str:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        nearest = difflib.get_close_matches(key, keys, n=1)
        return f"not a key of the format{f'; did you mean {nearest[0]}?' if nearest else ''}"


Parsed = TypeVar("Parsed", bound=Part)


def refuse(path: Path, problems: list[tuple[Location, str]]) -> UsageProblem:
    lines = [harmless(f"{path}: {describe_location(where)}: {cure}") for where, cure in problems]
    more = [f"{path}: and {len(lines) - _MOST_PROBLEMS} more."] * (len(lines) > _MOST_PROBLEMS)
    return UsageProblem("\n".join(lines[:_MOST_PROBLEMS] + more))


def parse(model: type[Parsed], data: dict[str, Any], path: Path) -> Parsed:
    # The description of a blank template itself speaks of ${VAR_NAME}.
    content = {key: value for key, value in data.items() if key != "description"}
    if unfilled := list(_placeholders(content, ())):
        raise refuse(path, unfilled)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise refuse(path, [(problem["loc"], cure_for(problem)) for problem in error.errors()]) from None


def _placeholders(value: Any, location: Location) -> Iterator[tuple[Location, str]]:
    if isinstance(value, str) and (found := _PLACEHOLDER.search(value)):
        yield location, f"{found[0]} is not filled in. Replace it with your own value."
    elif isinstance(value, list):
        for index, entry in enumerate(value):
            yield from _placeholders(entry, (*location, index))
    elif isinstance(value, dict):
        for key, entry in value.items():
            yield from _placeholders(key, location)
            yield from _placeholders(entry, (*location, key))

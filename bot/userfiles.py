"""The one place that reads files people write, however their editor saved them."""

import codecs
import difflib
import json
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bot.errors import UsageProblem
from relay_client.decoding import describe_location, replace_surrogates
from relay_client.text import harmless

MAX_BYTES = 1_000_000
Model = TypeVar("Model", bound=BaseModel)
_CURES = {
    "missing": "it is missing. Add it.",
    "string_too_short": "it is empty. Fill it in.",
    "string_too_long": "it is over {max_length:,} characters. Shorten it.",
    "string_type": "it must be text. Put it in double quotes.",
    "too_short": "it has too few entries. Give at least {min_length}.",
    "too_long": "it has too many entries. Give at most {max_length:,}.",
    "int_from_float": "it must be a whole number. Round it.",
    "list_type": "it must be a list. Put it in [square brackets].",
    "model_type": "it must be an object. Put its keys in {{braces}}.",
    "dict_type": "it must be an object. Put its keys in {{braces}}.",
    "literal_error": "that is not known. Use {expected}.",
    "greater_than_equal": "it is too small. Use {ge:g} or more.",
    "less_than_equal": "it is too large. Use {le:g} or less.",
    "greater_than": "it is too small. Use more than {gt:g}.",
    "less_than": "it is too large. Use less than {lt:g}.",
    "tuple_type": "it must be a list. Put it in [square brackets].",
    "value_error": "{error}",
}


def decode_text(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise UsageProblem(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(raw) > limit:
        raise UsageProblem(f"{path} is over the limit of {limit:,} bytes. Is it the right file?")
    return decode_text(raw)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageProblem(f'{path} is not valid TOML: {error}. Lines read like: key = "text"') from None


def read_json(path: Path, limit: int = MAX_BYTES) -> Any:
    return parse_json(read_text(path, limit), path)


def parse_json(text: str, path: Path) -> Any:
    try:
        return replace_surrogates(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise UsageProblem(f"{path} is not valid JSON: {error}. Mend it there.") from None


def match_keys(data: Mapping[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """Spell keys as the model does, whatever their case, spaces or hyphens."""

    def fold(key: str) -> str:
        return "".join(letter for letter in key.lower() if letter.isalnum())

    known = {fold(name): field.alias or name for name, field in model.model_fields.items()}
    return {known.get(fold(key), key): value for key, value in data.items()}


def known_keys(data: Mapping[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """The part that the model has fields for."""
    names, takes_any = _key_names(model), model.model_config.get("extra") == "allow"
    return {key: value for key, value in match_keys(data, model).items() if takes_any or key in names}


def require_keys(keys: Iterable[str], models: Sequence[type[BaseModel]], source: str) -> None:
    """Refuse a key that none of the models has."""
    for key in keys:
        if not any(known_keys({key: None}, model) for model in models):
            raise UsageProblem(harmless(f"{source}: {key}: {_unknown_key((key,), *models)}"))


def _key_names(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def validate(model: type[Model], data: Any, source: str | Path) -> Model:
    """Validate what a user wrote. The error names the source, the key and the cure."""
    try:
        return model.model_validate(match_keys(data, model) if isinstance(data, Mapping) else data)
    except ValidationError as error:
        lines = []
        for problem in error.errors(include_url=False)[:5]:
            is_unknown = problem["type"] == "extra_forbidden"
            cure = _unknown_key(problem["loc"], model) if is_unknown else cure_for(problem)
            place = describe_location([part for part in problem["loc"] if part != "[key]"])
            lines.append(harmless(f"{source}: {place}: {cure}"))
        raise UsageProblem("\n".join(lines)) from None


def cure_for(problem: ErrorDetails) -> str:
    if cure := _CURES.get(problem["type"]):
        return cure.format(**problem.get("ctx", {}))
    return f"{problem['msg'].replace('Input', 'it', 1).partition(',')[0]}. Change it to one."


def _unknown_key(location: tuple[int | str, ...], *models: type[BaseModel]) -> str:
    if len(location) > 1:
        return "unknown key. Check its spelling, or remove it."
    names = list(dict.fromkeys(name for model in models for name in _key_names(model)))
    nearest = difflib.get_close_matches(str(location[0]), names, n=1)
    if nearest:
        return f"unknown key. Did you mean {nearest[0]}?"
    return f"unknown key. The keys are: {', '.join(names) or '(none)'}."

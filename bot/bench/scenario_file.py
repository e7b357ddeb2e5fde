"""Scenarios from TOML files. The built-in ones are in `scenarios/`."""

import difflib
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

from bot import userfiles
from bot.errors import UsageProblem
from practice_city import rules
from practice_city.neighbours import KINDS, TROUBLED
from practice_city.rules import GOODS, NODE_KINDS, Settings
from practice_city.scenarios import Hours, Scenario, TimedEvent
from relay_client.text import harmless

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("scenarios").glob("*.toml"))}
MOST_NEIGHBOURS, MOST_EVENTS = 200, 100
SHORTEST_HOURS, LONGEST_HOURS = 0.001, 10_000
_NUMBER = re.compile(r" *\d+(\.\d*)? *")
_SOLD = [item_type for item_type, good in GOODS.items() if good.sold_in]


class NoSuchScenario(UsageProblem, ValueError):
    """A ValueError too, for the callers of `run_day` who catch that."""


def _known(word: Any, words: Collection[str]) -> str:
    folded = str(word).strip().lower().replace(" ", "_").replace("-", "_")
    if folded not in words:
        nearest = difflib.get_close_matches(folded[:100], words, n=1)
        cure = f"Did you mean {nearest[0]}?" if nearest else f"Use one of: {', '.join(words)}."
        raise ValueError(f"{str(word)[:100]!r} is not known. {cure}" if folded else f"it is missing. {cure}")
    return folded


def _one_of(*words: str) -> BeforeValidator:
    return BeforeValidator(lambda word: _known(word, words))


def _hours(least: float) -> BeforeValidator:
    def span(value: Any) -> Hours:
        ends = value if isinstance(value, list) else [value, value]
        ends = [float(end) if isinstance(end, str) and _NUMBER.fullmatch(end) else end for end in ends]
        if len(ends) != 2 or not all(type(end) in (int, float) for end in ends):
            raise ValueError("it must be a number of hours, such as 2.5, or a range, such as [2, 4].")
        if not least <= ends[0] <= ends[1] <= LONGEST_HOURS:
            raise ValueError(f"use hours from {least:g} to {LONGEST_HOURS:,}, the smaller first.")
        return ends[0], ends[1]

    return BeforeValidator(span)


def _neighbours(value: Any) -> int | tuple[str, ...]:
    if isinstance(value, list) and len(value) <= MOST_NEIGHBOURS:
        return tuple(_known(kind, sorted({*KINDS, *TROUBLED})) for kind in value)
    if type(value) is int and 0 <= value <= MOST_NEIGHBOURS:
        return value
    raise ValueError(f'give a number up to {MOST_NEIGHBOURS}, or their kinds, such as ["talker", "officer"].')


_NUMBERS = (int, float, float | None)
_AS_LIST = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Level = Annotated[float | None, Field(ge=0, le=100)]
_Money = Annotated[int, Field(ge=0, le=1_000_000)]
_SoldGood = Annotated[str, _one_of(*_SOLD)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_true_as_a_number(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, bool) and cls.model_fields[info.field_name or ""].annotation in _NUMBERS:
            raise ValueError("it must be a number, not true or false.")
        return value


class _Rules(_Table):
    dialect: Annotated[str, _one_of("server", "published")] = "server"
    reskinned: bool = False
    hiring: bool = True
    appetite: float = Field(default=1, ge=0.01, le=100)
    price_factor: float = Field(default=1, gt=0, le=1000)
    ubi: _Money = rules.UBI
    game_speed: float = Field(default=rules.GAME_SPEED, ge=0.1, le=100)
    passport_prefix: str | None = None
    spawn_jitter: float = Field(default=0, ge=0, le=500)
    instant_train: bool = False


class _Body(_Table):
    hunger: _Level = None
    thirst: _Level = None
    energy: _Level = None
    bladder: _Level = None
    health: float | None = Field(default=None, gt=0, le=100)
    social: _Level = None
    wallet: _Money = rules.NEWCOMER_WALLET
    items: dict[Annotated[str, _one_of(*GOODS)], Annotated[int, Field(ge=1, le=10_000)]] = {}


class _Event(_Table):
    kind: str
    at: Annotated[Hours, _hours(0)]
    hours: Annotated[Hours, _hours(SHORTEST_HOURS)] = (LONGEST_HOURS, LONGEST_HOURS)
    again_after: Annotated[Hours | None, _hours(SHORTEST_HOURS)] = None


class _Shortage(_Event):
    of: Annotated[list[Annotated[str, _one_of(*NODE_KINDS, *_SOLD)]], _AS_LIST] = Field(min_length=1)


class _PriceChange(_Event):
    of: Annotated[tuple[_SoldGood, ...], _AS_LIST] = ()
    factor: float = Field(gt=0, le=1000)


class _LostActions(_Event):
    share: float = Field(gt=0, le=1)


_EVENTS: dict[str, type[_Event]] = {
    "shortage": _Shortage,
    "price_change": _PriceChange,
    "outage": _Event,
    "lost_actions": _LostActions,
}


class _Kind(BaseModel):
    kind: Annotated[str, _one_of(*_EVENTS)] = Field(default="", validate_default=True)


class _File(_Table):
    version: Literal[1] = 1
    name: str = Field(default="", max_length=60)
    description: str = ""
    neighbours: Annotated[int | tuple[str, ...], BeforeValidator(_neighbours)] = 8
    crowd: bool = False
    society: bool = False
    count: int = Field(default=Scenario.count, ge=1, le=500)
    hours: float = Field(default=Scenario.hours, gt=0, le=LONGEST_HOURS)
    beside_stock_relay: bool = False
    prices: dict[_SoldGood, Annotated[int, Field(ge=1, le=1_000_000)]] = {}
    # Each of these is validated alone, so that a misspelt key in it gets a suggestion.
    rules: dict[str, Any] = {}
    body: dict[str, Any] = {}
    events: list[dict[str, Any]] = Field(default=[], max_length=MOST_EVENTS)


def _event(table: dict[str, Any], source: str) -> TimedEvent:
    kind = userfiles.validate(_Kind, table, source).kind
    keys = dict(userfiles.validate(_EVENTS[kind], table, source))
    keys.update(kind=kind, of=tuple(keys.get("of", ())))
    return TimedEvent(**keys)


def _check_places(file: dict[str, Any], path: Path) -> None:
    """In TOML a key belongs to the last heading above it, which is easy to miss."""
    if isinstance(file.get("events"), dict):
        raise UsageProblem(f"{path}: events: begin each with [[events]], in double brackets.")
    homes: dict[str, type[_Table]] = {
        "at the top, above any [heading]": _File,
        "under [rules]": _Rules,
        "under [body]": _Body,
    }
    events = file["events"] if isinstance(file.get("events"), list) else []
    tables: list[tuple[Any, type[_Table]]]
    tables = [(file, _File), (file.get("rules"), _Rules), (file.get("body"), _Body)]
    tables += [(event, _Event) for event in events]
    for table, model in tables:
        for key in table if isinstance(table, dict) else ():
            fitting = [home for home, owner in homes.items() if userfiles.known_keys({key: None}, owner)]
            if fitting and not userfiles.known_keys({key: None}, model):
                raise UsageProblem(harmless(f"{path}: {key}: it is in the wrong place. Put it {fitting[0]}."))


def _path_of(given: str) -> Path:
    path = BUILT_IN.get(given.strip().lower()) or Path(os.path.expanduser(given))
    if path.suffix.lower() != ".toml" and not os.path.isfile(path):
        known = ", ".join(BUILT_IN)
        raise NoSuchScenario(f"There is no scenario {given!r}. Name a .toml file, or one of: {known}.")
    return path


def load_scenario(name: str | os.PathLike[str]) -> Scenario:
    """A built-in scenario by its name, or a file by its path. Raises UsageProblem."""
    path = _path_of(os.fspath(name))
    if not (table := userfiles.read_toml(path)):
        raise UsageProblem(f"{path} sets nothing. Add a line such as: neighbours = 8")
    _check_places(userfiles.match_keys(table, _File), path)
    file = userfiles.validate(_File, table, path)
    settings = userfiles.validate(_Rules, file.rules, f"{path}: [rules]")
    body = userfiles.validate(_Body, file.body, f"{path}: [body]")
    return Scenario(
        settings=Settings(**dict(settings), prices=file.prices),
        neighbours=file.neighbours,
        beside_stock_relay=file.beside_stock_relay,
        name=file.name or path.stem,
        is_crowd=file.crowd if "crowd" in file.model_fields_set else "count" in file.model_fields_set,
        is_society=file.society,
        count=file.count,
        hours=file.hours,
        needs=body.model_dump(include=set(rules.NEEDS), exclude_none=True),
        wallet=body.wallet,
        items=body.items,
        events=tuple(_event(table, f"{path}: event {n}") for n, table in enumerate(file.events, 1)),
    )


def load_scenarios(names: Iterable[str]) -> list[Scenario]:
    """Each once. One that shares its name with another goes by its path."""
    loaded: dict[str, Scenario] = {}
    for given in names:
        scenario = load_scenario(given)
        if loaded.setdefault(scenario.name, scenario) != scenario:
            label = str(_path_of(given).absolute())
            loaded[label] = replace(scenario, name=label)
    return list(loaded.values())

"""A fleet's TOML file: a city, defaults, and a table for each member. Paths count from the file's folder."""

import contextlib
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from bot.characters import CharacterSettings
from bot.connection.config import parsed
from bot.errors import UsageProblem
from bot.fleet import MOST_MEMBERS
from bot.fleet.members import Identity, MemberOptions, MemberSpec, numbered
from bot.fleet.names import short_name
from bot.fleet.registration import Slot
from bot.personas import BUILT_IN, load_persona
from bot.plugins.source import split_file_spec
from bot.startup import Startup
from bot.userfiles import MAX_BYTES, match_keys, parse_toml, validate
from policies.talk.persona import Persona
from relay_client.text import harmless, utf16_length
from relay_client.transport.address import Server, parse_passport

VERSION = 1


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class _Options(_Table):
    policy: str = ""
    settings: dict[str, Any] = {}
    settings_file: str = ""
    persona: Any = None
    character: Annotated[list[str] | None, BeforeValidator(_listed)] = None
    obey: Annotated[list[str] | None, BeforeValidator(_listed)] = None
    follow: str = ""
    origin: str = Field(default="", max_length=100)
    appearance: dict[str, Any] = {}
    lifeguard: bool | None = None
    allow_depart: bool | None = None


_Palette = Annotated[int | None, Field(ge=0, le=7)]


class _Appearance(_Table):
    """As the city's registration form has them."""

    build: Annotated[
        Literal["Slim", "Medium", "Athletic", "Heavy"] | None,
        BeforeValidator(lambda word: str(word).strip().title()),
    ] = None
    height_cm: int | None = Field(default=None, ge=50, le=250)
    skin_tone: _Palette = None
    hair_style: _Palette = None
    hair_color: _Palette = None
    eye_color: _Palette = None
    distinguishing_feature: str | None = Field(default=None, max_length=200)


class _Entry(_Options):
    name: str = ""
    bio: str = ""
    count: int = Field(default=1, ge=1, le=MOST_MEMBERS)
    passport: str = ""
    token_file: str = ""


class _Top(_Table):
    version: int = VERSION
    server: str = ""
    defaults: dict[str, Any] = {}
    member: Annotated[list[dict[str, Any]], BeforeValidator(_listed)] = []


@dataclass(frozen=True)
class FleetFile:
    server: Server | None
    specs: list[MemberSpec]


def read_fleet(path: Path, base: MemberOptions) -> FleetFile:
    return base.supervision.startup.last_good(path, MAX_BYTES, lambda text: _parse(text, path, base))


def _parse(text: str, path: Path, base: MemberOptions) -> FleetFile:
    """A member's table wins over `[defaults]`, and that over `base`."""
    data = match_keys(parse_toml(text, path), _Top)
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise UsageProblem(f"{path} is for a newer otra-bot (version {version}). Upgrade to use it.")
    top = validate(_Top, data, path)
    if not top.member:
        raise UsageProblem(f'{path} has no members. Add one: a line [[member]], then name = "Ada Quill"')
    tables = {f"{path}: member {number}": table for number, table in enumerate(top.member, 1)}
    entries = {where: validate(_Entry, table, where) for where, table in tables.items()}
    if (total := sum(entry.count for entry in entries.values())) > MOST_MEMBERS:
        raise UsageProblem(f"{path} has {total:,} members, and the limit is {MOST_MEMBERS}. Split it in two.")
    where = f"{path}: defaults"
    defaults = validate(_Options, top.defaults, where)
    base, usual_looks = _adjusted(base, defaults, path.parent, where), _looks(defaults, where)
    specs: dict[str, MemberSpec] = {}
    unnamed = numbered()
    for where, entry in entries.items():
        options = _adjusted(base, entry, path.parent, where)
        whos: Sequence[Slot | Identity] = []
        if entry.passport or entry.token_file:
            with base.supervision.startup.optional(
                "It is left out.", entry.passport, entry.token_file, entry.count
            ):
                whos = [_identity(entry, path.parent, where)]
        else:
            origin, looks = entry.origin or defaults.origin, usual_looks | _looks(entry, where)
            whos = [
                replace(slot, bio=entry.bio or None, origin=origin or None, appearance=looks)
                for slot in _named(entry, where) or islice(unnamed, entry.count)
            ]
        with _blaming(where):
            for spec in options.specs(whos):
                if specs.setdefault(spec.who.key, spec) is not spec:
                    raise UsageProblem(f"{harmless(spec.who.key)} is listed twice. Rename or remove one.")
    return FleetFile(parsed(f"{path}: server", Server.parse, top.server), list(specs.values()))


def _looks(table: _Options, where: str) -> dict[str, Any]:
    return validate(_Appearance, table.appearance, f"{where}: appearance").model_dump(exclude_none=True)


def _beside(folder: Path, typed: str) -> Path:
    """A file written on Windows has backslashes."""
    return (folder / os.path.expanduser(typed.strip().replace("\\", "/"))).absolute()


def _adjusted(options: MemberOptions, table: _Options, folder: Path, where: str) -> MemberOptions:
    was, character = options.supervision, options.character
    source = was.source
    if table.policy:
        is_file = split_file_spec(table.policy)[0] is not None
        source = replace(source, spec=str(_beside(folder, table.policy)) if is_file else table.policy)
    if table.settings_file:
        source = replace(source, settings_file=_beside(folder, table.settings_file))
    supervision = replace(
        was,
        source=replace(source, settings={**source.settings, **table.settings}),
        lifeguard=was.lifeguard if table.lifeguard is None else table.lifeguard,
        allow_depart=was.allow_depart if table.allow_depart is None else table.allow_depart,
    )
    character = CharacterSettings(
        character.paths
        if table.character is None
        else tuple(_beside(folder, each) for each in table.character),
        character.obey if table.obey is None else tuple(table.obey),
        table.follow or character.follow,
    )
    persona = (
        options.persona if table.persona is None else _persona(table.persona, folder, where, was.startup)
    )
    return MemberOptions(supervision, persona, character)


def _persona(written: Any, folder: Path, where: str, startup: Startup) -> Persona:
    if not isinstance(written, str):
        return validate(Persona, written, f"{where}: persona")
    with _blaming(where):
        return load_persona(
            written if written.strip().lower() in BUILT_IN else _beside(folder, written), startup
        )


@contextlib.contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except UsageProblem as problem:
        as_keys = re.sub(
            r"--(character|obey|follow)\b", r"\1", problem.message.replace("--set:", "settings:")
        )
        raise UsageProblem(f"{where}: {as_keys}") from None


def _identity(entry: _Entry, folder: Path, where: str) -> Identity:
    if entry.count > 1:
        raise UsageProblem(f"{where}: a passport is one resident's. Remove count.")
    passport = parsed(f"{where}: passport", parse_passport, entry.passport)
    return Identity.of(passport, _beside(folder, entry.token_file) if entry.token_file else None, where)


def _named(entry: _Entry, where: str) -> list[Slot]:
    """Empty for members that are known only by their number."""
    if utf16_length(entry.bio) > 200:
        raise UsageProblem(f"{where}: bio is over 200 characters. Shorten it.")
    if not (name := " ".join(unicodedata.normalize("NFC", entry.name).split())):
        return []
    # The first has no number, so that raising the count keeps it.
    names = [name, *(f"{name} {number}" for number in range(2, entry.count + 1))]
    if not 2 <= utf16_length(name) <= utf16_length(names[-1]) <= 50:
        raise UsageProblem(f"{where}: a name has 2 to 50 characters. Change it.")
    return [Slot(each.casefold(), each, entry.bio or None, short_name(each)) for each in names]

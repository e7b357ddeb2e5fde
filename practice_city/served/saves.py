"""A city in a file. As on the real server, a restart ends walks and refills the nodes."""

import json
import time
from dataclasses import dataclass, fields
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from practice_city import lifecycle
from practice_city.city import City, Petition
from practice_city.need_rates import update_rates
from practice_city.resident import CityResident, Record
from practice_city.rules import Settings
from relay_client.decoding import describe_problem, replace_surrogates

VERSION = 1
MAX_BYTES = 50_000_000
_CURE = "It is left as it is: name another file to start a new city."


class BadSave(Exception):
    """The message names the file, the cause and the cure."""


@dataclass
class _SavedResident:
    record: Record
    building_id: str | None
    job_id: str | None
    suspect_id: str | None = None
    body_id: str | None = None


@dataclass
class _Save:
    version: int
    secret: str
    settings: Settings
    now: float
    stock: dict[str, int]
    petitions: list[Petition]
    residents: list[_SavedResident]


_FORMAT = TypeAdapter(_Save)


def snapshot(city: City, secret: str) -> bytes:
    residents = []
    for resident in city.residents.values():
        update_rates(city, resident)
        record = Record(**{field.name: getattr(resident, field.name) for field in fields(Record)})
        record.place = resident.position(city.clock.now)
        body = resident.carried_body if resident.is_alive else None
        linked = resident.building, resident.job, resident.suspect, body
        residents.append(_SavedResident(record, *(thing.id if thing else None for thing in linked)))
    save = _Save(VERSION, secret, city.settings, city.clock.now, city.stock, city.open_petitions(), residents)
    return json.dumps(_FORMAT.dump_python(save, by_alias=True)).encode()


def _parse(path: Path) -> _Save:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadSave(f"{path} is over the limit of {MAX_BYTES:,} bytes. {_CURE}")
        data = replace_surrogates(json.loads(path.read_bytes()))
    except OSError as error:
        raise BadSave(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except (ValueError, RecursionError):
        raise BadSave(f"{path} is not a saved city: it is not JSON. {_CURE}") from None
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise BadSave(f"{path} was saved by a newer otra-bot (format {version}). Upgrade to open it.")
    try:
        return _FORMAT.validate_python(data)
    except ValidationError as error:
        raise BadSave(f"{path} is not a saved city: {describe_problem(error.errors()[0])}. {_CURE}") from None


def restore(path: Path) -> tuple[City, str]:
    """The city, and the secret that signed its tokens."""
    save = _parse(path)
    city = City(save.settings, save.now, time.time())
    city.stock.update(save.stock)
    city.petitions = save.petitions
    for saved in save.residents:
        resident = CityResident(**{field.name: getattr(saved.record, field.name) for field in fields(Record)})
        resident.building = city.buildings.get(saved.building_id or "")
        resident.job = city.jobs.get(saved.job_id or "")
        lifecycle.add_to_city(city, resident)
    for saved in save.residents:
        resident = city.residents[saved.record.id]
        if suspect := city.residents.get(saved.suspect_id or ""):
            lifecycle.hold_suspect(city, resident, suspect)
        if body := city.residents.get(saved.body_id or ""):
            city.positions.remove(body)
            resident.carried_body = body
    return city, save.secret

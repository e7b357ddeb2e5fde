"""Options that met a setback, and behaviours that raised, are left out of the ranking for a while."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

CooldownKey = tuple[str, str | None]
"""A behaviour and its target. With no target it stands for the whole behaviour."""


@dataclass(slots=True)
class Cooldown:
    since: float
    until: float
    strikes: int
    reason: str


def _to_stored(key: CooldownKey) -> str:
    behaviour, target = key
    return f"{behaviour}!" if target is None else f"{behaviour}:{target}"


def _from_stored(text: Any) -> CooldownKey:
    behaviour, colon, target = str(text).partition(":")
    return (behaviour, target) if colon else (behaviour.removesuffix("!"), None)


Cooldowns = dict[Annotated[CooldownKey, PlainValidator(_from_stored), PlainSerializer(_to_stored)], Cooldown]

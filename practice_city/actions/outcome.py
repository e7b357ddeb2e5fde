"""How an action ends, and the checks that many share."""

import math
from typing import Any, NamedTuple

from practice_city.city import City
from practice_city.resident import Resident


class Done(NamedTuple):
    reason: str | None = None
    data: dict[str, Any] | None = None


class Refused(Exception):
    """The reason is a code where the real server's is one, and otherwise a sentence."""

    def __init__(self, reason: str, **data: Any) -> None:
        self.reason, self.data = reason, data


def require_inside(city: City, resident: Resident, building_type: str) -> None:
    if not resident.is_in(building_type):
        raise Refused(f"That is done inside {city.by_type[building_type].name}.")


def distance_between(city: City, one: Resident, other: Resident) -> float:
    return math.dist(one.position(city.clock.now), other.position(city.clock.now))


def find_other(city: City, resident: Resident, other_id: str, reach: float) -> Resident:
    other = city.residents.get(other_id)
    if other is None or other is resident or other.standing not in ("ALIVE", "DECEASED"):
        raise Refused("target_not_found")
    if not other.is_alive:
        raise Refused("target_dead")
    if distance_between(city, resident, other) > reach:
        raise Refused("target_too_far")
    return other


def inventory_of(resident: Resident) -> list[dict[str, Any]]:
    return [{"id": i.id, "type": i.type, "quantity": i.quantity} for i in resident.inventory.values()]

"""How an action ends, and the checks that many share."""

import math
from typing import Any, NamedTuple

from practice_city.city import City
from practice_city.resident import CityResident
from practice_city.rules import ENERGY


class Done(NamedTuple):
    reason: str | None = None
    data: dict[str, Any] | None = None


class Refused(Exception):
    """The reason is a code where the real server's is one, and otherwise a sentence."""

    def __init__(self, reason: str, **data: Any) -> None:
        self.reason, self.data = reason, data


def require_inside(city: City, resident: CityResident, building_type: str) -> None:
    if not resident.is_in(building_type):
        raise Refused(f"That is done inside {city.by_type[building_type].name}.")


def distance_between(city: City, one: CityResident, other: CityResident) -> float:
    return math.dist(one.position(city.clock.now), other.position(city.clock.now))


def require_energy(
    city: City, resident: CityResident, cost: float, reason: str = "You are too tired."
) -> None:
    if (energy := resident.body.level(ENERGY, city.clock.now)) < cost:
        raise Refused(reason, energy_needed=cost, energy_current=energy)


def find_resident(city: City, resident_id: str) -> CityResident:
    resident = city.residents.get(resident_id)
    if resident is None or not resident.is_in_city:
        raise Refused("target_not_found")
    return resident


def find_other(city: City, resident: CityResident, other_id: str, reach: float) -> CityResident:
    other = find_resident(city, other_id)
    if not other.is_alive:
        raise Refused("target_is_dead")
    if distance_between(city, resident, other) > reach:
        raise Refused("target_too_far")
    return other


def inventory_of(resident: CityResident) -> list[dict[str, Any]]:
    return [{"id": i.id, "type": i.type, "quantity": i.quantity} for i in resident.inventory.values()]

"""Who is where. Those who stand are filed by block, so that looking round costs only what is near."""

import math

from practice_city.resident import CityResident
from practice_city.terrain import Point

BLOCK = 384
Nearby = list[tuple[CityResident, Point, float]]
"""Each resident with its position and its distance."""


class SpatialIndex:
    def __init__(self) -> None:
        self._blocks: dict[tuple[float, float], dict[CityResident, None]] = {}
        self._moving: dict[CityResident, tuple[float, float, float, float]] = {}
        """Each with the box that its walk keeps within."""

    def stand(self, resident: CityResident) -> None:
        x, y = resident.place
        self._blocks.setdefault((x // BLOCK, y // BLOCK), {})[resident] = None

    def move(self, resident: CityResident) -> None:
        # A suspect has no walk of its own, and may be taken anywhere.
        anywhere = [(-math.inf, -math.inf), (math.inf, math.inf)]
        xs, ys = zip(*(resident.walk.points if resident.walk else anywhere), strict=True)
        self._moving[resident] = min(xs), min(ys), max(xs), max(ys)

    def remove(self, resident: CityResident) -> None:
        x, y = resident.place
        self._moving.pop(resident, None)
        self._blocks.get((x // BLOCK, y // BLOCK), {}).pop(resident, None)

    def standing_near(self, point: Point, reach: float) -> Nearby:
        x, y = point
        rows = range(int((y - reach) // BLOCK), int((y + reach) // BLOCK) + 1)
        found = []
        for column in range(int((x - reach) // BLOCK), int((x + reach) // BLOCK) + 1):
            for row in rows:
                for other in self._blocks.get((column, row), ()):
                    if (distance := math.dist(point, other.place)) <= reach:
                        found.append((other, other.place, distance))
        return found

    def near(self, point: Point, reach: float, now: float) -> Nearby:
        """Bodies too, and whoever is at the point itself."""
        found = self.standing_near(point, reach)
        west, north, east, south = point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach
        for other, (left, top, right, bottom) in self._moving.items():
            if left <= east and right >= west and top <= south and bottom >= north:
                place = other.position(now)
                if (distance := math.dist(point, place)) <= reach:
                    found.append((other, place, distance))
        return found

"""Who is where. Those who stand are filed by block, so that looking round costs only what is near."""

import math
from collections import defaultdict
from functools import lru_cache

from practice_city.resident import CityResident
from practice_city.terrain import Point

BLOCK = 384
Nearby = list[tuple[CityResident, Point, float]]
"""Each resident with its position and its distance."""


class SpatialIndex:
    def __init__(self) -> None:
        self._blocks = defaultdict[tuple[float, float], dict[CityResident, None]](dict)
        self._blocks_within = lru_cache(maxsize=4096)(self._list_blocks)
        self._moving: dict[CityResident, tuple[float, float, float, float]] = {}
        """Each with the box that its walk keeps within."""

    def stand(self, resident: CityResident) -> None:
        x, y = resident.place
        self._blocks[x // BLOCK, y // BLOCK][resident] = None

    def move(self, resident: CityResident) -> None:
        # A suspect has no walk of its own, and may be taken anywhere.
        anywhere = [(-math.inf, -math.inf), (math.inf, math.inf)]
        xs, ys = zip(*(resident.walk.points if resident.walk else anywhere), strict=True)
        self._moving[resident] = min(xs), min(ys), max(xs), max(ys)

    def remove(self, resident: CityResident) -> None:
        x, y = resident.place
        self._moving.pop(resident, None)
        self._blocks[x // BLOCK, y // BLOCK].pop(resident, None)

    def _list_blocks(
        self, west: float, east: float, north: float, south: float
    ) -> list[dict[CityResident, None]]:
        rows = range(int(north), int(south) + 1)
        return [self._blocks[column, row] for column in range(int(west), int(east) + 1) for row in rows]

    def standing_near(self, point: Point, reach: float) -> Nearby:
        x, y = point
        blocks = self._blocks_within(
            (x - reach) // BLOCK, (x + reach) // BLOCK, (y - reach) // BLOCK, (y + reach) // BLOCK
        )
        found = []
        for block in blocks:
            for other in block:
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

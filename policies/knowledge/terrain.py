"""Walking distances over the city's obstacles. A straight line misleads where a railway is in the way."""

import math
from array import array
from dataclasses import dataclass
from functools import lru_cache
from operator import sub

from relay_client.citymap import CityMap

_MOST_TILES = 40_000  # A larger map would hold up a decision; it is walked by estimate.
_UNREACHED = 0xFFFF
_SPREAD = (0.05, 0.5, 0.95)


@dataclass(frozen=True, slots=True)
class Terrain:
    tile: int
    width: int
    tiles: str
    """Row after row, `#` where blocked, with a blocked border added all round."""

    @classmethod
    def of(cls, city: CityMap) -> "Terrain | None":
        is_whole = len(city.obstacles) == city.height and all(len(r) == city.width for r in city.obstacles)
        if not is_whole or city.width * city.height > _MOST_TILES:
            return None
        edge = "#" * (city.width + 2)
        rows = ("#" + "".join("#" if code else "." for code in row) + "#" for row in city.obstacles)
        return cls(city.tile_size, city.width + 2, edge + "".join(rows) + edge)

    def _index(self, x: float, y: float) -> int:
        column, row = int(x // self.tile) + 1, int(y // self.tile) + 1
        index = row * self.width + column
        return (
            index if 0 < column < self.width - 1 and self.width < index < len(self.tiles) - self.width else 0
        )

    def is_open(self, x: float, y: float) -> bool:
        return self.tiles[self._index(x, y)] == "."

    def open_beside(self, x: float, y: float) -> tuple[float, float] | None:
        """The middle of the nearest open tile, if there is one within two."""
        column, row, near = x // self.tile + 0.5, y // self.tile + 0.5, range(-2, 3)
        around = (
            ((column + across) * self.tile, (row + down) * self.tile) for across in near for down in near
        )
        spots = (spot for spot in around if self.is_open(*spot))
        return min(spots, key=lambda spot: math.dist(spot, (x, y)), default=None)

    def distance(self, x: float, y: float, goal_x: float, goal_y: float) -> float | None:
        """Pixels to walk, or None where no path is known. Cheap for goals that are asked about again."""
        steps = _flood(self.tiles, self.width, self._index(goal_x, goal_y))[self._index(x, y)]
        return None if steps == _UNREACHED else steps * self.tile

    def estimate(self, x: float, y: float, goal_x: float, goal_y: float) -> float:
        """Nearly `distance`, and as cheap for any number of goals.

        No walk is shorter than the difference between how far its two ends are from a landmark.
        """
        here = _from_landmarks(self.tiles, self.width, self._index(x, y))
        there = _from_landmarks(self.tiles, self.width, self._index(goal_x, goal_y))
        gaps = (gap for gap in map(abs, map(sub, here, there)) if gap <= _MOST_TILES / 2)
        return max(abs(x - goal_x) + abs(y - goal_y), max(gaps, default=0) * self.tile)


@lru_cache(maxsize=4096)
def _from_landmarks(tiles: str, width: int, index: int) -> tuple[int, ...]:
    """Steps from nine open tiles, spread over the map."""
    rows = len(tiles) // width
    spread = (int(rows * down) * width + int(width * across) for down in _SPREAD for across in _SPREAD)
    return tuple(_flood(tiles, width, max(0, tiles.find(".", start)))[index] for start in spread)


@lru_cache(maxsize=256)
def _flood(tiles: str, width: int, goal: int) -> "array[int]":
    steps = array("H", [_UNREACHED]) * len(tiles)
    frontier, count = [goal] if goal else [], 0
    unvisited = bytearray(tiles.replace("#", "\0"), "ascii")
    unvisited[goal] = 0
    while frontier:
        reached = []
        for index in frontier:
            steps[index] = count
            for beside in (index - 1, index + 1, index - width, index + width):
                if unvisited[beside]:
                    unvisited[beside] = 0
                    reached.append(beside)
        frontier, count = reached, count + 1
    return steps

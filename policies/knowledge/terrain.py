"""Walking distances over the city's obstacles. A straight line misleads where a railway is in the way."""

import math
import sys
from array import array
from dataclasses import dataclass
from functools import lru_cache
from operator import sub

from relay_client.citymap import CityMap

_MOST_TILES = 40_000  # A larger map would hold up a decision; it is walked by estimate.
_UNREACHED = 0xFFFF
_DIGITS = bytes.maketrans(b"01", b"\0\1")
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
        return _index_in(self.tile, self.width, len(self.tiles), x, y)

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
        tile, width, size = self.tile, self.width, len(self.tiles)
        from_goal = _flood(self.tiles, width, _index_in(tile, width, size, goal_x, goal_y))
        steps = from_goal[_index_in(tile, width, size, x, y)]
        return None if steps == _UNREACHED else steps * tile

    def estimate(self, x: float, y: float, goal_x: float, goal_y: float) -> float:
        """Nearly `distance`, and as cheap for any number of goals.

        No walk is shorter than the difference between how far its two ends are from a landmark.
        """
        here = _from_landmarks(self.tiles, self.width, self._index(x, y))
        there = _from_landmarks(self.tiles, self.width, self._index(goal_x, goal_y))
        gaps = (gap for gap in map(abs, map(sub, here, there)) if gap <= _MOST_TILES / 2)
        return max(abs(x - goal_x) + abs(y - goal_y), max(gaps, default=0) * self.tile)


@lru_cache(maxsize=256)
def _index_in(tile: int, width: int, size: int, x: float, y: float) -> int:
    """0 off the map. A frame asks about the same few points many times."""
    column = int(x // tile) + 1
    index = (int(y // tile) + 1) * width + column
    return index if 0 < column < width - 1 and width < index < size - width else 0


@lru_cache(maxsize=4096)
def _from_landmarks(tiles: str, width: int, index: int) -> tuple[int, ...]:
    """Steps from nine open tiles, spread over the map."""
    rows = len(tiles) // width
    spread = (int(rows * down) * width + int(width * across) for down in _SPREAD for across in _SPREAD)
    return tuple(_flood(tiles, width, max(0, tiles.find(".", start)))[index] for start in spread)


@lru_cache(maxsize=256)
def _flood(tiles: str, width: int, goal: int) -> "array[int]":
    """Steps from every tile. A set of tiles is the bits of one integer, so a ring of them takes a few shifts.

    Counts are kept as one such set for each binary digit, in Gray code, where a step changes only one digit.
    """
    start = ring = 1 << len(tiles) - 1 - goal if goal else 0
    walkable = int(tiles.replace("#", "0").replace(".", "1"), 2) | start
    unseen, gray, count = walkable ^ start, [0] * 16, 0
    while ring := (ring << 1 | ring >> 1 | ring << width | ring >> width) & unseen:
        count += 1
        gray[(count & -count).bit_length() - 1] ^= unseen
        unseen ^= ring

    def sixteen_bits_each(bits: int) -> int:
        spelt = f"{bits:0{len(tiles)}b}".encode().translate(_DIGITS)
        widened = bytearray(2 * len(tiles))
        widened[sys.byteorder == "big" :: 2] = spelt
        return int.from_bytes(widened, sys.byteorder)

    steps = digit = 0
    for changes in reversed(gray[: count.bit_length()]):
        digit ^= changes
        steps = steps << 1 | sixteen_bits_each(digit)
    steps |= sixteen_bits_each((1 << len(tiles)) - 1 ^ walkable | unseen) * _UNREACHED
    return array("H", steps.to_bytes(2 * len(tiles), sys.byteorder))

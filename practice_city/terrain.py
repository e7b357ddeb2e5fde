"""Where one can walk, and what stands between two points."""

import math
from collections.abc import Sequence
from functools import lru_cache

from practice_city.rules import TILE

Point = tuple[float, float]
HALF_BODY = 8


def centre(tile_x: int, tile_y: int) -> Point:
    return (tile_x + 0.5) * TILE, (tile_y + 0.5) * TILE


def centre_of(point: Point) -> Point:
    return centre(int(point[0] // TILE), int(point[1] // TILE))


class Terrain:
    """A fenced grid. Tiles are numbered row by row, and a set of tiles is the bits of one integer,
    so that a breadth-first search takes a few shifts for each step of the way."""

    def __init__(self, obstacles: Sequence[Sequence[int]]) -> None:
        self.width, self.height = len(obstacles[0]), len(obstacles)
        self._blocked = [bool(code) for row in obstacles for code in row]
        self._open = int("".join("0" if blocked else "1" for blocked in reversed(self._blocked)), 2)
        self._corners = lru_cache(maxsize=8192)(self._search)
        self._barriers = lru_cache(maxsize=32768)(self._count_barriers)

    def _tile(self, point: Point) -> int:
        return int(point[1] // TILE) * self.width + int(point[0] // TILE)

    def is_open(self, x: float, y: float) -> bool:
        inside = 0 <= x < self.width * TILE and 0 <= y < self.height * TILE
        return inside and not self._blocked[int(y // TILE) * self.width + int(x // TILE)]

    def has_room(self, x: float, y: float) -> bool:
        """Whether a resident's whole square fits here."""
        if not (
            HALF_BODY <= x < self.width * TILE - HALF_BODY and HALF_BODY <= y < self.height * TILE - HALF_BODY
        ):
            return False
        left, right = int((x - HALF_BODY) // TILE), int((x + HALF_BODY) // TILE)
        top, bottom = int((y - HALF_BODY) // TILE) * self.width, int((y + HALF_BODY) // TILE) * self.width
        blocked = self._blocked
        return not (
            blocked[top + left] or blocked[top + right] or blocked[bottom + left] or blocked[bottom + right]
        )

    def step(self, x: float, y: float, dx: float, dy: float) -> Point:
        """Along both axes if there is room afterwards, or else one. Deep in a wall, neither."""
        for there in ((x + dx, y + dy), (x + dx, y), (x, y + dy)):
            if self.has_room(*there):
                return there
        return x, y

    def clear_of_walls(self, point: Point) -> Point:
        """Where a walker on this tile would be, had it slid along the wall that its straight line brushes."""
        if self.has_room(*point) or not self.is_open(*point):
            return point
        slack = TILE / 2 - HALF_BODY - 0.01
        x, y = centre_of(point)
        return min(max(point[0], x - slack), x + slack), min(max(point[1], y - slack), y + slack)

    def route(self, start: Point, goal: Point) -> list[Point] | None:
        """The turning points of a shortest four-connected path, from the start to the goal itself."""
        if not (self.is_open(*goal) and 0 <= min(start) <= max(start) < self.width * TILE):
            return None
        corners = self._corners(self._tile(start), self._tile(goal))
        return None if corners is None else [start, *corners, goal]

    def barriers(self, one: Point, other: Point) -> int:
        """How many runs of blocked tiles the straight line crosses."""
        first, second = self._tile(one), self._tile(other)
        return self._barriers(first, second) if first < second else self._barriers(second, first)

    def _search(self, start: int, goal: int) -> tuple[Point, ...] | None:
        width, wanted = self.width, 1 << start
        ring = 1 << goal
        unseen = (self._open | wanted) ^ ring
        rings = []
        while not ring & wanted:
            rings.append(ring)
            ring = (ring << 1 | ring >> 1 | ring << width | ring >> width) & unseen
            if not ring:
                return None
            unseen ^= ring
        corners = []
        here, heading = start, 0
        for ring in reversed(rings):
            if not (heading and ring >> (here + heading) & 1):
                if here != start:
                    corners.append(centre(here % width, here // width))
                heading = next(step for step in (-width, width, -1, 1) if ring >> (here + step) & 1)
            here += heading
        return tuple(corners)

    def _count_barriers(self, first: int, second: int) -> int:
        (y, x), (end_y, end_x) = divmod(first, self.width), divmod(second, self.width)
        steps = 2 * max(abs(end_x - x), abs(end_y - y))
        runs, was_blocked = 0, False
        for step in range(1, steps):
            share = step / steps
            column, row = math.floor(x + 0.5 + (end_x - x) * share), math.floor(y + 0.5 + (end_y - y) * share)
            blocked = self._blocked[row * self.width + column]
            runs += blocked and not was_blocked
            was_blocked = blocked
        return runs

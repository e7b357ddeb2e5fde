"""A walk is a timed path, worked out once: where its walker is can be read off for any moment."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

from practice_city.places import Building
from practice_city.rules import TICK, WALK_SPEED
from practice_city.terrain import Point, Terrain

STEP_SECONDS = 0.05
STRETCH_STEPS = 100
PATIENCE_AT_A_WALL = 1.0


@dataclass(slots=True)
class Walk:
    times: list[float]
    points: list[Point]
    speed: float = WALK_SPEED
    goal: Point | None = None
    into: Building | None = None
    heading: float | None = None
    """Set for `move`, which goes on stretch after stretch until it is stopped."""
    ends_blocked: bool = False

    def position(self, now: float) -> Point:
        times = self.times
        leg = bisect_right(times, now)
        if leg == len(times):
            return self.points[-1]
        (x, y), (next_x, next_y) = self.points[leg - 1], self.points[leg]
        share = (now - times[leg - 1]) / (times[leg] - times[leg - 1])
        return x + (next_x - x) * share, y + (next_y - y) * share

    def facing(self, now: float, otherwise: float) -> float:
        if self.heading is not None:
            return self.heading
        leg = min(bisect_right(self.times, now), len(self.times) - 1)
        (x, y), (next_x, next_y) = self.points[leg - 1], self.points[leg]
        if (x, y) == (next_x, next_y):
            return otherwise
        return round(math.degrees(math.atan2(next_y - y, next_x - x))) % 360


def _timed(points: list[Point], now: float) -> list[float]:
    times = [now]
    for here, there in pairwise(points):
        times.append(times[-1] + math.dist(here, there) / WALK_SPEED)
    times[-1] = max(times[-1], now + TICK)
    return times


def along(route: list[Point], now: float, short_by: float, into: Building | None) -> Walk:
    """Follow a route, and stop short of its end."""
    *points, goal = route
    (x, y), last_leg = points[-1], math.dist(points[-1], goal)
    share = 1 - short_by / last_leg if last_leg > short_by else 0
    if share or len(points) == 1:
        points.append((x + (goal[0] - x) * share, y + (goal[1] - y) * share))
    return Walk(_timed(points, now), points, goal=goal, into=into)


def sliding(terrain: Terrain, start: Point, now: float, heading: float, speed: float) -> Walk:
    """The next few seconds of going one way, sliding along whatever is in it."""
    stride = speed * STEP_SECONDS
    dx, dy = stride * math.cos(math.radians(heading)), stride * math.sin(math.radians(heading))
    x, y = start
    points = [start]
    for _ in range(STRETCH_STEPS):
        # Somebody already brushing a wall may move as long as their middle stays clear.
        fits = terrain.has_room if terrain.has_room(x, y) else terrain.is_open
        x += dx if fits(x + dx, y) else 0
        y += dy if fits(x, y + dy) else 0
        points.append((x, y))
    return Walk([now + STEP_SECONDS * step for step in range(len(points))], points, speed, heading=heading)


def carried_on(walk: Walk, terrain: Terrain, start: Point, now: float) -> Walk:
    """What becomes of a walk when its walker is put somewhere else: it makes straight for its next turn."""
    if walk.heading is not None:
        return sliding(terrain, start, now, walk.heading, walk.speed)
    rest = walk.points[min(bisect_right(walk.times, now), len(walk.points) - 1) :]
    steps = math.ceil(math.dist(start, rest[0]) / 4)
    reached = start
    for step in range(1, steps + 1):
        x, y = (start[axis] + (rest[0][axis] - start[axis]) * step / steps for axis in (0, 1))
        if not terrain.is_open(x, y):
            times = _timed([start, reached], now)
            times.append(times[-1] + PATIENCE_AT_A_WALL)
            return Walk(times, [start, reached, reached], goal=walk.goal, ends_blocked=True)
        reached = x, y
    return Walk(_timed([start, *rest], now), [start, *rest], goal=walk.goal, into=walk.into)

"""A walk is a timed path, worked out once: where its walker is can be read off for any moment."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

from practice_city.layout import Building
from practice_city.rules import TICK, TILE, WALK_SPEED
from practice_city.terrain import Point, Terrain, centre_of

STEP_SECONDS = 1 / 30
STRETCH_STEPS = 150
WAYPOINT_REACH = 16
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
    waypoints: tuple[Point, ...] = ()
    """Those still to come after this stretch, for a walk that is sliding along a wall."""
    ends_blocked: bool = False

    def is_moving(self, now: float) -> bool:
        return not (self.ends_blocked and now >= self.times[-2])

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


def along(terrain: Terrain, route: list[Point], now: float, short_by: float, into: Building | None) -> Walk:
    """Follow a route, and stop short of its end."""
    *points, goal = route
    (x, y), last_leg = points[-1], math.dist(points[-1], goal)
    share = 1 - short_by / last_leg if last_leg > short_by else 0
    if share or len(points) == 1:
        points.append((x + (goal[0] - x) * share, y + (goal[1] - y) * share))
    walk = Walk(_timed(points, now), points, goal=goal, into=into)
    if terrain.has_room(*route[0]):
        return walk
    (x, y), (next_x, next_y) = centre_of(route[0]), centre_of(route[1])
    next_tile = x + TILE * ((next_x > x) - (next_x < x)), y + TILE * ((next_y > y) - (next_y < y))
    return steered(terrain, walk, route[0], now, (next_tile, *points[1:]))


def sliding(terrain: Terrain, start: Point, now: float, heading: float, speed: float) -> Walk:
    """The next few seconds of going one way, sliding along whatever is in it. A full block ends it."""
    stride = speed * STEP_SECONDS
    dx, dy = stride * math.cos(math.radians(heading)), stride * math.sin(math.radians(heading))
    points, is_blocked = [start], False
    while len(points) <= STRETCH_STEPS and not is_blocked:
        points.append(terrain.step(*points[-1], dx, dy))
        is_blocked = points[-1] == points[-2]
    times = [now + STEP_SECONDS * step for step in range(len(points))]
    return Walk(times, points, speed, heading=heading, ends_blocked=is_blocked)


def steered(terrain: Terrain, walk: Walk, start: Point, now: float, waypoints: tuple[Point, ...]) -> Walk:
    """Make straight for the first waypoint, walls or no walls. From there on the way is clear."""
    times, points, (to_x, to_y) = [now], [start], waypoints[0]
    for _ in range(STRETCH_STEPS):
        x, y = here = points[-1]
        if (far := math.dist(here, waypoints[0])) < WAYPOINT_REACH:
            rest = [here, *(waypoints[1:] or [here])]
            times += _timed(rest, times[-1])[1:]
            return Walk(times, points + rest[1:], goal=walk.goal, into=walk.into)
        share = WALK_SPEED * STEP_SECONDS / far
        points.append(terrain.step(x, y, (to_x - x) * share, (to_y - y) * share))
        if points[-1] == here:
            return Walk([*times, times[-1] + PATIENCE_AT_A_WALL], points, goal=walk.goal, ends_blocked=True)
        times.append(times[-1] + STEP_SECONDS)
    return Walk(times, points, goal=walk.goal, into=walk.into, waypoints=waypoints)


def carried_on(walk: Walk, terrain: Terrain, start: Point, now: float) -> Walk:
    """What becomes of a walk when its walker is put somewhere else: it heads back to where it left off."""
    if walk.heading is not None:
        return sliding(terrain, start, now, walk.heading, walk.speed)
    rest = walk.points[bisect_right(walk.times, now) :]
    return steered(terrain, walk, start, now, walk.waypoints or (centre_of(walk.position(now)), *rest))

"""Where and when a guide's stop is open."""

import math
from itertools import pairwise

from policies.knowledge.atlas import Located
from policies.roles.role import Hours, Zone

_DAY = 24 * 60
Point = tuple[float, float]


def contains(zone: Zone, at: Located) -> bool:
    edges = list(pairwise((*zone.points, zone.points[0 if zone.is_closed else -1])))
    if any(_distance(at, start, end) <= zone.reach for start, end in edges):
        return True
    return zone.is_closed and sum(_is_crossed(at, start, end) for start, end in edges) % 2 == 1


def _distance(at: Located, start: Point, end: Point) -> float:
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], at.x - start[0], at.y - start[1]
    along = max(0, min(1, (x * dx + y * dy) / (dx * dx + dy * dy))) if dx * dx + dy * dy else 0
    return math.hypot(x - along * dx, y - along * dy)


def _is_crossed(at: Located, start: Point, end: Point) -> bool:
    """By a ray going east."""
    if (start[1] > at.y) == (end[1] > at.y):
        return False
    return at.x < start[0] + (at.y - start[1]) * (end[0] - start[0]) / (end[1] - start[1])


def minutes_until_open(hours: tuple[Hours, ...], world_time: float | None) -> float:
    """In game minutes; 0 while open. A city's first day is a Sunday, and one with no clock never closes."""
    if not hours or world_time is None:
        return 0
    waits = []
    for window in hours:
        length = (window.closes - window.opens) % _DAY or _DAY
        for day in window.days:
            since_opening = (world_time / 60 - day * _DAY - window.opens) % (7 * _DAY)
            waits.append(0 if since_opening < length else 7 * _DAY - since_opening)
    return min(waits)

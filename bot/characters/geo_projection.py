"""Fits a tour's latitudes and longitudes to a city's map: north stays up, and shapes stay true."""

import math
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from bot.characters.geoagents import Agent, Position
from policies.knowledge.atlas import Atlas, Place, Spot, apart
from policies.roles.role import Zone
from policies.roles.zones import contains
from policies.tasks.places import building_named

_METRES_PER_DEGREE = 111_320
_SHARE_OF_THE_MAP = 0.6
_MOST_PIXELS_PER_METRE = 32
_SMALLEST_ZONE = 80.0
_EARSHOT = 150.0
_TILE = 32
_ELBOW_ROOM = 2 * _TILE
_FURTHEST_SHIFT_IN_TILES = 40
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Site(NamedTuple):
    spot: Spot
    building_id: str | None
    zone: Zone
    where: str


class _Projection:
    def __init__(self, agents: list[Agent], atlas: Atlas) -> None:
        placed = [(each, agent.anchor.reach) for agent in agents for each in agent.anchor.positions]
        placed = placed or [(Position(lat=0, lng=0), 0)]
        self._origin = placed[0][0]
        discs = [(*self._metres(position), reach) for position, reach in placed]
        west, east = min(x - r for x, _, r in discs), max(x + r for x, _, r in discs)
        north, south = min(y - r for _, y, r in discs), max(y + r for _, y, r in discs)
        room = min(atlas.width / max(1, east - west), atlas.height / max(1, south - north))
        self.scale = min(_MOST_PIXELS_PER_METRE, room * _SHARE_OF_THE_MAP)
        self._left = atlas.width / 2 - (west + east) / 2 * self.scale
        self._top = atlas.height / 2 - (north + south) / 2 * self.scale

    def _metres(self, position: Position) -> tuple[float, float]:
        degrees_east = (position.lng - self._origin.lng + 180) % 360 - 180  # Across the date line too.
        east = degrees_east * math.cos(math.radians(self._origin.lat)) * _METRES_PER_DEGREE
        return east, (self._origin.lat - position.lat) * _METRES_PER_DEGREE

    def __call__(self, position: Position) -> tuple[float, float]:
        x, y = self._metres(position)
        return self._left + x * self.scale, self._top + y * self.scale


def find_sites(agents: list[Agent], atlas: Atlas) -> list[Site]:
    project, sites = _Projection(agents, atlas), list[Site]()
    for agent in agents:
        anchor = agent.anchor
        points = tuple(map(project, anchor.positions)) or ((atlas.width / 2, atlas.height / 2),)
        # On a tour of a whole country, true zones would be smaller than a resident.
        size = math.dist(min(points), max(points)) if anchor.type == "polygon" else 0
        reach = max(anchor.reach * project.scale, _SMALLEST_ZONE - size / 2, _TILE)
        zone = Zone(
            points=points,
            reach=_EARSHOT if anchor.type == "code" else reach,
            is_closed=anchor.type == "polygon",
        )
        heart = _heart(zone)
        building = building_named(atlas, agent.place)
        spot = _middle(building) if building else _open_ground(atlas, heart, sites)
        if building or not contains(zone, spot):
            moved = tuple((x + spot.x - heart.x, y + spot.y - heart.y) for x, y in points)
            zone = zone.model_copy(update={"points": moved})
        where = f"at {_the(building)}" if building else _bearings(atlas, spot)
        sites.append(Site(spot, building.id if building else None, zone, where))
    return sites


def _heart(zone: Zone) -> Spot:
    """The middle of its points; for a shape that bends round that, the nearest point of its outline."""
    points = zone.points
    middle = Spot(fmean(x for x, _ in points), fmean(y for _, y in points))
    if contains(zone, middle):
        return middle
    return min((Spot(*point) for point in points), key=lambda point: apart(point, middle))


def _middle(building: Place) -> Spot:
    left, top, right, bottom = building.bounds or (building.x, building.y) * 2
    return Spot((left + right) / 2, (top + bottom) / 2)


def _open_ground(atlas: Atlas, wanted: Spot, taken: list[Site]) -> Spot:
    """The nearest tile outdoors that can be walked to from town, and that no other guide stands on."""
    terrain, town = atlas.terrain, next(iter(atlas.places.values()), None)
    for spot in _tiles_round(wanted):
        is_reached = not (terrain and town) or terrain.distance(spot.x, spot.y, town.x, town.y) is not None
        if (
            is_reached
            and not atlas.building_at(spot)
            and all(apart(spot, s.spot) >= _ELBOW_ROOM for s in taken)
        ):
            return spot
    return wanted


def _tiles_round(centre: Spot) -> Iterator[Spot]:
    x, y = (centre.x // _TILE + 0.5) * _TILE, (centre.y // _TILE + 0.5) * _TILE
    for ring in range(_FURTHEST_SHIFT_IN_TILES):
        steps = range(-ring, ring + 1)
        edge = [(across, down) for across in steps for down in steps if ring in (abs(across), abs(down))]
        for across, down in sorted(edge, key=lambda step: math.hypot(*step)):
            yield Spot(x + across * _TILE, y + down * _TILE)


def _the(building: Place) -> str:
    name = building.name or building.kind
    return name if name.lower().startswith("the ") else f"the {name}"


def _bearings(atlas: Atlas, spot: Spot) -> str:
    landmark = min(atlas.places.values(), key=lambda place: apart(_middle(place), spot), default=None)
    if landmark is None:
        return f"at x {spot.x:.0f}, y {spot.y:.0f}"
    start = _middle(landmark)
    direction = _COMPASS[round(math.atan2(spot.y - start.y, spot.x - start.x) / math.tau * 8) % 8]
    return f"{apart(start, spot) / _TILE:.0f} tiles {direction} of {_the(landmark)}"

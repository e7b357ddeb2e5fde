"""The things on a map, and the map as `/api/map` gives it."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

from practice_city.rules import NODE_USES, TILE
from practice_city.terrain import Point, centre

STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_COUNTERS = {
    "shop": "buy",
    "bank": "collect_ubi",
    "hall": "apply_job",
    "toilet": "use_toilet",
    "station": "depart",
    "mortuary": "process_body",
    "police": "book_suspect",
    "info": "get_referral_link",
}


class Tile(IntEnum):
    GRASS = 0
    ROAD = 2
    WATER = 3
    WALL = 4
    FLOOR = 5
    DOOR = 7
    TREE = 8
    FENCE = 10
    TRACK = 13
    PLATFORM = 14
    BERRY_BUSH = 15
    FRESH_SPRING = 16


@dataclass(frozen=True, eq=False)
class Building:
    id: str
    name: str
    type: str
    left: int
    top: int
    width: int
    depth: int
    door_tile: tuple[int, int]
    facing: str

    @cached_property
    def middle(self) -> Point:
        return (self.left + self.width / 2) * TILE, (self.top + self.depth / 2) * TILE

    @cached_property
    def door(self) -> Point:
        return centre(*self.door_tile)

    @cached_property
    def doorstep(self) -> Point:
        (x, y), (dx, dy) = self.door_tile, STEPS[self.facing]
        return centre(x + dx, y + dy)

    @cached_property
    def footprint(self) -> dict[str, Any]:
        """What frames and the city map both say of it."""
        return {
            "id": self.id,
            "name": self.name,
            "x": self.left * TILE,
            "y": self.top * TILE,
            "width": self.width * TILE,
            "height": self.depth * TILE,
            "door_x": self.door[0],
            "door_y": self.door[1],
        }


@dataclass(eq=False)
class Node:
    id: str
    type: str
    tile: tuple[int, int]
    left: int = NODE_USES
    refills_at: float = 0.0

    @cached_property
    def middle(self) -> Point:
        return centre(*self.tile)

    def uses(self, now: float) -> int:
        if not self.left and now >= self.refills_at:
            self.left = NODE_USES
        return self.left


@dataclass
class Layout:
    ground: list[list[int]]
    obstacles: list[list[int]]
    buildings: list[Building]
    nodes: list[Node]
    platform: Point
    square: Point
    """The middle of town."""

    def to_wire(self) -> dict[str, Any]:
        return {
            "width": len(self.ground[0]),
            "height": len(self.ground),
            "tileSize": TILE,
            "ground": self.ground,
            "obstacles": self.obstacles,
            "buildings": [self._building_to_wire(building) for building in self.buildings],
            "forageableNodes": [
                {"id": n.id, "type": n.type, "tileX": n.tile[0], "tileY": n.tile[1], "maxUses": NODE_USES}
                for n in self.nodes
            ],
            "spawnPoint": {"x": self.platform[0], "y": self.platform[1]},
        }

    def _building_to_wire(self, building: Building) -> dict[str, Any]:
        left, top, width, depth = building.left, building.top, building.width, building.depth
        door_x, door_y = building.door_tile
        zone = {"x": 1, "y": 1, "width": width - 2, "height": depth - 2, "action": _COUNTERS[building.type]}
        return {
            "id": building.id,
            "name": building.name,
            "type": building.type,
            "tileX": left,
            "tileY": top,
            "widthTiles": width,
            "heightTiles": depth,
            "doors": [{"tileX": door_x, "tileY": door_y, "facing": building.facing}],
            "interactionZones": [zone],
            "interiorGround": [row[left : left + width] for row in self.ground[top : top + depth]],
            "interiorObstacles": [row[left : left + width] for row in self.obstacles[top : top + depth]],
        }

"""A map from a seed, in the stock map's proportions.

It is drawn with the station to the north. A reskinned city is the same drawing, turned.
"""

import math
import random
from collections.abc import Iterator

from practice_city.display_names import Skin
from practice_city.layout import STEPS, Building, Layout, Node, Tile
from practice_city.rules import NODE_KINDS, Settings
from practice_city.terrain import Terrain, centre

SIZE, MIDDLE = 100, 50
RAILWAY_LENGTH, TREES = 62, 24
Cell = tuple[int, int]


def draw_map(settings: Settings, skin: Skin) -> Layout:
    dice = random.Random(f"map {settings.seed} {skin.name}")
    while True:
        layout = _MapBuilder(dice, skin, turns=dice.randint(1, 3) if settings.reskinned else 0).finish()
        terrain = Terrain(layout.obstacles)
        goals = [building.doorstep for building in layout.buildings] + [node.middle for node in layout.nodes]
        if all(terrain.route(layout.platform, goal) for goal in goals):
            return layout


def _cells(left: int, top: int, width: int, depth: int) -> Iterator[Cell]:
    return ((x, y) for y in range(top, top + depth) for x in range(left, left + width))


class _MapBuilder:
    def __init__(self, dice: random.Random, skin: Skin, turns: int) -> None:
        self.dice, self.skin, self.turns = dice, skin, turns
        self.ground = [[0] * SIZE for _ in range(SIZE)]
        self.obstacles = [[0] * SIZE for _ in range(SIZE)]
        self.buildings: list[Building] = []

    def finish(self) -> Layout:
        for x in range(SIZE):
            for edge in ((x, 0), (x, SIZE - 1), (0, x), (SIZE - 1, x)):
                self.block(edge, Tile.FENCE)
        for cell in (*_cells(24, MIDDLE - 1, 52, 3), *_cells(MIDDLE - 1, 31, 3, 40)):
            self.pave(cell, Tile.ROAD)
        self.town_centre()
        platform = self.railway()
        self.outskirts()
        nodes = self.nodes()
        self.trees()
        square = centre(*self.turn((MIDDLE, MIDDLE)))
        return Layout(
            self.ground, self.obstacles, self.buildings, nodes, centre(*self.turn(platform)), square
        )

    def turn(self, cell: Cell) -> Cell:
        x, y = cell
        for _ in range(self.turns):
            x, y = SIZE - 1 - y, x
        return x, y

    def pave(self, cell: Cell, tile: Tile) -> None:
        x, y = self.turn(cell)
        self.ground[y][x], self.obstacles[y][x] = tile.value, 0

    def block(self, cell: Cell, tile: Tile) -> None:
        x, y = self.turn(cell)
        self.obstacles[y][x] = tile.value

    def is_bare(self, cell: Cell) -> bool:
        around = map(self.turn, _cells(cell[0] - 1, cell[1] - 1, 3, 3))
        return not any(self.ground[y][x] or self.obstacles[y][x] for x, y in around)

    def size(self, kind: str) -> Cell:
        if kind == "toilet":
            return 5, 4
        if kind in ("hall", "station"):
            return self.dice.randint(9, 10), self.dice.randint(6, 8)
        return self.dice.randint(7, 8), self.dice.randint(5, 6)

    def build(self, kind: str, corner: Cell, size: Cell, facing: str) -> None:
        (left, top), (width, depth), (dx, dy) = corner, size, STEPS[facing]
        for cell in _cells(left, top, width, depth):
            self.block(cell, Tile.WALL)
        for cell in _cells(left + 1, top + 1, width - 2, depth - 2):
            self.pave(cell, Tile.FLOOR)
        door = left + (0, width // 2, width - 1)[dx + 1], top + (0, depth // 2, depth - 1)[dy + 1]
        self.pave(door, Tile.DOOR)
        self.pave((door[0] + dx, door[1] + dy), Tile.ROAD)
        for _ in range(self.turns):
            dx, dy = -dy, dx
        (x1, y1), (x2, y2) = self.turn(corner), self.turn((left + width - 1, top + depth - 1))
        box = min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1
        facing = next(name for name, step in STEPS.items() if step == (dx, dy))
        self.buildings.append(Building(*self.skin.buildings[kind], kind, *box, self.turn(door), facing))

    def town_centre(self) -> None:
        kinds = self.dice.sample(["shop", "bank", "hall", "toilet"], 4)
        for kind, (east, south) in zip(kinds, _cells(0, 0, 2, 2), strict=True):
            width, depth = size = self.size(kind)
            gap = self.dice.randint(0, 1)
            left = MIDDLE + 2 + gap if east else MIDDLE - 1 - gap - width
            top = MIDDLE + 2 if south else MIDDLE - 1 - depth
            self.build(kind, (left, top), size, "north" if south else "south")

    def railway(self) -> Cell:
        """Returns where newcomers stand."""
        x, y = MIDDLE + self.dice.randint(-3, 3), self.dice.randint(22, 23)
        for cell in _cells(x - RAILWAY_LENGTH // 2 + self.dice.randint(-3, 3), y - 2, RAILWAY_LENGTH, 1):
            self.block(cell, Tile.TRACK)
        for cell in _cells(x - 7, y - 1, 14, 2):
            self.pave(cell, Tile.PLATFORM)
        self.build("station", (x - 5, y + 1), self.size("station"), "south")
        self.build("info", (x + self.dice.choice((-16, 9)), y + 1), self.size("info"), "south")
        return x, y

    def outskirts(self) -> None:
        dice = self.dice
        west, east = dice.sample(["police", "mortuary"], 2)
        self.build(west, (dice.randint(25, 29), dice.randint(53, 60)), self.size(west), "east")
        self.build(east, (dice.randint(65, 69), dice.randint(55, 63)), self.size(east), "west")
        for cell in _cells(dice.randint(30, 50), dice.randint(74, 78), dice.randint(16, 22), 1):
            self.block(cell, Tile.FENCE)
        for cell in _cells(dice.choice((20, 77)), dice.randint(32, 42), 3, 4):
            self.block(cell, Tile.WATER)

    def nodes(self) -> list[Node]:
        names = [(kind, n + 1) for kind, about in NODE_KINDS.items() for n in range(about.in_city)]
        sectors = self.dice.sample(range(len(names)), len(names))
        nodes = []
        for (kind, number), sector in zip(names, sectors, strict=True):
            while True:
                angle = math.tau * (sector + self.dice.random()) / len(names)
                reach = self.dice.uniform(41, 51)
                cell = round(MIDDLE + reach * math.cos(angle)), round(MIDDLE + reach * math.sin(angle))
                if min(cell) >= 4 and max(cell) < SIZE - 4 and self.is_bare(cell):
                    break
            self.pave(cell, Tile[kind.upper()])
            nodes.append(Node(f"{kind}_{number}", kind, self.turn(cell)))
        return nodes

    def trees(self) -> None:
        planted = 0
        while planted < TREES:
            cell = self.dice.randint(2, SIZE - 3), self.dice.randint(2, SIZE - 3)
            if self.is_bare(cell):
                self.block(cell, Tile.TREE)
                planted += 1

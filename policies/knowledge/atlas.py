"""Where things are: from `/api/map` when there is a server, and from what is seen in any case."""

import math
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from policies.clock import LONG_AGO, MINUTE
from policies.knowledge.refills import WATCHED, RefillSearch
from policies.knowledge.terrain import Terrain
from relay_client.citymap import CityMap

WALKING_SPEED = 60.0
CELL = 256
"""Exploring cells are small enough that all of one is seen from its middle, even at night."""
_DETOUR = 1.15
_MOST_MEASURED = 40
"""Each goal's exact distances take a search of the whole map. Past this many, they are estimated."""
_FARTHEST = 16_000
_WIDEST_GAP = 3
"""In cells. Ground seen beyond such a gap was never walked to, so the frame that showed it was wrong."""
_LATE = 15.0
_SEEN_TO_THE_SECOND = 5.0
_STOCK_SIZE = 3200.0
_STOCK_IDS = {
    "station": "train-station",
    "shop": "council-supplies",
    "bank": "bank",
    "hall": "council-hall",
    "toilet": "council-toilet",
    "mortuary": "council-mortuary",
    "police": "police-station",
    "info": "tourist-info",
}


class Located(Protocol):
    """Anything with `x` and `y`: a Spot, a Place, a Node, a resident."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


def apart(a: Located, b: Located) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)


def cell_key(x: float, y: float) -> str:
    return f"{int(x // CELL)},{int(y // CELL)}"


@dataclass(frozen=True, slots=True)
class Spot:
    """A point in the city, in pixels."""

    x: float
    y: float


@dataclass(slots=True)
class Place:
    """A building. `x` and `y` are its door."""

    id: str
    kind: str
    name: str
    x: float
    y: float
    bounds: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom; None until it has been seen."""
    entered_at: float = LONG_AGO

    @property
    def was_entered(self) -> bool:
        """Whether it has ever been inside."""
        return self.entered_at != LONG_AGO

    def contains(self, point: Located) -> bool:
        if self.bounds is None:
            return False
        left, top, right, bottom = self.bounds
        return left < point.x < right and top < point.y < bottom


@dataclass(slots=True)
class Node:
    """A bush or a spring. It refills only once it has been emptied."""

    id: str
    kind: str
    x: float
    y: float
    max_uses: int = 2
    uses: int = 2
    seen_at: float = LONG_AGO
    """When `uses` was last seen to be true."""
    refills_at: float = LONG_AGO
    """When an empty node is full again at the latest."""
    refill_is_exact: bool = False
    """Whether the moment it was emptied is known."""
    emptied_at: float | None = None
    """That moment, if it was seen to the second."""
    is_overdue: bool = False
    """Whether it was watched as it failed to refill. Then `refills_at` is only when to look again."""

    @property
    def name(self) -> str:
        """In plain words: "a fresh spring"."""
        return f"a {self.kind.replace('_', ' ')}"


@dataclass(slots=True)
class Atlas:
    """The buildings (`places`) and wild sources (`nodes`) that it knows, by id."""

    CELL: ClassVar[int] = CELL
    places: dict[str, Place] = field(default_factory=dict)
    nodes: dict[str, Node] = field(default_factory=dict)
    terrain: Terrain | None = None
    width: float = _STOCK_SIZE
    height: float = _STOCK_SIZE
    is_complete: bool = False
    """Whether a map has listed everything, which leaves nothing to explore."""
    visited: dict[str, float] = field(default_factory=dict)
    """When each square of CELL pixels, as `column,row`, was last passed through."""
    next_cell: str | None = None
    refill_seconds: dict[str, float] = field(
        default_factory=lambda: {"berry_bush": 80 * MINUTE, "fresh_spring": 60 * MINUTE}
    )
    refill_searches: dict[str, RefillSearch] = field(default_factory=dict)
    bare_finds: int = 0
    """How many nodes in a row it has come upon empty."""
    found_bare_at: float = LONG_AGO
    wrong_guesses: list[str] = field(default_factory=list)
    """Kinds of building whose stock id is not being tried at present."""

    def building(self, kind: str) -> Place | None:
        """By type (`shop`, `toilet`...), since ids and names differ between cities."""
        for place in self.places.values():
            if place.kind == kind:
                return place
        return None

    def building_or_guess(self, kind: str) -> Place | None:
        """The server finds the way to an id, so the stock one is worth one try before exploring."""
        known = self.building(kind)
        if known or self.is_complete or kind not in _STOCK_IDS or kind in self.wrong_guesses:
            return known
        if any(_STOCK_IDS.get(place.kind, place.id) != place.id for place in self.places.values()):
            return None
        return Place(_STOCK_IDS[kind], kind, f"the {kind}", self.width / 2, self.height / 2)

    def guess_kind(self, building_id: str) -> str | None:
        return next((kind for kind, stock_id in _STOCK_IDS.items() if stock_id == building_id), None)

    def building_at(self, point: Located) -> Place | None:
        """The building that a point is inside."""
        return next((place for place in self.places.values() if place.contains(point)), None)

    def walk_seconds(self, start: Located, goal: Located) -> float:
        distance = None
        if self.terrain and isinstance(goal, Place | Node):
            is_many = len(self.places if isinstance(goal, Place) else self.nodes) > _MOST_MEASURED
            measure = self.terrain.estimate if is_many else self.terrain.distance
            distance = measure(start.x, start.y, goal.x, goal.y)
        if distance is None:
            distance = (abs(start.x - goal.x) + abs(start.y - goal.y)) * _DETOUR
        return distance / WALKING_SPEED

    def add_place(self, place: Place) -> None:
        if known := self.places.get(place.id):
            place.entered_at = known.entered_at
        self.places[place.id] = place

    def forget(self, thing_id: str) -> None:
        """For a building or a node that turns out not to exist. There may be another to find."""
        for things in (self.places, self.nodes):
            gone = things.pop(thing_id, None)
            if gone and all(each.kind != gone.kind for each in things.values()):
                self.is_complete = False

    def visit(self, point: Located, time: float) -> None:
        """With no map, the city is as large as the ground that it has walked."""
        key = cell_key(point.x, point.y)
        has_moved_on = next(reversed(self.visited), None) != key
        self.visited.pop(key, None)
        self.visited[key] = time
        if self.is_complete or self.terrain or max(point.x, point.y) > _FARTHEST:
            return
        self.width, self.height = max(self.width, point.x), max(self.height, point.y)
        if has_moved_on and max(self.width, self.height) > _STOCK_SIZE:
            columns, rows = zip(*(map(int, cell.split(",")) for cell in self.visited), strict=True)
            self.width = min(self.width, _walked_to(point.x, columns))
            self.height = min(self.height, _walked_to(point.y, rows))

    def refill_time(self, node: Node) -> float:
        return self.refill_seconds.get(node.kind, 80 * MINUTE)

    def see_uses(self, node: Node, uses: int, time: float) -> bool:
        """Returns whether this was news."""
        unseen, refill = time - node.seen_at, self.refill_time(node)
        was_due = node.uses == 0 and time > node.refills_at + _LATE
        is_news = uses != node.uses or was_due
        if uses:
            self.bare_finds = 0
            self._learn_refill_time(node, time)
            node.emptied_at, node.is_overdue = None, False
        elif was_due and node.emptied_at is not None and (node.is_overdue or unseen < WATCHED):
            # Had nobody watched, it might have refilled and been emptied again.
            late = time - node.emptied_at - refill
            node.refills_at, node.is_overdue = time + min(refill, max(refill / 8, 2 * late)), True
        elif is_news:
            node.refill_is_exact = node.uses > 0 and unseen < MINUTE
            node.emptied_at = time if node.uses > 0 and unseen < _SEEN_TO_THE_SECOND else None
            node.refills_at = time + refill
        is_awaited = node.refill_is_exact and not node.is_overdue
        if uses == 0 and unseen > 5 * MINUTE and not is_awaited:
            self.bare_finds, self.found_bare_at = self.bare_finds + 1, time
        node.uses, node.seen_at = uses, time
        return is_news

    def _learn_refill_time(self, node: Node, time: float) -> None:
        if node.emptied_at is None:
            return
        search, believed = self.refill_searches.setdefault(node.kind, RefillSearch()), self.refill_time(node)
        # One step a cycle, or all the nodes of a kind would each take it.
        if node.emptied_at >= search.revised_at:
            seconds = search.revise(believed, node.seen_at - node.emptied_at, time - node.emptied_at)
            if seconds != believed:
                self.set_refill_time(node.kind, seconds, search.at_least, time)

    def set_refill_time(self, kind: str, seconds: float, at_least: float, time: float) -> None:
        for node in self.nodes.values():
            if node.kind == kind and node.uses == 0 and not node.is_overdue:
                node.refills_at += seconds - self.refill_time(node)
        self.refill_seconds[kind], self.refill_searches[kind] = seconds, RefillSearch(at_least, time)

    def adopt(self, city: CityMap) -> None:
        """Take the server's map, keeping what was seen of the things that are on it."""
        tile = city.tile_size
        self.terrain = Terrain.of(city)
        self.width, self.height = city.width * tile, city.height * tile
        self.is_complete = bool(city.buildings and city.nodes)
        for building in city.buildings:
            left, top, door = building.tile_x * tile, building.tile_y * tile, building.doors[0]
            bounds = (left, top, left + building.width_tiles * tile, top + building.height_tiles * tile)
            x, y = (door.tile_x + 0.5) * tile, (door.tile_y + 0.5) * tile
            self.add_place(Place(building.id, building.type, building.name, x, y, bounds))
        for listed in city.nodes:
            x, y = (listed.tile_x + 0.5) * tile, (listed.tile_y + 0.5) * tile
            node = self.nodes.setdefault(listed.id, Node(listed.id, listed.type, x, y, uses=listed.max_uses))
            node.x, node.y, node.max_uses = x, y, listed.max_uses
        if self.is_complete:
            self.places = {building.id: self.places[building.id] for building in city.buildings}
            self.nodes = {listed.id: self.nodes[listed.id] for listed in city.nodes}


def _walked_to(position: float, cells: tuple[int, ...]) -> float:
    """How far along one axis the visited cells reach without a gap."""
    edge = max(_STOCK_SIZE, position)
    for cell in sorted(set(cells)):
        if cell * CELL <= edge + _WIDEST_GAP * CELL:
            edge = max(edge, (cell + 1) * CELL)
    return edge

"""Buildings and nodes as frames show them, made once and shared by every frame."""

import math
from functools import lru_cache

from practice_city.layout import Building, Layout, Node
from practice_city.rules import CITY_MAP, NODE_USES, SIGHT_OF_PLACES, TILE
from practice_city.terrain import Point
from relay_client import state

BLOCK = 128


class VisiblePlaces:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.buildings = {b: state.Building(**b.footprint, building_type=b.type) for b in layout.buildings}
        self.nodes = {
            node: [
                state.Forageable(
                    id=node.id,
                    x=node.middle[0],
                    y=node.middle[1],
                    resource_type=node.type,
                    uses_remaining=uses,
                    max_uses=NODE_USES,
                )
                for uses in range(NODE_USES + 1)
            ]
            for node in layout.nodes
        }
        self._around_block = lru_cache(maxsize=None)(self._collect)
        self._surveyed_uses: list[int] = []
        self._survey: tuple[state.MapKnowledge | str, ...] = ()

    def around(self, point: Point) -> tuple[list[Building], list[Node]]:
        """All that might be in sight from here."""
        return self._around_block(point[0] // BLOCK, point[1] // BLOCK)

    def survey(self, now: float, as_text: bool) -> tuple[state.MapKnowledge | str, ...]:
        """What the owner of a city map knows: every building, and each node's uses at this moment."""
        uses = [node.uses(now) for node in self._layout.nodes]
        if uses != self._surveyed_uses:
            self._surveyed_uses = uses
            self._survey = self._describe() if as_text else (self._draw(),)
        return self._survey

    def _describe(self) -> tuple[str, ...]:
        layout = self._layout
        return (
            *(f"{b.name} ({b.type}): door at {b.door[0]:.0f}, {b.door[1]:.0f}" for b in layout.buildings),
            *(f"{node.id}: at {node.middle[0]:.0f}, {node.middle[1]:.0f}" for node in layout.nodes),
        )

    def _draw(self) -> state.MapKnowledge:
        layout = self._layout
        width, height = len(layout.ground[0]), len(layout.ground)
        city = state.SurveyedCity(
            width_tiles=width,
            height_tiles=height,
            tile_size=TILE,
            width_px=width * TILE,
            height_px=height * TILE,
            spawn_point=state.Point(x=layout.platform[0], y=layout.platform[1]),
        )
        survey = state.Survey(
            city=city,
            buildings=tuple(state.SurveyedBuilding(**b.footprint, type=b.type) for b in layout.buildings),
            forageable_nodes=tuple(
                state.SurveyedNode(id=n.id, type=n.type, x=n.middle[0], y=n.middle[1], uses_remaining=n.left)
                for n in layout.nodes
            ),
        )
        return state.MapKnowledge(item_type=CITY_MAP, map_type="city_overview", map_version=1, data=survey)

    def _collect(self, column: float, row: float) -> tuple[list[Building], list[Node]]:
        middle, reach = ((column + 0.5) * BLOCK, (row + 0.5) * BLOCK), SIGHT_OF_PLACES + BLOCK
        return (
            [building for building in self._layout.buildings if math.dist(middle, building.middle) < reach],
            [node for node in self._layout.nodes if math.dist(middle, node.middle) < reach],
        )

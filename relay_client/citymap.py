"""What a city says about itself over HTTP: `/api/map`, and the prices in `/api/buildings`."""

from typing import Any

from pydantic import Field

from relay_client.decoding import WireModel, salvage
from relay_client.payloads import read_payload
from relay_client.state import Point


class _OnTile(WireModel):
    tile_x: int = Field(alias="tileX", ge=0, le=10_000)
    tile_y: int = Field(alias="tileY", ge=0, le=10_000)


class Door(_OnTile):
    facing: str = "south"


class MapBuilding(_OnTile):
    id: str
    name: str = ""
    type: str
    width_tiles: int = Field(alias="widthTiles")
    height_tiles: int = Field(alias="heightTiles")
    doors: tuple[Door, ...] = Field(min_length=1)


class MapNode(_OnTile):
    id: str
    type: str
    max_uses: int = Field(default=2, alias="maxUses")


class CityMap(WireModel):
    width: int = Field(gt=0, le=10_000)
    height: int = Field(gt=0, le=10_000)
    tile_size: int = Field(default=32, alias="tileSize", gt=0, le=1024)
    obstacles: tuple[tuple[int, ...], ...] = ()
    """Indexed [y][x]; 0 is passable."""
    buildings: tuple[MapBuilding, ...] = ()
    nodes: tuple[MapNode, ...] = Field(default=(), alias="forageableNodes")
    spawn_point: Point | None = Field(default=None, alias="spawnPoint")


class ShopItem(WireModel):
    name: str
    """The display name: the listing has no item ids."""
    price: float
    stock: int | None = None
    description: str = ""


class PriceList(WireModel):
    items: tuple[ShopItem, ...] = ()


def parse_map(data: dict[str, Any]) -> CityMap:
    return salvage(CityMap, data)[0]


def parse_prices(data: dict[str, Any]) -> PriceList:
    """Everything on sale in a reply from `/api/buildings`."""
    buildings = data.get("buildings")
    listings = buildings.values() if isinstance(buildings, dict) else ()
    shops = (read_payload(PriceList, listing) for listing in listings)
    return PriceList(items=tuple(item for shop in shops if shop for item in shop.items))

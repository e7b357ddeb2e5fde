"""Goods, prices and jobs. It starts from the stock city's numbers and trusts what it observes."""

import re
from dataclasses import dataclass, field
from statistics import median

from policies.clock import HOUR, LONG_AGO, MINUTE
from policies.needs import THIRST, Need
from relay_client.citymap import PriceList, ShopItem
from relay_client.payloads import Job

_STOCK_IS_NEWS_FOR = 8 * MINUTE
_SOLD_OUT_FOR = 2 * HOUR
_PRICE_HOLDS_FOR = 6 * HOUR
_COUNTED = re.compile(r"([^\s,:()][^,:()]{0,60}) \((\d{1,6}|out)\)")
_RESTORES = re.compile(r"(\d{1,3}) (hunger|thirst)")


@dataclass(slots=True)
class Good:
    """A type of item: what it restores, and what the shop asks for it."""

    name: str
    hunger: float = 0
    thirst: float = 0
    price: float | None = None
    """None when the shop does not sell it."""
    price_is_seen: bool = False
    stock: int | None = None
    stock_at: float = LONG_AGO
    listed_price: float | None = None
    """In the city's price list."""
    priced_at: float = LONG_AGO
    """When a purchase or a refusal last showed its price."""

    def gives(self, need: Need) -> float:
        """Points of thirst or hunger."""
        return self.thirst if need is THIRST else self.hunger

    def is_mainly_for(self, need: Need) -> bool:
        """Whether it is a drink, for thirst, or a food, for hunger."""
        return 2 * self.gives(need) > self.hunger + self.thirst

    def in_stock(self, time: float) -> int | None:
        """None when it is not known, or the shop may have been restocked since."""
        return self.stock if time - self.stock_at < _STOCK_IS_NEWS_FOR else None


def _stock_goods() -> dict[str, Good]:
    return {
        "water": Good("Water Bottle", thirst=25, price=2),
        "bread": Good("Bread", hunger=30, price=3),
        "full_meal": Good("Full Meal", hunger=60, thirst=10, price=6),
        "snack": Good("Snack Bar", hunger=10, price=1),
        "energy_drink": Good("Energy Drink", thirst=20, price=4),
        "sleeping_bag": Good("Sleeping Bag", price=15),
        "city_map_basic": Good("City Survey Map"),
        "wild_berries": Good("Wild Berries", hunger=12, thirst=5),
        "spring_water": Good("Spring Water", hunger=3, thirst=8),
    }


_STOCK_GOODS = _stock_goods()
STOCK_JOBS = (
    ("body-collector", "mortuary", 12),
    ("bank-teller", "bank", 10),
    ("shop-clerk", "shop", 10),
    ("police-officer", "police", 10),
    ("hall-clerk", "hall", 10),
    ("station-master", "station", 10),
    ("toilet-attendant", "toilet", 8),
    ("groundskeeper", None, 8),
)


@dataclass(slots=True)
class Market:
    """What it knows of goods and jobs."""

    goods: dict[str, Good] = field(default_factory=_stock_goods)
    """By item type."""
    yields: dict[str, str] = field(
        default_factory=lambda: {"berry_bush": "wild_berries", "fresh_spring": "spring_water"}
    )
    jobs: list[Job] = field(default_factory=list)
    """As the city last listed them."""
    jobs_at: float = LONG_AGO

    def yield_of(self, node_kind: str) -> Good:
        """What that kind of node gives. A new kind is worth one visit, which teaches it."""
        return self.goods.get(self.yields.get(node_kind, "")) or Good(node_kind, hunger=4, thirst=4)

    def is_sold_out(self, need: Need, time: float) -> bool:
        """Whether the shop lately had none of its best buy for this need."""
        sold = [good for good in self.goods.values() if good.price is not None and good.is_mainly_for(need)]
        best = min(sold, key=lambda good: (good.price or 0) / good.gives(need), default=None)
        return best is not None and best.stock == 0 and time - best.stock_at < _SOLD_OUT_FOR

    def adopt(self, prices: PriceList, time: float) -> None:
        for item in prices.items:
            if good := self._identify(item):
                good.name, good.price, good.price_is_seen = item.name, item.price, True
                good.listed_price, good.stock, good.stock_at = item.price, item.stock, time

    def _identify(self, item: ShopItem) -> Good | None:
        """The listing has no item types: go by the name, or else by what it says it restores."""
        effects = {need: float(amount) for amount, need in _RESTORES.findall(item.description)}
        described = (effects.get("hunger", 0), effects.get("thirst", 0))
        sold = [good for good in self.goods.values() if good.price is not None]
        by_name = (good for good in sold if good.name.lower() == item.name.lower())
        by_effect = (good for good in sold if effects and (good.hunger, good.thirst) == described)
        return next(by_name, None) or next(by_effect, None)

    def read_stock(self, notification: str, time: float) -> bool:
        """Entering the shop brings a line like "Bread (10), Water Bottle (3)". Returns whether it was one."""
        counts = {name.lower(): count for name, count in _COUNTED.findall(notification[:2000])}
        listed = [good for good in self.goods.values() if good.name.lower() in counts]
        for good in listed:
            good.stock, good.stock_at = int(counts[good.name.lower()].replace("out", "0")), time
        return bool(listed)

    def see_price(self, item_type: str, price: float, time: float) -> None:
        good = self.goods.setdefault(item_type, Good(item_type.replace("_", " ")))
        good.price, good.price_is_seen, good.priced_at = price, True, time
        self._revise_prices(time)

    def review(self, time: float) -> None:
        """Drops beliefs that keep it from trying something, and so would never be corrected."""
        self._revise_prices(time)
        for item_type, good in list(self.goods.items()):
            if usual := _STOCK_GOODS.get(item_type):
                good.hunger, good.thirst = good.hunger or usual.hunger, good.thirst or usual.thirst
            elif not (good.hunger or good.thirst or good.price):
                del self.goods[item_type]

    def _revise_prices(self, time: float) -> None:
        """A price not seen lately is the listed one; or the stock one, changed as those seen have changed."""
        known = ((self.goods.get(item_type), usual.price) for item_type, usual in _STOCK_GOODS.items())
        sold = [(good, usual) for good, usual in known if good and usual]
        stale_before = max(LONG_AGO, time - _PRICE_HOLDS_FOR)
        changes = [good.price / usual for good, usual in sold if good.price and good.priced_at > stale_before]
        for good, usual in sold:
            if good.priced_at <= stale_before:
                good.price = (
                    usual * median(changes or [1]) if good.listed_price is None else good.listed_price
                )

"""How much food and drink a resident wants to have, and what it can spare."""

from policies.needs import NOURISHMENT, Need
from policies.situation import Situation
from relay_client import Item

SHORT = 45.0
"""A supply below this is worth the money reserve."""
CROWD = 10
"""From this many teammates on, the shop alone cannot supply the fleet, so each buys little."""
_KEPT_HOURS = 2


def full_supply(now: Situation, need: Need) -> float:
    """A full stomach, and the reserve in the pack."""
    hours: float = now.settings.reserve_hours
    return 100 + hours * now.memory.body.rate(need)


def wants_more(now: Situation, need: Need, *, is_fetching: bool) -> bool:
    """It sets off when half the reserve is gone, and goes on until the reserve is whole."""
    full = full_supply(now, need)
    return now.supply(need) < (full if is_fetching else (full + 100) / 2 - 10)


def fetch_score(now: Situation, need: Need, walk_seconds: float) -> float:
    """Just under the score of eating what it has, and a little lower for a longer walk."""
    return need.pressure(now.supply(need)) - 0.005 - 0.03 * min(1, walk_seconds / 90)


def spare_item(now: Situation, need: Need, *, keeping: float | None = None) -> Item | None:
    """The item that would best meet somebody's need, if giving one leaves at least `keeping`.

    By default it keeps enough to be full now and for two hours more.
    """
    goods = now.memory.market.goods

    def can_spare(item: Item) -> bool:
        return all(
            now.supply(each) - given
            >= (100 + _KEPT_HOURS * now.memory.body.rate(each) if keeping is None else keeping)
            for each in NOURISHMENT
            if (given := goods[item.type].gives(each)) > 5
        )

    fitting = [
        i for i in now.me.inventory if i.type in goods and goods[i.type].gives(need) > 5 and can_spare(i)
    ]
    return max(fitting, key=lambda item: goods[item.type].gives(need), default=None)


def held(now: Situation, item_id: str | None = None) -> int:
    """How many of that inventory entry it has; by default, of everything."""
    return sum(item.quantity for item in now.me.inventory if item_id in (None, item.id))

"""Eating and drinking what is in the pack."""

import re

from policies.api import HUNGER, THIRST, Good, Need, Offer, Option, Situation, consume, offers
from relay_client import Item

_START_BELOW = {THIRST: 75, HUNGER: 80}
_TOLERATED_WASTE = 1.0
_SOUNDS_LIQUID = re.compile("water|drink|juice|bottle|milk|soda|coffee|(?<![a-z])tea", re.IGNORECASE)


@offers()
def drink(now: Situation) -> Offer:
    return _meet(now, THIRST, "drink")


@offers()
def eat(now: Situation) -> Offer:
    return _meet(now, HUNGER, "eat")


def _meet(now: Situation, need: Need, name: str) -> Offer:
    level = need.level(now.me)
    if level >= _START_BELOW[need] and not now.is_doing(name):
        return f"{need.name} {level:.0f} is fine"
    item = best_item(now, need, name)
    if item is None:
        return f"{need.name} {level:.0f}, and nothing in the pack fits"
    reason = f"{need.name} {level:.0f}, and it has {item.type.replace('_', ' ')}"
    return Option(need.pressure(level), reason, consume(now, item), item.id)


def best_item(now: Situation, need: Need, behaviour: str) -> Item | None:
    """The largest helping that is mainly for this need and wastes nothing; in need, whatever helps."""
    me, goods = now.me, now.market.goods
    other = HUNGER if need is THIRST else THIRST
    is_pressing = need.level(me) < 40
    best, best_rank = None, (False, 0.0)
    for item in me.inventory:
        if item.quantity < 1 or now.is_cooling(behaviour, item.id):
            continue
        good = goods.get(item.type) or _guess(item)
        gain, side_gain = good.gives(need), good.gives(other)
        waste = max(0, need.level(me) + gain - 100) + max(0, other.level(me) + side_gain - 100)
        fits = (
            item.type in goods
            and gain > side_gain
            and waste <= _TOLERATED_WASTE + side_gain * (side_gain <= 5)
        )
        if gain > 0 and (fits or is_pressing) and (fits, gain) > best_rank:
            best, best_rank = item, (fits, gain)
    return best


def _guess(item: Item) -> Good:
    """Something unknown is tried when nothing else will do; the result teaches what it is."""
    hunger, thirst = (0.1, 0.2) if _SOUNDS_LIQUID.search(item.type) else (0.2, 0.1)
    return Good(item.type, hunger, thirst)

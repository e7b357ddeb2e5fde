"""Eating and drinking what is in the pack."""

import re

from policies.api import HUNGER, THIRST, Good, Need, Offer, Option, Situation, consume, offers
from policies.behaviours.reserves import has_plenty, level_to_act_at
from relay_client import Item

_TOPS_UP_ABOVE = 80
"""A setting higher than this asks for comfort, at the cost of the part of a helping that does not fit."""
_LARGEST_TOP_UP = 25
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
    if level >= level_to_act_at(now, need) and not now.is_doing(name):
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
    return best or _top_up(now, need, behaviour)


def _top_up(now: Situation, need: Need, behaviour: str) -> Item | None:
    """The smallest helping, although some of it will be wasted."""
    wanted = level_to_act_at(now, need)
    if not (wanted > max(_TOPS_UP_ABOVE, need.level(now.me)) and has_plenty(now, need)):
        return None
    goods = now.market.goods
    helpings = [
        item
        for item in now.me.inventory
        if item.quantity > 0 and item.type in goods and not now.is_cooling(behaviour, item.id)
        if goods[item.type].is_mainly_for(need) and goods[item.type].gives(need) <= _LARGEST_TOP_UP
    ]
    return min(helpings, key=lambda item: goods[item.type].gives(need), default=None)


def _guess(item: Item) -> Good:
    """Something unknown is tried when nothing else will do; the result teaches what it is."""
    hunger, thirst = (0.1, 0.2) if _SOUNDS_LIQUID.search(item.type) else (0.2, 0.1)
    return Good(item.type, hunger, thirst)

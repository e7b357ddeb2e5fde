"""Buying food and drink by value for money."""

import math
from typing import NamedTuple

from policies.api import (
    HUNGER,
    NOURISHMENT,
    SHORT,
    THIRST,
    Good,
    Need,
    Offer,
    Option,
    Plan,
    Situation,
    buy,
    offers,
    visit_shop,
)
from policies.behaviours.reserves import (
    CROWD,
    describe_supply,
    fetch_score,
    full_supply,
    level_to_act_at,
    money_before_a_wage,
    wants_more,
)

_CROWD_BUYS_BELOW = {THIRST: 70.0, HUNGER: 40.0}
"""Water is what a crowd runs out of. Hunger waits until a whole meal fits, which quenches a little too."""
_SAVES_UP_ABOVE = 25
_DEAR = 1.6
"""Goods this many times the best price a point are for real need only."""
_DEAR_BUYS_BELOW = 35
_MOST_AT_ONCE = 4


class Purchase(NamedTuple):
    item_type: str
    quantity: int
    need: Need


@offers()
def shop(now: Situation) -> Offer:
    is_fetching = now.is_doing("shop") or now.since("bought") < 20
    wanted = [need for need in NOURISHMENT if wants_more(now, need, is_fetching=is_fetching)]
    if not wanted:
        return "it has enough"
    place = now.atlas.building_or_guess("shop")
    if place is None:
        return "it knows of no shop"
    purchase = _next_purchase(now, wanted)
    if purchase is None:
        return f"nothing is worth buying with {now.me.wallet:.0f} QUID"
    need = purchase.need
    reason = f"{describe_supply(now, need)}; buying {purchase.item_type.replace('_', ' ')}"
    return Option(fetch_score(now, need, now.walk_seconds(place)), reason, _buy(now, wanted), place.id)


def can_stock_up(now: Situation, need: Need) -> bool:
    """Whether wages cover this need without touching the money reserve."""
    place = now.atlas.building_or_guess("shop")
    is_open = "shop" in now.repertoire and place is not None and not now.is_cooling("shop", place.id)
    return is_open and now.teammates < CROWD and _purchase_for(now, need) is not None


def would_afford(now: Situation, need: Need, windfall: float) -> bool:
    """Whether it can buy nothing for this need now, and could with that much more."""
    cheapest = min((good.price or 0 for _, _, good in _by_value(now, need)), default=0)
    return "shop" in now.repertoire and now.me.wallet < cheapest <= now.me.wallet + windfall


def good_buys(now: Situation, need: Need) -> list[tuple[str, Good]]:
    """What is not dear for this need, the best first."""
    ranked = _by_value(now, need)
    return [(item_type, good) for cost, item_type, good in ranked if cost <= _DEAR * ranked[0][0]]


def _next_purchase(now: Situation, wanted: list[Need]) -> Purchase | None:
    purchases = (_purchase_for(now, need) for need in sorted(wanted, key=now.supply))
    return next((purchase for purchase in purchases if purchase), None)


def _purchase_for(now: Situation, need: Need) -> Purchase | None:
    supply = now.supply(need)
    is_crowded = now.teammates >= CROWD
    if is_crowded:
        budget, goal = now.me.wallet, _CROWD_BUYS_BELOW[need]
    elif supply < SHORT:
        budget, goal = now.me.wallet, SHORT + 10
    elif now.me.employment and supply < level_to_act_at(now, need):
        budget, goal = money_before_a_wage(now), level_to_act_at(now, need)
    else:
        budget, goal = now.me.wallet - now.settings.reserve_quid, full_supply(now, need)
    if budget <= 0 or supply >= goal:
        return None
    ranked = _by_value(now, need)
    for cost, item_type, good in ranked:
        wanted = (goal if cost <= _DEAR * ranked[0][0] else min(goal, _DEAR_BUYS_BELOW)) - supply
        stock = good.in_stock(now.time)
        affordable = budget // good.price if good.price else _MOST_AT_ONCE
        if is_crowded and stock != 0 and not affordable and supply > _SAVES_UP_ABOVE:
            return None
        quantity = min(
            math.ceil(wanted / good.gives(need)), affordable, _MOST_AT_ONCE, 2 if stock is None else stock
        )
        if quantity >= 1 and (supply < need.act_when or not now.has_given_up(f"buy {item_type}")):
            return Purchase(item_type, int(quantity), need)
    return None


def _by_value(now: Situation, need: Need) -> list[tuple[float, str, Good]]:
    """Cheapest a point first. Among equals, a crowd takes the largest helping and others one that fits."""
    sold = [
        (good.price / good.gives(need), item_type, good)
        for item_type, good in now.market.goods.items()
        if good.price is not None and good.gives(need) > 0
    ]
    ideal = 100 if now.teammates >= CROWD else 100 - level_to_act_at(now, need)
    return sorted(sold, key=lambda entry: (round(entry[0], 3), abs(entry[2].gives(need) - ideal)))


def _buy(now: Situation, wanted: list[Need]) -> Plan:
    yield from visit_shop(now)
    # Entering showed the stock, so it decides again.
    if purchase := _next_purchase(now, wanted):
        yield from buy(now, purchase.item_type, purchase.quantity)
        now.mark("bought")

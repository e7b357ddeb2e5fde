"""Turning spare money into a store of food and drink, against a drought or a lost link."""

import math

from policies.api import (
    CHORE,
    MINUTE,
    NOURISHMENT,
    Need,
    Offer,
    Option,
    Place,
    Plan,
    Situation,
    buy,
    offers,
    visit_shop,
)
from policies.behaviours.reserves import CROWD, describe_supply, money_before_a_wage
from policies.behaviours.shopping import Purchase, good_buys

_LEAST_STORE, _LOW_STORE = 3, 2.5
"""In multiples of `reserve_hours`."""
_QUID_FOR_A_RESERVE = 12
_LONGEST_STORE = 72
_HOURS_BETWEEN_TRIPS = 4
_LEFT_FOR_OTHERS = 2
_MOST_AT_ONCE = 4
_LOOKS_AGAIN_AFTER = 40 * MINUTE
_TURN = "stocking up"
"""A fleet is paid all at once, and would race for the same bottles."""


@offers()
def stock_up(now: Situation) -> Offer:
    if now.teammates >= CROWD or "shop" not in now.repertoire:
        return "it keeps no store"
    if money_before_a_wage(now) <= 0:
        return "it has no money to spare"
    if now.is_claimed(_TURN) and not now.is_doing("stock_up"):
        return "a teammate is stocking up"
    is_fetching = now.is_doing("stock_up") or now.since("bought") < 20
    if not is_fetching and min(now.since("read the stock"), now.since("stocked up")) < _LOOKS_AGAIN_AFTER:
        return "it has just been to the shop"
    purchase, place = _next_purchase(now, is_fetching=is_fetching), now.atlas.building_or_guess("shop")
    if purchase is None or place is None:
        return "it has its store, or all that it can buy"
    reason = f"{describe_supply(now, purchase.need)}, and it has money to spare"
    return Option(CHORE, reason, _buy(now, place), place.id)


def _store_hours(now: Situation) -> float:
    """Goods never spoil and savings quench nothing in a drought, so the store grows with the wallet."""
    reserves = max(_LEAST_STORE, now.me.wallet / _QUID_FOR_A_RESERVE)
    return min(_LONGEST_STORE, now.settings.reserve_hours * reserves)


def _hours_left(now: Situation, need: Need) -> float:
    return now.supply(need) / now.body.rate(need)


def _next_purchase(now: Situation, *, is_fetching: bool) -> Purchase | None:
    """For whichever need would run out first."""
    hours = _store_hours(now) + _HOURS_BETWEEN_TRIPS * is_fetching
    spare = now.me.wallet - now.settings.reserve_quid
    for need in sorted(NOURISHMENT, key=lambda need: _hours_left(now, need)):
        lacking = (hours - _hours_left(now, need)) * now.body.rate(need)
        buys = good_buys(now, need) if lacking > 0 else []
        is_low = _hours_left(now, need) < _LOW_STORE * now.settings.reserve_hours
        budget = money_before_a_wage(now) if is_low and now.me.employment else spare
        for item_type, good in buys:
            is_still_out = good.stock == 0 and now.time - good.stock_at < _LOOKS_AGAIN_AFTER
            stock = 0 if is_still_out else good.in_stock(now.time)
            quantity = min(
                math.ceil(lacking / good.gives(need)),
                budget // good.price if good.price else _MOST_AT_ONCE,
                _MOST_AT_ONCE,
                1 if stock is None else stock - (0 if is_low else _LEFT_FOR_OTHERS),
            )
            if quantity >= 1 and not now.has_given_up(f"buy {item_type}"):
                return Purchase(item_type, int(quantity), need)
        if buys:
            # What it cannot buy yet has first call on the money.
            _, best = buys[0]
            spare -= (best.price or 0) * lacking / best.gives(need)
    return None


def _buy(now: Situation, place: Place) -> Plan:
    now.claim(_TURN, now.walk_seconds(place) + 20)
    yield from visit_shop(now)
    now.mark("stocked up")
    # Entering showed the stock, so it decides again.
    if purchase := _next_purchase(now, is_fetching=True):
        yield from buy(now, purchase.item_type, purchase.quantity)
        now.mark("bought")

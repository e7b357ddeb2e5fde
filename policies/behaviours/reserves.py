"""How much food and drink a resident wants to have. Shopping and foraging both go by it."""

from policies.api import THIRST, Need, Situation

CROWD = 10
"""From this many teammates on, the shop alone cannot supply the fleet, so each buys little."""
_BORROWED_QUID = 10


def level_to_act_at(now: Situation, need: Need) -> float:
    return now.settings.drink_below if need is THIRST else now.settings.eat_below


def full_supply(now: Situation, need: Need) -> float:
    """A full stomach, and the reserve in the pack."""
    return 100 + now.settings.reserve_hours * now.body.rate(need)


def wants_more(now: Situation, need: Need, *, is_fetching: bool) -> bool:
    """It sets off when half the reserve is gone, and goes on until the reserve is whole."""
    full = full_supply(now, need)
    return now.supply(need) < (full if is_fetching else (full + 100) / 2 - 10)


def money_before_a_wage(now: Situation) -> float:
    """What it may spend when a wage is on its way, which includes a little of the money reserve."""
    return now.me.wallet - max(0, now.settings.reserve_quid - _BORROWED_QUID)


def has_plenty(now: Situation, need: Need) -> bool:
    """Whether it has money to spare, its reserve, and a shop to replace what it uses."""
    return (
        now.teammates < CROWD
        and now.me.wallet >= 2 * now.settings.reserve_quid
        and now.supply(need) >= full_supply(now, need)
        and not now.market.is_sold_out(need, now.time)
    )


def fetch_score(now: Situation, need: Need, walk_seconds: float) -> float:
    """Just under the score of eating what it has, and a little lower for a longer walk."""
    return need.pressure(now.supply(need)) - 0.005 - 0.03 * min(1, walk_seconds / 90)


def describe_supply(now: Situation, need: Need) -> str:
    hours = now.supply(need) / now.body.rate(need)
    return f"its {'drink' if need is THIRST else 'food'} would last {hours:.0f} h"

"""Troubles that the resident cannot mend by itself, and so tells its owner about."""

from policies.clock import HOUR
from policies.needs import NOURISHMENT, SOCIAL, THIRST, hours_to_live
from policies.situation import Situation

_ALONE_AFTER = 4 * HOUR
_TIME_TO_TRY = HOUR / 4


def warn_owner(now: Situation) -> None:
    me, born_at = now.me, now.memory.born_at
    age = 0 if born_at is None else now.time - born_at
    if me.social < 70 and min(now.since("saw somebody"), age) > _ALONE_AFTER:
        hours = hours_to_live(me, (SOCIAL,))
        text = f"Nobody to talk to. Alone it dies in about {hours:.0f} hours; --companion gives it company."
        now.notify("alone", text, at_most_every=6 * HOUR)
    for need in NOURISHMENT:
        if now.supply(need) >= need.act_when or not age:
            now.mark(f"had enough for {need.name}")
        elif now.since(f"had enough for {need.name}") > _TIME_TO_TRY:
            lacking = "water" if need is THIRST else "food"
            text = f"It finds no {lacking}, and its {need.name} is {need.level(me):.0f}."
            now.notify("no_supplies", text, at_most_every=HOUR)

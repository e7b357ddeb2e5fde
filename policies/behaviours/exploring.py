"""Building an atlas on foot, where there is no map."""

import math

from policies.api import (
    BLADDER,
    HOUR,
    MINUTE,
    NOURISHMENT,
    SHORT,
    THIRST,
    Offer,
    Option,
    Plan,
    Setback,
    Situation,
    Spot,
    offers,
    travel,
)
from policies.behaviours.sleep_and_toilet import needs_toilet

_ESSENTIAL_BUILDINGS = ("toilet", "hall", "shop")
_TILE = 32


@offers()
def explore(now: Situation) -> Offer:
    atlas = now.atlas
    lacking = min(NOURISHMENT, key=now.supply)
    is_short = now.supply(lacking) < SHORT
    if atlas.is_complete:
        return "it has the map"
    missing = [kind for kind in _ESSENTIAL_BUILDINGS if atlas.building_or_guess(kind) is None]
    if "toilet" in missing and needs_toilet(now):
        score, reason, inward = BLADDER.pressure(now.me.bladder) - 0.01, "looking for a toilet", True
    elif is_short:
        score, reason = (
            lacking.pressure(now.supply(lacking)) - 0.13,
            f"looking for {'water' if lacking is THIRST else 'food'}",
        )
        inward = "shop" in missing and now.me.wallet >= 4
    elif missing:
        score, reason, inward = 0.45, f"looking for the {missing[0]}", True
    elif now.since("explored everything") < 6 * HOUR:
        return "it has seen the whole city"
    else:
        score, reason, inward = 0.33, "there is more of the city to see", False
    is_desperate = now.supply(lacking) < lacking.act_when or now.me.social < 30 or "toilet" in missing
    # What it saw may have been wrong, or have changed.
    trusted_for = 3 * HOUR if is_desperate else 24 * HOUR if missing or not atlas.nodes else 7 * 24 * HOUR
    cell = _next_cell(now, now.time - trusted_for, inward=inward, is_desperate=is_desperate)
    if cell is None:
        now.mark("explored everything")
        return "it has seen the whole city"
    return Option(score, reason, _visit(now, cell), cell)


def _next_cell(now: Situation, stale_before: float, *, inward: bool, is_desperate: bool) -> str | None:
    """The nearest cell not yet seen. Towns tend to lie in the middle, and the wild round the edge."""
    atlas, me, side = now.atlas, now.me, now.atlas.CELL
    # In need it looks past where it believes the city ends.
    columns, rows = (round(size / side - 0.01) + is_desperate for size in (atlas.width, atlas.height))
    kept = atlas.next_cell if now.is_doing("explore") or now.since("chose a cell") < MINUTE else None
    if kept and atlas.visited.get(kept, -math.inf) <= stale_before and not now.has_given_up(kept):
        column, row = map(int, kept.split(","))
        if column <= columns and row <= rows:
            return kept
    best, best_cost = None, math.inf
    for column in range(columns):
        for row in range(rows):
            key, x, y = f"{column},{row}", (column + 0.5) * side, (row + 0.5) * side
            visited_at = atlas.visited.get(key, -math.inf)
            if visited_at > stale_before or now.is_claimed(key) or now.has_given_up(key):
                continue
            from_middle = math.hypot(x - atlas.width / 2, y - atlas.height / 2)
            off_course = from_middle if inward else 0.7 * abs(from_middle - 0.45 * atlas.width)
            cost = math.hypot(x - me.x, y - me.y) + 1.5 * off_course + 2000 * (key in atlas.visited)
            if cost < best_cost:
                best, best_cost = key, cost
    atlas.next_cell = best
    now.mark("chose a cell")
    return best


def _visit(now: Situation, cell: str) -> Plan:
    middle = Spot(*((index + 0.5) * now.atlas.CELL + _TILE / 2 for index in map(int, cell.split(","))))
    now.claim(cell, 6 * HOUR)
    try:
        # Open ground is not known, but a building's tiles are known to be a poor bet.
        yield from travel(now, now.atlas.building_at(middle) or middle, within=60)
    except Setback as setback:
        # Only a refusal shows that there is no way there. The order may just have been lost.
        if setback.result and not now.body.is_stuck:
            now.atlas.visited[cell] = now.time
        else:
            now.give_up(cell)
        raise
    now.atlas.visited[cell] = now.time

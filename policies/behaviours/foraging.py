"""Gathering from bushes and springs."""

from collections import Counter

from policies.api import (
    HOUR,
    MINUTE,
    NOURISHMENT,
    SHORT,
    Need,
    Node,
    Offer,
    Option,
    Situation,
    gather,
    offers,
)
from policies.behaviours.reserves import CROWD, describe_supply, fetch_score, wants_more
from policies.behaviours.shopping import can_stock_up

_AT_HAND = 44
_MOST_OF_A_KIND = 16
_WORTH_WAITING = 25.0
_EARLY = 15.0
"""Coming a little early shows whether the refill time is shorter than it believes."""
_OVERHEAD = 20.0
_BARE_FINDS_IN_A_ROW = 2


@offers()
def forage(now: Situation) -> Offer:
    is_fetching = now.is_doing("forage") or now.since("foraged") < MINUTE
    wanted = [need for need in NOURISHMENT if wants_more(now, need, is_fetching=is_fetching)]
    if node := _half_picked(now):
        score = max([0.6, *(fetch_score(now, need, 0) for need in wanted)])
        return Option(score, f"{node.name} refills only once it is empty", gather(now, node), node.id)
    if not wanted:
        return "it has enough"
    # Those who can pay leave the wild to those who cannot.
    wanted = [need for need in wanted if now.supply(need) < SHORT or not can_stock_up(now, need)]
    if not wanted:
        return "it can afford the shop"
    ripe = _ripe_nodes(now, is_desperate=min(map(now.supply, wanted)) < SHORT)
    if _is_picked_bare(now):
        ripe = [(node, rate) for node, rate in ripe if _is_sure(now, node)]
    options = [_option(now, node, need) for need in wanted if (node := _best_node(now, need, ripe))]
    if options:
        return max(options, key=lambda option: option.score + 0.08 * now.is_doing("forage", option.target))
    return "nothing to be had in the wild, as far as it knows"


def _is_picked_bare(now: Situation) -> bool:
    """After a few bare nodes the rest are likely bare too, so it tries one at a time, ever more seldom."""
    excess = now.atlas.bare_finds - _BARE_FINDS_IN_A_ROW
    is_in_need = any(now.supply(need) < need.act_when for need in NOURISHMENT)
    rest = min(20, excess * (0.5 if is_in_need else 5)) * MINUTE
    return excess > 0 and now.time < now.atlas.found_bare_at + rest


def _is_sure(now: Situation, node: Node) -> bool:
    if node.uses:
        return now.time - node.seen_at < 10 * MINUTE
    return node.refill_is_exact and not node.is_overdue and abs(node.refills_at - now.time) < 10 * MINUTE


def _option(now: Situation, node: Node, need: Need) -> Option:
    walk = now.walk_seconds(node)
    reason = f"{describe_supply(now, need)}; {node.name} is {walk:.0f} s away"
    return Option(fetch_score(now, need, walk), reason, gather(now, node), node.id)


def _half_picked(now: Situation) -> Node | None:
    if now.since("foraged") > MINUTE:
        return None
    nodes = now.atlas.nodes.values()
    return next((n for n in nodes if 0 < n.uses < n.max_uses and now.distance(n) <= _AT_HAND), None)


def _ripe_nodes(now: Situation, *, is_desperate: bool) -> list[tuple[Node, float]]:
    """The nearest that are worth setting out for now, each with the uses it promises for a second spent."""
    ripe, counts, x, y = [], Counter[str](), now.me.x, now.me.y
    nodes = list(now.atlas.nodes.values())
    if len(nodes) > 2 * _MOST_OF_A_KIND:
        nodes.sort(key=lambda node: abs(node.x - x) + abs(node.y - y))
    for node in nodes:
        if counts[node.kind] >= _MOST_OF_A_KIND and not now.is_doing("forage", node.id):
            continue
        uses = _expected_uses(now, node, is_desperate=is_desperate)
        if not uses or now.is_claimed(node.id) or now.is_cooling("forage", node.id):
            continue
        if not is_desperate and now.has_given_up(node.id):
            continue
        counts[node.kind] += 1
        walk = now.walk_seconds(node)
        if node.uses == 0 and node.refill_is_exact and node.refills_at > now.time + walk + _WORTH_WAITING:
            # To arrive as it refills. In a crowd somebody is always looking anyway.
            if now.teammates < CROWD:
                now.look_within(node.refills_at - now.time - walk - _EARLY)
            continue
        ripe.append((node, uses / (walk + _OVERHEAD) * (3 if now.is_doing("forage", node.id) else 1)))
    return ripe


def _best_node(now: Situation, need: Need, ripe: list[tuple[Node, float]]) -> Node | None:
    """A node that gives only a little of this need is for when it is short."""
    least = 0 if now.supply(need) < SHORT else 3
    gains = [(now.market.yield_of(node.kind).gives(need), rate, node) for node, rate in ripe]
    best = max((each for each in gains if each[0] > least), key=lambda each: each[0] * each[1], default=None)
    return best[2] if best else None


def _expected_uses(now: Situation, node: Node, *, is_desperate: bool) -> float:
    """Discounted for the chance that somebody else has been there since."""
    if node.uses:
        return node.uses * (0.5 + 0.5 * max(0, 1 - (now.time - node.seen_at) / HOUR))
    due_in = node.refills_at - now.time
    if due_in <= 0:
        return node.max_uses * (0.5 + 0.5 * max(0, 1 + due_in / HOUR))
    if node.refill_is_exact and due_in < 5 * MINUTE:
        return node.max_uses
    if node.refill_is_exact and now.teammates >= CROWD:
        return 0
    # It may refill before it is due: emptied earlier than it was found so, or in a city with other rules.
    unseen = now.time - node.seen_at
    return node.max_uses * 0.5 * unseen / (unseen + due_in) if is_desperate and unseen > 10 * MINUTE else 0

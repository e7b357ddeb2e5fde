"""Prices, stock, wages and what is worth buying."""

from policies.knowledge.market import Good
from policies.needs import HUNGER, NOURISHMENT, THIRST, Need
from policies.talk import facts
from policies.talk.memory import Referent
from policies.talk.table import has
from policies.talk.text import capital, listing
from policies.talk.turn import Answerer, Turn

_OF_PRICES = "cost, pay, is 1, is 2, is 3, is 6, each"


def _note(turn: Turn, kinds: list[str]) -> None:
    thread = turn.thread
    thread.compared = list(dict.fromkeys([*thread.compared, *kinds]))[-4:]
    thread.goods, thread.places = kinds, [Referent("shop")]


def _known(turn: Turn) -> list[str]:
    return [kind for kind in turn.goods if kind in turn.now.memory.market.goods]


def _sold(turn: Turn) -> dict[str, Good]:
    return {kind: good for kind, good in turn.now.memory.market.goods.items() if good.price}


def _price(turn: Turn) -> str | None:
    kinds, now = _known(turn), turn.now
    if turn.has("cheapest, least expensive, most expensive, priciest"):
        pick = max if turn.has("most expensive, priciest") else min
        needs = _needs(turn)
        sold = {k: good for k, good in _sold(turn).items() if len(needs) > 1 or good.gives(needs[0]) > 10}
        kinds = [pick(sold or _sold(turn), key=lambda kind: _sold(turn)[kind].price or 0)]
    if not kinds:
        is_general = turn.has("prices, things, everything, food, shop, stuff, list")
        return facts.price_list(now) if is_general else "The price of what? I know what the shop charges."
    _note(turn, kinds)
    claimed, good = turn.clause.money, now.memory.market.goods[kinds[0]]
    is_wrong = claimed and len(kinds) == 1 and good.price_is_seen and claimed != good.price
    lead = "No. " if is_wrong and turn.has("cost, really, right, true, normal, fair") else ""
    return lead + " ".join(dict.fromkeys(facts.price_fact(now, kind) for kind in kinds[:3]))


def _needs(turn: Turn) -> list[Need]:
    named = {name for clause in turn.reading.clauses for name in clause.needs}
    named |= {"hunger"} if turn.has("food, eat, filling") else set()
    named |= {"thirst"} if turn.has("drink") else set()
    return [need for need in NOURISHMENT if need.name in named] or list(NOURISHMENT)


def _restores(good: Good) -> str:
    return listing([f"{good.gives(need):g} {need.name}" for need in (HUNGER, THIRST) if good.gives(need)])


def _value(good: Good) -> float:
    return (good.hunger + good.thirst) / (good.price or 1)


def best_of(turn: Turn, kinds: list[str]) -> str | None:
    sold = _sold(turn)
    kinds = [kind for kind in kinds if kind in sold and _restores(sold[kind])]
    if len(kinds) < 2:
        return None
    ranked = sorted(kinds, key=lambda kind: -_value(sold[kind]))
    best = sold[ranked[0]]
    _note(turn, ranked[:1])
    rates = listing([f"{facts.called(sold[kind])} {_value(sold[kind]):.3g}" for kind in ranked])
    turn.thread.why = "It restores the most for each QUID."
    if _value(best) == _value(sold[ranked[1]]):
        return f"There's nothing in it. For each QUID you get: {rates}."
    return f"{capital(facts.called(best))} is the best value. Points restored for a QUID: {rates}."


def _best_buy(turn: Turn) -> str | None:
    named, sold = [goods.kind for goods in turn.clause.goods], _sold(turn)
    sums = [
        clause.money for clause in turn.reading.clauses if clause.money and not has(clause.text, _OF_PRICES)
    ]
    purse = sums[0] if sums else None
    if (
        turn.has("afford, enough for, enough to buy")
        and purse
        and (kinds := [k for k in _known(turn) if k in sold])
    ):
        verdict = "Yes." if purse >= sum(sold[kind].price or 0 for kind in kinds) else "No, not quite."
        return " ".join([verdict, *(facts.price_fact(turn.now, kind) for kind in kinds[:2])])
    if compared := best_of(turn, turn.thread.compared if turn.has("those, them, these, the two") else named):
        return compared
    picks: list[str] = []
    left = purse or 1000
    for need in _needs(turn):
        fitting = [
            kind for kind, good in sold.items() if good.gives(need) >= 10 and (good.price or 0) <= left
        ]
        if fitting:
            picks.append(
                max(fitting, key=lambda k: (sold[k].gives(need) / (sold[k].price or 1), k == "bread"))
            )
            left -= round(sold[picks[-1]].price or 0)
    if not picks:
        return "That won't buy it at the shop, but springs and bushes are free."
    _note(turn, picks)
    turn.thread.why = "Nothing at the shop restores more for each QUID."
    parts = [f"{facts.called(sold[k])} ({sold[k].price:.3g} QUID for {_restores(sold[k])})" for k in picks]
    return f"I'd buy {listing(parts)}{'' if sold[picks[0]].price_is_seen else ', at the usual prices'}."


def _nutrition(turn: Turn) -> str | None:
    goods, kinds = turn.now.memory.market.goods, _known(turn)
    _note(turn, kinds)
    told = [
        f"{facts.called(goods[kind])} gives {_restores(goods[kind])}"
        + " and 15 energy" * (kind == "energy_drink")
        for kind in kinds[:3] or ("full_meal", "bread", "water")
        if _restores(goods[kind])
    ]
    return f"{capital('; '.join(told))}." if told else None


def _stock(turn: Turn) -> str:
    kinds = [goods.kind for goods in turn.clause.goods if goods.kind in turn.now.memory.market.goods]
    kinds = kinds or (_known(turn) if turn.has("it, them, any, one") and not turn.has("what") else [])
    _note(turn, kinds)
    return facts.stock_fact(turn.now, kinds[0]) if kinds else facts.price_list(turn.now)


def _wages(turn: Turn) -> str:
    held = turn.now.me.employment
    if held and not turn.clause.jobs and (turn.has("you get, you earn, you make, your") or turn.context):
        return facts.wages(turn.now, held.job)
    return facts.wages(turn.now, " ".join(turn.clause.jobs).replace("-", " "))


ANSWERS: dict[str, Answerer] = {
    "question.city.price": _price,
    "question.city.best_buy": _best_buy,
    "question.city.nutrition": _nutrition,
    "question.city.stock": _stock,
    "question.city.wages": _wages,
}

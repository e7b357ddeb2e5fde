"""Prices, stock, wages and what is worth buying."""

import math

from policies.clock import HOUR
from policies.knowledge.market import Good
from policies.needs import HUNGER, NOURISHMENT, THIRST, Need
from policies.talk import facts
from policies.talk.gifts import counted
from policies.talk.memory import Referent
from policies.talk.reader import Goods
from policies.talk.text import capital, count, duration, listing, plain_name
from policies.talk.turn import Answerer, Turn

_OF_A_BILL = (
    "how many, how much more, afford, enough, come to, add up, altogether, in total, left, leave me, change"
)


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
    if turn.has("shifts"):
        return _wages(turn)
    if turn.has("better, value, best, worth") and turn.clause.goods[1:]:
        return _best_buy(turn)
    if (turn.has(_OF_A_BILL) or any((g.count or 0) > 1 for g in turn.clause.goods if g.kind != "quid")) and (
        bill := _bill(turn)
    ):
        return bill
    if turn.has("cheapest, least expensive, most expensive, priciest"):
        pick = max if turn.has("most expensive, priciest") else min
        needs = _needs(turn)
        sold = {k: good for k, good in _sold(turn).items() if len(needs) > 1 or good.gives(needs[0]) > 10}
        kinds = [pick(sold or _sold(turn), key=lambda kind: _sold(turn)[kind].price or 0)]
    if not kinds:
        is_general = turn.has("prices, things, everything, food, shop, stuff, list, expensive, dear, cheap")
        return facts.price_list(now) if is_general else None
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
    purse = turn.thread.purse or turn.clause.money
    if turn.has(_OF_A_BILL) and not turn.has("anything, what can") and (bill := _bill(turn)):
        return bill
    earlier = (
        turn.thread.compared
        if turn.has("those, them, these, the two")
        else turn.thread.goods * turn.has("than")
    )
    if compared := best_of(turn, list(dict.fromkeys([*earlier, *named]))):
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
    if turn.has("same price, the price, cost"):
        return _price(turn)
    if turn.has("how many") and turn.thread.purse:
        return _bill(turn)
    if turn.has("wild, free, foraged, springs"):
        kinds = [*kinds[:1], *(kind for kind in turn.now.memory.market.yields.values() if kind in goods)]
    if turn.has("how long, last, a day, keep me"):
        return lasting(turn)
    told = [
        f"{facts.called(goods[kind])} gives {_restores(goods[kind])}"
        + " and 15 energy" * (kind == "energy_drink")
        for kind in list(dict.fromkeys(kinds))[:3] or ("full_meal", "bread", "water")
        if _restores(goods[kind])
    ]
    return f"{capital('; '.join(told))}." if told else None


def _stock(turn: Turn) -> str:
    kinds = [goods.kind for goods in turn.clause.goods if goods.kind in turn.now.memory.market.goods]
    kinds = kinds or (_known(turn) if turn.has("it, them, any, one") and not turn.has("what") else [])
    _note(turn, kinds)
    return facts.stock_fact(turn.now, kinds[0]) if kinds else facts.price_list(turn.now)


def lasting(turn: Turn) -> str | None:
    """At the stock city's rates."""
    for good in (turn.now.memory.market.goods[kind] for kind in _known(turn)[:1]):
        need, rate = (THIRST, 12.5) if good.is_mainly_for(THIRST) else (HUNGER, 6.25)
        if points := good.gives(need):
            span = duration(points / rate * HOUR)
            return f"{capital(facts.called(good))} gives {points:g} {need.name}, which lasts about {span}."
    return None


def _bill(turn: Turn) -> str | None:
    """What the goods named come to, and whether the speaker's money covers it."""
    sold, purse = _sold(turn), turn.thread.purse
    named = [goods for goods in turn.clause.goods if goods.kind in sold]
    named = named or [
        goods for clause in turn.reading.clauses for goods in clause.goods if goods.kind in sold
    ]
    named = named or [Goods(kind) for kind in _known(turn) if kind in sold]
    if not named or not all(sold[goods.kind].price_is_seen for goods in named):
        return None
    _note(turn, [goods.kind for goods in named])
    if purse and turn.has("how many") and (price := sold[named[0].kind].price):
        most = counted(turn.now, named[0].kind, int(purse // price))
        return f"{purse} QUID buys {most} at the shop, with {purse % price:g} left over."
    total = sum((sold[goods.kind].price or 0) * (goods.count or 1) for goods in named)
    wares = listing([counted(turn.now, goods.kind, goods.count or 1) for goods in named])
    bill = f"{wares} would be {total:g} QUID"
    if purse is None:
        return f"At the shop, {bill}."
    return (
        f"Yes: {bill}, leaving {purse - total:g}."
        if purse >= total
        else f"Not yet: {bill}, so you need {total - purse:g} more."
    )


def _wages(turn: Turn) -> str:
    now, held, jobs = turn.now, turn.now.me.employment, turn.now.memory.market.jobs
    at = now.atlas.building(turn.clause.places[0]) if turn.clause.places else None
    named = [job for job in jobs if job.id in turn.clause.jobs or (at and job.building_id == at.id)]
    if jobs and turn.has("worst, least, lowest, best, most, highest, top"):
        pick = min if turn.has("worst, least, lowest") else max
        wage = pick(job.wage for job in jobs)
        named = [job for job in jobs if job.wage == wage]
    elif (
        not named
        and held
        and (
            turn.has("you get, you earn, you make, your, the pay") or (turn.has("it") and not turn.thread.job)
        )
    ):
        named = [job for job in jobs if job.title == held.job]
    named = named or [job for job in jobs if job.id == turn.thread.job and turn.has("it, that, there, they")]
    turn.thread.places = [Referent("hall")]
    if not named:
        return facts.wages(now)
    turn.thread.job, wage = named[0].id, named[0].wage
    titles = listing([plain_name(job.title) for job in named[:2]])
    pays = f"{titles} {'pay' if named[1:] else 'pays'} {wage:g} QUID a shift"
    price = next(
        (_sold(turn)[goods.kind].price for goods in turn.clause.goods if goods.kind in _sold(turn)), None
    )
    return (
        f"{pays}, so {price:g} QUID takes {count(math.ceil(price / wage), 'shift')}."
        if price and wage
        else f"{pays}."
    )


ANSWERS: dict[str, Answerer] = {
    "question.city.price": _price,
    "question.city.best_buy": _best_buy,
    "question.city.nutrition": _nutrition,
    "question.city.stock": _stock,
    "question.city.wages": _wages,
}

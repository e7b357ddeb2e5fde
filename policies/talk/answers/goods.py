"""Prices, stock, wages and what is worth buying."""

import math
from collections import Counter

from policies.clock import HOUR
from policies.knowledge.market import Good
from policies.needs import HUNGER, NOURISHMENT, THIRST, Need
from policies.talk import facts
from policies.talk.memory import Referent
from policies.talk.reader import Goods
from policies.talk.text import capital, count, duration, has, listing, plain_name
from policies.talk.turn import Answerer, Turn

_DROP = "drop, leave out, put back"


def _note(turn: Turn, kinds: list[str]) -> None:
    thread = turn.thread
    thread.compared = list(dict.fromkeys([*thread.compared, *kinds]))[-4:]
    thread.goods, thread.places = kinds, [Referent("shop")]


def _known(turn: Turn) -> list[str]:
    is_either_water = turn.has("spring") and turn.has("bottle, shop, stuff")
    kinds = ["water", "spring_water"] if is_either_water else turn.goods
    return [kind for kind in kinds if kind in turn.now.memory.market.goods]


def _sold(turn: Turn) -> dict[str, Good]:
    return {kind: good for kind, good in turn.now.memory.market.goods.items() if good.price}


def _purse(turn: Turn) -> int | None:
    """What they say they have. A price that they quote is not it."""
    for each in turn.clauses:
        is_bare = has(each.text, "i have, got, change from, started with") and not (each.goods or each.needs)
        if (each.money or (is_bare and each.numbers)) and not has(each.text, "each, costs"):
            return each.money or each.numbers[0]
    return turn.thread.purse


def _bare_number(turn: Turn) -> int | None:
    """As in "times four?"."""
    numbers = [2] if turn.has("twice") else () if turn.has("one") else turn.clause.numbers
    return next((n for n in numbers if n not in (turn.clause.money, _purse(turn))), None)


def _prices(turn: Turn, kinds: list[str]) -> str:
    _note(turn, kinds)
    return " ".join(dict.fromkeys(facts.price_fact(turn.now, kind) for kind in kinds[:3]))


def _price(turn: Turn) -> str | None:
    if turn.has("both") or any((g.count or 0) > 1 for g in turn.clause.goods if g.kind in _sold(turn)):
        return _bill(turn)
    text = _prices(turn, kinds := _known(turn))
    asked = next((each.money for each in turn.clauses if each.money and not has(each.text, "have, got")), 0)
    good = _sold(turn).get(kinds[0]) if kinds else None
    if asked and good and good.price_is_seen and turn.has("fair, reasonable, normal, cheating, too much"):
        return f"{text} So {asked} is {'too much' if asked > (good.price or 0) else 'fair'}."
    return text


def _price_list(turn: Turn) -> str:
    _note(turn, named := [goods.kind for goods in turn.clause.goods if goods.kind in _sold(turn)])
    return _prices(turn, named) if named and not turn.has("else, besides") else facts.price_list(turn.now)


def _needs(turn: Turn) -> list[Need]:
    named = [name for each in turn.clauses for name in each.needs]
    named += ["hunger"] * turn.has("food, eat, fill, fed, lunch") + ["thirst"] * turn.has("drink, quench")
    return [need for need in NOURISHMENT if need.name in named] or list(NOURISHMENT)


def _by_price(turn: Turn) -> str | None:
    sold, needs, is_dearest = _sold(turn), _needs(turn), turn.clause.detail == "dearest"
    kinds = [kind for kind, good in sold.items() if len(needs) > 1 or good.gives(needs[0]) >= 10]
    kinds.sort(key=lambda kind: sold[kind].price or 0, reverse=is_dearest)
    return f"{_prices(turn, kinds[:1])} That's the {turn.clause.detail}." if kinds else None


def _restores(good: Good) -> str:
    return listing([f"{good.gives(need):g} {need.name}" for need in (HUNGER, THIRST) if good.gives(need)])


def _offer(good: Good) -> str:
    return f"{facts.called(good)} ({_restores(good)}, {f'{good.price:.3g} QUID' if good.price else 'free'})"


def _is_by_size(turn: Turn) -> bool:
    return turn.has("fill, most, quench, enough") and not turn.has("per, cheapest, value, money")


def _worth(good: Good, needs: list[Need], is_by_size: bool) -> float:
    return sum(map(good.gives, needs)) / (1 if is_by_size else good.price or 1)


def _compare(turn: Turn) -> str | None:
    goods, named = turn.now.memory.market.goods, _known(turn)
    spoken_of = dict.fromkeys([*named, *turn.thread.compared[::-1]])
    kinds = [kind for kind in spoken_of if kind in goods and _restores(goods[kind])]
    if turn.thread.label.startswith("question.city.wages") and not turn.clause.goods:
        return _wages(turn)
    if not kinds[1:]:
        return None
    one, is_drink = kinds[0], goods[kinds[0]].is_mainly_for(THIRST)
    other = min(kinds[1:], key=lambda k: (k not in named, goods[k].is_mainly_for(THIRST) != is_drink))
    is_by_size = _is_by_size(turn) or not (goods[one].price and goods[other].price)
    worth = {k: _worth(goods[k], _needs(turn), is_by_size) for k in (one, other)}
    best, worst = sorted(worth, key=lambda kind: -worth[kind])
    _note(turn, [worst, best])
    turn.thread.goods, turn.thread.why = [best], "You get more out of it."
    verdict = "gives more than" if is_by_size else "is better value than"
    verdict = "is as good as" if worth[best] == worth[worst] else verdict
    return f"{capital(_offer(goods[best]))} {verdict} {_offer(goods[worst])}."


def _best_buy(turn: Turn) -> str:
    sold, picks, by_size = _sold(turn), list[str](), _is_by_size(turn)
    if turn.has("tiredness, energy") or (turn.has("worth") and turn.goods == ["energy_drink"]):
        _note(turn, ["energy_drink"])
        return "An energy drink gives 15 energy, but sleep is free, so I'd buy one only in a hurry."
    if turn.has(_DROP) and (bill := _bill(turn)):
        return bill
    left = _purse(turn) or _bare_number(turn) or 1000
    for need in _needs(turn):
        if fitting := [k for k, good in sold.items() if good.gives(need) >= 10 and (good.price or 0) <= left]:
            picks.append(max(fitting, key=lambda k: (_worth(sold[k], [need], by_size), k == "bread")))
            left -= round(sold[picks[-1]].price or 0)
    if not picks:
        return "That won't buy it at the shop, but springs and bushes are free."
    _note(turn, picks)
    turn.thread.why = "It meets the need well, at a fair price for what it restores."
    wares = listing([_offer(sold[kind]) for kind in picks])
    return f"I'd buy {wares}{'' if sold[picks[0]].price_is_seen else ', at the usual prices'}."


def _nutrition(turn: Turn) -> str:
    if turn.has("compared, than") and (text := _compare(turn)):
        return text
    goods = turn.now.memory.market.goods
    _note(turn, kinds := [kind for kind in _known(turn) if _restores(goods[kind])][:3])
    told = [
        f"one{facts.portions(goods[kind], 1)[1:]} gives {_restores(goods[kind])}"
        + ", plus 15 energy" * (kind == "energy_drink")
        for kind in kinds or ("full_meal", "bread", "water")
    ]
    if len(kinds) == 1:
        good, first = goods[kinds[0]], capital(told[0])
        points, rate = (good.thirst, 12.5) if good.is_mainly_for(THIRST) else (good.hunger, 6.25)
        if turn.clause.detail == "lasts":  # At the stock city's rates.
            return f"{first}, which lasts about {duration(points / rate * HOUR)}."
        if turn.has("how many, enough, fill up"):
            level = next((n for each in turn.clauses if each.needs for n in each.numbers if n < 100), 0)
            return (
                f"{first}, so it takes {math.ceil((100 - level) / points)} from {level or 'empty'} to full."
            )
    return f"{capital('; '.join(told))}."


def _stock(turn: Turn) -> str:
    sold = _sold(turn)
    _note(turn, kinds := _known(turn))
    if kinds and kinds[0] not in sold:
        return f"The shop doesn't sell that. {_prices(turn, kinds[:1])}"
    return facts.stock_fact(turn.now, [kind for kind in kinds or sold if kind in sold][:6])


def _basket(turn: Turn) -> Counter[str]:
    sold, thread, change = _sold(turn), turn.thread, turn.clause.detail
    last = Counter({goods.kind: goods.count or 1 for goods in thread.bill})
    found = (goods for each in turn.clauses for goods in each.goods if goods.kind in sold)
    named = Counter({goods.kind: goods.count or last[goods.kind] or 1 for goods in found})
    kinds = thread.compared[-2:] if turn.has("both, of each") else thread.goods
    basket = last or Counter(kind for kind in kinds if kind in sold)
    if change in ("add", "remove") or turn.has(_DROP):
        return basket + named if change == "add" else basket - named
    if named:
        return Counter({**last, **named}) if turn.has("make that") else named
    return Counter(dict.fromkeys(basket, times)) if (times := _bare_number(turn)) else basket


def _bill(turn: Turn) -> str | None:
    sold, basket, purse = _sold(turn), _basket(turn), _purse(turn)
    if not basket:
        return None
    _note(turn, list(basket))
    turn.thread.bill, turn.thread.purse = [Goods(*each) for each in basket.items()], purse
    total = sum((sold[kind].price or 0) * n for kind, n in basket.items())
    wares = listing([facts.portions(sold[kind], n) for kind, n in basket.items()])
    is_seen = all(sold[kind].price_is_seen for kind in basket)
    bill = f"At the {'shop' if is_seen else 'usual prices'}, {wares} would be {total:g} QUID"
    if purse is None or purse >= total:
        return f"{bill}, so {purse} covers it, leaving {purse - total:g}." if purse else f"{bill}."
    dearest = max(basket, key=lambda kind: sold[kind].price or 0)
    over = math.ceil((total - purse) / (sold[dearest].price or 1))
    advice = f" I'd drop {facts.portions(sold[dearest], over)}." * (over <= basket[dearest] < basket.total())
    return f"{bill}, so {purse} is {total - purse:g} short.{advice}"


def _how_many(turn: Turn) -> str | None:
    sold, purse = _sold(turn), _purse(turn) or 10
    kind = next((kind for kind in turn.goods if kind in sold), "")
    if not (kind and (price := sold[kind].price)):
        return None
    _note(turn, [kind])
    most = facts.portions(sold[kind], int(purse // price))
    return f"At {price:.3g} each, {purse} QUID buys {most}, with {purse % price:.3g} left over."


def _wages(turn: Turn) -> str:
    now, thread, jobs, detail = turn.now, turn.thread, turn.now.memory.market.jobs, turn.clause.detail
    ids = next((each.jobs for each in turn.clauses if each.jobs), ())
    kinds = turn.places or [each.kind for each in thread.places if each.kind != "hall" and turn.has("there")]
    at = now.atlas.building(kinds[0]) if kinds and not ids else None
    named = [job for job in jobs if job.id in ids or (at and job.building_id == at.id)]
    if jobs and not named and (pick := {"best": max, "worst": min}.get(detail)):
        named = [job for job in jobs if job.wage == pick(job.wage for job in jobs)]
    if not (named or turn.has("jobs, others, what about")) or turn.has("than, compare, same"):
        named = [job for job in jobs if job.id == thread.job and job not in named] + named
    thread.places, thread.job = [Referent("hall")], named[0].id if named else thread.job
    pay = listing([f"{plain_name(job.title)} pays {job.wage:g}" for job in named[:3]])
    text, wage = (f"{pay} QUID a shift.", named[0].wage) if named else (facts.wages(now), 10)
    price = next((_sold(turn)[k].price for k in turn.goods if k in _sold(turn)), None)
    owed = price - (thread.purse or 0) if price else turn.clause.money or 0
    if detail == "shifts_needed" and owed > 0 and wage:
        return f"At {wage:g} a shift, earning {owed:g} QUID takes {count(math.ceil(owed / wage), 'shift')}."
    counts = (each.numbers for each in turn.clauses if has(each.text, "shifts, of them"))
    if shifts := next((n for numbers in counts for n in numbers if 1 < n < 8), 0):
        return f"{text} At {wage:g} each, {shifts} shifts come to {shifts * wage:g} QUID."
    return f"{text} {facts.wages(now).split(',')[0]}." if len(named) == 1 else text


ANSWERS: dict[str, Answerer] = {
    "question.city.price": _price,
    "question.city.price.list": _price_list,
    "question.city.price.cheapest": _by_price,
    "question.city.price.dearest": _by_price,
    "question.city.price.total": _bill,
    "question.city.price.add": _bill,
    "question.city.price.remove": _bill,
    "question.city.price.how_many": _how_many,
    "question.city.best_buy": _best_buy,
    "question.city.best_buy.compare": _compare,
    "question.city.nutrition": _nutrition,
    "question.city.stock": _stock,
    "question.city.wages": _wages,
}

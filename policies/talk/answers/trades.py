"""Weighs a trade. It never goes first, so a yes risks nothing until the other's side is in its pack."""

from dataclasses import replace

from policies.clock import MINUTE
from policies.needs import NOURISHMENT
from policies.situation import Situation
from policies.talk import agreements
from policies.talk.gifts import counted, item_name
from policies.talk.memory import Deal, TalkMemory
from policies.talk.reader import Goods, read
from policies.talk.reader.data import pattern
from policies.talk.text import capital, listing
from policies.talk.turn import Answerer, Turn

_DEAL_HOLDS = 5 * MINUTE
_KEPT_QUID = 5
_MOST_AT_ONCE = 10
_QUID_A_POINT = 0.09
"""Of hunger or thirst, at the stock shop's best prices."""
_QUID = Goods("quid")


def _worth(now: Situation, kind: str, count: int | None = 1) -> int:
    """To itself, in QUID. What it cannot eat, drink or spend is worth nothing."""
    good = now.memory.market.goods.get(kind)
    if good is None or not good.hunger + good.thirst:
        return (count or 1) if kind == "quid" else 0
    return max(1, int(good.price or (good.hunger + good.thirst) * _QUID_A_POINT)) * (count or 1)


def _words(now: Situation, goods: Goods) -> str:
    return counted(now, goods.kind, goods.count or 1)


def _cannot_part_with(now: Situation, kind: str, count: int = 1) -> str | None:
    if kind == "quid":
        return None if now.me.wallet - count >= _KEPT_QUID else "I can't spare the money"
    held = sum(item.quantity for item in now.me.inventory if item.type == kind)
    if held < count or (good := now.memory.market.goods.get(kind)) is None:
        return "I have " + (f"only {counted(now, kind, held)}" if held else f"no {item_name(now, kind)}")
    is_needed = any(good.gives(n) > 5 and now.supply(n) - count * good.gives(n) < 100 for n in NOURISHMENT)
    return "I need that for myself" if is_needed or not _worth(now, kind) else None


def _spare(now: Situation, *but: str) -> list[str]:
    return sorted({it.type for it in now.me.inventory if not _cannot_part_with(now, it.type)} - {*but})


def _named(turn: Turn, giver: str) -> list[Goods]:
    """One side, as the nearest clause on trade names it. Of two of a kind, that with a count stands."""
    sides = ([g for g in c.goods if g.giver == giver] for c in turn.clauses if c.topic == "trade")
    named = sorted(next(filter(None, sides), []), key=lambda g: (not _worth(turn.now, g.kind), not g.count))
    return [next(g for g in named if g.kind == kind) for kind in dict.fromkeys(g.kind for g in named)]


def _sides(turn: Turn, mine: Goods | None, theirs: Goods | None) -> tuple[Goods | None, Goods | None]:
    """What is left unsaid comes from the rest of the line, the last terms, or the talk before."""
    thread, detail = turn.thread, turn.clause.detail
    wanted, offered = (None, None) if detail == "open" else (thread.wanted, thread.offered)
    if detail == "counter" and wanted and theirs and theirs.kind == wanted.kind and not mine:
        mine, theirs = theirs, None
    if offered and theirs and theirs.kind == offered.kind and pattern("adding").search(turn.clause.text):
        theirs = replace(theirs, count=(offered.count or 1) + (theirs.count or 1))
    if (mine or theirs) and detail != "counter":
        wanted, offered = (goods and Goods(goods.kind) for goods in (wanted, offered))
    price = {"sell": wanted, "buy": offered}.get(detail)
    if not any(goods and goods.kind == "quid" for goods in (mine, theirs, price)):
        mine, theirs = mine or {"sell": _QUID}.get(detail), theirs or {"buy": _QUID}.get(detail)
    aside = [Goods(g.kind) for c in turn.clauses if c.topic != "trade" and not c.is_negated for g in c.goods]
    before = [Goods(kind) for kind in thread.goods if detail != "open"]
    gives, gets = (*aside, offered, *(before if mine else ())), (wanted, *aside, *before)
    theirs = theirs or next((g for g in gives if g and not (mine and g.kind == mine.kind)), None)
    return mine or next((g for g in gets if g and not (theirs and g.kind == theirs.kind)), None), theirs


def _numbered(turn: Turn, mine: Goods, theirs: Goods) -> tuple[Goods, Goods]:
    """A number that stands alone is the price, or else counts what the clause does not."""
    clauses = [clause for clause in turn.clauses if clause.topic == "trade"]
    counts = {goods.kind: goods.count for c in clauses[::-1] for goods in c.goods[::-1] if goods.count}
    loose = [n for c in clauses for n in c.numbers if n not in counts.values() and (n > 1 or not counts)]
    for goods in sorted((theirs, mine), key=lambda g: not loose[1:] and g.kind != "quid"):
        counts[goods.kind] = counts.get(goods.kind) or (loose.pop(0) if loose else goods.count or 0)
    if counts.get("quid") and pattern("each").search(turn.clause.text):
        counts["quid"] *= counts[theirs.kind if mine.kind == "quid" else mine.kind] or 1
    priced = 1 if mine.kind == "quid" and counts["quid"] else None
    return Goods(mine.kind, counts[mine.kind] or None), Goods(theirs.kind, counts[theirs.kind] or priced)


def _trade(turn: Turn) -> str:
    now, thread, text = turn.now, turn.thread, turn.clause.text
    ours, others = _named(turn, "hearer"), _named(turn, "speaker")
    if pattern("not_on_the_spot").search(text):
        return _refuse(turn, "I only trade on the spot, with what we both have in hand")
    terms = ". ".join(clause.text for clause in turn.clauses if clause.topic == "trade")
    wares = [] if ours and others else pattern("ware").findall(terms)
    if pattern("spoilt").search(text) or any(not read(ware).clauses[0].goods for ware in wares):
        thread.wanted, thread.offered, thread.goods = next(iter(ours), None), Goods("wares"), []
        return _refuse(turn, "I only deal in QUID and the food and drink that I know")
    mine, theirs = _sides(turn, next(iter(ours), None), next(iter(others), None))
    thread.wanted, thread.offered, last = mine, theirs, thread.offered
    thread.goods = [goods.kind for goods in (theirs, mine) if goods and goods.kind != "quid"][:1]
    if theirs and not _worth(now, theirs.kind) and theirs.kind != "food":
        return _refuse(turn, f"I have no use for your {item_name(now, theirs.kind)}")
    if not (mine or theirs) or (mine and mine.kind == "quid" and (not theirs or theirs.kind == "food")):
        return f"I'll trade, on fair terms. {_stall(now)} What have you got, and what do you want for it?"
    theirs = theirs if theirs and theirs.kind != "food" else _QUID
    if mine and mine.kind == "water" and _cannot_part_with(now, "water") and "spring_water" in _spare(now):
        mine = Goods("spring_water", mine.count)
    if not mine or mine.kind == "food":
        if not (spare := _spare(now, theirs.kind)):
            return _refuse(turn, "I have nothing to give for that just now")
        mine = Goods(max(spare, key=lambda kind: now.memory.market.goods[kind].hunger))
    if mine.kind == theirs.kind:
        return _refuse(turn, "swapping like for like gets neither of us anywhere")
    mine, theirs = _numbered(turn, mine, theirs)
    is_added = last and last.kind != theirs.kind and pattern("adding").search(text)
    if is_added or (ours and others and (ours[1:] or others[1:]) and not turn.has("or")):
        return _refuse(turn, "I trade one kind of thing for one other", _fair(now, mine, Goods(theirs.kind)))
    (mine, theirs), one = _fair(now, mine, theirs), None if pattern("several").search(terms) else 1
    said = {replace(g, count=g.count or (None if g.kind == "quid" else one)) for g in (*ours, *others)}
    is_plain = said == {mine, theirs} and {*turn.clause.numbers} <= {1, mine.count, theirs.count}
    is_meant = turn.clause.is_firm and not pattern("not_meant").search(turn.reading.text)
    return _weigh(turn, mine, theirs, is_plain and is_meant)


def _fair(now: Situation, mine: Goods, theirs: Goods) -> tuple[Goods, Goods]:
    """Fills in the counts that are missing."""
    most = min(_worth(now, theirs.kind, theirs.count) // (_worth(now, mine.kind) or 1), _MOST_AT_ONCE)
    count = mine.count or next((n for n in range(most, 0, -1) if not _cannot_part_with(now, mine.kind, n)), 1)
    asked = theirs.count or -(-_worth(now, mine.kind, count) // _worth(now, theirs.kind)) or 1
    return Goods(mine.kind, count, "hearer"), Goods(theirs.kind, asked, "speaker")


def _fault(now: Situation, mine: Goods, theirs: Goods) -> str | None:
    if reason := _cannot_part_with(now, mine.kind, mine.count or 1):
        return reason
    if any((goods.count or 1) > _MOST_AT_ONCE for goods in (mine, theirs) if goods.kind != "quid"):
        return f"I don't trade more than {_MOST_AT_ONCE} at once"
    if _worth(now, theirs.kind, theirs.count) >= _worth(now, mine.kind, mine.count):
        return None
    return "that's too dear" if mine.kind == "quid" else f"I value {_words(now, mine)} above that"


def _weigh(turn: Turn, mine: Goods, theirs: Goods, is_plain: bool) -> str:
    """Terms that they did not plainly name wait for their yes."""
    now, deal = turn.now, agreements.open_deal(turn.now)
    turn.thread.wanted, turn.thread.offered = mine, theirs
    if deal and deal.person_id != turn.person.id:
        return _refuse(turn, "I'm in the middle of another trade")
    if reason := _fault(now, mine, theirs) or (None if deal else agreements.objection(now, turn.person)):
        kinds = [mine.kind] if theirs.kind == "quid" else [mine.kind, *_spare(now, theirs.kind)]
        fewer = [_fair(now, Goods(kind), theirs) for kind in kinds]
        fewer.insert(mine.kind == "quid", _fair(now, mine, Goods(theirs.kind)))
        return _refuse(turn, reason, *fewer)
    turn.thread.why = "I can spare it, and I get at least as much back."
    if not is_plain:
        return _propose(turn, mine, theirs)
    if not deal:
        agreements.agree(now, turn.person)
    sides = theirs.kind, theirs.count or 1, mine.kind, mine.count or 1
    TalkMemory.of(now).deal = Deal(turn.person.id, *sides, now.time + _DEAL_HOLDS)
    terms = f"your {_words(now, theirs)} for my {_words(now, mine)}"
    return f"Yes, that's fair: {terms}. Hand yours over, and mine follows."


def _propose(turn: Turn, mine: Goods, theirs: Goods) -> str:
    turn.thread.wanted, turn.thread.offered = mine, theirs
    turn.thread.unconfirmed = replace(turn.clause, text="", detail="", goods=(mine, theirs), numbers=())
    return f"I could give you {_words(turn.now, mine)} for {_words(turn.now, theirs)}. Is that a deal?"


def _refuse(turn: Turn, reason: str, *instead: tuple[Goods, Goods]) -> str:
    """With the first of the other terms that would suit it, or else with what it has to spare."""
    now, turn.thread.why = turn.now, f"{capital(reason)}."
    if agreements.objection(now, turn.person) or agreements.open_deal(now):
        return f"No, thank you: {reason}."
    terms = next((terms for terms in instead if not _fault(now, *terms)), None)
    return f"No, thank you: {reason}. {_propose(turn, *terms) if terms else _stall(now)}"


def _stall(now: Situation) -> str:
    prices = [f"{item_name(now, kind)} at {_worth(now, kind)} QUID" for kind in _spare(now)[:3]]
    return f"I could sell or swap {listing(prices)}." if prices else "I've no goods to spare just now."


ANSWERS: dict[str, Answerer] = {"proposal.hearer.trade": _trade}

"""Weighs a trade. It never goes first, so a yes risks nothing until the other's side is in its pack."""

import math

from policies.clock import MINUTE
from policies.needs import NOURISHMENT
from policies.situation import Situation
from policies.talk import agreements, gifts
from policies.talk import self_description as life
from policies.talk.memory import Deal, TalkMemory
from policies.talk.reader import Goods
from policies.talk.text import capital
from policies.talk.turn import Answerer, Turn

_DEAL_HOLDS = 5 * MINUTE
_TRADING = "trade, swap, sell, buy your, exchange, pay you, give you, your"
_TERMS_UNCLEAR = "I might, but I didn't catch the terms. What would you give, and what for?"
_PLAIN_OFFER = 0.75
_KEPT_QUID = 5
_NOT_ON_THE_SPOT = (
    "bring me, fetch, deliver, tonight, tomorrow, later, a day, every day, you ever, pay you back"
)
_MOST_AT_ONCE = 10
_QUID_A_POINT = 0.09
"""Of hunger or thirst, at the stock shop's best prices."""


def _worth(now: Situation, goods: Goods) -> float:
    """To itself, in QUID. What it cannot eat, drink or spend is worth nothing."""
    good = now.memory.market.goods.get(goods.kind)
    each = 1 if goods.kind == "quid" else (good.hunger + good.thirst) * _QUID_A_POINT if good else 0
    return (max(each, good.price or 0) if good and each else each) * (goods.count or 1)


def _held(now: Situation, kind: str) -> int:
    return sum(item.quantity for item in now.me.inventory if item.type == kind)


def _words(now: Situation, goods: Goods) -> str:
    return gifts.counted(now, goods.kind, goods.count or 1)


def _cannot_part_with(now: Situation, mine: Goods) -> str | None:
    count, good = mine.count or 1, now.memory.market.goods.get(mine.kind)
    if mine.kind == "quid":
        return None if now.me.wallet - count >= _KEPT_QUID else "I can't spare the money"
    if (held := _held(now, mine.kind)) < count or good is None:
        return f"I have {f'only {held}' if held else 'no'} {gifts.item_name(now, mine.kind)}"
    is_needed = any(good.gives(n) > 5 and now.supply(n) - count * good.gives(n) < 100 for n in NOURISHMENT)
    return "I need that for myself" if is_needed or not _worth(now, mine) else None


def _sides(turn: Turn) -> tuple[Goods | None, Goods | None]:
    """Its own and theirs. A side left unsaid is the one last spoken of."""
    named = [goods for clause in (turn.clause, *turn.reading.clauses) for goods in clause.goods]
    mine = next((goods for goods in named if goods.giver == "hearer"), None)
    theirs = next((goods for goods in named if goods.giver == "speaker"), None)
    kinds = [goods.kind for goods in named]
    asked = turn.thread.wanted or next(
        (Goods(k) for k in turn.thread.goods if _held(turn.now, k) and k not in kinds), None
    )
    if asked and not mine:
        mine, theirs = asked, theirs or next((goods for goods in named if goods.kind != asked.kind), None)
    wares = [goods for goods in named if goods.kind != "quid"]
    price = next((goods for goods in named if goods.kind == "quid"), None)
    is_selling = wares and not (_held(turn.now, wares[0].kind) or wares[0].giver == "hearer")
    offered = turn.thread.offered
    if price and (is_selling or (not wares and offered and offered.kind != "quid")):
        mine, theirs = price, wares[0] if wares else offered
    if mine and mine.kind == "water" and not _held(turn.now, "water") and _held(turn.now, "spring_water"):
        mine = Goods("spring_water", mine.count)
    return mine, theirs


def _refuse(turn: Turn, reason: str) -> str:
    turn.thread.why = f"{capital(reason)}."
    return f"No, thank you: {reason}."


def _name_a_price(turn: Turn, theirs: Goods | None) -> str:
    now = turn.now
    has_a_price = sum(map(str.isdecimal, turn.clause.text.replace(",", " ").split())) and turn.has("for")
    if has_a_price:
        return _TERMS_UNCLEAR
    if theirs and theirs.kind != "quid" and (price := int(_worth(now, theirs))):
        mine = Goods("quid", price)
        reason = _cannot_part_with(now, mine)
        return _refuse(turn, reason) if reason else _accept(turn, mine, theirs, "Yes, at the right price")
    if not (theirs or turn.has("what, anything, something")):
        return _refuse(turn, "I only trade goods and money, hand to hand")
    return f"I might trade, if the terms are fair. {life.pack(now)} What would you want, and for what?"


def _trade(turn: Turn) -> str:
    now, (mine, theirs) = turn.now, _sides(turn)
    turn.thread.wanted, turn.thread.offered = mine, theirs
    turn.thread.goods = [goods.kind for goods in (theirs, mine) if goods and goods.kind != "quid"][:1]
    if turn.has(_NOT_ON_THE_SPOT):
        return _refuse(turn, "I only trade on the spot, with what we both have in hand")
    if theirs and not _worth(now, theirs) and theirs.kind != "food":
        return _refuse(turn, f"I can do without the {gifts.item_name(now, theirs.kind)}")
    if turn.has("all your, all of your, everything, whole stock, whole pack"):
        return _refuse(turn, "I never part with all I have")
    if mine is None:
        return _name_a_price(turn, theirs)
    if reason := _cannot_part_with(now, mine):
        return _refuse(turn, reason)
    if theirs is None or theirs.kind == "food":
        if mine.kind == "quid":
            return "That depends. What exactly would I get for it?"
        theirs = Goods("quid", math.ceil(_worth(now, mine)))
        return _accept(turn, mine, theirs, "I can do that")
    if max(mine.count or 1, theirs.count or 1) > _MOST_AT_ONCE:
        return _refuse(turn, f"I don't trade more than {_MOST_AT_ONCE} at once")
    if _worth(now, theirs) < 0.95 * _worth(now, mine):
        most = f"I'd pay no more than {max(1, int(_worth(now, theirs)))} QUID for"
        why = most if mine.kind == "quid" else f"I value {_words(now, mine)} above"
        return _refuse(turn, f"{why} {_words(now, theirs)}")
    return _accept(turn, mine, theirs, "Yes, that's fair")


def _accept(turn: Turn, mine: Goods, theirs: Goods, lead: str) -> str:
    now, deal = turn.now, agreements.open_deal(turn.now)
    is_plain = turn.clause.confidence > _PLAIN_OFFER or turn.thread.verdict or turn.has(_TRADING)
    if not (is_plain and turn.clause.is_sure):
        return "Is that an offer to trade? Tell me plainly what you'd give, and for what."
    counts = {str(goods.count) for goods in turn.clause.goods} | ({"1"} if turn.clause.goods[1:] else set())
    if any(word.isdecimal() and word not in counts for word in turn.clause.plain.split()):
        return _TERMS_UNCLEAR
    if deal and deal.person_id != turn.person.id:
        return _refuse(turn, "I'm in the middle of another trade")
    if not deal and (reason := agreements.agree(now, turn.person)):
        return _refuse(turn, reason)
    sides = theirs.kind, theirs.count or 1, mine.kind, mine.count or 1
    TalkMemory.of(now).deal = Deal(turn.person.id, *sides, now.time + _DEAL_HOLDS)
    turn.thread.why = "I can spare it, and I get at least as much back."
    return (
        f"{lead}: your {_words(now, theirs)} for my {_words(now, mine)}. Hand yours over, and mine follows."
    )


ANSWERS: dict[str, Answerer] = {"proposal.hearer.trade": _trade}

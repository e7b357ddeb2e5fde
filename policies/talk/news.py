"""What it makes of what it is told: what it keeps, which needs firm evidence, and how it reacts."""

from policies.talk import facts, table
from policies.talk.answers import answer
from policies.talk.memory import Referent, TalkMemory, Tip
from policies.talk.slots import SLOTS, entries_for, fill
from policies.talk.table import Entry
from policies.talk.text import plain_name
from policies.talk.turn import Turn

_TOLD = {"origin": ("origin", "origin"), "interests": ("likes", "liked"), "job": ("job", "their_job")}
"""From the topic of their news to its key in memory, and the slot that holds its words."""
_NOT_A_JOB_HELD = (
    "quit, lost, want, apply, applied, used to, was, hope, wish, thinking, if, fired, might, would"
)
_ACKNOWLEDGED_FROM = 0.75
_WEIGHTS = {"news.speaker.thirst": 6, "news.speaker.hunger": 6}


def take_in(turn: Turn) -> None:
    """Keep what a clause tells. Their own words are kept as words, which claims nothing."""
    clause, thread = turn.clause, turn.thread
    if clause.people:
        thread.person = plain_name(clause.people[0])
    if clause.act not in ("news", "opinion") and clause.label != "request.hearer.remember":
        return
    if len(clause.text.split()) > 2 and clause.topic != "name":
        turn.person.note_statement(clause.label, clause.text)
    if clause.places:
        thread.places, thread.focus = [Referent(clause.places[0])], 0
    is_wanted = thread.asked in facts.BUILDINGS or thread.asked in facts.NODES
    if clause.is_negated or clause.mood == "bad" or not (clause.is_firm or is_wanted):
        return
    if clause.about == "speaker" and clause.topic in _TOLD and clause.is_firm:
        key, slot = _TOLD[clause.topic]
        if (words := SLOTS[slot](turn)) and not (key == "job" and turn.has(_NOT_A_JOB_HELD)):
            turn.person.told[key] = words
    elif clause.label == "news.city.price" and clause.is_firm and clause.money and len(clause.goods) == 2:
        TalkMemory.of(turn.now).tips[turn.goods[0]] = _tip(turn, price=clause.money)
    elif len(clause.directions) == 1 and (is_wanted or clause.label == "news.city.place"):
        kinds = clause.places or ((thread.asked,) if is_wanted else ())
        if len(kinds) == 1:
            TalkMemory.of(turn.now).tips[kinds[0]] = _tip(turn)


def _tip(turn: Turn, price: float | None = None) -> Tip:
    now, clause = turn.now, turn.clause
    way = "" if price else clause.directions[0]
    return Tip(turn.person.called or "somebody", now.time, now.me.x, now.me.y, way, clause.tiles, price)


def _entry(turn: Turn) -> Entry | None:
    return next(iter(entries_for(turn)), None) or table.general(turn.clause.label)


def weight(turn: Turn) -> float:
    """How much a statement calls for a reaction."""
    entry = _entry(turn)
    if entry is None:
        return _WEIGHTS.get(turn.clause.label, 2) * turn.clause.confidence
    return entry.weight * (1.0 if entry.when else turn.clause.confidence) + turn.clause.confidence


def react(turn: Turn) -> str:
    now, clause = turn.now, turn.clause
    for kind, tip in TalkMemory.of(now).tips.items():
        if tip.at == now.time and tip.direction and tip.direction in clause.directions:
            return f"Thank you. A {facts.noun(kind)} to the {tip.direction}, you say. I'll remember."
    good = now.memory.market.goods.get(turn.goods[0]) if turn.goods else None
    if clause.label == "news.city.price" and good and good.price_is_seen and clause.money != good.price:
        return f"Is that so? When I was at the shop, {facts.called(good)} was {good.price:g} QUID."
    return answer(turn)


def acknowledge(turn: Turn) -> str:
    """A few words, ahead of the answer to a question in the same line."""
    entry = _entry(turn)
    is_certain = entry and (entry.when or turn.clause.confidence >= _ACKNOWLEDGED_FROM)
    return fill(turn, [entry.aside]) if entry and is_certain else ""

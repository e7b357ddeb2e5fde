"""What it makes of what it is told: what it keeps, which needs firm evidence, and how it reacts."""

from policies.talk import facts, table
from policies.talk.answers import answer
from policies.talk.memory import LONGEST_STATEMENT, Referent, TalkMemory, Tip
from policies.talk.slots import SLOTS, entries_for, fill
from policies.talk.table import Entry
from policies.talk.text import plain_name
from policies.talk.turn import Turn

_TOLD = {"origin": ("origin", "origin"), "interests": ("likes", "liked"), "job": ("job", "their_job")}
"""From the topic of their news to its key in memory, and the slot that holds its words."""
_NOT_A_JOB_HELD = (
    "quit, lost, want, apply, applied, used to, was, hope, wish, thinking, if, fired, might, would"
)
_NOT_YET = "will, going, tomorrow, next, soon, if, should, might"
_NOT_THERE = "dry, empty, bare, if, maybe, might, says, said, wish"
_HAS_MONEY = "i have, only have, got, with, down to, left, to my name, i've, put by"
_ACKNOWLEDGED_FROM = 0.65
_GRAVE = 8
_WHEN_UNSURE = 2.6
_WEIGHTS = {"news.speaker.thirst": 6, "news.speaker.hunger": 6}


def take_in(turn: Turn) -> None:
    """Keep what a clause tells. Their own words are kept as words, which claims nothing."""
    clause, thread = turn.clause, turn.thread
    if clause.people:
        thread.person = plain_name(clause.people[0])
    if clause.money and not clause.goods[1:] and turn.has(_HAS_MONEY) and clause.act != "proposal":
        thread.purse = clause.money
    if clause.act in ("question", "courtesy"):
        return
    is_fragment = not clause.is_sure and turn.reading.text.endswith("?")
    if (
        len(clause.text.split()) > 2
        and clause.topic != "aside"
        and (clause.topic != "name" or clause.words[2:])
        and not is_fragment
    ):
        is_long = len(turn.reading.text) > LONGEST_STATEMENT
        turn.person.note_statement(clause.label, clause.text if is_long else turn.reading.text)
    if clause.act in ("news", "opinion"):
        thread.goods = turn.goods
        if clause.places:
            thread.places, thread.focus = [Referent(clause.places[0])], 0
        if not (clause.is_negated or clause.mood == "bad"):
            _keep_the_facts(turn)


def _keep_the_facts(turn: Turn) -> None:
    clause, asked, tips = turn.clause, turn.thread.asked, TalkMemory.of(turn.now).tips
    is_wanted = asked in facts.BUILDINGS or asked in facts.NODES
    if clause.about == "speaker" and clause.topic in _TOLD and (clause.is_firm or clause.topic == "origin"):
        key, slot = _TOLD[clause.topic]
        if (words := SLOTS[slot](turn)) and not (key == "job" and turn.has(_NOT_A_JOB_HELD)):
            turn.person.told[key] = words
    elif clause.label == "news.city.price" and clause.money and len(clause.goods) == 2:
        good = turn.now.memory.market.goods.get(turn.goods[0])
        is_unknown = good and not good.price_is_seen
        if is_unknown and clause.is_firm and turn.has("costs, is, are, sells") and not turn.has(_NOT_YET):
            tips[turn.goods[0]] = _tip(turn, price=clause.money)
    elif len(clause.directions) == 1 and (is_wanted or _is_a_sighting(turn)):
        kinds = clause.places or ((asked,) if is_wanted else ())
        if len(kinds) == 1 and not turn.has(_NOT_THERE):
            tips[kinds[0]] = _tip(turn)


def _is_a_sighting(turn: Turn) -> bool:
    is_located = turn.clause.tiles or turn.has("to the, of here, there's, there is, is")
    return turn.clause.label == "news.city.place" and turn.clause.is_firm and bool(is_located)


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
    if not turn.clause.is_sure and not (entry.when and entry.weight >= _GRAVE):
        return min(entry.weight, _WHEN_UNSURE) + min(len(turn.clause.words), 5) / 20
    general = table.general(turn.clause.label) or entry
    return max(entry.weight, general.weight) * (0.4 + 0.6 * turn.clause.confidence) + turn.clause.confidence


def react(turn: Turn) -> str:
    now, clause = turn.now, turn.clause
    for kind, tip in TalkMemory.of(now).tips.items():
        if tip.at == now.time and tip.direction and tip.direction in clause.directions:
            return f"Thank you. A {facts.noun(kind)} to the {tip.direction}, you say. I'll remember."
    good = now.memory.market.goods.get(turn.goods[0]) if turn.goods else None
    if (
        clause.label == "news.city.price"
        and good
        and good.price_is_seen
        and clause.money not in (None, good.price)
    ):
        return f"Is that so? When I was at the shop, {facts.called(good)} was {good.price:g} QUID."
    return answer(turn)


def acknowledge(turn: Turn) -> str:
    """A few words, ahead of the answer to a question in the same line."""
    entry = _entry(turn)
    is_grave = turn.clause.confidence > _ACKNOWLEDGED_FROM and weight(turn) > _GRAVE * 0.75
    is_certain = (turn.clause.is_firm and turn.clause.topic != "other") or is_grave
    return fill(turn, [entry.aside]) if entry and is_certain else ""

"""What it makes of what it is told: what it keeps, which needs firm evidence, and how it reacts."""

from policies.talk import facts
from policies.talk.answers import answer
from policies.talk.memory import LONGEST_STATEMENT, Referent, TalkMemory, Tip
from policies.talk.reader.data import pattern
from policies.talk.saying import fill
from policies.talk.slots import SLOTS
from policies.talk.table import table
from policies.talk.text import has, plain_name
from policies.talk.turn import Turn

_TOLD = {
    "news.speaker.origin": ("origin", "origin"),
    "news.speaker.interests": ("likes", "liked"),
    "news.speaker.job": ("job", "their_job"),
    "news.speaker.job.got": ("job", "their_job"),
}
"""From the label of their news to its key in memory, and the slot that holds its words."""
_HAS_MONEY = "i have, only have, got, with, down to, left, to my name, i've, put by"
_ACKNOWLEDGED_FROM = 0.6


def take_in(turn: Turn) -> None:
    """Keep what a clause tells. Their own words are kept as words, which claims nothing."""
    clause, thread = turn.clause, turn.thread
    if clause.people:
        thread.person = plain_name(clause.people[0])
    if clause.money and not clause.goods[1:] and turn.has(_HAS_MONEY) and clause.act != "proposal":
        thread.purse = clause.money
    elif clause.label.startswith("news.speaker.money") and len(clause.numbers) == 1 and turn.has(_HAS_MONEY):
        thread.purse = clause.numbers[0]
    if turn.is_question or (clause.act in ("question", "courtesy") and not clause.is_padding):
        return
    if len(clause.text.split()) > 2 and (clause.topic != "name" or clause.words[2:]):
        is_long = len(turn.reading.text) > LONGEST_STATEMENT
        turn.person.note_statement(clause.label, clause.text if is_long else turn.reading.text)
    if clause.act in ("news", "opinion") or clause.is_padding:
        thread.goods, thread.job = turn.goods, next(iter(clause.jobs), thread.job)
        if kinds := _located(turn):
            thread.places, thread.focus = [Referent(kinds[0])], 0
        if clause.label in ("news.speaker.job.lost", "news.speaker.job.quit") and clause.is_sure:
            turn.person.told.pop("job", None)
        elif not (clause.is_negated or clause.mood == "bad"):
            _keep_the_facts(turn)


def _landmark(turn: Turn) -> tuple[str, str]:
    """The place that the way is given from, after its words: ("west of the", "bank")."""
    kinds = turn.clause.places[-1:]
    found = ((each, kind) for each in pattern("landmark").finditer(turn.clause.text) for kind in kinds)
    return next(((f[1].lower(), k) for f, k in found if has(f[2], facts.noun(k).split()[-1])), ("", ""))


def _located(turn: Turn) -> list[str]:
    _, mark = _landmark(turn)
    return [kind for kind in turn.clause.places if kind != mark]


def _keep_the_facts(turn: Turn) -> None:
    clause, asked, tips = turn.clause, turn.thread.asked, TalkMemory.of(turn.now).tips
    is_wanted, source = asked in facts.BUILDINGS or asked in facts.NODES, turn.person.called or "somebody"
    is_so_now = not pattern("not_so_now").search(text := clause.text)
    if clause.label in _TOLD and (clause.is_firm or (clause.topic == "origin" and clause.is_sure)):
        key, slot = _TOLD[clause.label]
        if (words := SLOTS[slot](turn)) and (key == "origin" or is_so_now):
            turn.person.told[key] = words
    elif clause.label == "news.city.price" and clause.money and len(clause.goods) == 2 and turn.goods:
        good = turn.now.memory.market.goods.get(turn.goods[0])
        if good and not good.price_is_seen and clause.is_firm and is_so_now:
            tips[turn.goods[0]] = Tip(source, turn.now.time, turn.now.me.x, turn.now.me.y, price=clause.money)
    elif len(clause.directions) == 1 and (is_wanted or (clause.topic == "place" and clause.is_firm)):
        kinds, mark = _located(turn) or [asked] * is_wanted, _landmark(turn)[1]
        start = turn.now.atlas.building(mark) if mark else turn.now.me
        is_vague = pattern("elsewhere").search(text) and not (mark or is_wanted)
        if (
            start
            and len(kinds) == 1
            and not (kinds == [mark] or is_vague or pattern("not_there").search(text))
        ):
            tips[kinds[0]] = Tip(source, turn.now.time, start.x, start.y, clause.directions[0], clause.tiles)


def react(turn: Turn) -> str:
    now, (way, mark) = turn.now, _landmark(turn)
    if mark and turn.clause.label == "news.city.place":
        what = next((f"A {facts.noun(kind)}" for kind in _located(turn) if kind in facts.NODES), "So it's")
        return f"Thank you. {what} {way} {facts.noun(mark)}, you say. That's worth knowing."
    for kind, tip in TalkMemory.of(now).tips.items():
        if tip.at == now.time and tip.direction and tip.direction in turn.clause.directions:
            return f"Thank you. A {facts.noun(kind)} to the {tip.direction}, you say. I'll remember."
    return answer(turn)


def acknowledge(turn: Turn | None) -> str:
    """A few words, ahead of the answer to a question in the same line."""
    if turn is None or turn.clause.confidence < _ACKNOWLEDGED_FROM:
        return ""
    return fill(turn, [table()[turn.clause.label].aside])

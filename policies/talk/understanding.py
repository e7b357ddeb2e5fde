"""Reads a line with what the resident knows, and picks the clauses that its reply will answer."""

from dataclasses import replace
from typing import NamedTuple

from policies.situation import Situation
from policies.talk import news, table
from policies.talk.memory import Acquaintance, TalkMemory
from policies.talk.persona import Persona
from policies.talk.reader import Reading, read
from policies.talk.reader.reading import SURE
from policies.talk.slots import entries_for
from policies.talk.text import plain_name
from policies.talk.turn import Turn

_ASKING = ("question", "request", "proposal", "offer", "correction")
_MOST_ANSWERS = 2
_PLAUSIBLE = 0.025
_LIKELY = 0.33
_FRAMING = ("greeting", "farewell", "name")
_COSTLY_MISTAKES = ("insult", "farewell", "death", "grief", "leave", "depart", "instruct", "complaint")
_VAGUE = (
    "other",
    "opinion",
    "help",
    "chat",
    "decision",
    "misread",
    "why",
    "more",
    "and_you",
    "sure",
    "known",
)
"""Topics that are answered only when the line asks nothing more definite."""


class Understood(NamedTuple):
    turns: list[Turn]
    """Every clause."""
    asked: list[Turn]
    """The questions, requests and proposals to answer, in the order said."""
    unclear: Turn | None
    """What it was asked and could not make out, when there is nothing in `asked`."""
    told: Turn | None
    """The statement that most calls for a reaction."""

    def has(self, topic: str) -> bool:
        return any(turn.clause.topic == topic and turn.clause.is_sure for turn in self.turns)


def read_line(now: Situation, text: str) -> Reading:
    names = [seen.name for seen in now.memory.sightings.values()]
    names += [person.person for person in (each.current for each in TalkMemory.of(now).people.values())]
    return read(
        text,
        hearer=tuple(name for name in (now.memory.name, Persona.of(now).name) if name),
        people=tuple(dict.fromkeys(filter(None, map(plain_name, names)))),
        places={plain_name(place.name): place.kind for place in now.atlas.places.values() if place.name},
        goods={good.name: kind for kind, good in now.memory.market.goods.items()},
    )


def warm_up() -> None:
    """Load the reader and the table ahead of the first line."""
    read("Hello.")
    table.table()


def understand(now: Situation, person: Acquaintance, reading: Reading) -> Understood:
    read_as = [Turn(now, person, clause, reading) for clause in reading.clauses]
    is_clear = any(turn.clause.is_sure and _is_definite(turn) for turn in read_as)
    turns = [_settled(turn, is_only_hope=not is_clear) for turn in read_as]
    asked = _worth_answering([turn for turn in turns if turn.clause.act in _ASKING and turn.clause.is_sure])
    doubtful = [turn for turn in turns if not turn.clause.is_sure and _is_put_to_it(turn)]
    statements = [
        turn if turn.clause.is_sure else turn.read_as("news.speaker.other")  # Only its mood is trusted.
        for turn in turns
        if turn not in doubtful
        and not (turn.clause.is_sure and (turn.clause.act in _ASKING or turn.clause.topic in _FRAMING))
    ]
    told = max(statements, key=news.weight, default=None)
    return Understood(turns, asked, doubtful[-1] if doubtful and not asked else None, told)


def _is_question(turn: Turn) -> bool:
    return turn.clause.text.rstrip().endswith("?")


def _is_put_to_it(turn: Turn) -> bool:
    clause = turn.clause
    return _is_question(turn) or (
        clause.act in ("request", "proposal", "offer") and clause.act_confidence >= SURE
    )


def _is_definite(turn: Turn) -> bool:
    return turn.clause.act in _ASKING and (turn.clause.topic not in _VAGUE or bool(entries_for(turn)))


def _settled(turn: Turn, *, is_only_hope: bool) -> Turn:
    """An unsure clause takes the likeliest of its labels that its words, its names or the thread confirm.

    Beside a question that is clear, it takes better evidence to find another.
    """
    clause, thread = turn.clause, turn.thread
    is_haggling = thread.label in ("proposal.hearer.trade", "request.hearer.goods") and clause.goods
    if is_haggling and (
        clause.act in ("offer", "proposal") or (not clause.is_sure and clause.goods[0].count)
    ):
        return _sure_of(turn.read_as("proposal.hearer.trade"))
    if clause.is_sure:
        return turn
    chances = clause.alternatives or ((clause.label, clause.confidence),)
    options = [(turn.read_as(label), chance) for label, chance in chances if chance >= _PLAUSIBLE]
    options = [(other, chance) for other, chance in options if _has_the_form(other, chance)]
    best = max(options, key=lambda option: option[1] * _support(option[0]), default=None)
    is_extra = best and best[0].clause.act in _ASKING and not is_only_hope
    if best and best[1] * _support(best[0]) >= _LIKELY * (2 if is_extra else 1):
        return _sure_of(best[0])
    return turn


def _has_the_form(turn: Turn, chance: float) -> bool:
    if _is_question(turn):
        return turn.clause.act in _ASKING
    return turn.clause.act != "question" or chance >= _LIKELY


def _sure_of(turn: Turn) -> Turn:
    return turn._replace(clause=replace(turn.clause, confidence=max(SURE, min(turn.clause.confidence, 0.8))))


def _support(turn: Turn) -> float:
    """How many times likelier a label is for what the clause holds."""
    clause, entry = turn.clause, table.general(turn.clause.label)
    if particular := [each for each in entries_for(turn) if each.when]:
        return 12 if particular[0].also else 6
    if entry and turn.has(entry.words):
        return 4
    named = {
        **dict.fromkeys(("place", "purpose", "dry"), bool(clause.places)),
        **dict.fromkeys(("price", "nutrition", "stock", "goods"), bool(clause.goods)),
        **dict.fromkeys(("whereabouts", "person"), bool(clause.people)),
        "wages": bool(clause.jobs) or turn.has("pay, wage, salary"),
        "trade": len(clause.goods) > 1,
        "best_buy": turn.has("value, afford, efficient, cheapest, best"),
        "experience": turn.has("ever, have you"),
    }
    if clause.topic in named:
        return 2.5 if named[clause.topic] else 0.5
    is_rule = clause.label.startswith("question.city") and entry and entry.words
    return 0.5 if is_rule or clause.topic in _COSTLY_MISTAKES else 1


def _worth_answering(asking: list[Turn]) -> list[Turn]:
    definite = [turn for turn in asking if _is_definite(turn)]
    handed_back = [turn for turn in asking if turn.clause.topic == "and_you"]
    chosen = definite or handed_back or asking[-1:]
    # One line gets one yes or no.
    deals = [turn for turn in chosen if turn.clause.act in ("request", "proposal", "offer")]
    deal = max(deals, key=lambda turn: (turn.clause.topic == "trade", turn.clause.confidence), default=None)
    distinct = {
        (turn.clause.label, turn.clause.places[:1], turn.clause.goods[:1]): turn
        for turn in chosen
        if turn not in deals or turn is deal
    }
    likeliest = sorted(distinct.values(), key=lambda turn: -turn.clause.confidence)[:_MOST_ANSWERS]
    return [turn for turn in chosen if turn in likeliest]

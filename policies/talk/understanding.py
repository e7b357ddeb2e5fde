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
_PLAUSIBLE = 0.04
_LIKELY = 0.3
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
    turns = [_settled(Turn(now, person, clause, reading)) for clause in reading.clauses]
    asking = [turn for turn in turns if turn.clause.act in _ASKING]
    asked = _worth_answering([turn for turn in asking if turn.clause.is_sure])
    doubtful = [
        t for t in asking if not t.clause.is_sure and (t.clause.act_confidence >= SURE or _is_question(t))
    ]
    statements = [_as_statement(turn) for turn in turns if turn not in asking or not _is_question(turn)]
    statements = [
        t
        for t in statements
        if t.clause.act not in _ASKING and t.clause.topic not in ("greeting", "farewell", "name")
    ]
    told = max(statements, key=news.weight, default=None)
    return Understood(turns, asked, doubtful[-1] if doubtful and not asked else None, told)


def _is_question(turn: Turn) -> bool:
    return turn.clause.text.rstrip().endswith("?") or turn.clause.is_sure


def _settled(turn: Turn) -> Turn:
    """An unsure clause takes the likeliest of its labels that its words, its names or the thread confirm."""
    clause, thread = turn.clause, turn.thread
    is_haggling = thread.label in ("proposal.hearer.trade", "request.hearer.goods") and clause.goods
    if is_haggling and (
        clause.act in ("offer", "proposal") or (not clause.is_sure and clause.goods[0].count)
    ):
        return _sure_of(turn.read_as("proposal.hearer.trade"))
    if clause.is_sure:
        return turn
    for label, chance in getattr(clause, "alternatives", ()) or ((clause.label, clause.confidence),):
        if chance >= _PLAUSIBLE and _is_confirmed(other := turn.read_as(label), chance):
            return _sure_of(other)
    return turn


def _sure_of(turn: Turn) -> Turn:
    return turn._replace(clause=replace(turn.clause, confidence=max(SURE, min(turn.clause.confidence, 0.8))))


def _is_confirmed(turn: Turn, chance: float) -> bool:
    clause, entry = turn.clause, table.general(turn.clause.label)
    if clause.text.rstrip().endswith("?") and clause.act not in _ASKING:
        return False
    if any(each.when for each in entries_for(turn)) or (entry and turn.has(entry.words)):
        return True
    names_it = {
        "place": clause.places,
        "purpose": clause.places,
        "dry": clause.places,
        "price": clause.goods,
        "nutrition": clause.goods,
        "stock": clause.goods,
        "trade": len(clause.goods) > 1,
        "wages": clause.jobs,
        "job": clause.jobs,
        "whereabouts": clause.people,
        "person": clause.people,
    }
    if clause.topic in names_it:
        return bool(names_it[clause.topic]) and chance >= _LIKELY / 2
    return chance >= _LIKELY and clause.topic not in (
        "insult",
        "farewell",
        "death",
        "leave",
        "depart",
        "instruct",
    )


def _as_statement(turn: Turn) -> Turn:
    """Of an unsure statement only the mood is trusted."""
    return turn if turn.clause.is_sure else turn.read_as("news.speaker.other")


def _worth_answering(asking: list[Turn]) -> list[Turn]:
    definite = [turn for turn in asking if turn.clause.topic not in _VAGUE or entries_for(turn)]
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

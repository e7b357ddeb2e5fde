"""Reads a line with what the resident knows, and picks the clauses that its reply will answer."""

from typing import NamedTuple

from policies.situation import Situation
from policies.talk import news, table
from policies.talk.memory import Acquaintance, TalkMemory
from policies.talk.persona import Persona
from policies.talk.reader import Reading, cues, read
from policies.talk.reader.reading import SURE, Mood
from policies.talk.settling import ASKING, settled
from policies.talk.slots import entries_for
from policies.talk.text import plain_name
from policies.talk.turn import Turn

_MOST_ANSWERS = 3
_FRAMING = ("greeting", "farewell", "name")
_VAGUE = "other opinion help chat decision misread why more and_you sure known believe reassurance".split()  # noqa: SIM905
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
    table.is_stock("Hello.")


def understand(now: Situation, person: Acquaintance, reading: Reading) -> Understood:
    turns = [settled(Turn(now, person, clause, reading)) for clause in reading.clauses]
    if table.is_stock(reading.text):
        turns = [turn if _is_more_than_manners(turn) else _idle(turn) for turn in turns]
    asking = [turn for turn in turns if turn.clause.act in ASKING]
    statements = [t for t in turns if t not in asking and t.clause.topic not in _FRAMING]
    # A clause that it only half understood takes the mood of the whole line.
    mood = _mood(statements)
    statements = [
        t if t.clause.is_sure and t.clause.topic != "other" else t.changed(mood=mood) for t in statements
    ]
    told = max(statements, key=news.weight, default=None)
    asked = _worth_answering([turn for turn in asking if turn.clause.label != "question.city.other"], told)
    unclear = next((turn for turn in asking[::-1] if turn.clause.label == "question.city.other"), None)
    if unclear and unclear.is_question:
        asked = [t for t in asked if t.is_question or t.clause.confidence > (SURE if t.is_deal else 0.7)]
    return Understood(turns, asked, None if asked else unclear, told)


def _mood(statements: list[Turn]) -> Mood:
    """Good or bad only when the words and the classifier agree."""
    shown = {mood for turn in statements for mood in cues.moods_in(turn.clause.plain)}
    guessed = {turn.clause.mood for turn in statements} - {"neutral"}
    agreed = shown & guessed
    return agreed.pop() if len(agreed) == 1 else "neutral"


def _is_more_than_manners(turn: Turn) -> bool:
    """In a stock reply. To react to its reactions would keep two residents talking about nothing."""
    clause = turn.clause
    is_put = (
        turn.is_question
        and clause.confidence > 0.75
        and (clause.about != "talk" or clause.topic == "and_you")
    )
    return clause.is_sure and (is_put or clause.topic in _FRAMING)


def _idle(turn: Turn) -> Turn:
    return turn.read_as("courtesy.talk.acknowledge").changed(confidence=1.0)


def _is_definite(turn: Turn) -> bool:
    clause = turn.clause
    is_particular = clause.act == "question" and clause.is_sure and entries_for(turn)
    return clause.is_sure and (clause.topic not in _VAGUE or bool(is_particular))


def _worth_answering(asking: list[Turn], told: Turn | None) -> list[Turn]:
    if len(asking) > 1 or (told and news.weight(told) > 5):
        # Beside anything weightier, a clause with no question mark may be only a lead-in.
        asking = [t for t in asking if t.is_question or t.clause.confidence > 0.7 or t.is_deal] or asking
    if any(turn.is_deal and turn.clause.is_sure for turn in asking):
        asking = [t for t in asking if t.is_deal or t.clause.confidence > 0.7 or t.clause.about == "talk"]
    chosen = [turn for turn in asking if _is_definite(turn)]
    if any(turn.is_question and turn.clause.about != "talk" for turn in chosen):
        chosen = [turn for turn in chosen if turn.clause.topic != "duration" or turn.thread.duration]
    if any(turn.clause.act == "question" for turn in chosen):
        chosen = [turn for turn in chosen if turn.clause.act != "correction" or turn.clause.topic == "name"]
    chosen = chosen or [turn for turn in asking if turn.is_deal or turn.clause.topic == "and_you"]
    chosen = chosen or sorted(asking, key=lambda turn: (turn.clause.about != "talk", turn.is_question))[-1:]
    # One line gets one yes or no.
    deals = [turn for turn in chosen if turn.is_deal]
    deal = max(deals, key=lambda turn: (turn.clause.topic == "trade", turn.clause.confidence), default=None)
    if deal and not deal.is_question and not deal.clause.is_firm:
        deal = None if any(t.clause.act == "question" and t.is_question for t in chosen) else deal
    if deal and deal.clause.is_firm:
        chosen = [t for t in chosen if t.is_deal or t.clause.confidence > 0.65]
    distinct = {
        (t.clause.label, *((t.clause.places[:1], t.clause.goods[:1]) * (t.clause.about == "city"))): t
        for t in chosen[::-1]
        if t not in deals or t is deal
    }
    likeliest = sorted(distinct.values(), key=lambda turn: -turn.clause.confidence)[:_MOST_ANSWERS]
    return [turn for turn in chosen if turn in likeliest]

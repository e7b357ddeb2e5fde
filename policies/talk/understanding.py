"""Reads a line with what the resident knows, and picks the clauses that its reply will answer."""

from dataclasses import replace
from typing import NamedTuple

from policies.situation import Situation
from policies.talk import table
from policies.talk.memory import Acquaintance, Conversation, TalkMemory
from policies.talk.persona import Persona
from policies.talk.reader import Clause, Reading, read
from policies.talk.reader.data import pattern
from policies.talk.text import has, plain_name
from policies.talk.turn import Turn

_ASKING = ("question", "request", "proposal", "offer", "correction")
_FRAMING = ("courtesy.hearer.greeting", "courtesy.hearer.farewell", "news.speaker.name")
_YES = "yes, yeah, yep, sure, deal, agreed, done, please do, perfect, sounds good, that works"
_MOST_ANSWERS = 3
_WORTH_A_SECOND_ANSWER = 0.42
_CLEAR_THOUGH_NEGATED = 0.42
_CLEAR_FAREWELL = 0.55
_PLAINLY_PUT = 0.75


class Understood(NamedTuple):
    turns: list[Turn]
    """Every clause."""
    asked: list[Turn]
    """The questions, requests or proposals to answer, in the order said."""
    told: Turn | None
    """The statement that most calls for a reaction."""
    is_stock: bool
    """Whether another of our residents is speaking."""

    def has(self, topic: str) -> bool:
        return any(turn.clause.topic == topic and turn.clause.is_sure for turn in self.turns)

    @property
    def is_parting(self) -> bool:
        partings = (turn.clause for turn in self.turns[-3:] if turn.clause.topic == "farewell")
        return any(clause.confidence > _CLEAR_FAREWELL for clause in partings) and not self.has("wait")


def read_line(now: Situation, text: str, speaker: str = "") -> Reading:
    """Given the speaker's id, it is read in the light of what they said before, and noted for the next."""
    people = TalkMemory.of(now).people
    names = [seen.name for seen in now.memory.sightings.values()]
    names += [person.current.person for person in people.values()]
    thread = people[speaker].current if speaker in people else Conversation()
    said = list(zip(thread.heard, thread.labels, strict=False))
    at = max((at for at, (line, _) in enumerate(said) if line == text), default=len(said))
    reading = read(
        text,
        earlier=said[:at],
        hearer=tuple(name for name in (now.memory.name, Persona.of(now).name) if name),
        people=tuple(dict.fromkeys(filter(None, map(plain_name, names)))),
        places={plain_name(place.name): place.kind for place in now.atlas.places.values() if place.name},
        goods={good.name: kind for kind, good in now.memory.market.goods.items()},
    )
    if at < len(said):
        thread.labels[at] = [clause.label for clause in reading.clauses if clause.is_sure]
    return reading


def warm_up() -> None:
    """Load the reader and the table ahead of the first line."""
    read("Hello.")
    table.is_stock("Hello.")


def understand(now: Situation, person: Acquaintance, reading: Reading) -> Understood:
    reading = _confirmed(person, reading) or reading
    turns = [Turn(now, person, clause, reading) for clause in reading.clauses]
    turns = [_borne_out(turn, turns) for turn in turns]
    is_stock = table.is_stock(reading.text) or sum(map(table.is_stock, person.current.heard)) > 1
    if is_stock:
        turns = [turn if _is_more_than_manners(turn) else _idle(turn) for turn in turns]
    live = [t for t in turns if not (t.clause.is_padding or _gives_way(t, turns))] or turns
    live = [turn for turn in live if turn.clause.label not in _FRAMING or not _is_only_framing(turn)]
    ranked = sorted(live, key=_importance, reverse=True)
    asking = [turn for turn in ranked if turn.clause.act in _ASKING]
    told = next((turn for turn in ranked if turn not in asking and turn.clause.label not in _FRAMING), None)
    if any(turn.clause.act == "question" and turn.clause.is_sure for turn in asking):
        asking = [turn for turn in asking if turn.clause.topic != "misread"]
    if not asking or (told and _outweighs(told, asking[0])):
        return Understood(turns, [], told, is_stock)
    chosen = asking[:1]
    for turn in asking[1:]:
        if len(chosen) < _MOST_ANSWERS and all(_is_another_matter(turn, each) for each in chosen):
            chosen.append(turn)
    return Understood(turns, [turn for turn in turns if any(turn is each for each in chosen)], told, is_stock)


def _confirmed(person: Acquaintance, reading: Reading) -> Reading | None:
    """After "shall I?", a yes stands for the request that it was unsure of."""
    clause, person.current.unconfirmed = person.current.unconfirmed, None
    is_yes = has(" ".join(reading.text.split()[:4]), _YES) or reading.find("courtesy", "yes")
    has_more = any(c.is_negated or c.goods or c.numbers or c.places or "?" in c.text for c in reading.clauses)
    if clause is None or not is_yes or has_more or has(reading.text, "but, later, tomorrow"):
        return None
    return Reading(reading.text, (replace(clause, confidence=1.0),))


def _gives_way(turn: Turn, turns: list[Turn]) -> bool:
    """As "I thought he was dead" does to what follows, and "does that work for you?" to a proposal."""
    if pattern("not_asserted").match(turn.clause.text):
        return any(each.clause.is_sure for each in turns[turns.index(turn) + 1 :])
    if turn.clause.about != "hearer" or not pattern("leans_back").match(turn.clause.text):
        return False
    before = [each.clause for each in turns[: turns.index(turn)]]
    return any(clause.is_sure and clause.act in _ASKING for clause in before)


def _is_only_framing(turn: Turn) -> bool:
    return turn.clause.is_sure or not turn.is_question


def _borne_out(turn: Turn, turns: list[Turn]) -> Turn:
    """Clauses that are read alike support each other. A negation may turn a doubtful statement round."""
    alike = (each.clause for each in turns if each.clause.label == turn.clause.label and each is not turn)
    support = max((clause.confidence for clause in alike), default=0)
    confidence = 1 - (1 - turn.clause.confidence) * (1 - support / 2)
    is_doubtful = turn.clause.is_negated and turn.clause.act == "news" and confidence < _CLEAR_THOUGH_NEGATED
    return turn.changed(confidence=confidence / 2 if is_doubtful else confidence)


def _importance(turn: Turn) -> float:
    clause = turn.clause
    if not clause.is_sure and not turn.is_question:
        return clause.confidence / 2
    if clause.act == "courtesy" or clause.label.startswith("opinion.talk"):
        return 0.1 + 0.3 * clause.confidence
    is_put = 0.3 * (clause.act in _ASKING) + 0.2 * turn.is_question - 0.2 * (clause.about == "talk")
    return clause.confidence * (0.5 if table.is_catch_all(clause.label) else 1) + is_put


def _outweighs(told: Turn, asked: Turn) -> bool:
    """Whether to answer a statement, and let go of a question beside it that could not be read."""
    if asked.clause.is_sure:
        return False
    is_slight = not asked.is_question or len(asked.clause.words) < 2
    return is_slight and (told.clause.is_firm or _importance(told) > _importance(asked))


def _is_another_matter(turn: Turn, first: Turn) -> bool:
    clause = turn.clause
    if clause.label == first.clause.label:
        return turn.is_question and _subjects(clause) > (
            set() if _subjects(first.clause) else _subjects(clause)
        )
    is_tag = (clause.about == "talk" and clause.topic != "why") or table.is_catch_all(clause.label)
    is_own = clause.about == first.clause.about == "hearer"
    is_twin = (turn.is_deal and first.is_deal) or table.fallbacks(first.clause.label)[1:2] == (clause.label,)
    is_twin = is_twin or (is_own and not clause.detail and clause.topic == first.clause.topic)
    is_twin = is_twin or {clause.topic, first.clause.topic} in ({"lead", "place"}, {"wellbeing", "needs"})
    is_put = clause.is_firm or bool(pattern("question").search(clause.text))
    return is_put and clause.confidence > _WORTH_A_SECOND_ANSWER and not (is_tag or is_twin)


def _subjects(clause: Clause) -> set[str]:
    return {*clause.places, *(goods.kind for goods in clause.goods)}


def _is_more_than_manners(turn: Turn) -> bool:
    """In a stock reply. To react to its reactions would keep two residents talking about nothing."""
    clause = turn.clause
    is_put = turn.is_question and clause.confidence > _PLAINLY_PUT and clause.about != "talk"
    return clause.is_sure and (is_put or clause.label in _FRAMING)


def _idle(turn: Turn) -> Turn:
    return turn.read_as("courtesy.talk.acknowledge").changed(confidence=1.0, mood="neutral")

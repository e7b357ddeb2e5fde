"""Turns a short question or a correction into the whole one that it stands for: "and water?", "and you?"."""

from policies.talk import table
from policies.talk.memory import TalkMemory
from policies.talk.slots import entries_for
from policies.talk.turn import Turn

ABOUT_GOODS = ("price", "nutrition", "stock", "best_buy", "refill")
_ABOUT_PLACES = ("place", "purpose", "hours", "dry", "experience", "refill")
_NOT_RULES = ("", "place", "dry", "price", "stock", "jobs", "wages", "news")
_MAY_BE_ALTERED = ("lead", "go_together", "meet", "trade")
_HANDED_BACK = {topic: topic for topic in "interests origin name job doing goal money pack".split()}  # noqa: SIM905
_HANDED_BACK |= {"status": "needs", "newcomer": "age", "survival": "age", "arrest": "experience"}
_HANDED_BACK |= {"lonely": "feelings", "fear": "feelings", "bored": "feelings", "achievement": "day"}
"""From the topic of their news to that of the question which "and you?" then asks."""
_FAVOURITE = "favourite, favorite"


def is_of_rules(turn: Turn) -> bool:
    """Whether the talk is of how the city works."""
    topic = turn.thread.label.removeprefix("question.city.")
    return "." not in topic and topic not in _NOT_RULES


def resolve(turn: Turn) -> Turn:
    clause, thread = turn.clause, turn.thread
    if clause.act == "correction":
        return _corrected(turn)
    if clause.act != "question":
        return turn
    if clause.topic == "and_you":
        return _handed_back(turn)
    if clause.topic == "petition" and turn.has("have you voted, did you vote, have you ever"):
        return turn.read_as("question.hearer.experience")
    if thread.label == "question.hearer.job" and clause.topic in ("interests", "feelings") and turn.context:
        return turn.read_as(thread.label) if turn.has("it, that") else turn
    words = len(clause.text.split())
    is_elliptic = (
        clause.topic == "what_about"
        or (words <= 2 and bool(clause.goods or clause.places))
        or (words <= 5 and clause.about == "city" and turn.has("and, what about, how about"))
    )
    if thread.label.startswith("request") and words <= 2 and (is_elliptic or clause.topic == "decision"):
        return _again(turn)
    if clause.topic == "duration" and thread.label.startswith("question") and entries_for(_again(turn)):
        return _again(turn)
    return _for_another_thing(turn) if is_elliptic else turn


def _again(turn: Turn) -> Turn:
    return turn.read_as(turn.thread.label, turn.thread.question)


def _for_another_thing(turn: Turn) -> Turn:
    clause, (*_, about, topic) = turn.clause, f"..{turn.thread.label}".split(".")
    if topic == "dry" and turn.has("same"):
        return turn.read_as("question.city.refill")
    if turn.thread.label.startswith("question"):
        fits = (clause.goods and topic in ABOUT_GOODS) or (clause.places and topic in _ABOUT_PLACES)
        if fits or topic == "wages" or (clause.people and about == "third") or entries_for(_again(turn)):
            return _again(turn)
        if topic == "plans":
            return turn.read_as("question.hearer.opinion")
    if clause.places or clause.goods:
        return turn.read_as("question.city.place" if clause.places else "question.city.price")
    named = table.rules_named_in(clause.text) or [turn.thread.label] * is_of_rules(turn)
    return turn.read_as(named[0], turn.thread.question) if named and clause.about == "talk" else turn


def _corrected(turn: Turn) -> Turn:
    clause, thread = turn.clause, turn.thread
    if clause.hour is not None and TalkMemory.of(turn.now).meeting:
        return turn.read_as("proposal.hearer.meet", thread.question)
    is_of_a_thing = clause.topic == "meant" and (clause.goods or clause.places)
    if not is_of_a_thing or any(each.directions for each in turn.reading.clauses):
        return turn
    if thread.label.endswith(_MAY_BE_ALTERED):
        return _again(turn)
    return _for_another_thing(turn) if thread.label.startswith("question.city") else turn


def _handed_back(turn: Turn) -> Turn:
    """Asks what they have just told: in this line, or else in the last."""
    told = [
        each for each in turn.reading.clauses if each.act in ("news", "opinion") and each.topic != "aside"
    ]
    for clause in sorted(told, key=lambda each: -each.confidence):
        if clause.act == "opinion" and clause.about == "city":
            return turn._replace(clause=clause).read_as("question.hearer.opinion")
        if clause.about == "speaker" and (clause.topic != "name" or len(told) == 1) and clause.is_sure:
            return _asked_of_it(turn, clause.topic, clause.text)
    return _asked_of_it(turn, turn.thread.asked or turn.thread.label.rpartition(".")[2], turn.thread.question)


def _asked_of_it(turn: Turn, topic: str, words: str) -> Turn:
    if table.has(words, _FAVOURITE):
        return turn.changed(text=words).read_as("question.hearer.favourite")
    is_of_something_else = topic == "other" or turn.has("yours, your turn")
    return turn.read_as(
        f"question.hearer.{_HANDED_BACK.get(topic, 'other' if is_of_something_else else 'wellbeing')}"
    )

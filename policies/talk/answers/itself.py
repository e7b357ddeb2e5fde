"""Answers from its persona, and what a line changes in how it stands with the speaker."""

from policies.talk import agreements
from policies.talk import self_description as life
from policies.talk.document_search import stems
from policies.talk.memory import TalkMemory
from policies.talk.persona import Persona
from policies.talk.saying import say
from policies.talk.text import sentences
from policies.talk.turn import Answerer, Turn

_COMMON = frozenset(
    stems("want came come find found people other good time city town place life make year day one used mean")
)


def _from_persona(turn: Turn) -> str | None:
    """For a question that has no entry of its own, but touches its story, its goal or an interest."""
    persona, asked = Persona.of(turn.now), set(stems(turn.clause.text)) - _COMMON

    def touched(*texts: str) -> str | None:
        return next((text for text in texts if asked & set(stems(text[:200]))), None)

    if touched(life.goal(turn.now) if persona.goal else life.stated_goal(turn.now)):
        return say(turn, "question.hearer.goal.why")
    if touched(*sentences(life.past(turn.now) or "")):
        return say(turn, "question.hearer.past")
    if touched(*persona.interests):
        return f"{say(turn, 'question.hearer.interests.named')} {touched(*persona.sayings) or ''}".strip()
    return touched(*persona.sayings)


def _pack(turn: Turn) -> None:
    turn.thread.goods = [item.type for item in turn.now.me.inventory[:3]]


def _insult(turn: Turn) -> str | None:
    if not turn.clause.is_firm:
        return say(turn, "opinion.hearer.other")
    if not turn.clause.is_negated and turn.has("you, your, you're, u, ur"):
        turn.person.insults = min(turn.person.insults + 1, 20)
    return None


def _apology(turn: Turn) -> None:
    turn.person.insults = max(turn.person.insults - 1, 0)


def _leave(turn: Turn) -> str | None:
    if not turn.clause.is_firm:
        return "Would you rather be left in peace? Just say so, and I'll go."
    turn.thread.has_said_goodbye = True
    TalkMemory.of(turn.now).stay_until = turn.now.time
    return "All right, I'll leave you in peace."


def _never_mind(turn: Turn) -> str | None:
    return "All right, I've called it off." if agreements.call_off(turn.now, turn.person) else None


ANSWERS: dict[str, Answerer] = {
    "question.hearer.opinion": _from_persona,
    "question.hearer.other": _from_persona,
    "question.hearer.pack": _pack,
    "opinion.hearer.insult": _insult,
    "opinion.hearer.insult.threat": _insult,
    "courtesy.hearer.apology": _apology,
    "courtesy.hearer.apology.rude": _apology,
    "courtesy.talk.no_need": _never_mind,
    "courtesy.talk.no_need.never_mind": _never_mind,
    "request.hearer.cancel": lambda turn: _never_mind(turn) or "All right, we'll leave it. No harm done.",
    "request.hearer.leave": _leave,
}

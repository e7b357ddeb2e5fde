"""Answers from its persona and from what it has done."""

from policies.talk import self_description as life
from policies.talk.answers.places import been_there
from policies.talk.document_search import stems
from policies.talk.memory import TalkMemory
from policies.talk.persona import Persona
from policies.talk.slots import say_general
from policies.talk.table import general, has
from policies.talk.text import capital, count, sentences
from policies.talk.turn import Answerer, Turn

_PERSONAL = ("opinion", "other", "goal", "interests", "origin", "experience", "wish", "feelings", "petition")
_COMMON = frozenset(
    stems("want came come find found people other good time city town place life make year day")
)
_DEEDS = (
    ("arrest, jail, prison, loiter, cell", "arrested", "been arrested"),
    ("collapse, pass out, faint", "collapse", "collapsed"),
    ("vote", "vote_petition", "voted"),
    ("petition", "write_petition", "written a petition"),
    ("body, bodies, corpse", "process_body", "taken a body to the mortuary"),
    ("forage, berries, berry, spring, bush", "forage", "foraged"),
    ("been given, received, gave you, given you", "gift_received", "been given something"),
    ("give, given, gave, share", "give", "given something away"),
    ("ubi, basic income", "collect_ubi", "collected the basic income"),
    ("sleep, slept, nap", "sleep", "slept"),
    ("buy, bought", "buy", "bought something"),
)
"""The words that ask about a deed, its name in memory, and how it is told."""


def from_persona(turn: Turn) -> str:
    """When a question touches its own story, goal or interests."""
    clause, persona = turn.clause, Persona.of(turn.now)
    if (clause.act, clause.about) != ("question", "hearer") or clause.topic not in _PERSONAL:
        return ""
    asked = set(stems(clause.text)) - _COMMON

    def touched(texts: list[str] | tuple[str, ...]) -> str:
        return next((text for text in texts if asked & set(stems(text))), "")

    own = touched([*sentences(life.story(turn.now) or ""), *([life.goal(turn.now)] if persona.goal else [])])
    interest, saying = touched(persona.interests), touched(persona.sayings)
    entry = general("question.hearer.goal" if own else "question.hearer.interests")
    reason = entry.why if entry else ""
    if not (own or interest):
        return saying
    turn.thread.why = reason
    if own:
        return f"{own} {reason}" if clause.asks == "why" and has(own, "mean to, want, aim, hope") else own
    return f"{capital(interest)}: that's one of the things I care about most. {saying or reason}"


def _experience(turn: Turn) -> str:
    if visited := been_there(turn):
        return visited
    deeds, now = turn.now.memory.deeds, turn.now
    for text in (turn.clause.text, turn.line, turn.thread.earlier):
        for words, deed, told in _DEEDS:
            if has(text, words):
                times = deeds.get(deed, 0)
                return f"Yes, I've {told} {count(times, 'time')}." if times else f"No, I've never {told}."
        if has(text, "job, work, shift"):
            return life.job(now)
    return f"Not that I can recall. {life.age(now)}"


def _pack(turn: Turn) -> str:
    now = turn.now
    turn.thread.goods = [item.type for item in now.me.inventory[:3]]
    return (
        f"{life.pack(now)} {life.supplies(now)}" if turn.has("enough, supplies, stocked") else life.pack(now)
    )


def _friendship(turn: Turn) -> str:
    turn.thread.why = "I go by how people treat me."
    if turn.person.warmth < 0:
        return "You've been unkind to me, but that can mend."
    if turn.person.is_friend:
        return "Yes, I count you as a friend."
    return "We haven't known each other long, but I like you so far, and I'd be glad to be friends."


def _insult(turn: Turn) -> str | None:
    if not turn.clause.is_firm:
        return None
    turn.person.insults = min(turn.person.insults + 1, 20)
    return say_general(turn, "insulted")


def _apology(turn: Turn) -> None:
    turn.person.insults = max(turn.person.insults - 1, 0)


def _leave(turn: Turn) -> None:
    turn.thread.has_said_goodbye = True
    TalkMemory.of(turn.now).stay_until = turn.now.time


ANSWERS: dict[str, Answerer] = {
    "question.hearer.experience": _experience,
    "question.hearer.pack": _pack,
    "question.hearer.friendship": _friendship,
    "opinion.hearer.insult": _insult,
    "courtesy.hearer.apology": _apology,
    "request.hearer.leave": _leave,
}

"""Answers from its persona and from what it has done."""

from policies.talk import agreements
from policies.talk import self_description as life
from policies.talk.answers.places import been_there
from policies.talk.document_search import stems
from policies.talk.memory import TalkMemory
from policies.talk.persona import Persona
from policies.talk.slots import say_general, say_particular, subject
from policies.talk.table import has
from policies.talk.text import count, sentences
from policies.talk.turn import Answerer, Turn

_COMMON = frozenset(
    stems("want came come find found people other good time city town place life make year day one used mean")
)
_DEEDS = (
    ("arrest, jail, prison, loiter, cell", "arrested", "been arrested"),
    ("collapse, pass out, faint", "collapse", "collapsed"),
    ("written, wrote, write, filed", "write_petition", "written a petition"),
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


def _from_persona(turn: Turn) -> str | None:
    """For a question that has no entry of its own, but touches its story, its goal or an interest."""
    persona, asked = Persona.of(turn.now), set(stems(turn.clause.text)) - _COMMON

    def touched(*texts: str) -> str | None:
        return next((text for text in texts if asked & set(stems(text))), None)

    if touched(life.goal(turn.now) if persona.goal else life.stated_goal(turn.now)):
        return say_general(turn, "question.hearer.goal") + f" {turn.thread.why}"
    if touched(*sentences(life.past(turn.now) or "")):
        return say_general(turn, "question.hearer.past")
    if touched(*persona.interests) or ((own := subject(turn)) and turn.has(own.when)):
        return f"{say_general(turn, 'persona.subject')} {touched(*persona.sayings) or ''}".strip() or None
    return touched(*persona.sayings)


def _opinion(turn: Turn) -> str | None:
    """In "what do you think?" the subject is what went before."""
    is_bare = len(turn.clause.words) < 2
    return _from_persona(turn) or (say_particular(turn.changed(text=turn.line)) if is_bare else None)


def _experience(turn: Turn) -> str:
    if visited := been_there(turn):
        return visited
    deeds, now = turn.now.memory.deeds, turn.now
    for text in (turn.clause.text, turn.line if turn.context or turn.has("too, yourself") else ""):
        for words, deed, told in _DEEDS:
            if has(text, words):
                times = deeds.get(deed, 0)
                return f"Yes, I've {told} {count(times, 'time')}." if times else f"No, I've never {told}."
        if has(text, "job, work, shift"):
            return life.job(now)
    return _from_persona(turn) or "Not that I can recall. Have you?"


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
    if not turn.clause.is_firm or turn.clause.is_negated or not turn.has("you, your, you're, u, ur"):
        return None
    turn.person.insults = min(turn.person.insults + 1, 20)
    return say_general(turn, "insulted")


def _apology(turn: Turn) -> None:
    turn.person.insults = max(turn.person.insults - 1, 0)


def _leave(turn: Turn) -> None:
    turn.thread.has_said_goodbye = True
    TalkMemory.of(turn.now).stay_until = turn.now.time


def _never_mind(turn: Turn) -> str | None:
    return "All right, I've called it off." if agreements.call_off(turn.now, turn.person) else None


ANSWERS: dict[str, Answerer] = {
    "question.hearer.experience": _experience,
    "question.hearer.opinion": _opinion,
    "question.hearer.feelings": lambda turn: (
        say_particular(turn.changed(text=turn.line)) if turn.has("that") else None
    ),
    "question.hearer.other": _from_persona,
    "question.hearer.pack": _pack,
    "question.hearer.friendship": _friendship,
    "opinion.hearer.insult": _insult,
    "courtesy.hearer.apology": _apology,
    "courtesy.talk.no_need": _never_mind,
    "request.hearer.leave": _leave,
}

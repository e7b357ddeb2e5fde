"""What it knows of the speaker and of others."""

import re

from policies.talk import facts
from policies.talk import self_description as life
from policies.talk.answers import favours, places
from policies.talk.document_search import stems
from policies.talk.memory import TalkMemory
from policies.talk.text import count, listing, plain_name
from policies.talk.turn import Answerer, Turn

_RECALLED = {"job": "you work as {}", "origin": "you're from {}", "likes": "you like {}"}
_ASKED_BY = {
    "news.speaker.interests": "love, like, enjoy, hobby, favorite, favourite",
    "news.speaker.origin": "from, came, before, home",
    "news.speaker.job": "job, work, living",
    "news.speaker.goal": "goal, dream, hope, saving, plan",
    "news.third.death": "died, dead",
}
_SIGNS = {
    "price, offer, much, pay, paid, asking, cost": r"(?i)quid",
    "who, whom, name, called": r"[a-z,] (?!QUID)[A-Z][a-z]|[A-Z]\w+ (?:told|said|says)",
    "where": r"\b(?:at the|to|from|in) (?:[A-Z]|bank|shop|hall|station|mortuary|toilet)",
    "hobby, love, like, enjoy": r"(?i)\bi (?:love|like|enjoy|adore)",
    "mine, favourite, favorite": r"(?i)favou?rite|\bmine\b",
    "job, work, unemployed": r"(?i)\bjob|work|was an? ",
}
"""The words of a question, and what an earlier line that answers it is likely to hold."""
_ASKING = frozenset(
    stems("remember recall remind back before go said told mentioned earlier ago first last minute moment")
)


def _their_name(turn: Turn) -> str:
    return f"You're {turn.person.called}." if turn.person.called else "I don't have your name yet."


def _memory(turn: Turn) -> str:
    person = turn.person
    if turn.has("said, told, mentioned"):
        return _told(turn)
    past = [_RECALLED[topic].format(text) for topic, text in person.told.items() if topic in _RECALLED]
    past += [f"you gave me {person.last_gift_from}"] if person.gave_me else []
    past += [f"I gave you {person.last_gift_to or 'something'}"] if person.i_gave else []
    met = f"We've talked {count(person.meetings - 1, 'time')} before."
    opening = f"{_their_name(turn)} {met if person.meetings > 1 else 'I know you only from this talk.'}"
    unsummed = [
        text
        for label, text in person.statements
        if label.startswith("news.speaker") and text not in turn.reading.text
    ]
    unsummed = [text for text in unsummed if not any(told in text for told in person.told.values())]
    quoted = f' You told me: "{max(unsummed, key=len)}"' if unsummed else ""
    return f"{opening} I remember that {listing(past)}.{quoted}" if past else opening + quoted


def _told(turn: Turn) -> str:
    """Their own words, so that nothing is put in their mouth."""
    if turn.has("my name"):
        return _their_name(turn)
    if turn.clause.places and turn.clause.places[0] in TalkMemory.of(turn.now).tips:
        return places.as_told(turn, turn.clause.places[0])
    if turn.has("time, meet, meeting, agreed, back") and (meeting := favours.meeting_in_words(turn.now)):
        return f"We said {meeting}."
    asked = set(stems(turn.clause.text)) - _ASKING
    earlier = [(label, text) for label, text in turn.person.statements if text not in turn.reading.text]
    sought = [signs for words, signs in _SIGNS.items() if turn.has(words)]

    def likeness(statement: tuple[str, str]) -> float:
        label, text = statement
        signs = sum(bool(re.search(each, text)) for each in sought)
        return len(asked & set(stems(text))) + 2 * turn.has(_ASKED_BY.get(label, "")) + 1.5 * signs

    best = max(earlier if turn.has("first, opening, original") else earlier[::-1], key=likeness, default=None)
    if turn.has("asked, ask") and (
        theirs := [text for is_mine, text in turn.person.lines[:-1] if not is_mine]
    ):
        return (
            f'The earliest I still recall is: "{theirs[0]}"'
            if turn.has("first")
            else f'You asked: "{theirs[-1]}"'
        )
    if turn.has("landed, agreed, agree, settle, decide") and turn.thread.verdict:
        return turn.thread.verdict
    if best is None:
        return "I have no note of that. Would you tell me again?"
    if asked and not likeness(best):
        return f'The last thing you told me was: "{best[1]}"'
    mended = [text for label, text in earlier[earlier.index(best) + 1 :] if label.startswith("correction")]
    return f'You told me: "{best[1]}"' + "".join(f' Then you said: "{text}"' for text in mended[-1:])


def _whereabouts(turn: Turn) -> str:
    if not (who := plain_name(turn.who)):
        return _nearby(turn)
    return facts.last_seen(turn.now, who) or f"No, I haven't seen {who}."


def _person(turn: Turn) -> str:
    if not (who := plain_name(turn.who)):
        return "I'm not sure who you mean. What's their name?"
    people = TalkMemory.of(turn.now).people.values()
    known = next((each for each in people if who.lower() == each.called.lower() and each.meetings), None)
    seen = facts.last_seen(turn.now, who)
    if known is None:
        return (
            f"I know {who} only by sight. {seen}"
            if seen
            else f"No, I haven't met {who}. What can you tell me?"
        )
    view = (
        "They were unkind to me."
        if known.warmth < 0
        else "They seemed pleasant enough, though I don't know them well."
    )
    view = "I count them as a friend." if known.is_friend else view
    turn.thread.why = "I go by how people treat me."
    return f"I've talked with {who} {'once' if known.meetings == 1 else f'{known.meetings} times'}. {view}"


def _their_wellbeing(turn: Turn) -> str:
    who = plain_name(turn.who)
    other = next((each for each in turn.now.people if who and plain_name(each.name) == who), None)
    if other and other.condition:
        return f"I can see {who} from here, and they look {plain_name(other.condition)}."
    seen = facts.last_seen(turn.now, who) or ""
    advice = "Sleepers wake within 15 minutes. If they look critical, give them water."
    return f"I can't tell how {who + ' is' if who else 'they are'} from here. {seen or advice}"


def _nearby(turn: Turn) -> str:
    near = [plain_name(other.name) for other in turn.now.people if other.id != turn.person.id][:3]
    seen = f"I can see {listing(near)} from here." if near else "I see nobody else just now."
    if turn.has("how many, population"):
        return (
            f"I don't know the total. I've seen {count(len(turn.now.memory.sightings), 'resident')} so far."
        )
    known = life.acquaintances(turn.now, turn.person)[:3]
    return f"{seen} I've talked with {listing(known)}." if known else seen


ANSWERS: dict[str, Answerer] = {
    "question.speaker.name": _their_name,
    "question.speaker.memory": _memory,
    "question.speaker.told": _told,
    "question.third.whereabouts": _whereabouts,
    "question.third.person": _person,
    "question.third.wellbeing": _their_wellbeing,
    "question.city.people": _nearby,
}

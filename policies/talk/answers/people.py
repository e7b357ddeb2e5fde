"""What it knows of the speaker and of others."""

import re

from policies.talk import agreements, facts
from policies.talk import self_description as life
from policies.talk.answers import favours, places
from policies.talk.document_search import stems
from policies.talk.memory import TalkMemory
from policies.talk.reader.data import table
from policies.talk.text import capital, count, listing, plain_name, sentences
from policies.talk.turn import Answerer, Turn

_RECALLED = {"job": "you work as {}", "origin": "you're from {}", "likes": "you like {}"}
_CUES = table("cues")
_IDLE = re.compile(_CUES["recall"]["idle_labels"])
_UNKNOWN = "I can't place who you mean, I'm afraid."


def _their_name(turn: Turn) -> str:
    return f"You're {turn.person.called}." if turn.person.called else "I don't have your name yet."


def _memory(turn: Turn) -> str:
    person = turn.person
    if turn.has("said, told, mentioned, did I tell"):
        return _told(turn)
    past = [_RECALLED[topic].format(text) for topic, text in person.told.items() if topic in _RECALLED]
    past += [f"you gave me {person.last_gift_from}"] if person.gave_me else []
    past += [f"I gave you {person.last_gift_to or 'something'}"] if person.i_gave else []
    times = "once" if person.meetings == 2 else count(person.meetings - 1, "time")
    met = f"We've talked {times} before." if person.meetings > 1 else "I recall no talk before this one."
    news = [text for text, labels in _earlier(turn).items() if "news.speaker" in labels]
    quoted = f"You told me: {_quoted(news[-1])}" if news else ""
    name = _their_name(turn) if person.called and not turn.reading.own_name else ""
    return f"{name} {met} {f'I remember that {listing(past)}.' if past else quoted}".strip()


def _earlier(turn: Turn) -> dict[str, str]:
    """The sentences that they have told it, oldest first, with their lines' labels."""
    heard = zip(map(" ".join, turn.thread.labels), turn.thread.heard, strict=False)
    lines = [*turn.person.statements, *(line for line in heard if not _IDLE.fullmatch(line[0]))]
    told = {each: labels for labels, text in lines for each in sentences(text)}
    return {s: told[s] for s in told if "?" not in s and " " in s and s not in turn.reading.text}


def _quoted(text: str) -> str:
    return '"' + capital(text.replace('"', "'").removeprefix("and ").rstrip(".,!")) + '."'


def _likeness(turn: Turn, text: str, labels: str) -> float:
    shared = {*stems(turn.clause.text)} & {*stems(text)} - {*stems(_CUES["recall"]["asking"])}
    signs = [sign for words, sign in _CUES["signs"].items() if turn.has(words)]
    return len(shared) + sum(bool(re.search(s, text)) + bool(re.search(s, labels)) / 2 for s in signs)


def _told(turn: Turn) -> str:
    """Their own words, so that nothing is put in their mouth. In doubt, it quotes the latest."""
    if turn.has("my name"):
        return _their_name(turn)
    if turn.clause.places and turn.clause.places[0] in TalkMemory.of(turn.now).tips:
        return places.as_told(turn, turn.clause.places[0])
    if not (told := _earlier(turn)):
        return "I don't recall your telling me that. Would you tell me now?"
    texts = [*told]
    score, at = max((_likeness(turn, text, told[text]), at) for at, text in enumerate(texts))
    if score < 1:
        latest = [text for n, text in enumerate(texts) if len("".join(texts[n:])) < 130][-3:] or texts[-1:]
        return f"I recall you saying: {' '.join(map(_quoted, latest))} If I've missed it, tell me again."
    mended = [text for text in texts[at + 1 : at + 3] if re.search(r"correction(?!.*name)", told[text])]
    mended = [text for text in mended if told[text] != told[texts[at]]]
    return " Then you said: ".join([f"You told me: {_quoted(texts[at])}", *map(_quoted, mended[-1:])])


def _first_or_last(turn: Turn) -> str | None:
    theirs = [text for is_mine, text in turn.person.lines if not is_mine and text != turn.reading.text]
    if turn.has("back, repeat") and (told := [*_earlier(turn)]):
        return f"You said: {' '.join(map(_quoted, told[-3:]))}"
    opening, at = ("The earliest I still recall is", 0) if turn.clause.detail == "first" else ("You said", -1)
    return f'{opening}: "{theirs[at]}"' if theirs else None


def _agreed(turn: Turn) -> str | None:
    meeting, verdict = agreements.meeting_with(turn.now, turn.person), turn.thread.verdict
    if meeting and meeting.place_id in turn.now.atlas.places:
        return f"We're meeting at {favours.appointment(turn.now, meeting, is_hour=favours.by_clock(turn))}."
    if turn.has("I say, I offer, I tell"):
        return None
    if verdict.startswith(("Yes", "No", "Sorry", "It's a no")):
        return f"My answer was: {verdict}"
    return "We've nothing fixed, as far as I recall. What did you have in mind?"


def _who(turn: Turn) -> str:
    return plain_name(turn.who or (turn.thread.person if ".third." in turn.thread.label else ""))


def _sighting(turn: Turn, who: str) -> str:
    return facts.last_seen(turn.now, who) or (f"I haven't seen {who}, I'm afraid." if who else _UNKNOWN)


def _whereabouts(turn: Turn) -> str:
    return _nearby(turn) if turn.has("anyone, anybody, who") and not turn.who else _sighting(turn, _who(turn))


def _person(turn: Turn) -> str:
    if not (who := _who(turn)):
        return _nearby(turn) if turn.has("who's that, who is that, over there") else _UNKNOWN
    people = TalkMemory.of(turn.now).people.values()
    known = next((each for each in people if who.lower() == each.called.lower() and each.meetings), None)
    if known is None:
        seen = facts.last_seen(turn.now, who)
        return (
            f"I know {who} only by sight. {seen}" if seen else f"I haven't met {who}. What can you tell me?"
        )
    view = "They were unkind to me" if known.warmth < 0 else "They seemed pleasant, but I hardly know them"
    view = "I count them as a friend" if known.is_friend else view
    turn.thread.why = "I go by how people treat me."
    return f"I've talked with {who} {'once' if known.meetings == 1 else f'{known.meetings} times'}. {view}."


def _their_wellbeing(turn: Turn) -> str:
    who = _who(turn)
    other = next((each for each in turn.now.people if who and plain_name(each.name) == who), None)
    if other and other.condition:
        return f"I can see {who} from here, and they look {plain_name(other.condition)}."
    return f"I can't say. {_sighting(turn, who)}"


def _nearby(turn: Turn) -> str:
    near = [plain_name(other.name) for other in turn.now.people if other.id != turn.person.id][:3]
    seen = f"I can see {listing(near)} from here." if near else "I see nobody else just now."
    if turn.has("how many, population"):
        seen = count(len(turn.now.memory.sightings), "resident")
        return f"I don't know the total. I've seen {seen} so far."
    known = life.acquaintances(turn.now, turn.person)[:3]
    return f"{seen} I've talked with {listing(known)}." if known else seen


ANSWERS: dict[str, Answerer] = {
    "question.speaker.name": _their_name,
    "question.speaker.memory": _memory,
    "question.speaker.told": _told,
    "question.speaker.told.first": _first_or_last,
    "question.speaker.told.last": _first_or_last,
    "question.speaker.told.agreed": _agreed,
    "question.third.whereabouts": _whereabouts,
    "question.third.person": _person,
    "question.third.wellbeing": _their_wellbeing,
    "question.city.people": _nearby,
}

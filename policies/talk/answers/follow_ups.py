"""Clauses that mean something only with the thread: "why?", "say more", "are you sure?", corrections."""

import re
from itertools import chain

from policies.talk import facts, speaking
from policies.talk.answers import places
from policies.talk.memory import TalkMemory
from policies.talk.saying import say
from policies.talk.table import fallbacks, table
from policies.talk.text import has, sentences
from policies.talk.turn import DEALS, Answerer, Turn

_SEEN_FOR_ITSELF = ("place", "dry", "price", "stock", "jobs", "wages", "news", "people")
_DENIAL = re.compile(r"[^,]*n[o'\u2019]t\b", re.IGNORECASE)
_LOW_LEVEL = re.compile(r"(?i)\b(?:hunger|thirst|energy|health)\D{1,12}[12]?\d\b")
_CHANGED_BY = {"proposal.hearer.meet": "proposal.hearer.meet"}
_CHANGED_BY |= {f"proposal.hearer.trade{each}": "proposal.hearer.trade.counter" for each in ("", ".counter")}


def narrowed(turn: Turn) -> Turn:
    """A bare "what should I do?" is about their last news, and "sorry, five" changes the terms in hand."""
    if turn.clause.label == "correction.talk.meant" and not turn.clause.directions:
        return turn.read_as(_CHANGED_BY.get(turn.thread.label, turn.clause.label))
    if turn.clause.label == "news.speaker.status" and _LOW_LEVEL.search(turn.reading.text):
        return turn.read_as("news.speaker.status.low")
    if turn.clause.label != "question.speaker.advice":
        return turn
    told = [*chain(*turn.thread.labels[-3:]), *(each.label for each in turn.reading.clauses if each.is_sure)]
    advice = (table()[general].advice for label in told[::-1] for general in fallbacks(label))
    return turn.read_as(next(filter(None, advice), turn.clause.label))


def _just_said(turn: Turn, words: str) -> str:
    """The sentences with any of these words in its last answer, or in what it had to add."""
    last = map(speaking.unmarked, turn.person.my_lines[-1:])
    found = ([each for each in sentences(text) if has(each, words)] for text in (*last, turn.thread.more))
    return " ".join(next(filter(None, found), []))


def price_just_given(turn: Turn) -> str:
    """For "how much is that?" after talk of a fine, a fee or a wage."""
    is_bare = turn.clause.label == "question.city.price" and not turn.goods
    return _just_said(turn, "quid, free") if is_bare else ""


def _duration(turn: Turn) -> str | None:
    if turn.thread.label.endswith(".dry"):
        return say(turn, "question.city.refill")
    span = turn.thread.duration or _just_said(turn, "minute, hour")
    return span or "I couldn't say how long, and I'd rather not guess."


def _why(turn: Turn) -> str:
    thread = turn.thread
    why, thread.why = thread.why, ""
    if why or not thread.label:
        return why or say(turn, "unclear_question")
    if thread.label.startswith("question.city"):
        return "That's just how the city was made. Nobody has told me the reason."
    return _more(turn) if thread.more else "No deep reason. It's just how it strikes me."


def _more(turn: Turn) -> str:
    thread = turn.thread
    for part in ("more", "why"):
        if text := getattr(thread, part):
            setattr(thread, part, "")
            return str(text)
    return "That's all I have on it. Anything unclear?" if thread.label else say(turn, "question.talk.other")


def _again(turn: Turn) -> str:
    is_a_way = turn.clause.directions or turn.clause.places or turn.has("direction, way, where, far, left")
    if is_a_way and (referent := places.meant(turn)):
        return places.describe(turn, referent)
    mine = turn.person.my_lines
    return speaking.unmarked(mine[-1]) if mine else "I don't recall saying. Ask me outright and I'll try."


def _sure(turn: Turn) -> str:
    """With no "yes", since it also answers "could you be wrong?" and "did you make it up?"."""
    label, why = turn.thread.label, turn.thread.why
    if turn.reading.find("correction", "wrong"):
        return _wrong(turn)
    if label.startswith(DEALS):
        return f"I meant what I said. {why}"
    if label.startswith("question.hearer"):
        return f"I can only speak for myself, but it's my honest answer. {why}"
    if not label.startswith("question.city") or label.split(".")[2] == "other":
        return "I can't be certain. I only go by what I've seen and been told."
    if label.split(".")[2] in _SEEN_FOR_ITSELF:
        return "I go by my map and what I've seen myself, though things may have changed since."
    return "It's in the city's standard rules, so I'm fairly sure, though I haven't tested every one."


def _known(turn: Turn) -> str:
    if rule := turn.reading.find("news", "rule"):
        return say(turn, rule.label)
    referent = places.meant(turn)
    tip = TalkMemory.of(turn.now).tips.get(referent.kind) if referent else None
    if referent is None or tip is None or referent.kind not in facts.NODES:
        known = referent and turn.reading.find("news", "place") and facts.whereabouts(turn.now, referent.kind)
        return known or "I hadn't heard it from anybody else, so thank you for telling me."
    lying = [n for n in facts.nodes_of(turn.now, referent.kind) if facts.heading(tip, n) == tip.direction]
    if not lying:
        return f"No, I knew of no {facts.noun(referent.kind)} that way. Thank you."
    return f"I know of one {facts.bearing(turn.now, lying[0])}, which may be the same."


def _decision(turn: Turn) -> str:
    thread = turn.thread
    if not thread.label.startswith(DEALS):
        return _again(turn) if thread.label else "I haven't said yes or no yet. What are you asking of me?"
    is_no = has(thread.verdict.split(".")[0], "sorry, say no, i won't, i can't")
    if is_no or thread.verdict.startswith(("No,", "No.")):
        return f"It's a no, I'm afraid. {thread.why}"
    return f"It's a yes. {thread.why}" if thread.verdict.startswith("Yes") else thread.verdict


def _meant(turn: Turn) -> str:
    """A clause that only denies ("not the bank") does not say what was meant."""
    tips, source = TalkMemory.of(turn.now).tips, turn.person.called or "somebody"
    meant = [c for c in turn.clauses if not _DENIAL.match(c.text)]
    ways, kinds = [way for c in meant for way in c.directions], [kind for c in meant for kind in c.places]
    referent = places.meant(turn)
    if referent and ways and (tip := tips.get(referent.kind)) and tip.source == source:
        tip.direction = ways[0]
    elif set(kinds) == set(facts.NODES) and (tip := tips.get(kinds[-1])) and tip.source == source:
        tips[kinds[0]] = tips.pop(kinds[-1])
    elif referent and kinds and not ways and turn.thread.label.startswith("question.city.place"):
        return f"Ah, I see. {places.describe(turn, referent)}"
    sums = [f"{c.money} QUID" for c in meant if c.money]
    right = next(iter([*ways, *sums, *(f"the {facts.noun(kind)}" for kind in kinds if not kinds[2:])]), None)
    return f"Got it: {right}. Thanks for the correction." if right else "Got it, thanks for the correction."


def _wrong(turn: Turn) -> str:
    referent = places.meant(turn)
    known = referent and facts.directions(turn.now, referent.kind)
    if turn.has("dry, empty, bare"):
        return f"I'm sorry you had a wasted walk. Somebody must have got there first. {known or ''}"
    return f"I'm sorry if I misled you. {known or 'I only pass on what I know, and it can be out of date.'}"


def _name(turn: Turn) -> str:
    name = (turn.reading.own_name or turn.clause.text.startswith(turn.person.called)) and turn.person.called
    return f"{name}, then. I'll remember that." if name else "Sorry about that. What should I call you?"


ANSWERS: dict[str, Answerer] = {
    "question.talk.duration": _duration,
    "question.talk.why": _why,
    "question.talk.more": _more,
    "question.talk.again": _again,
    "question.talk.sure": _sure,
    "question.talk.source": _sure,
    "question.talk.known": _known,
    "question.talk.decision": _decision,
    "correction.talk.meant": _meant,
    "correction.talk.wrong": _wrong,
    "correction.speaker.name": _name,
}

"""Clauses that mean something only with the thread: "why?", "how far?", "the other one?", corrections."""

from policies.talk import facts, speaking
from policies.talk.answers import goods, places
from policies.talk.answers.short_questions import ABOUT_GOODS, is_of_rules
from policies.talk.memory import TalkMemory
from policies.talk.slots import say_general
from policies.talk.turn import Answerer, Turn


def _distance(turn: Turn) -> str:
    referent = places.meant(turn)
    return places.walk_to(turn, referent) if referent else "How far is what? Name a place and I'll tell you."


def _duration(turn: Turn) -> str:
    if turn.has("walk, get there, foot") and turn.thread.places:
        return _distance(turn)
    if turn.thread.goods and turn.has("last, keep me"):
        return goods.lasting(turn) or turn.thread.duration
    if turn.thread.label.endswith(".dry"):
        return say_general(turn, "question.city.refill")
    return turn.thread.duration or "I'm not sure what you'd like timed. How long for what?"


def _which(turn: Turn) -> str:
    thread = turn.thread
    is_of_goods = thread.label.rpartition(".")[2] in ABOUT_GOODS
    if is_of_goods and turn.has("cheapest, most expensive"):
        return goods.ANSWERS["question.city.price"](turn) or ""
    found = goods.best_of(turn, thread.compared) if is_of_goods else places.which_place(turn)
    return found or "I'd not like to choose without knowing more. What speaks for each?"


def _why(turn: Turn) -> str:
    thread = turn.thread
    why, thread.why = thread.why, ""
    if why or not thread.label:
        return why or say_general(turn, "question.hearer.goal" if turn.has("you") else "unclear_question")
    if thread.label.startswith("question.city"):
        return "That's just how the city was made. Nobody has told me the reason."
    return _more(turn) if thread.more else "I can't give you a good reason. What's your own guess?"


def _more(turn: Turn) -> str:
    thread = turn.thread
    for part in ("more", "why"):
        if text := getattr(thread, part):
            setattr(thread, part, "")
            return str(text)
    return "That's about all I have on it. Is there a part you're wondering about?"


def _again(turn: Turn) -> str:
    if turn.has("direction, way, where, far") and (referent := places.meant(turn)):
        return places.describe(turn, referent)
    mine = [text for is_mine, text in turn.person.lines if is_mine]
    return speaking.unmarked(mine[-1]) if mine else "I hadn't said anything yet. What would you like to know?"


def _sure(turn: Turn) -> str:
    if turn.thread.label.startswith(("proposal", "offer", "request")):
        return f"Yes, I'm sure. {turn.thread.why}"
    if not turn.thread.label.startswith("question.city"):
        return "As sure as I can be. It's how things look to me."
    if not is_of_rules(turn):
        return "I go by my map and what I've seen myself, though things may have changed since."
    if turn.has("how do you, who told, where did"):
        return "It's in the city's standard rules, which I knew when I arrived. I haven't tested every one."
    return f"Yes, going by the city's standard rules. {turn.thread.duration}"


def _known(turn: Turn) -> str:
    referent = places.meant(turn)
    tip = TalkMemory.of(turn.now).tips.get(referent.kind) if referent else None
    if referent is None or tip is None or referent.kind not in facts.NODES:
        return "I hadn't heard it from anybody else, so thank you for telling me."
    lying = [n for n in facts.nodes_of(turn.now, referent.kind) if facts.heading(tip, n) == tip.direction]
    if not lying:
        return f"No, I knew of no {facts.noun(referent.kind)} to the {tip.direction}. Thank you."
    return f"I know of one {facts.bearing(turn.now, lying[0])}, which may be the same."


def _decision(turn: Turn) -> str:
    verdict = turn.thread.verdict
    if turn.has("think, agree, find, isn't, aren't") and not verdict:
        return say_general(turn, "opinion.city.other")
    if verdict.startswith(("Yes", "I can do", "No", "Sorry")):
        return f"It's a {'no' if verdict.startswith(('No', 'Sorry')) else 'yes'}. {turn.thread.why}"
    return verdict or say_general(turn, "unclear_request" if turn.reading.clauses[1:] else "unclear_question")


def _meant(turn: Turn) -> str:
    referent, ways = (
        places.meant(turn),
        next((c.directions for c in turn.reading.clauses[::-1] if c.directions), ()),
    )
    tip = TalkMemory.of(turn.now).tips.get(referent.kind) if referent else None
    if referent and tip and ways and tip.source == (turn.person.called or "somebody"):
        tip.direction = ways[0]
        return f"Got it: the {facts.noun(referent.kind)} is to the {ways[0]}. Thanks for the correction."
    meant = next(iter([*ways, *(f"the {facts.noun(kind)}" for kind in turn.clause.places)]), None)
    return f"Got it: {meant}. Thanks for the correction." if meant else "Got it, thanks for the correction."


def _wrong(turn: Turn) -> str:
    referent = places.meant(turn)
    known = f" {facts.directions(turn.now, referent.kind)}" if referent else ""
    return f"I'm sorry if I misled you.{known or ' I only go by what I have seen.'}"


def _name(turn: Turn) -> str:
    name = turn.reading.own_name and turn.person.called
    return f"{name}, then. I'll remember that." if name else "Sorry about that. What should I call you?"


ANSWERS: dict[str, Answerer] = {
    "question.talk.distance": _distance,
    "question.talk.duration": _duration,
    "question.talk.other_one": lambda turn: places.other_one(turn) or "Which other one do you mean?",
    "question.talk.which": _which,
    "question.talk.why": _why,
    "question.talk.next": _more,
    "question.talk.more": _more,
    "question.talk.again": _again,
    "question.talk.sure": _sure,
    "question.talk.known": _known,
    "question.talk.what_about": lambda turn: say_general(turn, "unclear_question"),
    "question.talk.decision": _decision,
    "correction.talk.meant": _meant,
    "correction.talk.wrong": _wrong,
    "correction.speaker.name": _name,
}

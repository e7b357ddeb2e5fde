"""Clauses that mean something only with the thread: "why?", "and water?", "the other one?", corrections."""

from policies.talk import facts, speaking, table
from policies.talk.answers import goods, places
from policies.talk.memory import TalkMemory
from policies.talk.slots import entries_for, say_general
from policies.talk.turn import Answerer, Turn

_HANDED_BACK = {
    "interests": "interests",
    "origin": "origin",
    "name": "name",
    "job": "job",
    "doing": "doing",
    "goal": "goal",
    "money": "money",
    "pack": "pack",
    "status": "needs",
    "newcomer": "age",
    "survival": "age",
    "arrest": "experience",
    "lonely": "feelings",
}
"""From the topic of their news to that of the question which "and you?" then asks."""
_MAY_BE_ALTERED = ("request.hearer.lead", *(f"proposal.hearer.{t}" for t in ("go_together", "meet", "trade")))
_ABOUT_GOODS = ("price", "nutrition", "stock", "best_buy", "refill")


def resolve(turn: Turn) -> Turn:
    """The whole question that a short one stands for."""
    clause, thread = turn.clause, turn.thread
    if clause.act not in ("question", "correction"):
        return turn
    if clause.label == "question.talk.and_you":
        return _handed_back(turn)
    if turn.context and clause.topic in ("interests", "feelings") and thread.label == "question.hearer.job":
        return turn.read_as(thread.label) if turn.has("it, that") else turn
    is_short = len(clause.text.split()) <= 5 and turn.has("and, what about, how about")
    is_bare = len(clause.text.split()) <= 2 and bool(clause.goods or clause.places)
    is_elliptic = is_bare or clause.label == "question.talk.what_about" or (is_short and clause.about == "city")
    if clause.label == "correction.talk.meant" and thread.label.startswith("question."):
        is_elliptic = bool(clause.goods or clause.places) and not any(
            c.directions for c in turn.reading.clauses
        )
    if clause.act == "correction" and clause.hour is not None and TalkMemory.of(turn.now).meeting:
        return turn.read_as("proposal.hearer.meet", thread.question)
    if clause.label == "correction.talk.meant" and thread.label in _MAY_BE_ALTERED:
        is_altered = clause.places or clause.hour is not None or clause.goods
        return turn.read_as(thread.label, thread.question) if is_altered else turn
    if is_elliptic and thread.label.endswith(".dry") and turn.has("same"):
        return turn.read_as("question.city.refill")
    if thread.label.startswith("question."):
        again = turn.read_as(thread.label, thread.question)
        topic = again.clause.topic
        is_swap = (clause.goods and topic in _ABOUT_GOODS) or (
            topic == "wages" and (clause.jobs or is_elliptic)
        )
        is_swap = is_swap or (clause.people and again.clause.about == "third")
        is_swap = is_swap or (
            clause.places and topic in ("place", "purpose", "hours", "dry", "experience", "refill")
        )
        if (is_elliptic and is_swap) or ((is_elliptic or clause.topic == "duration") and entries_for(again)):
            return again
    if clause.topic == "what_about" and _is_of_rules(turn):
        named = (k for k in table.table() if k.startswith("question.city") and (e := table.general(k)) and turn.has(e.words))
        return turn.read_as(next(named, thread.label), thread.question)
    if (is_elliptic or clause.topic == "decision") and thread.label.startswith("request") and len(clause.text) < 15:
        return turn.read_as(thread.label, thread.question)  # "Two, then?"
    if is_elliptic and (clause.places or clause.goods):
        return turn.read_as("question.city.place" if clause.places else "question.city.price")
    return turn


def _handed_back(turn: Turn) -> Turn:
    """Asks what they have just told: in this line, or else in the last."""
    told = [each for each in turn.reading.clauses if each.act in ("news", "opinion")]
    for clause in sorted(told, key=lambda each: -each.confidence):
        if clause.act == "opinion" and clause.about == "city":
            return turn._replace(clause=clause).read_as("question.hearer.opinion")
        if clause.about == "speaker" and (clause.topic != "name" or len(told) == 1) and clause.is_sure:
            is_favourite = table.has(clause.text, "favourite, favorite")
            topic = "favourite" if is_favourite else _HANDED_BACK.get(clause.topic, "wellbeing")
            return turn.changed(text=clause.text).read_as(f"question.hearer.{topic}")
    topic = turn.thread.asked or turn.thread.label.rpartition(".")[2]
    if table.has(turn.thread.question, "favourite, favorite"):
        return turn.changed(text=turn.thread.question).read_as("question.hearer.favourite")
    return turn.read_as(f"question.hearer.{_HANDED_BACK.get(topic, 'wellbeing')}")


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
    return turn.thread.duration or "I don't know how long, I'm afraid."


def _which(turn: Turn) -> str:
    thread = turn.thread
    is_of_goods = thread.label.rpartition(".")[2] in _ABOUT_GOODS
    if is_of_goods and turn.has("cheapest, most expensive"):
        return goods.ANSWERS["question.city.price"](turn) or ""
    found = goods.best_of(turn, thread.compared) if is_of_goods else places.which_place(turn)
    return found or "Between which? Name them and I'll choose."


def _is_of_rules(turn: Turn) -> bool:
    topic = turn.thread.label.removeprefix("question.city.")
    return "." not in topic and topic not in ("", "place", "dry", "price", "stock", "jobs", "wages", "news")


def _why(turn: Turn) -> str:
    thread = turn.thread
    why, thread.why = thread.why, ""
    if why or not thread.label:
        return why or say_general(turn, "question.hearer.goal" if turn.has("you") else "unclear_question")
    if thread.label.startswith("question.city"):
        return "That's just how the city was made. Nobody has told me the reason."
    return _more(turn) if thread.more else "I can't give you a deeper reason. It's simply how I see it."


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
    if not _is_of_rules(turn):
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
        next((c.directions for c in turn.reading.clauses if c.directions), ()),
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

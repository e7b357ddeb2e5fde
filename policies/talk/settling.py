"""Settles what a clause means, by weighing the reader's chances against its words and the thread.

With too little evidence for any one topic it keeps only the act, and is answered as "any other" of its kind.
"""

from policies.talk import table
from policies.talk.reader.reading import FIRM, SURE
from policies.talk.slots import entries_for
from policies.talk.turn import Turn

ASKING = ("question", "request", "proposal", "offer", "correction")
_PLAUSIBLE = 0.02
_FROM_THE_KIND = 0.12
"""The share of a kind's chance that goes to each topic which the words or the thread bring up."""
_COSTLY_MISTAKES = (
    *("insult", "complaint", "instruct", "scheme", "debt", "death", "grief", "depart", "farewell", "leave"),
    *("wrong", "misread", "lost", "wait", "follow", "trade"),
)
_DISOWNED = "don't tell, do not tell, no need to tell, not asking, didn't ask, don't need to know"
_DEALS = {
    "request": "request.hearer.other",
    "proposal": "proposal.hearer.other",
    "offer": "offer.hearer.service",
}
_FORMS = {"suggestion": "proposal", "favour": "request", "offer": "offer"}


def settled(turn: Turn) -> Turn:
    clause = turn.clause
    if turn.leans_on_the_thread:
        turn = turn._replace(context=turn.thread.question)
    if _is_haggling(turn):
        return turn.read_as("proposal.hearer.trade").changed(confidence=max(SURE, clause.confidence))
    if (
        turn.thread.asked
        and clause.is_negated
        and turn.has("know, idea, seen, found")
        and not turn.is_question
    ):
        return turn.read_as("news.speaker.no_idea").changed(confidence=max(SURE, clause.confidence))
    if clause.act == "question" and not turn.is_question and turn.has(_DISOWNED):
        return turn.read_as("courtesy.talk.no_need")
    if clause.is_firm:
        return turn
    options = [(turn.read_as(label), chance) for label, chance in _chances(turn).items()]
    weighed = [(chance * _support(option), option) for option, chance in options if _has_the_form(option)]
    weight, best = max(weighed, key=lambda pair: pair[0], default=(0, turn))
    if weight < SURE:
        return turn.read_as(_broadly(turn)).changed(confidence=min(clause.confidence, SURE - 0.01))
    own = clause.confidence if best.clause.label == clause.label else 0
    return best.changed(confidence=min(max(own, SURE + weight / 20), FIRM - 0.01))


def _is_haggling(turn: Turn) -> bool:
    clause = turn.clause
    if turn.thread.label not in ("proposal.hearer.trade", "request.hearer.goods") or not clause.goods:
        return False
    return clause.act in ("offer", "proposal") or bool(not clause.is_sure and clause.goods[0].count)


def _chances(turn: Turn) -> dict[str, float]:
    clause, kinds = turn.clause, dict(turn.clause.kinds)
    ranked = clause.alternatives or ((clause.label, clause.confidence),)
    chances = {label: chance for label, chance in ranked if chance >= _PLAUSIBLE}
    if kinds.get("question.city", 0) > _FROM_THE_KIND:
        for label in table.rules_named_in(turn.line):
            chances[label] = chances.get(label, 0) + _FROM_THE_KIND * kinds["question.city"]
    return chances


def _has_the_form(turn: Turn) -> bool:
    clause = turn.clause
    if turn.is_question:
        return clause.act in ASKING or clause.topic in ("greeting", "preface", "story", "foreign")
    return clause.act != "question" or bool(clause.asks) or _chance_of(turn, "question") > SURE


def _chance_of(turn: Turn, start: str) -> float:
    return sum(chance for kind, chance in turn.clause.kinds if kind.startswith(start))


def _support(turn: Turn) -> float:
    """How many times likelier a label is for what the clause holds."""
    clause, entry = turn.clause, table.general(turn.clause.label)
    is_rule = clause.label.startswith("question.city")
    if is_rule and "opinion" in clause.forms:
        return 0.55
    if clause.topic == "place" and clause.asks in ("where", "how_far"):
        return 4 if turn.places or turn.context else 1
    if is_rule and (particular := [each for each in entries_for(turn) if each.when]):
        return 10 if particular[0].also else 5
    if (entry and turn.has(entry.words)) or (clause.topic in clause.needs and is_rule):
        return 3 if clause.act == "question" else 2
    if entry and clause.act == "question" and table.has(turn.line, entry.words):
        return 2
    named = {
        **dict.fromkeys(("place", "purpose", "dry"), clause.places or turn.context),
        **dict.fromkeys(("price", "nutrition", "stock", "goods"), turn.goods),
        **dict.fromkeys(("whereabouts", "person"), turn.who),
        "trade": clause.goods[1:] or (clause.goods and turn.has("sell, buy, trade, swap, each, price")),
        "meet": clause.places or clause.hour is not None or turn.has("meet, you"),
        "preference": turn.has("or"),
    }
    if clause.topic in named:
        return 1.25 if named[clause.topic] else 0.65
    if turn.context and clause.label == turn.thread.label and clause.act == "question":
        return 2
    if clause.topic == "greeting" and not turn.thread.turns and not turn.thread.label:
        return 1.4
    is_last = clause.text == turn.reading.clauses[-1].text
    if clause.topic in _COSTLY_MISTAKES and not (clause.topic == "farewell" and is_last):
        return 0.65
    if is_rule or clause.act in ("news", "opinion", "correction"):
        return 0.85
    return 1.15 if is_last or turn.is_question else 0.9


def _broadly(turn: Turn) -> str:
    """The label for "anything else" of the clause's kind. Grammar speaks for the act where words fail."""
    clause = turn.clause
    acts = {act: _chance_of(turn, act) for act in (*_DEALS, "question")}
    for form in set(clause.forms) & set(_FORMS):
        acts[_FORMS[form]] *= 2.5
    act = max(_DEALS, key=acts.__getitem__)
    is_asking = acts["question"] > 0.6 or (turn.is_question and _chance_of(turn, "opinion") < SURE)
    if sum(acts[each] for each in _DEALS) > (1.3 * acts["question"] if is_asking else 0.6):
        return _DEALS[act]
    if not is_asking and turn.is_question:  # "You're a gem, you know that?"
        return "news.speaker.aside"
    if not is_asking and len(clause.words) < 2 and clause.mood == "neutral":
        return "courtesy.talk.acknowledge"
    if not is_asking:
        return "opinion.city.other" if _chance_of(turn, "opinion.city") > 0.4 else "news.speaker.other"
    about_it, of_fact = _chance_of(turn, "question.hearer"), _chance_of(turn, "question.city")
    if "choice" in clause.forms and of_fact < SURE:
        return "question.hearer.preference"
    if "advice" in clause.forms and _chance_of(turn, "question.speaker") > of_fact / 2:
        return "question.speaker.advice"
    if "opinion" in clause.forms or (about_it > 0.5 and clause.words[2:] and not turn.has("you, your")):
        return "question.hearer.opinion"
    if about_it > max(of_fact, 0.4) and turn.has("you, your, you're"):
        return "question.hearer.other"
    is_tag = (
        _chance_of(turn, "question.talk") > max(of_fact, 0.4) and turn.reading.clauses[1:] and not clause.asks
    )
    return "question.talk.decision" if is_tag else "question.city.other"

"""Settles what a clause means. A topic needs both the classifier's chance and words that bear it out.

With too little evidence for any one topic it keeps only the act, and is answered as "any other" of its kind.
"""

from policies.talk import table
from policies.talk.reader import cues
from policies.talk.reader.data import pattern
from policies.talk.reader.reading import FIRM, SURE
from policies.talk.slots import entries_for
from policies.talk.turn import Turn

ASKING = ("question", "request", "proposal", "offer", "correction")
_PLAUSIBLE = 0.02
_WITHOUT_WORDS, _BORNE_OUT, _WITH_ITS_OWN_WORDS = 0.75, 1.1, 1.4
"""The most support outside the city's rules, where doubtful readings are mostly wrong."""
_CERTAIN = 0.96
_BY_ITS_WORDING = 0.8
_A_FORMULA = 5
"""A clause of so few words is a stock phrase, which the classifier knows by heart."""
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
_NEED_A_WORDING = "place price nutrition best_buy news city start time hours give money".split()  # noqa: SIM905
_TROUBLES = ("thirst", "hunger", "tired", "lonely", "fear", "debt", "bored", "mishap")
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
    if clause.confidence >= _CERTAIN and not _is_denied(turn):
        return turn
    for worded in map(turn.read_as, cues.worded_as(clause.plain)):
        if _is_borne_out(worded) is not False and _names_enough(worded):
            own = clause.confidence if worded.clause.label == clause.label else 0
            return worded.changed(confidence=max(own, _BY_ITS_WORDING))
    is_formula = len(clause.plain.split()) <= _A_FORMULA and not _is_denied(turn)
    if clause.is_firm and (is_formula or _is_borne_out(turn) is not False):
        return turn
    options = [(turn.read_as(label), chance) for label, chance in _chances(turn).items()]
    weighed = [(chance * _support(option), option) for option, chance in options if _has_the_form(option)]
    weight, best = max(weighed, key=lambda pair: pair[0], default=(0, turn))
    if weight < SURE:
        best = turn.read_as(_broadly(turn)).changed(confidence=min(clause.confidence, SURE - 0.01))
    if best.clause.label == "question.city.other" and (rule := _by_its_nouns(best)):
        return rule.changed(confidence=SURE)
    if weight < SURE:
        return best
    own = clause.confidence if best.clause.label == clause.label else 0
    return best.changed(confidence=min(max(own, SURE + weight / 20), FIRM - 0.01))


def _is_borne_out(turn: Turn) -> bool | None:
    """None for a label that needs no words. A question about the city may draw on what led up to it."""
    clause = turn.clause
    if _is_denied(turn):
        return False
    if any(entry.when for entry in entries_for(turn)) and clause.act == "question":
        return True
    if clause.topic == "other" and turn.is_deal:
        return bool(pattern("asks_for_a_deed").search(clause.plain))
    is_wide = (clause.act == "news" and clause.is_sure) or clause.label.startswith("question.city")
    words = " ".join(each.plain for each in turn.reading.clauses) if is_wide else clause.plain
    if clause.label.startswith(("question.city", "question.hearer")):
        words += f" {turn.context.lower()}"
    return cues.bears_out(clause.label, words)


def _is_denied(turn: Turn) -> bool:
    """ "I'm not thirsty" has the words of a trouble that it does not have."""
    return turn.clause.topic in _TROUBLES and bool(pattern("denies_a_trouble").search(turn.clause.plain))


def _names_enough(turn: Turn) -> bool:
    """A wording asks the way or the price only of something that the line or the thread names."""
    if turn.clause.topic == "place":
        return (
            bool(turn.places or any(g.kind != "quid" for g in turn.clause.goods)) and not turn.clause.people
        )
    if turn.clause.topic == "whereabouts":
        return bool(turn.who)
    return bool(turn.goods or turn.has("cheapest")) if turn.clause.topic in ("price", "best_buy") else True


def _by_its_nouns(turn: Turn) -> Turn | None:
    """A practical question whose wording is new: the rule of the city that its words, or its line's, name."""
    clause, chances = turn.clause, dict(turn.clause.alternatives)
    if "opinion" in clause.forms or not pattern("practical").search(clause.plain):
        return None
    is_bare = len(clause.words) < 3
    for text in (clause.text, *[turn.line] * is_bare):
        if entries_for(whole := turn.changed(text=text)) and turn.is_question:
            return whole
        named = [turn.read_as(label) for label in table.rules_named_in(text)]
        named = [each for each in named if each.clause.topic not in _NEED_A_WORDING]
        particular = [each for each in named if any(entry.when for entry in entries_for(each))]
        likely = [each for each in named if chances.get(each.clause.label, 0) > 0.1]
        is_only_one = len(named) == 1 and (text == clause.text or not turn.context)
        is_only_one = is_only_one and _chance_of(turn, "question.city") > SURE
        if found := particular or likely or named * is_only_one:
            return max(found, key=lambda each: chances.get(each.clause.label, 0))
    return None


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
    if turn.is_deal and clause.asks == "who" and not turn.has("wants, who's in, with me"):
        return False
    if turn.is_question:
        return clause.act in ASKING or clause.topic in ("greeting", "preface", "story", "foreign")
    return clause.act != "question" or bool(clause.asks) or _chance_of(turn, "question") > SURE


def _chance_of(turn: Turn, start: str) -> float:
    return sum(chance for kind, chance in turn.clause.kinds if kind.startswith(start))


def _support(turn: Turn) -> float:
    """How many times likelier a label is for what the clause holds."""
    clause, is_borne_out = turn.clause, _is_borne_out(turn)
    if is_borne_out is False:
        return 0
    support = _support_of_mentions(turn)
    if clause.label.startswith("question.city"):
        if not (turn.is_question or clause.asks):
            return min(support, 1)
        is_practical = "opinion" not in clause.forms and pattern("practical").search(clause.plain)
        is_named = is_practical and cues.bears_out(clause.label, clause.plain)
        return max(support, 1.6 if is_named else 1.1 if is_borne_out and is_practical else 0)
    if clause.about == "talk" and clause.act in ASKING and (clause.words[2:] or not turn.thread.label):
        is_adrift = clause.topic in ("more", "meant") and not (turn.thread.label or turn.thread.places)
        return min(support, SURE if is_adrift else _WITHOUT_WORDS)
    entry = table.general(clause.label)
    if is_borne_out and clause.act in ("news", "proposal"):
        support = max(support, _BORNE_OUT)
    if (entry and turn.has(entry.words)) or any(each.when for each in entries_for(turn)):
        return min(max(support, 1), _WITH_ITS_OWN_WORDS)
    needs_none = turn.is_deal or turn.context or clause.topic == "opinion"
    return min(support, _BORNE_OUT if is_borne_out else 1 if needs_none else _WITHOUT_WORDS)


def _support_of_mentions(turn: Turn) -> float:
    clause, entry = turn.clause, table.general(turn.clause.label)
    is_rule = clause.label.startswith("question.city")
    if is_rule and "opinion" in clause.forms:
        return 0.55
    if clause.topic == "place" and clause.asks in ("where", "how_far"):
        return 4 if turn.places or (turn.context and not clause.words[1:] and not turn.has("us")) else 1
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
    is_deal = sum(acts[each] for each in _DEALS) > (1.3 * acts["question"] if is_asking else 0.45)
    if clause.money and _chance_of(turn, "proposal") > 0.25:
        return "proposal.hearer.trade"
    is_named = turn.is_deal and is_deal and cues.bears_out(clause.label, clause.plain) and turn.has("you")
    if is_named or pattern("asks_for_a_deed" if is_deal else "asks_outright").search(clause.plain):
        return _DEALS[act]
    if not is_asking and turn.is_question:  # "You're a gem, you know that?"
        return "news.speaker.aside"
    if not is_asking and len(clause.words) < 2 and clause.mood == "neutral":
        return "courtesy.talk.acknowledge"
    if not is_asking:
        is_view = _chance_of(turn, "opinion.city") > 0.4 or pattern("holds_a_view").search(clause.plain)
        is_told = _chance_of(turn, "news") + _chance_of(turn, "opinion") > 0.4
        return "opinion.city.other" if is_view else "news.speaker.other" if is_told else "courtesy.talk.noise"
    about_it, of_fact = _chance_of(turn, "question.hearer"), _chance_of(turn, "question.city")
    if "choice" in clause.forms and of_fact < SURE and len(turn.reading.clauses) == 1:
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

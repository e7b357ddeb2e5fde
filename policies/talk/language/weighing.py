"""Settles the clauses that no firm rule fits, by likeness to the examples and votes for and against."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from policies.talk.language.examples import EXAMPLES
from policies.talk.language.kinship import kin_of_words
from policies.talk.language.resemblance import Resemblance, is_asked
from policies.talk.language.rules import SLIGHT, UNMATCHED, Intent, has, places_in, unmatched
from policies.talk.language.signs import moods, signs_shown

# Likeness runs from 0 to 1, and the votes are added to it.
_SHARE_OF_THE_LINE = 0.45
_KEYWORD_VOTE = 0.21
_LOOSE_VOTE = 0.08
_SIGNS_IN_THE_LINE_VOTE = 0.12
_SIGNS_IN_THE_CLAUSE_VOTE = 0.035
"""For each list of signs, so that a narrow intent gains more than a broad one."""
_WRONG_MOOD_VOTE = -0.15
_UNANSWERABLE_VOTE = 0.05
_STRANGE_WORD_VOTE = 0.1
_OFF_TOPIC_VOTE = 0.1
_TAG_QUESTION = r"^(?:do|did|does|is|are|was|has|have)(?: not)? (?:you|it|i|they)(?: not)? \?$"
_TOPICS = ("<PLACE>", "<JOB>", "<MONEY>", "<self>", "<other>")

_FLOOR = 0.25
_FLOOR_FOR_AN_INSULT = 0.32
"""It is held against the speaker."""
_FLOOR_BESIDE_A_COURTESY = 0.55
_FLOOR_FOR_A_SECOND_QUESTION = 0.45
_FLOOR_FOR_A_SECOND_STATEMENT = 0.65
"""Beside something understood, a statement is mostly padding."""
_EXPECT_AN_ANSWER = ("offer", "beg", "help")
_HEAD_START_OF_A_QUESTION = 0.12


class Doubt(NamedTuple):
    """A clause as the rules read it, with the guess of the loose rules."""

    intent: Intent
    guess: Intent


class _Wording(NamedTuple):
    features: Collection[str]
    likeness: dict[str, float]
    signs: dict[str, int]


class _Verdict(NamedTuple):
    intent: Intent
    score: float
    is_question: bool


@cache
def _resemblance() -> Resemblance:
    return Resemblance(EXAMPLES, kin_of_words())


def _wording(text: str) -> _Wording:
    features = _resemblance().features(text)
    return _Wording(features, _resemblance().scores(features), signs_shown(features))


def weigh(doubts: list[Doubt], settled: list[Intent], line: str, place: str) -> list[Intent]:
    """An intent for each doubt. One that falls below its floor is left unmatched."""
    whole = _wording(line)
    verdicts = [
        _verdict(doubt, whole if doubt.intent.clause == line else _wording(doubt.intent.clause), whole, place)
        for doubt in doubts
    ]
    has_substance = any(intent.kind not in SLIGHT for intent in settled)
    meant = [verdict for verdict in verdicts if verdict.intent.kind not in UNMATCHED and not has_substance]
    main = max(
        meant, key=lambda each: each.score + each.is_question * _HEAD_START_OF_A_QUESTION, default=None
    )
    intents = []
    for verdict in verdicts:
        expects_an_answer = verdict.is_question or verdict.intent.kind in _EXPECT_AN_ANSWER
        floor = _FLOOR_FOR_A_SECOND_QUESTION if expects_an_answer else _FLOOR_FOR_A_SECOND_STATEMENT
        if verdict is main:
            floor = _FLOOR_BESIDE_A_COURTESY if settled and not expects_an_answer else _FLOOR
        if verdict.intent.kind == "insult":
            floor = max(floor, _FLOOR_FOR_AN_INSULT)
        is_heard = verdict.score >= floor and verdict.intent.kind not in UNMATCHED
        intents.append(verdict.intent if is_heard else _unheard(verdict.intent.clause, is_alone=not settled))
    return intents


def _unheard(clause: str, *, is_alone: bool) -> Intent:
    """Beside a hello, "this curious town" is no question to plead ignorance of."""
    intent = unmatched(clause)
    is_padding = intent.kind == "question" and not is_alone and not is_asked(clause)
    return intent._replace(kind="statement") if is_padding else intent


def _verdict(doubt: Doubt, own: _Wording, whole: _Wording, place: str) -> _Verdict:
    clause = doubt.intent.clause
    if has(_TAG_QUESTION, clause):
        return _Verdict(unmatched(clause), 0, is_question=True)
    is_question = is_asked(clause) or has("{ASKS}", clause)
    named = next(iter(places_in(clause)), "")
    # A clause that only may be a question, such as "I wonder", suits either mood.
    wrong_mood = "tells" if is_asked(clause) else "" if is_question else "asks"
    scores = _votes_of_signs(own, whole, wrong_mood)
    for wording, share in ((own, 1 - _SHARE_OF_THE_LINE), (whole, _SHARE_OF_THE_LINE)):
        for label, likeness in wording.likeness.items():
            scores[label] = scores.get(label, 0) + share * likeness
    scores["where"] = max(scores["where"], scores.get(f"where:{named or place}", 0))
    for label, vote in _votes_of_rules(doubt):
        scores[label] = scores.get(label, 0) + vote
    if is_question:
        scores["question"] = scores.get("question", 0) + _votes_for_not_knowing(own, whole)
    if not (named or place):
        del scores["where"]
    label = max(scores, key=scores.__getitem__)
    kind, _, subject = label.partition(":")
    subject = subject or named or (place if kind == "where" else "")
    return _Verdict(Intent(kind, subject, clause, is_firm=False), scores[label], is_question)


def _votes_of_rules(doubt: Doubt) -> Iterator[tuple[str, float]]:
    if doubt.guess.kind not in UNMATCHED:
        yield _label(doubt.guess), _LOOSE_VOTE
    if doubt.intent.kind not in UNMATCHED:
        label = _label(doubt.intent)
        # An intent with no signs to show gets their vote too, or it would always lose.
        yield label, _KEYWORD_VOTE + (label not in moods()) * _SIGNS_IN_THE_LINE_VOTE


def _label(intent: Intent) -> str:
    return f"{intent.kind}:{intent.subject}" if intent.kind in ("rule", "tell") else intent.kind


def _votes_of_signs(own: _Wording, whole: _Wording, wrong_mood: str) -> dict[str, float]:
    votes = {label: _WRONG_MOOD_VOTE if mood == wrong_mood else 0.0 for label, mood in moods().items()}
    for label in whole.signs:
        votes[label] += _SIGNS_IN_THE_LINE_VOTE + own.signs.get(label, 0) * _SIGNS_IN_THE_CLAUSE_VOTE
    return votes


def _votes_for_not_knowing(own: _Wording, whole: _Wording) -> float:
    strange_words = sum(map(_resemblance().is_strange, own.features))
    is_off_topic = not any(topic in whole.features for topic in _TOPICS)
    return _UNANSWERABLE_VOTE + min(strange_words, 2) * _STRANGE_WORD_VOTE + is_off_topic * _OFF_TOPIC_VOTE

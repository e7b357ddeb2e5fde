"""What a line means. Each clause may hold courtesies, and takes the first other rule that fits it.

A rule is `kind[:subject]` and then patterns of whole words, which may run on over indented lines. Patterns
are joined by `&`: each must be found in the clause, or after `!` must not be. `{GROUP}` stands for a group in
words.py, `GOODS` asks for something on sale, and `PLACE` for a place that the line or the talk points to.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from policies.talk.language.loose import LOOSE
from policies.talk.language.personal import ABOUT_US, COURTESIES
from policies.talk.language.practical import ABOUT_THE_CITY
from policies.talk.language.spelling import Speller
from policies.talk.language.statements import STATEMENTS
from policies.talk.language.words import GOODS, GROUPS, PURPOSES, SUBJECTS

UNMATCHED = ("question", "statement", "noise")
_SLIGHT = ("greeting", "farewell", "thanks", "apology", "yes", "no", "agree", "laugh", "chat")
_CONTENT = ABOUT_US + ABOUT_THE_CITY + STATEMENTS
_REFERS_BACK = r"it|there|that|one|another|they|them|^(?:\w+ ){0,2}\w+(?: \?)?$|i (?:go|look|head)|any|some"


class Intent(NamedTuple):
    kind: str
    subject: str
    clause: str


class _Rule(NamedTuple):
    kind: str
    subject: str
    conditions: list[str]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    expanded = re.sub(r"\{([A-Z]+)\}", lambda found: f"(?:{GROUPS[found[1]]})", pattern)
    return re.compile(rf"(?<![^ ])(?:{expanded})(?![^ ])")


def has(pattern: str, clause: str) -> bool:
    return _compiled(pattern).search(clause) is not None


@cache
def _rules(table: str) -> list[_Rule]:
    rules = []
    for row in re.sub(r"\n +", " ", re.sub(r"\n +\|", "|", table)).splitlines():
        if row:
            name, patterns = row.split(maxsplit=1)
            kind, _, subject = name.partition(":")
            rules.append(_Rule(kind, subject, patterns.split(" & ")))
    return rules


@cache
def _speller() -> Speller:
    patterns = [" ".join(rule.conditions) for rule in _rules(COURTESIES + _CONTENT + LOOSE)]
    return Speller([*GROUPS.values(), *PURPOSES.values(), *GOODS.values(), *patterns])


def places_in(clause: str) -> list[str]:
    """The kinds of building and node that it names or implies, in its own order."""
    clause = re.sub(r"police station|(?:energy )drinks?|sleeping bags?", _stand_in, clause)
    named = [(_compiled(f"{{{group}}}").search(clause), kind) for kind, group in SUBJECTS.items()]
    found = [kind for _, kind in sorted((match.start(), kind) for match, kind in named if match)]
    implied = [kind for kind, pattern in PURPOSES.items() if has(pattern, clause)]
    if "shop" in implied and set(found) <= {"fresh_spring", "berry_bush"}:
        return ["shop"]
    return found or implied[:1]


def _stand_in(found: re.Match[str]) -> str:
    return "police" if found[0].startswith("police") else "shop"


def goods_in(clause: str) -> list[str]:
    return [kind for kind, pattern in GOODS.items() if has(pattern, clause)]


def _holds(condition: str, clause: str, place: str) -> bool:
    if condition in ("PLACE", "GOODS"):
        return bool(place if condition == "PLACE" else goods_in(clause))
    return has(condition.removeprefix("!"), clause) != condition.startswith("!")


def _matches(table: str, clause: str, place: str = "") -> Iterator[Intent]:
    for rule in _rules(table):
        if all(_holds(condition, clause, place) for condition in rule.conditions):
            yield Intent(rule.kind, rule.subject or place, clause)


def _place_meant(clause: str, earlier_place: str) -> str:
    refers_back = has("{WHERE}|reach|another", clause) and has(_REFERS_BACK, clause)
    return next(iter(places_in(clause)), earlier_place if refers_back else "")


def _unmatched(clause: str) -> Intent:
    words = [word for word in clause.split() if word != "?"]
    if 2 * sum(map(_speller().knows, words)) < max(1, len(words)):
        return Intent("noise", "", clause)
    return Intent("question" if has("{ASKS}", clause) else "statement", "", clause)


def _second_guess(intent: Intent, line: str, place: str) -> Intent:
    """By the loose rules; and a question may lean on the rest of its line."""
    guesses = _matches(LOOSE, intent.clause, _place_meant(intent.clause, place))
    if intent.kind == "question":
        guesses = chain(guesses, _matches(LOOSE, line, next(iter(places_in(line)), "")))
    return next(guesses, intent)


@lru_cache(maxsize=512)
def understand(text: str, earlier_place: str = "") -> tuple[Intent, ...]:
    """Where no rule fits, the kind is `question`, `statement` or, with no words it knows, `noise`."""
    clauses, intents = _speller().clauses(text), []
    line = " ".join(clauses)
    place = next(iter(places_in(line)), earlier_place)
    for clause in clauses:
        courtesies = list(_matches(COURTESIES, clause))
        meaning = next(_matches(_CONTENT, clause, _place_meant(clause, place)), None)
        is_all_said = courtesies and not (len(clause.split()) > 4 and has("{ASKS}", clause))
        intents += (
            [*courtesies, meaning]
            if meaning
            else courtesies
            if is_all_said
            else [*courtesies, _unmatched(clause)]
        )
    has_substance = any(intent.kind not in (*UNMATCHED, *_SLIGHT) for intent in intents)
    has_courtesy = any(intent.kind in _SLIGHT[:3] for intent in intents)
    for index, intent in enumerate(intents):
        guess = _second_guess(intent, line, place) if intent.kind in UNMATCHED else intent
        # A statement beside something understood is mostly padding, and beside a hello it is no news.
        is_padding = has_substance and intent.kind != "question" and guess.kind != "offer"
        if not is_padding and not (guess.kind == "report" and has_courtesy):
            intents[index] = guess
    return tuple(intents) or (Intent("noise", "", ""),)

"""Reads the tables of rules, and tries them on a clause.

A rule is `kind[:subject]` and then patterns of whole words, which may run on over indented lines. Patterns
are joined by `&`: each must be found in the clause, or after `!` must not be. `{GROUP}` stands for a group in
words.py, `GOODS` asks for something on sale, and `PLACE` for a place that the line or the talk points to.
A `?` after the name marks a rule that goes by little more than a keyword, and so is not firm.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from policies.talk.language.loose import LOOSE
from policies.talk.language.personal import ABOUT_US, COURTESIES
from policies.talk.language.practical import ABOUT_THE_CITY
from policies.talk.language.spelling import Speller
from policies.talk.language.statements import STATEMENTS
from policies.talk.language.words import GOODS, GROUPS, PURPOSES, SUBJECTS

UNMATCHED = ("question", "statement", "noise")
SLIGHT = ("greeting", "farewell", "thanks", "apology", "yes", "no", "agree", "laugh", "chat")
CONTENT = ABOUT_US + ABOUT_THE_CITY + STATEMENTS
_REFERS_BACK = r"it|there|that|one|another|they|them|^(?:\w+ ){0,2}\w+(?: \?)?$|i (?:go|look|head)|any|some"


class Intent(NamedTuple):
    kind: str
    subject: str
    clause: str
    is_firm: bool = True
    """False where the examples may know better."""


class _Rule(NamedTuple):
    kind: str
    subject: str
    conditions: list[str]
    needs_a_place: bool
    is_firm: bool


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
            kind, _, subject = name.removesuffix("?").partition(":")
            conditions = patterns.split(" & ")
            of_words = [condition for condition in conditions if condition != "PLACE"]
            rules.append(_Rule(kind, subject, of_words, "PLACE" in conditions, not name.endswith("?")))
    return rules


@cache
def speller() -> Speller:
    patterns = [" ".join(rule.conditions) for rule in _rules(COURTESIES + CONTENT + LOOSE)]
    return Speller([*GROUPS.values(), *PURPOSES.values(), *GOODS.values(), *patterns])


@lru_cache(maxsize=32)
def places_in(clause: str) -> tuple[str, ...]:
    """The kinds of building and node that it names or implies, in its own order."""
    clause = re.sub(r"police station|(?:energy )drinks?|sleeping bags?", _stand_in, clause)
    named = [(_compiled(f"{{{group}}}").search(clause), kind) for kind, group in SUBJECTS.items()]
    found = [kind for _, kind in sorted((match.start(), kind) for match, kind in named if match)]
    implied = [kind for kind, pattern in PURPOSES.items() if has(pattern, clause)]
    if "shop" in implied and set(found) <= {"fresh_spring", "berry_bush"}:
        return ("shop",)
    return tuple(found or implied[:1])


def _stand_in(found: re.Match[str]) -> str:
    return "police" if found[0].startswith("police") else "shop"


def goods_in(clause: str) -> list[str]:
    return [kind for kind, pattern in GOODS.items() if has(pattern, clause)]


@cache
def _test(condition: str) -> Callable[[str], object]:
    if condition == "GOODS":
        return goods_in
    search = _compiled(condition.removeprefix("!")).search
    return (lambda clause: not search(clause)) if condition.startswith("!") else search


def matches(table: str, clause: str, place: str = "") -> Iterator[Intent]:
    for rule in _rules(table):
        if rule.needs_a_place and not place:
            continue
        for condition in rule.conditions:
            if not _test(condition)(clause):
                break
        else:
            yield Intent(rule.kind, rule.subject or place, clause, rule.is_firm)


def place_meant(clause: str, earlier_place: str) -> str:
    refers_back = has("{WHERE}|reach|another", clause) and has(_REFERS_BACK, clause)
    return next(iter(places_in(clause)), earlier_place if refers_back else "")


def unmatched(clause: str) -> Intent:
    words = [word for word in clause.split() if word != "?"]
    is_gibberish = 2 * sum(map(speller().knows, words)) < max(1, len(words))
    if is_gibberish and not has(r"^(?:who|what|where|when|why|how) .*\?", clause):
        return Intent("noise", "", clause)
    return Intent("question" if has("{ASKS}", clause) else "statement", "", clause)

"""What a line means. Each clause may hold courtesies, and takes the first other rule that fits it.

Where that rule is not firm, or there is none, the clause is weighed against the examples.
"""

import re
from functools import lru_cache
from itertools import chain

from policies.talk.language.echoes import own_phrase
from policies.talk.language.loose import LOOSE
from policies.talk.language.naming import name_given
from policies.talk.language.personal import COURTESIES
from policies.talk.language.rules import (
    CONTENT,
    SLIGHT,
    UNMATCHED,
    Intent,
    has,
    matches,
    place_meant,
    places_in,
    speller,
    unmatched,
)
from policies.talk.language.weighing import Doubt, weigh

_TOO_FEW_WORDS_TO_MISLEAD = 4
_JOINT = re.compile(" (?:and|but) ")
_STAND_ALONE = {"where", "price", "jobs", "wages", "who", "nature", "how", "doing", "offer", "beg"}


@lru_cache(maxsize=512)
def understand(text: str, earlier_place: str = "") -> tuple[Intent, ...]:
    """Where nothing fits, the kind is `question`, `statement` or, with no words it knows, `noise`."""
    clauses = speller().clauses(text)
    line = " ".join(clauses)
    place = next(iter(places_in(line)), earlier_place)
    parts = [part for clause in clauses for part in _halves(clause)]
    intents = [intent for part in parts for intent in _by_the_rules(part, place)]
    if name := name_given(text):
        intents = _with_the_name(intents, name)
    if not any(map(_is_doubtful, intents)):
        return tuple(intents) or (Intent("noise", "", ""),)
    doubts = [Doubt(intent, _loose_guess(intent, line, place)) for intent in intents if _is_open(intent)]
    weighed = iter(weigh(doubts, [intent for intent in intents if not _is_open(intent)], line, place))
    return tuple(next(weighed) if _is_open(intent) else intent for intent in intents)


def warm_up() -> None:
    """Compiles the rules and indexes the examples, which the first lines heard would otherwise wait for."""
    understand("what a curious thing to say, is it not")


def _halves(clause: str) -> list[str]:
    """Two, if an `and` or a `but` joins different things, as in "your name and your business"."""
    halves = _JOINT.split(clause, maxsplit=1)
    if len(halves) < 2 or min(len(half.split()) for half in halves) < 2:
        return [clause]
    first, second = (_by_the_rules(half, "")[-1] for half in halves)
    if first.kind == "farewell" and second.kind in UNMATCHED:
        return halves
    are_apart = first[:2] != second[:2] and {first.kind, second.kind} <= _STAND_ALONE
    return halves if are_apart and (first.kind, second.kind) != ("where", "where") else [clause]


def _with_the_name(intents: list[Intent], name: str) -> list[Intent]:
    """In place of the clause that gives it, unless that says more."""
    giving = speller().mend(name.lower())
    others = [i for i in intents if i.kind != "name" and not (i.kind in UNMATCHED and giving in i.clause)]
    return [Intent("name", "", ""), *others]


def _by_the_rules(clause: str, place: str) -> list[Intent]:
    courtesies = list(matches(COURTESIES, clause))
    # "Right, Bo" is an acknowledgement, and "Right, goodbye" is not.
    if (kind := own_phrase(clause)) and all(each.kind == "thanks" for each in courtesies):
        return [Intent(kind, "", clause)]
    if meaning := next(matches(CONTENT, clause, place_meant(clause, place)), None):
        # The `yes` in "good evening to you all" is part of the courtesy.
        is_the_courtesy = bool(courtesies) and meaning.kind in SLIGHT
        borrows_its_place = meaning.kind == "where" and not places_in(clause)
        is_firm = is_the_courtesy or (meaning.is_firm and not borrows_its_place)
        return [*courtesies, meaning._replace(is_firm=is_firm)]
    is_all_said = courtesies and not (len(clause.split()) > 4 and has("{ASKS}", clause))
    return courtesies if is_all_said else [*courtesies, unmatched(clause)]


def _is_doubtful(intent: Intent) -> bool:
    is_short = len(intent.clause.removesuffix("?").split()) <= _TOO_FEW_WORDS_TO_MISLEAD
    return intent.kind in UNMATCHED or not (intent.is_firm or is_short)


def _is_open(intent: Intent) -> bool:
    """Once a line is in doubt, its short clauses are read again too."""
    return _is_doubtful(intent) or not (intent.is_firm or intent.kind in SLIGHT)


def _loose_guess(intent: Intent, line: str, place: str) -> Intent:
    """A question may lean on the rest of its line."""
    guesses = matches(LOOSE, intent.clause, place_meant(intent.clause, place))
    if intent.kind == "question":
        guesses = chain(guesses, matches(LOOSE, line, next(iter(places_in(line)), "")))
    return next(guesses, unmatched(intent.clause))

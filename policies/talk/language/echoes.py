"""Knows its own acknowledgements when it hears them, so that two of our residents do not trade them."""

import re
from functools import cache

from policies.talk import voices
from policies.talk.language.rules import speller

_MEANINGS = {
    "welcome": "welcome",
    "well": "good_news",
    **dict.fromkeys(("noted", "agreed", "glad", "sorry", "news", "still here", "wind up"), "yes"),
}
"""By the key of the phrase."""
_SLOT = "nameslot"
_A_NAME = r"\w+"


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    clauses: dict[str, list[str]] = {}
    for voice in (voices.PLAIN, voices.WARM, voices.GRUFF, voices.FORMAL):
        for key, kind in _MEANINGS.items():
            for phrase in voice.get(key, ()):
                parts = speller().clauses(phrase.format(name=_SLOT))
                # One word, such as "sorry", means more from anybody else.
                clauses.setdefault(kind, []).extend(part for part in parts if " " in part)
    return [
        (re.compile("|".join(re.escape(clause).replace(_SLOT, _A_NAME) for clause in each)), kind)
        for kind, each in clauses.items()
    ]


def own_phrase(clause: str) -> str | None:
    """The kind of intent, if the clause is one of them."""
    return next((kind for pattern, kind in _patterns() if pattern.fullmatch(clause)), None)

"""What a clause's own words show, apart from the classifier. cues.toml holds them."""

import re
from collections.abc import Iterator
from functools import cache

from policies.talk.reader.classifier import families
from policies.talk.reader.data import expanded, table, word_set
from policies.talk.reader.reading import Mood

_REACH_OF_A_NEGATION = 3


def _holds(plain: str, starts: str) -> bool:
    padded = f" {plain} "
    return any(f" {start.lstrip()}" in padded for start in starts.split("|"))


@cache
def _wording(label: str) -> re.Pattern[str]:
    return re.compile(expanded(table("cues")["wordings"][label]))


def worded_as(plain: str) -> Iterator[str]:
    """The labels whose wording the clause has."""
    return (label for label in table("cues")["wordings"] if _wording(label).search(plain))


def bears_out(label: str, plain: str) -> bool | None:
    """Whether the words that a label needs are there. None if it needs none."""
    act, about, topic = label.split(".")
    starts = table("cues")["needs"].get(act, {}).get(about, {}).get(topic)
    return None if starts is None else _holds(plain, starts)


def moods_in(plain: str) -> set[Mood]:
    """A word that is negated shows no mood."""
    words, found = plain.split(), set[Mood]()
    for at, word in enumerate(words):
        if word_set("negations").isdisjoint(words[max(0, at - _REACH_OF_A_NEGATION) : at]):
            for mood, cues in table("cues")["moods"].items():
                is_listed = f" {' '.join(words[at : at + 4])} ".startswith(
                    tuple(f" {start.lstrip()}" for start in cues["words"].split("|"))
                )
                if is_listed or set(cues["families"].upper().split()) & set(families().get(word, ())):
                    found.add(mood)
    return found

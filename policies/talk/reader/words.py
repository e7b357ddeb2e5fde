"""Turns a clause into plain words, and marks the places, goods, numbers and names among them."""

import re
from collections.abc import Container, Mapping
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from policies.talk.reader.data import pattern, table, word_set

Phrases = Mapping[str, tuple[str, str]]
"""The kind and the id of what each phrase mentions."""

_WORD = re.compile(r"\d\d?:\d\d|\d{1,6}|[^\W\d_]+(?:'[^\W\d_]+)?|\?")
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "is"}
_LONGEST_PHRASE = 4


class Word(NamedTuple):
    """A word, or a phrase that mentions one thing."""

    text: str
    kind: str = ""
    """place, goods, job, need, direction, number or person"""
    value: str = ""


@cache
def _stock_phrases() -> Phrases:
    return {
        phrase.strip(): (kind, value)
        for kind, values in table("vocabulary")["mentions"].items()
        for value, phrases in values.items()
        for phrase in phrases.split(",")
    }


def words_of(clause: str, known: Mapping[str, int] | None, phrases: Phrases) -> list[Word]:
    """`known` ranks the ordinary words. It is None for an example, in which only names have capitals."""
    spelt: list[Word] = []
    written = _WORD.findall(clause)
    has_case = not clause.isupper() and not (clause.istitle() and len(written) > 3)
    for index, word in enumerate(written):
        plain, *ending = _opened(word.lower())
        is_name = word.istitle() or (word[0].isupper() and not word.isupper())
        is_name = is_name and has_case and _may_be_name(plain, known, is_first=index == 0)
        if is_name and index == 0 and known is not None:
            is_name = bool(pattern("after_a_name").match(clause.partition(word.partition("'")[0])[2]))
        if is_name and plain not in phrases:
            spelt.append(Word(plain, "person", word.partition("'")[0]))
        else:
            spelt.append(Word(plain if known is None or plain in phrases else _respelt(plain, known)))
        spelt += map(Word, ending)
    return _marked(spelt, phrases)


def _opened(word: str) -> list[str]:
    if short := table("vocabulary")["short_forms"].get(word):
        return str(short).split()
    for ending, full in _ENDINGS.items():
        if word.endswith(ending) and word != ending:
            stem = word.removesuffix(ending)
            is_possessive = ending == "'s" and stem not in word_set("grammar") and stem != "name"
            return [stem] if is_possessive else [stem, full]
    return [word]


def is_ordinary(word: str, known: Container[str]) -> bool:
    return word in known or word.removesuffix("s") in known or word in word_set("not_names")


def _may_be_name(word: str, known: Mapping[str, int] | None, *, is_first: bool) -> bool:
    if known is None:
        return True
    if is_ordinary(word, known):
        return False
    return not is_first or not (
        pattern("not_a_name").search(word) or (len(word) > 5 and _respelt(word, known) != word)
    )


def _respelt(word: str, known: Mapping[str, int]) -> str:
    """Mends a letter that was dropped, doubled or swapped. Other changes too often make another true word."""
    if word in known or not 3 < len(word) < 16:
        return word
    cuts = [(word[:i], word[i:]) for i in range(1, len(word) + 1)]
    near = [left + right[1::-1] + right[2:] for left, right in cuts]
    near += [left + right[1:] for left, right in cuts if right[:1] == left[-1] or len(word) > 6]
    near += [left + letter + right for left, right in cuts for letter in ascii_lowercase]
    near += [re.sub(r"(.)\1+", r"\1", word), re.sub(r"(.)\1+$", r"\1", word)]
    return min((other for other in near if other in known), key=known.__getitem__, default=word)


def _named(text: str, phrases: Phrases) -> tuple[str, str] | None:
    return phrases.get(text) or phrases.get(text.removesuffix("s"))


def _marked(spelt: list[Word], phrases: Phrases) -> list[Word]:
    marked: list[Word] = []
    start, stock, numbers = 0, _stock_phrases(), table("vocabulary")["numbers"]
    while start < len(spelt):
        word, length = spelt[start], 1
        for size in range(min(_LONGEST_PHRASE, len(spelt) - start), 0, -1):
            text = " ".join(part.text for part in spelt[start : start + size])
            if found := _named(text, stock) or _named(text, phrases):
                word, length = Word(text, *found), size
                break
        if word.text[0].isdecimal() or word.text in numbers:
            word = Word(word.text, "number", str(numbers.get(word.text, word.text)))
            if (
                marked
                and marked[-1].text.endswith("ty")
                and marked[-1].kind == "number"
                and len(word.value) == 1
            ):
                word = word._replace(value=marked.pop().value[0] + word.value)
        marked.append(word)
        start += length
    return marked

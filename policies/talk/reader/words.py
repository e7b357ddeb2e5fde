"""Turns a clause into plain words, and marks the places, goods, numbers and names among them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from policies.talk.reader.data import pattern, table, word_set

Phrases = Mapping[str, tuple[str, str]]
"""The kind and the id of what each phrase mentions."""

STAND_INS = ("<unknown>", "<foreign>", "<person>", "<number>")
_WORD = re.compile(r"\d\d?:\d\d|\d{1,6}|[^\W\d_]+(?:'[^\W\d_]+)?|\?")
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "is"}
_SUFFIXES = ("s", "es", "d", "ed", "ing", "ly", "ness", "er")
_LONGEST_PHRASE = 4


class Word(NamedTuple):
    """A word, or a phrase that mentions one thing."""

    text: str
    kind: str = ""
    """place, goods, job, need, direction, number or person"""
    value: str = ""


class Vocabulary(NamedTuple):
    """The words that the classifier knows, numbered from the commonest."""

    number: Callable[[str], int | None]
    ordinary: int
    """So many were seen in lower case in the examples. The rest may be names."""

    def is_ordinary(self, word: str) -> bool:
        numbers = (self.number(word), self.number(word.removesuffix("s")))
        return word in word_set("not_names") or any(n is not None and n < self.ordinary for n in numbers)

    def numbers(self, words: Iterable[Word]) -> list[int]:
        return [self._nearest(part, word) for word in words for part in _parts(word)]

    def _nearest(self, part: str, word: Word) -> int:
        stand_in = "<number>" if word.kind == "number" else "<unknown>" if part.isascii() else "<foreign>"
        stems = (part.removesuffix(suffix) for suffix in _SUFFIXES if len(part) > len(suffix) + 3)
        return next(n for form in (part, *stems, stand_in) if (n := self.number(form)) is not None)


def _parts(word: Word) -> list[str]:
    """A name that only this city uses is read as what it names."""
    if word.kind == "person":
        return ["<person>"]
    is_local = word.kind in ("place", "goods") and not _named(word.text, _stock_phrases())
    return word.value.split("_") if is_local else word.text.split()


@cache
def _stock_phrases() -> Phrases:
    return {
        phrase.strip(): (kind, value)
        for kind, values in table("vocabulary")["mentions"].items()
        for value, phrases in values.items()
        for phrase in phrases.split(",")
    }


def opened(text: str) -> list[str]:
    """Its words in lower case, with contractions opened."""
    return [part for word in _WORD.findall(text) for part in _opened(word.lower())]


def words_of(clause: str, known: Vocabulary, phrases: Phrases) -> list[Word]:
    spelt: list[Word] = []
    written = _WORD.findall(clause)
    has_case = not clause.isupper() and not (clause.istitle() and len(written) > 3)
    for index, word in enumerate(written):
        plain, *ending = _opened(word.lower())
        is_name = word.istitle() or (word[0].isupper() and not word.isupper())
        is_name = is_name and has_case and not known.is_ordinary(plain)
        if is_name and index == 0:
            is_name = _starts_with_a_name(clause, word.partition("'")[0], known)
        if is_name and plain not in phrases:
            spelt.append(Word(plain, "person", word.partition("'")[0]))
        else:
            spelt.append(Word(plain if plain in phrases else _respelt(plain, known)))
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


def _starts_with_a_name(clause: str, first: str, known: Vocabulary) -> bool:
    """Any word has a capital there."""
    word = first.lower()
    is_a_word = pattern("not_a_name").search(word) or (len(word) > 5 and _respelt(word, known) != word)
    return not is_a_word and bool(pattern("after_a_name").match(clause.partition(first)[2]))


def _respelt(word: str, known: Vocabulary) -> str:
    """Mends a letter that was dropped, doubled or swapped. Other changes too often make another true word."""
    if not 3 < len(word) < 16 or known.number(word) is not None:
        return word
    cuts = [(word[:i], word[i:]) for i in range(1, len(word) + 1)]
    near = [left + right[1::-1] + right[2:] for left, right in cuts]
    near += [left + right[1:] for left, right in cuts if right[:1] == left[-1] or len(word) > 6]
    near += [left + letter + right for left, right in cuts for letter in ascii_lowercase]
    near += [re.sub(r"(.)\1+", r"\1", word), re.sub(r"(.)\1+$", r"\1", word)]
    found = [(n, other) for other in near if (n := known.number(other)) is not None and n < known.ordinary]
    return min(found, default=(0, word))[1]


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

"""The table of answers in data/, which goes from a clause's label to what may be said to it."""

import re
import tomllib
import zlib
from collections.abc import Callable
from fnmatch import filter as matching
from functools import cache, lru_cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from policies.talk.reader import Clause, labels
from policies.talk.text import capital, sentences

_ENDING = re.compile(r"(?<=\w{3})(?<!^her)(?<!^not)(?:ing|ed|es|e|s|(?<=st)y)$")
_SLOT = re.compile(r"{(\w+)}")
_LONGEST_PHRASE = 6
_TELLTALE_WORDS = 6


class Entry(NamedTuple):
    """One `[[answer]]`. Words are given as a list with commas, and match with any ending."""

    to: str
    """The labels that it answers, with `*` for any part, or the name by which code asks for it."""
    say: list[str]
    """Wordings. A {slot} is filled by slots.py; one whose slot has no value is passed over."""
    warm: list[str] | None = None
    gruff: list[str] | None = None
    formal: list[str] | None = None
    """Wordings for a persona with that tone."""
    when: str = ""
    """The clause has one of these words."""
    also: str = ""
    """The whole line has one of these."""
    unless: str = ""
    """The clause has none of these."""
    mood: str = ""
    asks: str = ""
    negated: bool = False
    words: str = ""
    """One of these in a clause confirms a label that the reader was unsure of."""
    why: str = ""
    more: str = ""
    duration: str = ""
    place: str = ""
    """The answers to "why?", "say more", "for how long?" and "where is that?" afterwards."""
    ask: list[str] | None = None
    """Questions back."""
    aside: str = ""
    """The short form, for when another clause matters more."""
    weight: int = 2
    """Of several statements in a line, the heaviest is answered."""

    @property
    def is_particular(self) -> bool:
        return bool(self.when or self.mood or self.negated)

    def applies(self, clause: Clause, line: str) -> bool:
        return (
            (not self.when or has(clause.text, self.when))
            and (not self.also or has(line, self.also))
            and not has(clause.text, self.unless)
            and self.mood in ("", clause.mood)
            and self.asks in ("", clause.asks)
            and (clause.is_negated or not self.negated)
        )


def _stemmed(text: str) -> tuple[str, ...]:
    return tuple(_ENDING.sub("", word) for word in re.findall(r"\w+", re.sub("['\u2019]", "", text.lower())))


@lru_cache(maxsize=64)
def _phrases_in(text: str) -> frozenset[tuple[str, ...]]:
    words = _stemmed(text)
    return frozenset(words[at : at + n + 1] for at in range(len(words)) for n in range(_LONGEST_PHRASE))


@cache
def _listed(words: str) -> tuple[tuple[str, ...], ...]:
    return tuple(map(_stemmed, words.split(",")))


def has(text: str, words: str) -> bool:
    """Whether the text holds one of these words or phrases, which commas divide."""
    return not _phrases_in(text).isdisjoint(_listed(words))


@cache
def table() -> dict[str, list[Entry]]:
    """By label or name, in the order written. A file's `prefix` and `[groups]` shorten its labels."""
    found: dict[str, list[Entry]] = {}
    for file in sorted(files("policies.talk").joinpath("data").iterdir(), key=lambda file: file.name):
        data = tomllib.loads(file.read_text(encoding="utf-8"))
        for entry in (Entry(**row) for row in data["answer"]):
            for label in dict.fromkeys(_expand(entry.to, data.get("prefix", ""), data.get("groups", {}))):
                found.setdefault(label, []).append(entry)
    return found


def _expand(to: str, prefix: str, groups: dict[str, str]) -> list[str]:
    found = []
    for name in to.split():
        if name.startswith("@"):
            found += _expand(groups[name[1:]], prefix, groups)
        else:
            label = f"{prefix}.{name}" if prefix and "." not in name else name
            found += matching(labels(), label) if "*" in label else [label]
    return found


def _digest(sentence: str) -> int:
    """Of its words, less the name of whoever is addressed."""
    words = _stemmed(re.sub(r", (?:{name}|[A-Z][\w -]*)(?=[.,!?])", "", sentence))
    return zlib.crc32(" ".join(words).encode(errors="replace"))


@cache
def _stock_sentences() -> frozenset[int]:
    entries = {id(entry): entry for found in table().values() for entry in found}.values()
    lists = (each for e in entries for each in (e.say, e.warm, e.gruff, e.formal, [e.why, e.more]) if each)
    return frozenset(_digest(sentence) for each in lists for text in each for sentence in sentences(text))


def is_stock(line: str) -> bool:
    """Whether a line is in the table's own words, and so comes from another of our residents."""
    said = sentences(line)
    known = [sentence for sentence in said if _digest(sentence) in _stock_sentences()]
    is_whole = known == said and len(line.split()) > _TELLTALE_WORDS
    return is_whole or any(len(sentence.split()) >= _TELLTALE_WORDS for sentence in known)


def general(label: str) -> Entry | None:
    """The entry that sets no condition."""
    return next((entry for entry in table().get(label, ()) if not entry.is_particular), None)


def rules_named_in(text: str) -> list[str]:
    """The labels of the questions about the city whose `words` the text holds."""
    rules = (label for label in table() if label.startswith("question.city."))
    return [label for label in rules if (entry := general(label)) and has(text, entry.words)]


def word(wordings: list[str], slot: Callable[[str], str | None], random: Random, lately: str = "") -> str:
    """A wording, filled in: the first whose slots can be, or one like it that was not said lately."""
    filled, ranks = [], dict[frozenset[str], int]()
    for wording in wordings:
        wording = wording if slot("name") else wording.replace(", {name}", "")
        values = {name: slot(name) for name in _SLOT.findall(wording)}
        if None not in values.values():
            text = " ".join(map(capital, sentences(wording.format_map(values))))
            rank = ranks.setdefault(frozenset(values) - {"name"}, -len(ranks))
            filled.append((rank, text not in lately, random.random(), text))
    return max(filled)[-1] if filled else ""

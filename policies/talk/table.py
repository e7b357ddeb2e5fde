"""The table in data/: every label that a clause can have, with what may be said to it."""

import re
import tomllib
import zlib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from random import Random
from typing import Literal, NamedTuple

from policies.talk.text import capital, sentences, stemmed

Mood = Literal["good", "bad", "neutral"]
_SLOT = re.compile(r"{(\w+)}")
_TELLTALE_WORDS = 6
_CATCH_ALLS = (".other", ".other.good", ".other.bad", ".other.funny", ".opinion", ".experience", ".ethics")


class Entry(NamedTuple):
    """Its key is a label, `act.about.topic` with perhaps a `.detail`, or a name by which code asks for it."""

    means: str = ""
    say: list[str] | None = None
    """Wordings. slots.py fills each {slot}, and one with no value is passed over. With none, code answers."""
    warm: list[str] | None = None
    gruff: list[str] | None = None
    formal: list[str] | None = None
    """Wordings for a persona with that tone."""
    general: str | None = None
    """The label whose reply will still do. By default its topic, or for a topic the `other` beside it."""
    mood: Mood = "neutral"
    aside: str = ""
    """The short form, ahead of the answer to a question in the same line."""
    why: str = ""
    more: str = ""
    duration: str = ""
    place: str = ""
    """The answers to "why?", "say more", "for how long?" and "where is that?" afterwards."""
    advice: str = ""
    """The label that answers "what should I do?" afterwards."""
    ask: list[str] | None = None
    """Questions back."""
    words: str = ""
    """Those by which one of a persona's subjects is known, with commas between."""


@cache
def table() -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for file in sorted(files("policies.talk").joinpath("data").iterdir(), key=lambda file: file.name):
        found |= {key: Entry(**row) for key, row in tomllib.loads(file.read_text(encoding="utf-8")).items()}
    return found


def labels() -> dict[str, str]:
    """Every label that a clause can have, with its meaning."""
    return {key: entry.means for key, entry in table().items() if entry.means}


@cache
def fallbacks(label: str) -> tuple[str, ...]:
    """The label, and then the ever more general ones whose replies will do for it."""
    found: list[str] = []
    while label in table() and label not in found:
        found.append(label)
        general, shorter = table()[label].general, label.rpartition(".")[0]
        label = general if general is not None else shorter if label.count(".") == 3 else f"{shorter}.other"
    return tuple(found)


def is_catch_all(label: str) -> bool:
    """Whether it names no matter: at most a mood."""
    return label != "question.talk.other" and label.endswith(_CATCH_ALLS)


def _digest(sentence: str) -> int:
    """Of its words, less the name of whoever is addressed."""
    words = stemmed(re.sub(r", (?:{name}|[A-Z][\w-]*(?: [A-Z\d][\w-]*)*)(?=[.,!?])|{if_\w+}", "", sentence))
    return zlib.crc32(" ".join(words).encode(errors="replace"))


@cache
def _stock_sentences() -> frozenset[int]:
    lists = (each for e in table().values() for each in (e.say, e.warm, e.gruff, e.formal, [e.why, e.more]))
    texts = (text for each in lists for text in each or ())
    return frozenset(_digest(sentence) for text in texts for sentence in sentences(text))


def is_stock(line: str) -> bool:
    """Whether a line is in the table's own words, and so comes from another of our residents."""
    said = sentences(line)
    known = [sentence for sentence in said if _digest(sentence) in _stock_sentences()]
    is_whole = known == said and len(line.split()) > _TELLTALE_WORDS
    return is_whole or any(len(sentence.split()) >= _TELLTALE_WORDS for sentence in known)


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

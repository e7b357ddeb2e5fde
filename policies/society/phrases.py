"""The town's phrases, in data/. One wording serves both to say a thing and to recognise it when heard."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from policies.talk.text import sentences
from policies.talk.voice import without_contractions

BEFORE_OWN_WORDS = ("past", "lore", "saying")
"""What follows one of these is from a persona, whatever it resembles."""
_QUOTE = "\ue000."
"""Stands for quoted words, which may be anything and are never read as the speaker's own."""
_SLOT = re.compile(r"{(\w+)}")
_NAME = r"[\w'-][\w' -]{0,29}"
_SPAN = r"(?:an?|\d{1,3}) (?:minute|hour|day)s?"
_SLOT_PATTERNS = {
    **dict.fromkeys(("name", "me", "who", "place", "item"), _NAME),
    "job": f"an? {_NAME}",
    "age": f"{_SPAN} ago",
    "wait": _SPAN,
    "clock": r"[012]\d:[0-5]\d",
    "money": r"\d+ QUID",
}
_UNITS = {"minute": 60, "hour": 3600, "day": 86_400}


class NewsKind(NamedTuple):
    weight: int
    hours: float
    mood: str
    words: str
    other: list[str]
    diary: str = ""
    own: list[str] = []  # noqa: RUF012


class Debate(NamedTuple):
    about: str
    question: str
    yes: list[str]
    no: list[str]
    trait: str = ""
    for_voices: list[str] = []  # noqa: RUF012
    against_voices: list[str] = []  # noqa: RUF012


class Move(NamedTuple):
    """One sentence as it was understood. The key is empty for a sentence that is not one of the town's."""

    key: str
    slots: dict[str, str]
    text: str
    fixed_words: int = 0
    """Those outside its slots. The more, the less likely that it matched by chance."""


@cache
def data(*path: str) -> dict[str, Any]:
    return tomllib.loads(files("policies.society").joinpath("data", *path).read_text(encoding="utf-8"))


@cache
def voices() -> dict[str, dict[str, Any]]:
    names = sorted(file.name for file in files("policies.society").joinpath("data", "voices").iterdir())
    found = {name.removesuffix(".toml"): data("voices", name) for name in names}
    for voice, wordings in found.items():
        wordings |= {f"answer.{name}": [row[voice]] for name, row in data("questions.toml").items()}
    return found


@cache
def news_kinds() -> dict[str, NewsKind]:
    return {kind: NewsKind(**row) for kind, row in data("news.toml").items()}


@cache
def debates() -> dict[str, Debate]:
    return {subject: Debate(**row) for subject, row in data("debates.toml").items()}


@cache
def shared() -> dict[str, list[str]]:
    """The wordings that every voice uses, by key."""
    found: dict[str, list[str]] = dict(data("statements.toml"))
    for name, kind in news_kinds().items():
        found |= {f"own.{name}": kind.own, f"other.{name}": kind.other}
    for name, debate in debates().items():
        found |= {f"question.{name}": [debate.question], f"yes.{name}": debate.yes, f"no.{name}": debate.no}
    return found | {f"ask.{name}": [row["ask"]] for name, row in data("questions.toml").items()}


def every_wording() -> Iterator[tuple[str, str]]:
    for table in (shared(), *voices().values()):
        for key, wordings in table.items():
            if key != "tones" and not key.startswith("excuse_"):
                yield from ((key, wording) for wording in wordings)


def seconds_in(span: str) -> float:
    """Of an `age` or a `wait`."""
    number, unit = span.lower().split()[:2]
    return (int(number) if number.isdigit() else 1) * _UNITS[unit.removesuffix("s")]


@cache
def _index() -> tuple[dict[str, str], list[tuple[str, str, str]]]:
    """Keys by fixed sentence; and for sentences with slots, their longest fixed piece, template and key."""
    fixed: dict[str, str] = {}
    slotted: list[tuple[str, str, str]] = []
    for key, wording in every_wording():
        parts = sentences(without_contractions(wording.replace('"{quote}"', _QUOTE)))
        with_slots = [part for part in parts if set(_SLOT.findall(part)) - {"name"}]
        for part in parts:
            if part in with_slots:
                slotted.append((max(_SLOT.split(part)[::2], key=len).lower(), part, key))
            elif part is parts[-1] and not with_slots:
                fixed[part.lower()] = key
            else:
                fixed.setdefault(part.lower(), "filler")
    return fixed, sorted(slotted, key=lambda each: -len(_SLOT.sub("", each[1])))


@cache
def _pattern(template: str) -> re.Pattern[str]:
    pieces = _SLOT.split(template)
    return re.compile(
        "".join(
            f"(?P<{piece}>{_SLOT_PATTERNS.get(piece, '.{1,100}?')})" if index % 2 else re.escape(piece)
            for index, piece in enumerate(pieces)
        ),
        re.IGNORECASE,
    )


def _move(sentence: str, addressee: str) -> Move:
    fixed, slotted = _index()
    lowered = sentence.lower()
    named = re.sub(rf"(?<!\w){re.escape(addressee.lower())}(?!\w)", "{name}", lowered) if addressee else ""
    if key := fixed.get(lowered) or fixed.get(named):
        return Move(key, {}, sentence, len(sentence.split()))
    for piece, template, key in slotted:
        if piece in lowered and (found := _pattern(template).fullmatch(sentence)):
            return Move(key, found.groupdict(), sentence, len(re.findall(r"\w+", _SLOT.sub("", template))))
    return Move("", {}, sentence)


@lru_cache(maxsize=64)
def recognise(text: str, addressee: str = "") -> tuple[Move, ...]:
    """A move for each sentence of a line. Cached, since everybody in earshot reads the same line."""
    start, end, quote = text.find('"'), text.rfind('"'), ""
    if start < end:
        text, quote = text[:start] + _QUOTE + text[end + 1 :], text[start + 1 : end]
    moves = [_move(sentence, addressee) for sentence in sentences(without_contractions(text))]
    last = next((at for at, move in enumerate(moves) if move.key in BEFORE_OWN_WORDS), len(moves))
    moves[last + 1 :] = [m if m.key == "bye" else Move("", {}, m.text) for m in moves[last + 1 :]]
    return tuple(m._replace(slots={**m.slots, "quote": quote}) if _QUOTE in m.text else m for m in moves)

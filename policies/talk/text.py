"""Making text fit a line, and finding words in it."""

import re
from functools import cache, lru_cache

from relay_client.text import MAX_SPEECH_UNITS, harmless, utf16_length

_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St)\.)(?<!Mrs\.)\s+|(?<=[.!?][\"”])\s+"
)
_ENDING = re.compile(r"(?<=\w{3})(?<!^her)(?<!^not)(?:ing|ed|es|e|s|(?<=st)y)$")
_LONGEST_NAME = 30
_LONGEST_PHRASE = 6


def tidy(text: str) -> str:
    return " ".join(harmless(text).split())


def plain_name(name: str) -> str:
    """Somebody else chose it, so only what a name is made of gets repeated."""
    kept = "".join(letter for letter in name[:100] if letter.isalnum() or letter in " -'_")
    return " ".join(kept.split())[:_LONGEST_NAME].strip()


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(tidy(text)) if sentence]


def fits(text: str, max_words: int | None = None) -> bool:
    return utf16_length(text) <= MAX_SPEECH_UNITS and (max_words is None or len(text.split()) <= max_words)


def split_lines(text: str, max_words: int | None = None) -> list[str]:
    """Lines that each fit, broken between sentences where that is possible."""
    lines: list[str] = []
    for sentence in sentences(text):
        pieces = [sentence] if fits(sentence, max_words) else re.findall(r"\S{1,140}", sentence)
        for piece in pieces:
            if lines and fits(f"{lines[-1]} {piece}", max_words):
                lines[-1] += f" {piece}"
            else:
                lines.append(piece)
    return lines


def cut(text: str, max_words: int | None = None) -> str:
    """As many whole sentences as fit in a line; failing that, as many words."""
    kept = ""
    for sentence in sentences(text):
        if not fits(longer := f"{kept} {sentence}".strip(), max_words):
            return kept or split_lines(sentence, max_words)[0]
        kept = longer
    return kept


def addressed_once(text: str, name: str) -> str:
    """Stock phrases that each use the name would repeat it when they are put together."""
    first = re.search(rf"\b{re.escape(name)}\b", text, re.IGNORECASE) if name else None
    if first is None:
        return text
    return text[: first.end()] + re.sub(rf", {re.escape(name)}(?=[.,!?])", "", text[first.end() :])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listing(things: list[str]) -> str:
    return " and ".join(things) if len(things) < 3 else f"{', '.join(things[:-1])} and {things[-1]}"


def count(number: float, noun: str) -> str:
    return f"{number:.0f} {noun}{'' if round(number) == 1 else 's'}"


def duration(seconds: float) -> str:
    for unit, size, from_ in (("day", 86_400, 172_800), ("hour", 3600, 5400), ("minute", 60, 90)):
        if seconds >= from_:
            return count(seconds / size, unit)
    return "a minute"


def stemmed(text: str) -> tuple[str, ...]:
    return tuple(_ENDING.sub("", word) for word in re.findall(r"\w+", re.sub("['\u2019]", "", text.lower())))


@lru_cache(maxsize=64)
def _phrases_in(text: str) -> frozenset[tuple[str, ...]]:
    words = stemmed(text)
    return frozenset(words[at : at + n + 1] for at in range(len(words)) for n in range(_LONGEST_PHRASE))


@cache
def _listed(words: str) -> tuple[tuple[str, ...], ...]:
    return tuple(map(stemmed, words.split(",")))


def has(text: str, words: str) -> bool:
    """Whether the text holds one of these words or phrases, which commas divide."""
    return not _phrases_in(text).isdisjoint(_listed(words))

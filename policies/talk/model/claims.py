"""Finds what a text claims of places, prices and amounts. The sheet and the model's reply are read alike."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

GOODS = "springwater|energydrink|sleepingbag|water|bread|meal|snack|berries|map"
CITY_PLACES = "shop|bank|hall|toilet|station|mortuary|police|info|spring|bush"
OTHER_PLACES = (
    "market|river|lake|pond|fountain|park|caf[eé]|inn|tavern|pub|bakery|library|hospital|clinic|church|temple"
    "|restaurant|hotel|plaza|forest|museum|school|bridge|harbou?r|docks|farm|pharmacy|theat(?:re|er)|tower"
)
PLACE = re.compile(rf"\b(?:{CITY_PLACES}|{OTHER_PLACES})\b")
GOOD = re.compile(rf"\b(?:{GOODS})\b")
DIRECTION = re.compile(r"\b((?:north|south)-(?:east|west)|north|south|east|west)(?:wards?)?\b")
_SOLD_AT = {
    "water|springwater|drink": ("spring", "shop"),
    "food|berries|bread|meal|eat": ("bush", "shop"),
    "jobs?|petitions?|vote": ("hall",),
}
_ENGLISH = re.compile(
    r"\b(?:the|and|you|your|it|i'm|i'll|that|with|have|here|there|about|this|what|thanks|sorry|yes|please"
    r"|don't|can't|tiles|not|some|today)\b"
)
_ONES = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_VALUES = {word: n for n, word in enumerate(_ONES, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_VALUES |= {"a dozen": 12, "a hundred": 100}
_COUNTED = (
    rf"(?:tile|step|pace|block|square|met[re]|quid|coin|minute|hour"
    rf"|bottle|loa[fv]|portion|spring water|{GOODS})"
)
_IN_WORDS = re.compile(
    rf"\b({'|'.join(_VALUES)})(?:[- ]({'|'.join(_ONES[:9])}))?(?=(?: or so| odd| more)?[ -]{_COUNTED})"
)
_AMOUNT = re.compile(
    rf"(?<![\d.])(\d+(?:\.\d+)?)(?:[ -]?(tiles|quid|minutes|hours|%|/100|(?:out )?of 100|{GOODS}))?"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[\u3002\uff01\uff1f])")
_CLAUSE_END = re.compile(r"[,;()\u2014\u2013\u3001\uff0c]| - | (?:and|but|while|whereas|though|then) ")


class Way(NamedTuple):
    """Where something is said to be."""

    subjects: frozenset[str]
    is_named: bool
    """Whether the clause itself names them, or only the text around it."""
    direction: str
    tiles: float | None
    sentence: str


@cache
def _replacements(table: str) -> list[tuple[re.Pattern[str], str]]:
    words = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))[table]
    # Chinese and Japanese have no gaps between words, so only letters of alphabets bind.
    letter = r"[^\W\d\u3000-\uffff]"
    edge = rf"(?:(?<!{letter})|(?!{letter}))"
    return [(re.compile(rf"{edge}(?:{pattern}){edge}"), word) for word, pattern in words.items()]


def is_english(text: str) -> bool:
    return bool(_ENGLISH.search(text.lower().replace("\u2019", "'")))


def normal(text: str) -> str:
    """In lower case, with amounts in digits and one word for each thing."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower().replace("\u2019", "'").replace("\u2011", "-"))
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    if not is_english(text):
        for pattern, word in _replacements("foreign"):
            text = pattern.sub(f" {word} ", text)
    text = " ".join(text.split())
    text = _IN_WORDS.sub(lambda found: str(_VALUES[found[1]] + _VALUES.get(found[2], 0)), text)
    for pattern, word in _replacements("same"):
        text = pattern.sub(word, text)
    return re.sub(r"(?<=\d)(?: or so| odd| more|-ish)|portions? of ", "", text)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


def clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each with its sentence."""
    return ((clause, sentence) for sentence in sentences(text) for clause in _CLAUSE_END.split(sentence))


def amounts(text: str) -> list[tuple[float, str]]:
    """Each number with its unit or its goods, if it has any. A need's level has the unit "%"."""
    found = _AMOUNT.findall(text)
    return [(float(number[:15]), "%" if unit.endswith("100") else unit) for number, unit in found]


def subjects(text: str) -> frozenset[str]:
    """The places that it names, or else those where what it names is to be had."""
    sources = (
        kind for goods, kinds in _SOLD_AT.items() if re.search(rf"\b(?:{goods})\b", text) for kind in kinds
    )
    return frozenset(PLACE.findall(text)) or frozenset(sources)


def ways(text: str, asked: frozenset[str] = frozenset()) -> Iterator[Way]:
    """A clause that names no place speaks of the last one, of the next, or of the one that was asked for."""
    parts = [(clause, sentence, subjects(clause)) for clause, sentence in clauses(text)]
    last = asked
    for index, (clause, sentence, named) in enumerate(parts):
        ahead = next(
            (each for _, other, each in parts[index:] if each and (other == sentence or not last)), None
        )
        is_named = bool(PLACE.search(clause))
        meant = named if is_named else last | (ahead or frozenset())
        last = named if is_named else last | named
        directions = DIRECTION.findall(clause)
        distances = [number for number, unit in amounts(clause) if unit == "tiles"]
        if len(directions) == len(distances):
            yield from (
                Way(meant, is_named, *pair, sentence) for pair in zip(directions, distances, strict=True)
            )
        else:
            yield from (Way(meant, is_named, direction, None, sentence) for direction in directions)
            yield from (Way(meant, is_named, "", tiles, sentence) for tiles in distances)


def prices(text: str, meant: str = "") -> Iterator[tuple[str, float, str]]:
    """The goods, the price of one, and the clause. "It" is the goods last named, or else those `meant`."""
    good = rf"(?:(?P<count>\d+) )?\b(?P<good>{GOODS})\b"
    amount = r"(?:(?:only|just|about|around|still|now|usually|be|you) )*(?P<price>\d+(?:\.\d+)?)"
    ends = r"(?= ?quid| each| apiece| at the| here|[.!?]?\s*$)"
    forms = (
        rf"{good}(?:'s|:| (?:here |there |at the shop )?(?:usually |only |should |will |to )?"
        rf"(?:costs?|is|are|be|runs?|(?:goes |sells |go |sell )?for|at))? {amount}{ends}",
        rf"{amount} quid (?:for|a|per) (?:an? )?{good}",
    )
    for clause, _ in clauses(text):
        plain = clause.strip()
        if meant:
            plain = re.sub(
                r"^(?:it|that|they)(?='s| is| costs?| are)|^(?=\d+ quid[.!]?$)", f"{meant} ", plain
            )
            plain = plain.replace("  ", " ").replace(" 's", "'s")
        meant = next(reversed(GOOD.findall(clause)), meant)
        for found in filter(None, (re.search(form, plain) for form in forms)):
            yield (
                found["good"],
                float(found["price"][:15]) / max(1.0, float((found["count"] or "1")[:15])),
                plain,
            )

"""How much a clause resembles the examples of each intent: cosines over stems, their pairs and their kin."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

_ENDINGS = ("ing", "ed", "es", "ly", "s", "e")
_LONGEST_STEM = 7
_SHORTEST_MENDED_STEM = 5
_SKIPPED = frozenset(("a", "an", "the", "?"))
_QUESTION = re.compile(
    r"(?:wh(?:at|ere|o|om|en|y|ich)|how|is|are|am|do(?! not)|does|did|can(?! not)|could|will|would|has|should"
    r"|have you|may i|might|shall|were|any|anything) "
)
_PAIR_WEIGHT = 0.85
_KIN_WEIGHT = 0.95
_STRANGE_WORD_WEIGHT = 6.0
_COMMON_FROM = 90
"""A feature that so many examples have only ranks the candidates that rarer ones have found."""
_CANDIDATES = 45
_SHARES = (0.55, 0.2, 0.12, 0.08, 0.05)
"""What an intent's nearest example counts for, and its next nearest, and so on."""
_MOST_WORDS = 40


class Resemblance:
    def __init__(self, examples: str, kin: dict[str, list[str]]) -> None:
        self._kin: dict[str, list[str]] = {}
        for word, families in kin.items():
            self._kin.setdefault(stem_of(word), []).extend(f"<{family}>" for family in families)
        self._labels: list[str] = []
        holders: defaultdict[str, list[int]] = defaultdict(list)
        stem = cache(stem_of)
        for position, (label, example) in enumerate(labelled(examples)):
            self._labels.append(label)
            stems = [stem(word) for word in example.split() if word not in _SKIPPED]
            for feature in self._features(stems, example):
                holders[feature].append(position)
        self._holders = dict(holders)
        self._common = {
            feature: set(found) for feature, found in holders.items() if len(found) >= _COMMON_FROM
        }
        self._stems: dict[str, list[str]] = {}
        """By first letter, which a typo seldom changes."""
        for known in dict.fromkeys([*filter(str.isalpha, holders), *self._kin]):
            if len(known) >= _SHORTEST_MENDED_STEM:
                self._stems.setdefault(known[0], []).append(known)
        squares = [0.0] * len(self._labels)
        for feature, positions in holders.items():
            square = self._squared_weight(feature, len(positions))
            for position in positions:
                squares[position] += square
        self._scales = [1 / math.sqrt(square) for square in squares]

    def _features(self, stems: list[str], clause: str) -> dict[str, None]:
        features = {"?" if is_asked(clause) else ".": None}
        previous, kin = "^", self._kin
        for stem in stems:
            features[stem] = features[f"{previous} {stem}"] = None
            previous = stem
            for family in kin.get(stem, ()):
                features[family] = None
        return features

    def _squared_weight(self, feature: str, holders: int) -> float:
        weight = math.log(len(self._labels) / (holders + 1))
        weight *= _PAIR_WEIGHT if " " in feature else _KIN_WEIGHT if feature[0] == "<" else 1
        return weight * weight

    def _known_stem(self, word: str) -> str:
        """The speller knows only the words of the rules, so a typo of any other is mended here."""
        stem = stem_of(word)
        if len(stem) < _SHORTEST_MENDED_STEM or not self.is_strange(stem):
            return stem
        nearest = process.extractOne(stem, self._stems.get(stem[0], []), scorer=OSA.distance, score_cutoff=1)
        return nearest[0] if nearest else stem

    def features(self, clause: str) -> dict[str, None]:
        """In order and once each, so that sums over them are the same in every process."""
        stems = [self._known_stem(word) for word in clause.split()[:_MOST_WORDS] if word not in _SKIPPED]
        return self._features(stems, clause)

    def is_strange(self, feature: str) -> bool:
        return feature.isalpha() and feature not in self._holders and feature not in self._kin

    def scores(self, features: Iterable[str]) -> dict[str, float]:
        """From 0 to 1, by label. Words that no example has lower them all."""
        products: defaultdict[int, float] = defaultdict(float)
        common, squared_length = [], 0.0
        for feature in features:
            positions = self._holders.get(feature)
            if positions is None:
                squared_length += 0 if " " in feature else _STRANGE_WORD_WEIGHT**2
                continue
            square = self._squared_weight(feature, len(positions))
            squared_length += square
            if feature in self._common:
                common.append((self._common[feature], square))
                continue
            for position in positions:
                products[position] += square
        candidates = sorted(products, key=products.__getitem__, reverse=True)[:_CANDIDATES]
        for holders, square in common:
            for position in holders.intersection(candidates):
                products[position] += square
        cosines: defaultdict[str, list[float]] = defaultdict(list)
        for position in candidates:
            cosines[self._labels[position]].append(products[position] * self._scales[position])
        return {
            label: sum(map(float.__mul__, sorted(found, reverse=True), _SHARES)) / math.sqrt(squared_length)
            for label, found in cosines.items()
        }


def is_asked(clause: str) -> bool:
    return clause.endswith("?") or _QUESTION.match(clause) is not None


def labelled(examples: str) -> Iterator[tuple[str, str]]:
    for row in examples.replace("\n    |", "|").replace("\n    ", " ").splitlines():
        label, _, clauses = row.partition(" ")
        for clause in filter(None, clauses.split("|")):
            yield label, clause


def stem_of(word: str) -> str:
    if word.endswith(_ENDINGS) and not word.endswith("ss"):
        for ending in _ENDINGS:
            if word.endswith(ending) and len(word) - len(ending) >= 3:
                return word.removesuffix(ending)[:_LONGEST_STEM]
    return word[:_LONGEST_STEM]

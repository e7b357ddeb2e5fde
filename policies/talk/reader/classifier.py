"""The small convolutional network that labels a line's clauses. tools/train_reader.py trains it."""

import json
import math
import sys
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain, cycle
from mmap import ACCESS_READ, mmap
from operator import mul

from policies.talk.reader.data import FOLDER
from policies.talk.reader.words import Vocabulary

PADDING = "-"
"""The label of a clause that only leads up to another, or trails after it."""
WINDOW = 3
MOST_EARLIER_LINES = 4
_MOST_REPEATS = 3
_HALF = 1 << 31


Numbered = tuple[Sequence[int], Sequence[int]]
"""An earlier line's words, and its labels."""


def key(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace"))


def bags(earlier: Sequence[Numbered], words: int) -> list[list[tuple[int, float]]]:
    """The talk so far, as three weighted bags: the last line's words, those before, and their labels.

    Labels have vectors too, which come after the `words`.
    """
    lines = earlier[::-1][:MOST_EARLIER_LINES]
    texts = [[word for line, _ in part for word in _thinned(line)] for part in (lines[:1], lines[1:])]
    labels = [(words + n, 0.5**age / len(each) ** 0.5) for age, (_, each) in enumerate(lines) for n in each]
    return [*map(bag, texts), labels]


def _thinned(words: Sequence[int]) -> list[int]:
    """A word said over and over would drown the lines that follow."""
    return [word for word, times in Counter(words).items() for _ in range(min(times, _MOST_REPEATS))]


def bag(words: Sequence[int]) -> list[tuple[int, float]]:
    return [(word, len(words) ** -0.5) for word in words]


class _Layer:
    """A matrix of bytes. Each row is one long integer, so a single multiplication works on all of it.

    That is ten times as fast as lists, and numpy would add a third to a resident's memory.
    """

    def __init__(self, weights: bytes, scales: list[float], biases: list[float]) -> None:
        self._scales, self._biases, width = scales, biases, len(biases)
        ones, lanes = int.from_bytes(b"\1\0\0\0" * width, "little"), bytearray(4 * width)
        self._rows, self._zero = [], ones * _HALF
        for start in range(0, len(weights), width):
            lanes[::4] = weights[start : start + width]
            self._rows.append(int.from_bytes(lanes, "little") - 128 * ones)

    def sums(self, inputs: Sequence[int]) -> Sequence[int]:
        total: int = sum(map(mul, inputs, self._rows), self._zero)
        lanes = memoryview(total.to_bytes(4 * len(self._biases), sys.byteorder)).cast("I")
        return lanes if sys.byteorder == "little" else lanes[::-1]

    def outputs(self, sums: Sequence[int], unit: float) -> list[float]:
        terms = zip(sums, self._scales, self._biases, strict=True)
        return [(total - _HALF) * unit * scale + bias for total, scale, bias in terms]

    def __call__(self, inputs: Sequence[float]) -> list[float]:
        unit = max(map(abs, inputs)) / 1000 or 1.0
        return self.outputs(self.sums([round(value / unit) for value in inputs]), unit)


class Classifier:
    """The file is a line of JSON, and then the words' keys, numbers and vectors, and four layers."""

    def __init__(self, packed: bytes | mmap) -> None:
        start = packed.find(b"\n") + 1
        header, parts = json.loads(packed[:start]), []
        for size in header["sizes"]:
            parts.append(memoryview(packed)[start : start + size])
            start += size
        self.fingerprint: str = header["fingerprint"]
        self.labels: list[str] = header["labels"]
        self.vocabulary = Vocabulary(self._number, header["ordinary"])
        self._unit: float = header["unit"]
        self._keys, self._numbers, self._vectors = parts[0].cast("I"), parts[1].cast("H"), parts[2].cast("b")
        self._width = len(self._vectors) // (len(self._keys) + len(self.labels))
        self._phrases, self._gate, self._hidden, self._scores = (
            _Layer(bytes(part), *layer) for part, layer in zip(parts[3:], header["layers"], strict=True)
        )

    def _number(self, word: str) -> int | None:
        at = bisect_left(self._keys, wanted := key(word))
        return self._numbers[at] if at < len(self._keys) and self._keys[at] == wanted else None

    def _vectors_of(self, words: Sequence[int]) -> list[Sequence[int]]:
        return [self._vectors[word * self._width : (word + 1) * self._width] for word in words]

    def _gist(self, weighted: list[tuple[int, float]]) -> list[float]:
        words, weights = zip((0, 0.0), *weighted, strict=True)
        columns = zip(*self._vectors_of(words), strict=True)
        return [sum(map(mul, column, weights)) * self._unit for column in columns]

    def _strongest_phrases(self, words: Sequence[int]) -> list[float]:
        edge = [[0] * self._width]
        vectors = [*edge, *self._vectors_of(words or [0]), *edge]
        sums = [self._phrases.sums([*chain(*vectors[at : at + WINDOW])]) for at in range(len(vectors) - 2)]
        strongest = self._phrases.outputs([max(each) for each in zip(*sums, strict=True)], self._unit)
        return [max(value, 0.0) for value in strongest]

    def classify(self, clauses: Sequence[Sequence[int]], earlier: Sequence[Numbered]) -> list[list[float]]:
        """For each clause, the chance of each label."""
        phrases = [self._strongest_phrases(words) for words in clauses]
        before = [value for each in bags(earlier, len(self._keys)) for value in self._gist(each)]
        nothing, found = [0.0] * len(phrases[0]), []
        for at, words in enumerate(clauses):
            rest = map(max, nothing, nothing, *phrases[:at], *phrases[at + 1 :])
            place = (float(at == 0), float(at == len(clauses) - 1))
            own = [*phrases[at], *self._gist(bag(words))]
            # The gate lets the talk so far count for more when a clause cannot stand alone.
            gate = [1 + math.tanh(value) for value in self._gate(own)]
            scores = self._scores(self._hidden([*own, *rest, *map(mul, before, cycle(gate)), *place]))
            best = max(scores)
            total = sum(powers := [math.exp(score - best) for score in scores])
            found.append([power / total for power in powers])
        return found


@cache
def classifier() -> Classifier:
    with (FOLDER / "weights.bin").open("rb") as file:
        return Classifier(mmap(file.fileno(), 0, access=ACCESS_READ))

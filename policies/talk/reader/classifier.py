"""The linear model that labels a clause. tools/train_reader.py writes its weights."""

import json
import math
import re
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from policies.talk.reader.data import FOLDER, table, word_set
from policies.talk.reader.words import Word

_SUFFIX = re.compile(r"(?<=...)(?:ing|ed|ly|ies|es|(?<!s)s|e|y)$")
_PRONOUNS = {"i": "i", "my": "i", "me": "i", "you": "you", "your": "you", "we": "we", "us": "we"}


class Guess(NamedTuple):
    label: str
    confidence: float
    act_confidence: float
    mood: str
    evidence: list[float]


@cache
def _families() -> dict[str, list[str]]:
    families: dict[str, list[str]] = {}
    for family, members in table("vocabulary")["families"].items():
        for member in members.split():
            families.setdefault(member, []).append(family.upper())
    return families


def features(words: Sequence[Word]) -> set[str]:
    """Mentions count by their kind, so that an example about the bank speaks for the shop too."""
    grammar, families = word_set("grammar"), _families()
    stems = [f"<{word.kind}>" if word.kind else _SUFFIX.sub("", word.text) for word in words]
    broad = [families.get(word.text, [stem])[0] for word, stem in zip(words, stems, strict=True)]
    content = {stem for word, stem in zip(words, stems, strict=True) if word.text not in grammar}
    content |= {word.value for word in words if word.kind not in ("", "person", "number", "direction")}
    content |= {family for word in words if word.kind != "person" for family in families.get(word.text, ())}
    found = {*stems, *content, f"length {min(len(words), 5)}"}
    found |= {f"{word.text[:5]}-" for word in words if word.text not in grammar and word.kind != "person"}
    for sequence in (stems, broad):
        found |= {f"{a} {b}" for a, b in pairwise(["^", *sequence, "$"])}
    found.add(" ".join(["^", *broad[:2]]))
    person = next((_PRONOUNS[word.text] for word in words if word.text in _PRONOUNS), "")
    frames = [person, *("not" for word in words if word.text in word_set("negations"))]
    return found | {f"{frame}+{item}" for frame in frames for item in content}


def key(feature: str) -> int:
    return zlib.crc32(feature.encode())


def parts(label: str) -> tuple[str, ...]:
    """The outputs that add up to a label's score. Labels that have one in common share its examples."""
    act, about, topic = label.split(".")
    return label, f"{act}.{about}", f"topic {topic}"


def chances(scores: Iterable[float]) -> list[float]:
    powers = [math.exp(score) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


def evidence(best: float, top_score: float, words: Sequence[Word], known: dict[str, int]) -> list[float]:
    """What confidence is calibrated on: the lead over other labels, the score itself, and unknown words."""
    unknown = sum(not word.kind and word.text not in known for word in words)
    return [1.0, math.log(best / (1.000001 - best)), top_score, unknown / (len(words) + 1)]


class Classifier:
    """The weights file is a line of JSON, then four arrays: a sparse matrix with a row for each feature."""

    def __init__(self, packed: bytes) -> None:
        line, _, body = zlib.decompress(packed).partition(b"\n")
        header = json.loads(line)
        self.fingerprint: str = header["fingerprint"]
        self.known = {word: rank for rank, word in enumerate(header["words"])}
        self._bias: list[float] = header["bias"]
        self._scale: float = header["scale"]
        self._calibration: list[float] = header["calibration"]
        outputs = {name: index for index, name in enumerate(header["outputs"])}
        self._labels = {name: [outputs[p] for p in parts(name)] for name in outputs if name.count(".") == 2}
        self._moods = {mood: outputs[mood] for mood in ("neutral", "good", "bad")}
        arrays, start = [], 0
        for code, size in zip("IIHb", header["sizes"], strict=True):
            arrays.append(array(code, body[start : start + size]))
            start += size
        self._keys, self._starts, self._columns, self._weights = arrays

    def classify(self, words: Sequence[Word]) -> Guess:
        sums, found = [0] * len(self._bias), features(words)
        for wanted in map(key, found):
            row = bisect_left(self._keys, wanted)
            if row < len(self._keys) and self._keys[row] == wanted:
                start, end = self._starts[row : row + 2]
                for column, weight in zip(self._columns[start:end], self._weights[start:end], strict=True):
                    sums[column] += weight
        scale = self._scale / math.sqrt(len(found))
        outputs = [total * scale + bias for total, bias in zip(sums, self._bias, strict=True)]
        scores = [outputs[a] + outputs[b] + outputs[c] for a, b, c in self._labels.values()]
        shares = dict(zip(self._labels, chances(scores), strict=True))
        label = max(shares, key=shares.__getitem__)
        signs = evidence(shares[label], max(scores), words, self.known)
        confidence = 1 / (1 + math.exp(-sum(a * b for a, b in zip(signs, self._calibration, strict=True))))
        act = label.partition(".")[0]
        same_act = sum(share for other, share in shares.items() if other.startswith(act))
        mood = max(self._moods, key=lambda mood: outputs[self._moods[mood]])
        return Guess(label, round(confidence, 3), round(max(same_act, confidence), 3), mood, signs)


@cache
def classifier() -> Classifier:
    return Classifier((FOLDER / "weights.bin").read_bytes())

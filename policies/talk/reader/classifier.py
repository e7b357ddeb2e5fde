"""The linear model that labels a clause. tools/train_reader.py writes its weights."""

import json
import math
import re
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from policies.talk.reader.data import FOLDER, pattern, table, word_set
from policies.talk.reader.words import Word

_SUFFIX = re.compile(r"(?<=...)(?:ing|ed|ly|ies|es|(?<!s)s|e|y)$")
_ARRAY_TYPES: tuple[Literal["I", "H", "b"], ...] = ("I", "I", "H", "b")
_RANKED = 12
_CLEAR_MOOD = 1.3
"""The lead that good or bad needs over the other."""
_PRONOUNS = {"i": "i", "my": "i", "me": "i", "you": "you", "your": "you", "we": "we", "us": "we"}


class Guess(NamedTuple):
    ranking: tuple[tuple[str, float], ...]
    act_confidence: float
    kinds: tuple[tuple[str, float], ...]
    mood: str
    evidence: list[float]


@cache
def families() -> dict[str, list[str]]:
    """The families of like words that each word is in."""
    found: dict[str, list[str]] = {}
    for family, members in table("vocabulary")["families"].items():
        for member in members.split():
            found.setdefault(member, []).append(family.upper())
    return found


def forms(words: Sequence[Word]) -> tuple[str, ...]:
    plain = " ".join(word.text for word in words)
    return tuple(name for name in table("patterns")["forms"] if pattern(name, "forms").search(plain))


def features(words: Sequence[Word]) -> set[str]:
    """Mentions count by their kind, so that an example about the bank speaks for the shop too."""
    grammar, alike = word_set("grammar"), families()
    is_asking, shapes = bool(pattern("question").search(" ".join(word.text for word in words))), forms(words)
    words = [word for word in words if word.text != "?"]
    stems = [f"<{word.kind}>" if word.kind else _SUFFIX.sub("", word.text) for word in words]
    broad = [alike.get(word.text, [stem])[0] for word, stem in zip(words, stems, strict=True)]
    content = {stem for word, stem in zip(words, stems, strict=True) if word.text not in grammar}
    content |= {word.value for word in words if word.kind not in ("", "person", "number", "direction")}
    content |= {family for word in words if word.kind != "person" for family in alike.get(word.text, ())}
    content |= {"FOREIGN" for word in words if not word.text.isascii() and not word.kind}
    found = {*stems, *content, f"length {min(len(words), 5)}"}
    found |= {f"{word.text[:5]}-" for word in words if word.text not in grammar and word.kind != "person"}
    for sequence in (stems, broad):
        found |= {f"{a} {b}" for a, b in pairwise(["^", *sequence, "$"])}
    found.add(" ".join(["^", *broad[:2]]))
    person = next((_PRONOUNS[word.text] for word in words if word.text in _PRONOUNS), "")
    if "<person>" in stems[:4] or not {"he", "she"}.isdisjoint(stems[:4]):
        person = "third"
    form = "asks" if is_asking else "tells"
    found |= {f"<{form}>", f"<{form}> {person}", f"<{form}> {min(len(words), 4)}"}
    found |= {f"<{name}> {detail}" for name in shapes for detail in ("", form, person)}
    found |= {f"^ {' '.join(broad[:3])}", f"<{form}> ^ {' '.join(broad[:1])}"}
    kinds = sorted({word.kind for word in words} - {""})
    found.add(" ".join([*broad[:1], "mentions", *kinds]))
    frames = [person, form, *("not" for word in words if word.text in word_set("negations"))]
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
    """What confidence is calibrated on: the lead over other labels, the score itself, and the words."""
    unknown = sum(not word.kind and word.text not in known for word in words)
    return [
        1.0,
        math.log(best / (1.000001 - best)),
        top_score,
        unknown / (len(words) + 1),
        math.log1p(len(words)),
    ]


class Classifier:
    """The weights file is a line of JSON, then four arrays: a sparse matrix with a row for each feature."""

    def __init__(self, packed: bytes) -> None:
        unpacked = zlib.decompress(packed)
        start = unpacked.index(b"\n") + 1
        header, body = json.loads(unpacked[:start]), memoryview(unpacked)
        self.fingerprint: str = header["fingerprint"]
        self.known = {word: rank for rank, word in enumerate(header["words"])}
        self._scale: float = header["scale"]
        self._calibration: list[float] = header["calibration"]
        outputs = {name: index for index, name in enumerate(header["outputs"])}
        self._labels = {name: [outputs[p] for p in parts(name)] for name in outputs if name.count(".") == 2}
        self._outputs = len(outputs)
        self._moods = {mood: outputs[mood] for mood in ("neutral", "good", "bad")}
        arrays: list[memoryview] = []
        for code, size in zip(_ARRAY_TYPES, header["sizes"], strict=True):
            arrays.append(body[start : start + size].cast(code))
            start += size
        self._keys, self._starts, self._columns, self._weights = arrays

    def classify(self, words: Sequence[Word]) -> Guess:
        sums, found = [0] * self._outputs, features(words)
        for wanted in map(key, found):
            row = bisect_left(self._keys, wanted)
            if row < len(self._keys) and self._keys[row] == wanted:
                start, end = self._starts[row : row + 2]
                for column, weight in zip(self._columns[start:end], self._weights[start:end], strict=True):
                    sums[column] += weight
        scale = self._scale / math.sqrt(len(found))
        scores = [(sums[a] + sums[b] + sums[c]) * scale for a, b, c in self._labels.values()]
        shares = dict(zip(self._labels, chances(scores), strict=True))
        label, *others = sorted(shares, key=shares.__getitem__, reverse=True)[:_RANKED]
        signs = evidence(shares[label], max(scores), words, self.known)
        confidence = 1 / (1 + math.exp(-sum(a * b for a, b in zip(signs, self._calibration, strict=True))))
        rest = (1 - confidence) / (1.000001 - shares[label])
        ranking = [(label, confidence), *((other, min(shares[other] * rest, confidence)) for other in others)]
        kinds: dict[str, float] = defaultdict(float)
        for other, share in shares.items():
            kinds[other.rpartition(".")[0]] += confidence if other == label else share * rest
        same_act = sum(share for kind, share in kinds.items() if kind.startswith(label.partition(".")[0]))
        neutral, good, bad = (sums[at] * scale for at in self._moods.values())
        is_clear = abs(good - bad) >= _CLEAR_MOOD and max(good, bad) > neutral + _CLEAR_MOOD / 4
        mood = "neutral" if not is_clear else "good" if good > bad else "bad"
        likeliest = sorted(kinds.items(), key=lambda kind: -kind[1])[:8]
        return Guess(_rounded(ranking), round(same_act, 3), _rounded(likeliest), mood, signs)


def _rounded(chances: Iterable[tuple[str, float]]) -> tuple[tuple[str, float], ...]:
    return tuple((name, round(chance, 3)) for name, chance in chances)


@cache
def classifier() -> Classifier:
    return Classifier((FOLDER / "weights.bin").read_bytes())

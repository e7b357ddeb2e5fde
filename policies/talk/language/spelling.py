"""Turns a line into clauses of plain, lower-case words, with short forms opened and typos mended."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from policies.talk.language.words import ORDINARY, SHORT_FORMS

_ENDINGS = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will", "'d": " would"}
_CONTRACTED = re.compile(r"(?:n't|'(?:m|re|ve|ll|d))$")
_IS = re.compile(
    r"^(what|where|when|why|how|who|that|there|here|it|he|she|name|everything|life|shop|store|spring|bush|bank|hall|toilet|water|bread|\w+one|\w+body)'s$"
)
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)?|[.?!;,]")
_ASKING = (
    r"(?:wh(?:at|ere|o|en|y|ich)|how|(?:do|are|can|could|have|would|did) (?:you|i)|is (?:there|it|the)"
    r"|are (?:there|they)|does (?:it|the|that)|(?:will|should|am) i"
    r"|would \w+ing|wondering|any)"
)
_BREAK = re.compile(
    rf"(?<=[.?!;]) |(?: ,)? (?:and|but|also|plus|btw)(?: also)?(?: ,)? (?={_ASKING}\b)| , (?={_ASKING}\b)"
)
_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "aeiouaoeuiy", "sckc", "szs")
_WERE_FOR_WHERE = re.compile(r"\b(?:were|wear)(?= (?:is|are|do|does|can|could|to|would|should|abouts)\b)")
_GESTURES = {
    "o/": "hello",
    "\U0001f44b": "hello",
    "+1": "agreed",
    "\U0001f44d": "agreed",
    ":)": "hello",
    "?": "huh",
}
_MOST_CLAUSES = 8


class Speller:
    def __init__(self, patterns: Iterable[str]) -> None:
        text = " ".join(patterns)
        spellings = text.replace("s?", "") + " " + text
        words = re.findall(r"[a-z]{2,}", re.sub(r"\\[a-z]", " ", spellings))
        self._targets = list(dict.fromkeys(word for word in words if len(word) > 3))
        self._known = frozenset([*words, *ORDINARY.split(), "a", "i"])
        self.mend = lru_cache(maxsize=4096)(self._mend)

    def knows(self, word: str) -> bool:
        stems = (word.removesuffix(ending) for ending in ("", "s", "d", "ed", "ing", "ly", "er"))
        return any(stem in self._known for stem in stems)

    def _mend(self, word: str) -> str:
        if word in SHORT_FORMS:
            return SHORT_FORMS[word]
        if "'" in word:
            word = {"can't": "can not", "won't": "will not", "let's": "let us"}.get(word, word)
            word = _CONTRACTED.sub(lambda found: _ENDINGS[found[0]], _IS.sub(r"\1 is", word))
            return word.removesuffix("'s")
        if word in self._known or not word.isalpha():
            return word
        for guess in (re.sub(r"(.)\1{2,}", r"\1\1", word), re.sub(r"(.)\1+", r"\1", word), f"{word}g"):
            if guess != word and (guess in self._known or guess in SHORT_FORMS):
                return SHORT_FORMS.get(guess, guess)
        if self.knows(word) or not 3 <= len(word) <= 20:
            return word
        limit = 1 if len(word) < 7 else 2
        near = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=limit, limit=8)
        slips = [target for target, _, _ in near if _is_a_slip(word, target)]
        swaps = [target for target in slips if sorted(target) == sorted(word)]
        if not slips and word.endswith("s") and self.knows(singular := self.mend(word[:-1])):
            return singular
        return next(iter(swaps + slips), word)

    def clauses(self, text: str) -> list[str]:
        """A question keeps its `?`, as a word."""
        folded = unicodedata.normalize("NFKC", text).lower().replace("\u2019", "'")
        folded = _GESTURES.get(folded.strip(), folded)
        line = " ".join(self.mend(token) for token in _TOKEN.findall(re.sub(r"([.?!])[.?!]+", r"\1", folded)))
        line = _WERE_FOR_WHERE.sub("where", line)
        parts = (" ".join(re.sub("[.!;,]", " ", part).split()) for part in _BREAK.split(line))
        return [part for part in parts if part][:_MOST_CLAUSES]


def _is_a_slip(typed: str, meant: str) -> bool:
    """Fingers drop, double and swap letters, and hit the next key. They seldom miss the first letter."""
    if sorted(typed) == sorted(meant) and OSA.distance(typed, meant) == 1:
        return True
    if typed[0] != meant[0]:
        return len(typed) > 6 and OSA.distance(typed, meant) == 1
    if OSA.distance(typed, meant) > 1:
        return len(set(typed) ^ set(meant)) <= 1
    if len(typed) != len(meant) or len(typed) > 7:
        return True
    pairs = [a + b for a, b in zip(typed, meant, strict=True) if a != b]
    return all(any(pair in row or pair[::-1] in row for row in _KEYS) for pair in pairs)

"""Looks a question up in the persona's documents, with no model.

There is no index, since building one for megabytes would hold up a frame. Substring counts pick a few
documents, and only the sentences around a bounded number of matches in those are read.
"""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import OSA

from policies.situation import Situation
from policies.talk.memory import TalkMemory
from policies.talk.persona import Document, Persona
from policies.talk.text import cut, sentences, tidy

_EMPTY = frozenset(
    re.findall(
        r"\w+",
        """a about all also am an and any anything are as at be been but by can could did do does explain for
        from get had has have he hello her here hey hi his how i if in into is it its just know like me mean
        more much many my no not of oh ok on or our please say she should so some something tell than thank
        thanks that the their them then there these they think this those to up us very was we well were what
        whats when where wheres which who whos why will with would yes you your s t ever heard really exactly
        called thing things happen happened""",
    )
)
_PRESENT = dict(
    re.findall(
        r"(\w+)=(\w+)",
        """ate=eat began=begin bought=buy broke=break brought=bring built=build burnt=burn came=come
        drank=drink fell=fall fought=fight found=find gave=give grew=grow held=hold hid=hide kept=keep
        left=leave lit=light lost=lose made=make met=meet paid=pay ran=run sang=sing sank=sink saw=see
        slept=sleep sold=sell stole=steal stood=stand took=take
        went=go won=win wore=wear wrote=write""",
    )
)
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|ers?|ed|es|ly|e|s)$")
_ENOUGH_OF_THE_QUESTION = 0.5
_MOST_STEMS = 10
_MOST_DOCUMENTS = 4
_MOST_MATCHES = 40
_LONGEST_SENTENCE = 800


class Passage(NamedTuple):
    text: str
    source: str
    share: float
    """How much of the question it covers, from 0 to 1."""
    words: int


class _Searched(NamedTuple):
    document: Document
    text: str
    heading: str
    """Both in lower case."""


def stems(text: str) -> list[str]:
    """Of the words that carry meaning, without repeats."""
    words = (word for word in re.findall(r"\w+", text.lower()) if word not in _EMPTY)
    return list(dict.fromkeys(_ENDING.sub("", _PRESENT.get(word, word)) for word in words))


def _forms(stem: str) -> list[str]:
    return [stem, *(past for past, present in _PRESENT.items() if _ENDING.sub("", present) == stem)]


def _word_starts(text: str, stem: str) -> Iterator[int]:
    for form in _forms(stem):
        at = text.find(form)
        for _ in range(10 * _MOST_MATCHES):
            if at < 0:
                break
            if not text[at - 1 : at].isalnum():
                yield at
            at = text.find(form, at + 1)


def _respelt(stem: str, shelf: list[_Searched]) -> str:
    """A word of the documents that begins alike and is one slip away."""
    texts = (text for each in shelf for text in (each.heading, each.text))
    starts = (text[at : at + 30] for text in texts for at in _word_starts(text, stem[:2]))
    near = (word for start in islice(starts, 10 * _MOST_MATCHES) for word in stems(start)[:1])
    return next((word for word in near if OSA.distance(word, stem) <= 1), stem)


def _counts(stem: str, shelf: list[_Searched]) -> list[int]:
    forms = _forms(stem)
    return [sum(map(each.text.count, forms)) + (stem in each.heading) for each in shelf]


def _sentences_from(text: str, at: int) -> list[str]:
    """The sentence at that position, and the next two."""
    before = sentences(text[max(0, at - _LONGEST_SENTENCE) : at + 1])[-1:]
    after = sentences(text[at : at + _LONGEST_SENTENCE])[:3]
    return ["".join(before)[:-1] + after[0], *after[1:]] if after else []


def look_up(now: Situation, question: str, *, ignoring: str = "") -> Passage | None:
    """The sentence that holds most of the question's rarer words, and those after it that fit a line."""
    hidden, ignored = set(TalkMemory.of(now).hidden_documents), stems(ignoring)
    shelf = [
        # Only this letter grows when lowered, which would shift every position after it.
        _Searched(each, each.text.replace("\u0130", "I").lower(), " ".join((each.title, *each.tags)).lower())
        for position, each in enumerate(Persona.of(now).knowledge)
        if position not in hidden and each.text
    ]
    counts = {stem: _counts(stem, shelf) for stem in stems(question)[:_MOST_STEMS] if stem not in ignored}
    for slip in [stem for stem, found in counts.items() if len(stem) >= 5 and not any(found)]:
        if (stem := _respelt(slip, shelf)) != slip:
            del counts[slip]
            counts[stem] = _counts(stem, shelf)
    size = sum(len(each.text) for each in shelf) / 80
    rarity = {stem: math.log(2 + size / (1 + sum(found))) for stem, found in counts.items()}
    likeliest = sorted(range(len(shelf)), key=lambda at: -sum(rarity[s] for s in counts if counts[s][at]))
    candidates = (found for at in likeliest[:_MOST_DOCUMENTS] for found in _candidates(shelf[at], rarity))
    _, best = max(candidates, key=lambda candidate: candidate[0], default=(0, None))
    return best if best and best.share >= _ENOUGH_OF_THE_QUESTION else None


def _candidates(searched: _Searched, rarity: dict[str, float]) -> Iterator[tuple[float, Passage]]:
    document, titled = searched.document, rarity.keys() & stems(searched.heading)
    matches = (
        at for stem in sorted(rarity, key=lambda s: -rarity[s]) for at in _word_starts(searched.text, stem)
    )
    for at in sorted({0, *islice(matches, _MOST_MATCHES)}):
        if found := _sentences_from(document.text, at):
            held = rarity.keys() & stems(found[0])
            if covered := sorted(held | titled):
                score = sum(rarity[stem] * (1.1 if stem in held & titled else 1) for stem in covered)
                text, source = max(found[0], cut(" ".join(found)), key=len), tidy(document.source)[:100]
                yield (
                    score,
                    Passage(text[:_LONGEST_SENTENCE], source, len(covered) / len(rarity), len(covered)),
                )

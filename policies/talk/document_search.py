"""Looks a question up in the persona's documents, with no model."""

import math
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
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


class Passage(NamedTuple):
    text: str
    source: str
    share: float
    """How much of the question it covers, from 0 to 1."""
    words: int


class _Index(NamedTuple):
    sentences: list[tuple[int, str]]
    """Each with the position of its document."""
    postings: dict[str, list[int]]
    headings: list[frozenset[str]]
    words: list[str]


def _stems(text: str) -> list[str]:
    words = (word for word in re.findall(r"\w+", text.lower()) if word not in _EMPTY)
    return list(dict.fromkeys(_ENDING.sub("", _PRESENT.get(word, word)) for word in words))


@lru_cache(maxsize=64)
def _index(documents: tuple[Document, ...]) -> _Index:
    found = [(at, sentence) for at, each in enumerate(documents) for sentence in sentences(each.text)]
    headings = [frozenset(_stems(" ".join((each.title, *each.tags)))) for each in documents]
    postings: dict[str, list[int]] = {}
    for position, (_, sentence) in enumerate(found):
        for stem in _stems(sentence):
            postings.setdefault(stem, []).append(position)
    return _Index(found, postings, headings, sorted(set(postings).union(*headings)))


def _spelt_as_indexed(stem: str, index: _Index) -> str:
    if stem in index.postings or len(stem) < 5:
        return stem
    nearest = process.extractOne(stem, index.words, scorer=OSA.distance, score_cutoff=1)
    return nearest[0] if nearest and nearest[0][0] == stem[0] else stem


def look_up(now: Situation, question: str, *, ignoring: str = "") -> Passage | None:
    """The sentence that holds most of the question's rarer words, and those after it that fit a line."""
    documents = Persona.of(now).knowledge
    if not documents:
        return None
    index, hidden, ignored = _index(documents), TalkMemory.of(now).hidden_documents, _stems(ignoring)
    asked = [_spelt_as_indexed(stem, index) for stem in _stems(question)[:20] if stem not in ignored]
    scores: Counter[int] = Counter()
    covered: Counter[int] = Counter()
    for stem in asked:
        holders = index.postings.get(stem, [])
        rarity = math.log(2 + len(index.sentences) / (1 + len(holders)))
        titled = [stem in heading for heading in index.headings]
        weights = {at: 1.0 for at, (document, _) in enumerate(index.sentences) if titled[document]}
        weights |= {at: weights.get(at, 0.9) + 0.1 for at in holders}
        for at, weight in weights.items():
            scores[at] += round(100 * weight * rarity)
            covered[at] += 1
    best = next((at for at, _ in scores.most_common() if index.sentences[at][0] not in hidden), None)
    if best is None or covered[best] < _ENOUGH_OF_THE_QUESTION * len(asked):
        return None
    document, first = index.sentences[best]
    after = [text for at, text in index.sentences[best + 1 : best + 3] if at == document]
    text = max(first, cut(" ".join([first, *after])), key=len)
    return Passage(
        text[:800], tidy(documents[document].source)[:100], covered[best] / len(asked), covered[best]
    )

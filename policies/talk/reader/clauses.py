"""Reads a line: splits it into clauses, and labels each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from policies.talk import table as replies
from policies.talk.reader.classifier import PADDING, classifier
from policies.talk.reader.data import word_set
from policies.talk.reader.mentions import with_mentions
from policies.talk.reader.names import own_name, stated_name
from policies.talk.reader.reading import Clause, Reading
from policies.talk.reader.splitting import split
from policies.talk.reader.words import opened, words_of

LONGEST_LINE = 600
"""Twice what the city lets anybody say. The rest is not read."""
_MOST_CLAUSES = 12
_TOPIC_FITS, _MOOD_FITS, _CATCH_ALL_FITS = 0.6, 0.4, 0.2
"""How well each kind of more general reply fits, beside a label's own."""
_PADDED = 0.6
_NEGLIGIBLE = 0.001


def read(
    text: str,
    *,
    earlier: Sequence[tuple[str, Sequence[str]]] = (),
    hearer: Iterable[str] = (),
    people: Iterable[str] = (),
    places: Mapping[str, str] | None = None,
    goods: Mapping[str, str] | None = None,
) -> Reading:
    """`earlier` is the speaker's last few lines, each with its labels.

    `hearer` is the listener's names, and `people` those of others. `places` and `goods` give the type of each
    building and item by its name in this city.
    """
    line, known = _cut(text), classifier().vocabulary
    own = [part for name in hearer for part in (name, *name.split()[:1])]
    phrases = {
        " ".join(opened(name)): (kind, value)
        for kind, names in (("place", places), ("goods", goods))
        for name, value in (names or {}).items()
    }
    lowered = line.lower()
    for name in people:
        for part in (name, *name.split()[:1]):
            # Somebody called Hope or Will is meant only when the capital is there.
            if part.lower() in lowered and (not known.is_ordinary(part.lower()) or _has_capital(part, line)):
                phrases.setdefault(part.lower(), ("person", name))
    parts = split(line, own)[-_MOST_CLAUSES:]
    names = [stated_name(part, line, known) for part in parts]
    phrases |= {name.lower(): ("person", name) for name in names if name}
    worded = [words_of(part, known, phrases) for part in parts]
    before = [
        (tuple(known.numbers(words_of(_cut(said), known, phrases))), tuple(labels))
        for said, labels in earlier
    ]
    labelled = _labelled(tuple(tuple(known.numbers(words)) for words in worded), tuple(before))
    clauses = []
    for label, part, words, name in zip(labelled, parts, worded, names, strict=True):
        clause = with_mentions(replace(label, text=part), words)
        others = tuple(person for person in clause.people if person not in own)
        name = own_name(replace(clause, people=others), name, known)
        if name and clause.is_negated and clause.label == "news.speaker.name":
            clause = clause.read_as("correction.speaker.name")
        is_of_itself = clause.topic in ("name", "origin") and clause.about == "speaker"
        others = () if is_of_itself else tuple(person for person in others if person != name)
        clauses.append(replace(clause, own_name=name, people=others))
    return Reading(text, tuple(clauses))


def _cut(text: str) -> str:
    """One character can expand to eighteen."""
    return unicodedata.normalize("NFKC", text[:LONGEST_LINE])[:LONGEST_LINE]


def _has_capital(name: str, line: str) -> bool:
    start = r"(?<=[\w,] )" if name.lower() in word_set("grammar") else r"\b"
    return len(name) > 1 and bool(re.search(rf"{start}{re.escape(name.capitalize())}\b", line))


@lru_cache(maxsize=32)
def _labelled(
    clauses: Sequence[Sequence[int]], earlier: Sequence[tuple[Sequence[int], Sequence[str]]]
) -> list[Clause]:
    model, labels = classifier(), classifier().labels
    before = [(words, [labels.index(n) for n in names if n in labels]) for words, names in earlier]
    chances = [dict(zip(labels, each, strict=True)) for each in model.classify(clauses, before)]
    # Some clause makes the line's point.
    limit = max(_PADDED, min(each[PADDING] for each in chances))
    return [_best(each, is_padding=each[PADDING] > limit) for each in chances]


def _best(chances: dict[str, float], *, is_padding: bool) -> Clause:
    """The label whose reply is likeliest to fit. Torn between several, that is the one above them all."""
    padding = chances.pop(PADDING)  # Half of this is only doubt whether the clause wants an answer.
    fit, covered = defaultdict[str, float](float), defaultdict[str, float](float)
    floor = _NEGLIGIBLE * max(chances.values())
    for label, chance in chances.items():
        for general in replies.fallbacks(label) if chance >= floor else ():
            fit[general] += chance * (1 if general == label else _stands_in(general))
            covered[general] += chance
    best = max(fit, key=fit.__getitem__)
    topic = ".".join([*best.split(".")[:3], ""])
    of_topic = sum(chance for label, chance in chances.items() if f"{label}.".startswith(topic))
    confidence, of_topic = (round(each / (1 - padding / 2), 3) for each in (covered[best], of_topic))
    mood = replies.table()[best].mood
    return Clause("", "news", "talk", "", "", confidence, is_padding, mood, of_topic).read_as(best)


def _stands_in(label: str) -> float:
    if not replies.is_catch_all(label):
        return _TOPIC_FITS
    return _CATCH_ALL_FITS if replies.table()[label].mood == "neutral" else _MOOD_FITS

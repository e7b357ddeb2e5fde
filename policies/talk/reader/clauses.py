"""Reads a line: labels each clause, and picks out the names, places, goods and times in it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import cast

from policies.talk.reader.classifier import classifier, families, forms
from policies.talk.reader.data import pattern, table, word_set
from policies.talk.reader.reading import SURE, About, Act, Asks, Clause, Giver, Goods, Mood, Reading
from policies.talk.reader.splitting import split
from policies.talk.reader.words import Phrases, Word, is_ordinary, words_of

LONGEST_LINE = 600
"""Twice what the city lets anybody say. The rest is not read."""
_COMMON_WORDS = 700
_GIVERS: dict[str, Giver] = {"offer": "speaker", "request": "hearer"}
_GOING = ("place", "dry", "refill", "go_together", "follow", "lead")


def read(
    text: str,
    *,
    hearer: Iterable[str] = (),
    people: Iterable[str] = (),
    places: Mapping[str, str] | None = None,
    goods: Mapping[str, str] | None = None,
) -> Reading:
    """`hearer` is the names that the listener answers to, and `people` those of others that it knows.

    `places` and `goods` give the type of each building and item by its name in this city.
    """
    line, known = text[:LONGEST_LINE], classifier().known
    own = [part for name in hearer for part in (name, *name.split()[:1])]
    phrases = {
        _as_phrase(name): (kind, value)
        for kind, names in (("place", places), ("goods", goods))
        for name, value in (names or {}).items()
    }
    lowered = line.lower()
    for name in people:
        for part in (name, *name.split()[:1]):
            # Somebody called Hope or Will is meant only when the capital is there.
            if part.lower() in lowered and (part.lower() not in known or _is_capitalised(part, line)):
                phrases.setdefault(part.lower(), ("person", name))
    clauses: list[Clause] = []
    for part in split(line, own):
        has_greeted = any(clause.topic in ("greeting", "foreign") for clause in clauses)
        # In "Hello, Kim." the name is the hearer's, and in "Hello. Kim." the speaker's.
        may_sign = (
            has_greeted
            and bool(re.search(rf"[.!?] {re.escape(part[:12])}", line))
            and not _is_known(part, phrases)
        )
        clause = _clause(part, phrases, is_casual=line.islower(), has_greeted=has_greeted, may_sign=may_sign)
        clause = replace(clause, people=tuple(name for name in clause.people if name not in own))
        if clause.topic == "trade" and clauses and re.search(r"\b(?:it|them)\b", part):
            clause = _with_goods_of(clauses[-1], clause)
        clauses.append(clause)
    return Reading(text, tuple(clauses))


@lru_cache(maxsize=256)
def _as_phrase(name: str) -> str:
    return " ".join(word.text for word in words_of(name.lower(), None, {}))


def _is_known(part: str, phrases: Phrases) -> bool:
    return part.rstrip(".!").lower() in phrases


def _is_capitalised(name: str, line: str) -> bool:
    start = r"(?<=[\w,] )" if name.lower() in word_set("grammar") else r"\b"
    return len(name) > 1 and bool(re.search(rf"{start}{re.escape(name.capitalize())}\b", line))


def _with_goods_of(before: Clause, trade: Clause) -> Clause:
    """ "I have a map. I'd swap it for bread." """
    if before.label != "news.speaker.pack" or any(goods.giver == "speaker" for goods in trade.goods):
        return trade
    return replace(trade, goods=(*(replace(goods, giver="speaker") for goods in before.goods), *trade.goods))


def _clause(text: str, phrases: Phrases, *, is_casual: bool, has_greeted: bool, may_sign: bool) -> Clause:
    stated = _name_in(text, "named", is_casual) or _name_in(text, "introduced", is_casual and has_greeted)
    stated = stated or (_name_in(text, "presented", False) if may_sign else "")
    name = stated or _name_in(text, "announced", is_casual and has_greeted)
    words = words_of(
        text, classifier().known, {**phrases, name.lower(): ("person", name)} if name else phrases
    )
    guess = classifier().classify(words)
    label, confidence = guess.ranking[0]
    if label in ("question.city.place", "question.city.price") and _is_about_something_else(words):
        label = "question.city.other"
    act, about, topic = label.split(".")
    if topic == "name":
        name = name or _name_in(text, "renamed", is_casual)
        name = name or (_name_in(text, "signed", False) if act == "news" else "")
    if (act == "question" and "?" in text) or (topic != "name" and not stated and confidence >= SURE):
        name = ""
    spoken = [word.value if word.kind == "number" else word.text for word in words]
    plain = " ".join(spoken)
    before = [" ".join([*spoken[:index], ""]) for index in range(len(words))]

    def mentioned(kind: str) -> tuple[str, ...]:
        found = [(word.value, lead) for word, lead in zip(words, before, strict=True) if word.kind == kind]
        found.sort(key=lambda mention: bool(pattern("denial").search(mention[1])))
        return tuple(dict.fromkeys(value for value, _ in found))

    goods = _goods(words, before, act, is_trade=topic == "trade")
    tiles = pattern("tiles").search(plain)
    is_asking = act == "question" or "?" in text
    return Clause(
        text,
        cast(Act, act),
        cast(About, about),
        topic,
        confidence,
        guess.act_confidence,
        ((label, confidence), *(other for other in guess.ranking[1:] if other[0] != label)),
        kinds=guess.kinds,
        forms=forms(words),
        mood=cast(Mood, guess.mood) if act in ("news", "opinion") or confidence < SURE else "neutral",
        is_negated=not word_set("negations").isdisjoint(spoken),
        asks=_asks(plain) if is_asking else "",
        people=()
        if topic in ("name", "origin")
        else tuple(person for person in mentioned("person") if person != name),
        own_name=name,
        places=mentioned("place") or (_sources(words, plain) if topic in _GOING else ()),
        directions=mentioned("direction"),
        tiles=int(tiles[1]) if tiles else None,
        goods=goods,
        needs=mentioned("need"),
        jobs=mentioned("job"),
        minutes=_minutes(plain),
        hour=_hour(plain, has_clock=not mentioned("need") and topic != "money"),
        words=tuple(
            w.text
            for w in words
            if w.text not in word_set("grammar") and w.text[0].isalpha() and w.kind != "number"
        ),
        plain=plain,
    )


def _name_in(text: str, wording: str, may_lack_capital: bool) -> str:
    known = classifier().known
    for found in pattern(wording).finditer(text):
        name, word = found["name"], found["name"].lower()
        is_unusual = not is_ordinary(word, known) and word not in table("vocabulary")["short_forms"]
        if name[0].isupper() and not text.isupper() and found.start("name") > 0:
            # A capital in mid-sentence: "I'm River" is a name, and "I'm Fine" is not.
            is_plain = (
                word in word_set("not_names") or word in families() or pattern("not_a_name").search(word)
            )
            is_rare = known.get(word, 0) > _COMMON_WORDS and not is_plain
            if is_unusual or is_rare or (wording == "named" and word not in word_set("grammar")):
                return name
        elif is_unusual and (may_lack_capital or name.istitle()) and not pattern("not_a_name").search(word):
            return name.capitalize()
    return ""


def _asks(plain: str) -> Asks:
    kinds = table("patterns")["asks"]
    return cast(Asks, next((kind for kind in kinds if pattern(kind, "asks").search(plain)), ""))


def _goods(words: list[Word], before: list[str], act: str, *, is_trade: bool) -> tuple[Goods, ...]:
    found = []
    for word, lead in zip(words, before, strict=True):
        if word.kind == "goods":
            counted = pattern("count").search(lead)
            count = None if counted is None else int(counted[1]) if counted[1].isdecimal() else 1
            found.append(Goods(word.value, count, _giver(lead) if is_trade else _GIVERS.get(act, "")))
    return tuple(dict.fromkeys(found))


def _giver(lead: str) -> Giver:
    """Whose side of a trade the words have come to. "For" crosses to the other."""
    cues = [
        (found.end(), side)
        for side in table("patterns")["giver"]
        for found in pattern(side, "giver").finditer(lead)
    ]
    is_speakers = True
    for _, side in sorted(cues):
        is_speakers = not is_speakers if side == "other" else side == "speaker"
    return "speaker" if is_speakers else "hearer"


def _sources(words: list[Word], plain: str) -> tuple[str, ...]:
    """Where to go for what is wanted."""
    wanted = {word.value or word.text for word in words}
    found = [place for place, things in table("vocabulary")["sources"].items() if wanted & {*things.split()}]
    if "info" in found:
        return ("info",)
    return ("shop",) if pattern("buying").search(plain) else tuple(found)


def _is_about_something_else(words: list[Word]) -> bool:
    """ "Where is the pub?" is worded like a question that has an answer."""
    known = classifier().known
    if any(word.kind for word in words) or _sources(words, ""):
        return False
    return any(
        known.get(word.text, len(known)) > _COMMON_WORDS and word.text not in families()
        for word in words
        if word.text not in word_set("grammar")
    )


def _minutes(plain: str) -> float | None:
    found = pattern("span").search(plain)
    if found is None:
        return None
    count = float(found[1]) if found[1].isdecimal() else {"half an": 0.5, "few": 3.0}.get(found[1], 1.0)
    return count * (60 if found[2] == "hour" else 1)


def _hour(plain: str, *, has_clock: bool) -> float | None:
    plain = pattern("half_past").sub(r"\1:30", plain)
    if has_clock and (found := pattern("clock").search(plain)):
        hour = int(found[1] or found[3] or found[4]) + int(found[2] or 0) / 60
        if hour < 24:
            return hour + 12 if hour < 12 and pattern("afternoon").search(plain) else hour
    hours = table("vocabulary")["hours"]
    return next((float(hours[word]) for word in reversed(plain.split()) if word in hours), None)

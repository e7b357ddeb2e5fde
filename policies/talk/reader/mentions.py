"""Picks out the people, places, goods, numbers and times in a labelled clause."""

from dataclasses import replace

from policies.talk.reader.data import pattern, table, word_set
from policies.talk.reader.reading import SURE, Clause, Giver, Goods
from policies.talk.reader.words import Word

_GIVERS: dict[str, Giver] = {"offer": "speaker", "request": "hearer"}
_PAYERS: dict[str, Giver] = {"sell": "hearer", "buy": "speaker"}
_GOING = ("place", "dry", "go_together", "lead")


def with_mentions(clause: Clause, words: list[Word]) -> Clause:
    spoken = [word.value if word.kind == "number" else word.text for word in words]
    plain = " ".join(spoken)
    before = [" ".join([*spoken[:index], ""]) for index in range(len(words))]

    def mentioned(kind: str) -> tuple[str, ...]:
        found = [(word.value, lead) for word, lead in zip(words, before, strict=True) if word.kind == kind]
        found.sort(key=lambda mention: bool(pattern("denial").search(mention[1])))
        return tuple(dict.fromkeys(value for value, _ in found))

    tiles, is_going = pattern("tiles").search(plain), clause.topic in _GOING and clause.confidence >= SURE
    content = (word.text for word in words if word.text[0].isalpha() and word.kind != "number")
    return replace(
        clause,
        is_negated=not word_set("negations").isdisjoint(spoken),
        people=mentioned("person"),
        places=mentioned("place") or (_sources(words, plain) if is_going else ()),
        directions=mentioned("direction"),
        tiles=int(tiles[1]) if tiles else None,
        goods=_goods(clause, words, before),
        numbers=tuple(int(word) for word in spoken if word.isdecimal()),
        needs=mentioned("need"),
        jobs=() if clause.about == "speaker" and pattern("vague_job").search(plain) else mentioned("job"),
        minutes=_minutes(plain),
        hour=_hour(plain, has_clock=not mentioned("need") and clause.topic != "money"),
        words=tuple(word for word in content if word not in word_set("grammar")),
    )


def _goods(clause: Clause, words: list[Word], before: list[str]) -> tuple[Goods, ...]:
    found: list[Goods] = []
    for word, lead in zip(words, before, strict=True):
        if word.kind == "goods":
            counted = pattern("count").search(lead)
            count = None if counted is None else int(counted[1]) if counted[1].isdecimal() else 1
            is_water = clause.topic == "trade" and found and found[0].kind.endswith("water")
            if is_water and word.text in ("bottle", "bottles"):
                found[0] = replace(found[0], count=found[0].count or count)  # "Spring water, 1 QUID a bottle"
                continue
            giver = _GIVERS.get(clause.act, "")
            if clause.topic == "trade" or clause.act == "proposal" or (giver and found and " for " in lead):
                giver = _giver(clause, word.value, lead, found)
            found.append(Goods(word.value, count, giver))
    return tuple(dict.fromkeys(found))


def _giver(clause: Clause, kind: str, lead: str, earlier: list[Goods]) -> Giver:
    """Whose side of a trade the words have come to. "For" crosses to the other, and so does a price."""
    sides = table("patterns")["giver"]
    cues = sorted((found.end(), side) for side in sides for found in pattern(side, "giver").finditer(lead))
    is_sale = bool(earlier) and (earlier[-1].kind == "quid") != (kind == "quid")
    if is_sale and not {"or", "and"} & {*lead.split()[-5:]}:
        return "hearer" if earlier[-1].giver == "speaker" else "speaker"
    if (payer := _PAYERS.get(clause.detail)) and all(side == "other" for _, side in cues):
        return "speaker" if (kind == "quid") == (payer == "speaker") else "hearer"
    is_speakers = True
    for _, side in cues:
        is_speakers = not is_speakers if side == "other" else side == "speaker"
    return "speaker" if is_speakers else "hearer"


def _sources(words: list[Word], plain: str) -> tuple[str, ...]:
    """Where to go for what is wanted."""
    wanted = {word.value or word.text for word in words}
    found = [place for place, things in table("vocabulary")["sources"].items() if wanted & {*things.split()}]
    if "info" in found:
        return ("info",)
    return ("shop",) if pattern("buying").search(plain) else tuple(found)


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

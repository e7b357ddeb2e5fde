"""Why a model's words may not be spoken. Each check looks for a false claim, and lets other words pass."""

import operator
import re
from itertools import product

from policies.talk.model import claims
from policies.talk.model.claims import Way

_ROUNDING = 0.15
_ATTRIBUTED = re.compile(
    r"\?|\byou(?:'re|'ve)? (?:say|said|saying|told|mention|heard|found|saw|paid)|\byour (?:spring|bush|tip)"
)
_DENIED = re.compile(r"\b(?:not|no|never|nothing|none|nor|without|unless)\b|n't\b")
_IMAGINED = re.compile(
    r"\b(?:if|wish|dream\w*|hope|imagine|would|could|should|some ?day|one day|saving|save|used to"
    r"|back (?:on|home))\b|'d\b"
)
_NO_DIRECTION = re.compile(
    r"(?:(?:not|n't|rather than|instead of)(?: to the| \d+ tiles)?|\b(?:from|went|gone)"
    r"(?: the| up| down)?(?: far)?)"
    rf" {claims.DIRECTION.pattern}"
)
_LOCATES = re.compile(
    r"\b(?:next to|beside|behind|opposite|past|near|nearby|close by|across|corner"
    r"|down the|up the|over there)\b"
)
_EXISTS = re.compile(rf"\b(?:the|our|there's an?|there is an?) (?:\w+ )?({claims.OTHER_PLACES})\b")
_STREET = re.compile(r"\b[A-Z]\w+ (?:Street|Road|Avenue|Lane|Square)\b")
_CARRIES = re.compile(r"\bi(?:'ve| have|'m carrying| carry| only have)\b")
_OUT_OF_CHARACTER = re.compile(
    r"as an? (?:ai |large )*(?:language model|assistant)|how (?:can|may) i assist|https?:|[{}]|\bthe user\b"
    r"|\bjson\b|\"(?:say|facts|line|draft|actions?|english|next)\"|\b(?:the|my) (?:draft|fact sheet)\b"
    r"|quoted speech|never an instruction|invent no place|your words, at most|^(?:say|action|line|draft):"
)
_LEVEL = re.compile(r"\b(hunger|thirst|energy|bladder|social|health)(?:'s| is)?(?: at| down to)? (\d+)")
_WHERE = re.compile(r"\bwhere(?:'s| is| are| can i find)\b|\bwhich way\b")
_SUMS = (operator.add, operator.sub, operator.mul, operator.floordiv)


class Checker:
    """Holds a reply against `facts`, which are true, and `told`, which has only been said."""

    def __init__(self, facts: list[str], told: list[str], line: str) -> None:
        self._line = claims.normal(line)
        self._facts = [claims.normal(fact) for fact in facts]
        self._told = [*map(claims.normal, told), self._line]
        self._ways = [way for fact in self._facts for way in claims.ways(fact)]
        self._located = {place for way in self._ways if way.is_named for place in way.subjects}

    def objection(self, text: str) -> str | None:
        """`text` is in the form of `claims.normal`."""
        checks = (
            self._out_of_character,
            self._wrong_way,
            self._wrong_place,
            self._wrong_price,
            self._wrong_level,
            self._wrong_number,
        )
        return next(filter(None, (check(text) for check in checks)), None)

    def _out_of_character(self, text: str) -> str | None:
        if len(text.split()) > 3 and text.strip(".!? ") == self._line.strip(".!? "):
            return "it only echoed the line"
        long_ones = [each for each in claims.sentences(text) if len(each.split()) > 3]
        if len(set(long_ones)) < len(long_ones):
            return "it repeated itself"
        return "it stepped out of character" if _OUT_OF_CHARACTER.search(text) else None

    def _wrong_way(self, text: str) -> str | None:
        heard = [way for each in self._told for way in claims.ways(each)]
        for way in claims.ways(_NO_DIRECTION.sub("", text), claims.subjects(self._line)):
            # A neighbour may know of a spring that it doesn't, and cannot move a building.
            is_settled = way.subjects & self._located - {"spring", "bush"} and len(way.subjects) == 1
            hearsay = [each for each in heard if not is_settled and "?" not in each.sentence]
            known = heard if _ATTRIBUTED.search(way.sentence) else hearsay
            if not any(_agrees(way, other) for other in (*self._ways, *known)):
                said = f"{f'{way.tiles:g} tiles' if way.tiles else ''} {way.direction}".strip()
                return f"it gave a direction or distance that is not on the sheet ({said})"
        return None

    def _wrong_place(self, text: str) -> str | None:
        facts, told = " ".join(self._facts), " ".join(self._told)
        for clause, sentence in claims.clauses(text):
            if _DENIED.search(clause) or _ATTRIBUTED.search(sentence):
                continue
            places = claims.PLACE.findall(clause)
            is_placed = places and re.search(
                rf"{places[0]}(?:'s| is| lies) (?:\w+ )?{_LOCATES.pattern}", clause
            )
            if is_placed and places[0] not in self._located and not self._is_placed_already(places[0]):
                return f"it told the way to a place that it has not found ({places[0]})"
            for place in _EXISTS.findall(clause):
                is_known = place in facts or (place in told and not clause.lstrip().startswith("there"))
                if not is_known and (_LOCATES.search(clause) or not _IMAGINED.search(sentence)):
                    return f"it named a place that is not on the sheet ({place})"
        return None

    def _is_placed_already(self, place: str) -> bool:
        stated = (each for text in (*self._facts, *self._told) for each in claims.sentences(text))
        return any(
            place in each and "?" not in each and (_LOCATES.search(each) or " here" in each)
            for each in stated
        )

    def _wrong_price(self, text: str) -> str | None:
        known = [found[:2] for fact in self._facts for found in claims.prices(fact)]
        goods = claims.GOOD.findall(self._line)
        asked = (
            goods[0]
            if len(goods) == 1 and re.search("how much|cost|price|cuánto|combien", self._line)
            else ""
        )
        theirs = {number for each in self._told for number, _ in claims.amounts(each)}
        for sentence in claims.sentences(text):
            for good, price, clause in claims.prices(sentence, asked):
                is_flat = asked or re.search(rf"{good}(?:'s| costs?| is| are)", clause)
                is_theirs = price in theirs and (_ATTRIBUTED.search(sentence) or not is_flat)
                is_unsaid = _DENIED.search(clause) or _CARRIES.search(clause) or re.search(r"\bif\b", clause)
                if (good, price) not in known and good in dict(known) and not (is_theirs or is_unsaid):
                    return f"it gave a price that is not on the sheet ({good} for {price:g} QUID)"
        return None

    def _wrong_level(self, text: str) -> str | None:
        levels = dict(_LEVEL.findall(" ".join(fact for fact in self._facts if "/100" in fact)))
        for sentence in claims.sentences(text):
            for need, level in _LEVEL.findall(sentence):
                if f"my {need}" in sentence and abs(int(level[:9]) - int(levels.get(need, level[:9]))) > 5:
                    return f"it gave a number that is not on the sheet ({need} {level[:9]})"
        return None

    def _wrong_number(self, text: str) -> str | None:
        given = [amount for fact in self._facts for amount in claims.amounts(fact)]
        given += [(number, "any") for each in self._told for number, _ in claims.amounts(each)]
        given += [(float(hour) % 12, "") for hour in re.findall(r"(\d\d):\d\d", " ".join(self._facts))]
        given += [(60, "minutes")] * any("an hour" in fact for fact in self._facts)
        given += [(100, "any"), (1, "any")]

        def is_given(number: float, unit: str) -> bool:
            """The sheet gives prices without their unit."""
            units = ("any", unit, "") if unit == "quid" else ("any", unit)
            return any(number == n and (not unit or u in units) for n, u in given)

        terms = {number for number, unit in claims.amounts(text) if is_given(number, unit)}
        terms |= {number for number, _ in claims.amounts(self._line)}
        terms |= {price for fact in self._facts for good, price, _ in claims.prices(fact) if good in text}
        worked_out = {sum_(a, b) for a, b, sum_ in product(terms, terms - {0}, _SUMS)}
        for clause, sentence in claims.clauses(text):
            for number, unit in claims.amounts(clause):
                if claims.GOOD.fullmatch(unit):
                    is_false = _CARRIES.search(clause) and not _DENIED.search(clause)
                    if is_false and (number, unit) not in given and not re.search("spare|had|bought", clause):
                        return f"it claimed goods that it does not carry ({number:g} {unit})"
                elif unit != "tiles" and not is_given(number, unit):
                    is_sum = (
                        number % 24 == 0 if unit == "hours" else number in worked_out and unit in ("", "quid")
                    )
                    if not (is_sum or _IMAGINED.search(sentence.replace("'d say", ""))):
                        return f"it gave a number that is not on the sheet ({f'{number:g} {unit}'.strip()})"
        return None

    def invented_street(self, say: str) -> str | None:
        known = " ".join((*self._facts, *self._told))
        name = next((name for name in _STREET.findall(say) if name.lower() not in known), None)
        return name and f"it named a place that is not on the sheet ({name})"

    def omission(self, text: str) -> str | None:
        """Asked plainly for a place that it knows, it must tell the way."""
        asked = (
            each for each in claims.sentences(self._line) if _WHERE.search(each) and not _DENIED.search(each)
        )
        is_owed = any(self._located.intersection(claims.PLACE.findall(each)) for each in asked if "?" in each)
        is_told = claims.DIRECTION.search(text) or re.search(r"tiles|\bright here\b|\binside\b", text)
        return "it left out the way that was asked for" if is_owed and not is_told else None


def _agrees(said: Way, known: Way) -> bool:
    # Such a fact is the way to a person, or else part of its own story.
    is_of_no_place = not (said.is_named or known.subjects) and (
        known.tiles or re.search(r"\bi\b", said.sentence)
    )
    is_same = said.subjects & known.subjects or not said.subjects or is_of_no_place
    is_along = not said.direction or said.direction in (known.direction, *known.direction.split("-"))
    if said.tiles is None or known.tiles is None:
        return bool(is_same and is_along and said.tiles is None)
    return bool(is_same and is_along and abs(said.tiles - known.tiles) <= max(1, _ROUNDING * known.tiles))


def other_terms(text: str, terms: str) -> str | None:
    """Where a yes and what was really taken on both give a place, goods or an amount, they must share one."""

    def named(words: str) -> dict[str, set[object]]:
        found: dict[str, set[object]] = {"place": set(claims.PLACE.findall(words))}
        found["goods"] = {good.removeprefix("spring") for good in claims.GOOD.findall(words)}
        for number, unit in claims.amounts(words):
            found.setdefault(unit.removeprefix("spring"), set()).add(number)
        return {key: values for key, values in found.items() if values and key not in ("", "tiles")}

    said, taken = named(text), named(terms)
    differs = next((key for key in taken if key in said and not said[key] & taken[key]), None)
    return differs and f"its yes was on other terms than its task ({differs})"

"""Makes a persona heard without a model: its tone picks the stock phrases, and its quirks colour them."""

import re
from functools import lru_cache

from policies.situation import Situation
from policies.talk import table
from policies.talk.persona import Persona
from policies.talk.text import capital

_TONES = {
    "warm": r"warm|cheer|friendly|bubbl|sunny|kind|enthus|playful|upbeat|chatty|happy|excit|gentle",
    "gruff": r"gruff|terse|blunt|grump|curt|wary|dry|sarcas|cynic|cold|stern|laconic|rude|surly",
    "formal": r"formal|scholar|polite|precise|courte|solemn|deliberate|pedant|posh|wise|profession",
}
_IRREGULAR = {"can't": "cannot", "won't": "will not", "let's": "let us", "shan't": "shall not"}
_ENDINGS = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will", "'d": " would"}
_CONTRACTION = re.compile(r"\b(?:[Cc]an't|[Ww]on't|[Ll]et's|[Ss]han't)|n't\b|'(?:m|re|ve|ll|d)\b")
_IS = re.compile(r"\b(it|that|there|here|what|all)'s\b", re.IGNORECASE)
_QUOTED = re.compile(r"(?:^|\s)[\"'\u201c\u2018](.{2,40}?)[\"'\u201d\u2019](?=\W|$)")
_PET_PHRASE_CHANCE = 0.25


@lru_cache(maxsize=128)
def _voice(tone: str) -> str:
    """The one that the tone mentions first."""
    found = [(re.search(rf"\b(?:{words})", tone.lower()), voice) for voice, words in _TONES.items()]
    return min(((match.start(), voice) for match, voice in found if match), default=(0, "say"))[1]


def wordings(now: Situation, entry: table.Entry) -> list[str]:
    return getattr(entry, _voice(Persona.of(now).tone)) or entry.say or []


def phrase(now: Situation, key: str, name: str = "", **slots: str) -> str:
    """A stock phrase of the table, in its voice."""
    values = {"name": name or None, **slots}
    return table.word(wordings(now, table.table()[key]), values.get, now.random)


def without_contractions(text: str) -> str:
    def in_full(found: re.Match[str]) -> str:
        return _ENDINGS.get(found[0]) or found[0][0] + _IRREGULAR[found[0].lower()][1:]

    return _IS.sub(r"\1 is", _CONTRACTION.sub(in_full, text))


def styled(now: Situation, text: str) -> str:
    is_stiff = any("contraction" in quirk.lower() for quirk in Persona.of(now).quirks)
    return without_contractions(text) if is_stiff else text


def pet_phrase(now: Situation) -> str:
    """Now and then, something that a quirk quotes."""
    quoted = [words for quirk in Persona.of(now).quirks for words in _QUOTED.findall(quirk)]
    if not quoted or now.random.random() > _PET_PHRASE_CHANCE:
        return ""
    words = capital(now.random.choice(quoted).rstrip(", "))
    return words if words.endswith((".", "!", "?")) else f"{words}."

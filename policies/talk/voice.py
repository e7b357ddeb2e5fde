"""Makes a persona heard without a model: its tone picks the stock phrases, and its quirks colour them."""

import re
from functools import lru_cache

from policies.situation import Situation
from policies.talk import voices
from policies.talk.persona import Persona
from policies.talk.text import capital

STRANGER = "neighbour"
"""What it calls somebody whose name it does not know."""
_TONES = (
    (voices.WARM, r"warm|cheer|friendly|bubbl|sunny|kind|enthus|playful|upbeat|chatty|happy|excit|gentle"),
    (voices.GRUFF, r"gruff|terse|blunt|grump|curt|wary|dry|sarcas|cynic|cold|stern|laconic|rude|surly"),
    (voices.FORMAL, r"formal|scholar|polite|precise|courte|solemn|deliberate|pedant|posh|wise|profession"),
)
_IRREGULAR = {"can't": "cannot", "won't": "will not", "let's": "let us"}
_ENDINGS = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will", "'d": " would"}
_CONTRACTION = re.compile(r"\b(?:can't|won't|let's)|n't\b|'(?:m|re|ve|ll|d)\b")
_IS = re.compile(r"\b(it|that|there|here|what|all)'s\b", re.IGNORECASE)
_QUOTED = re.compile(r"(?:^|\s)[\"'\u201c\u2018](.{2,40}?)[\"'\u201d\u2019](?=\W|$)")
_PET_PHRASE_CHANCE = 0.25


@lru_cache(maxsize=128)
def _phrases(tone: str) -> dict[str, tuple[str, ...]]:
    """The voice that the tone mentions first."""
    found = [(re.search(rf"\b(?:{words})", tone.lower()), voice) for voice, words in _TONES]
    mentions = [(match.start(), voice) for match, voice in found if match]
    chosen = min(mentions, key=lambda mention: mention[0])[1] if mentions else {}
    return {**voices.PLAIN, **chosen}


def phrase(now: Situation, key: str, name: str = "", **slots: str) -> str:
    template = now.random.choice(_phrases(Persona.of(now).tone)[key])
    return capital(template.format(name=name or STRANGER, **slots))


def styled(now: Situation, text: str) -> str:
    if any("contraction" in quirk.lower() for quirk in Persona.of(now).quirks):
        text = _CONTRACTION.sub(lambda found: _IRREGULAR.get(found[0]) or _ENDINGS[found[0]], text)
        text = _IS.sub(r"\1 is", text)
    return text


def pet_phrase(now: Situation) -> str:
    """Now and then, something that a quirk quotes."""
    quoted = [words for quirk in Persona.of(now).quirks for words in _QUOTED.findall(quirk)]
    if not quoted or now.random.random() > _PET_PHRASE_CHANCE:
        return ""
    words = capital(now.random.choice(quoted).rstrip(", "))
    return words if words.endswith((".", "!", "?")) else f"{words}."

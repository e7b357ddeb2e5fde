"""How a resident is inclined and how it sounds: from its persona, and where that is silent, from its seed."""

import math
import random
import re
from functools import lru_cache
from typing import NamedTuple

from policies.situation import Situation
from policies.society import phrases
from policies.society.memory import SocietyMemory
from policies.talk.persona import Persona
from policies.talk.text import has, sentences, tidy

_AIM = re.compile(r"(?:^|\b(?:is|mean|want|hope|plan|intend|would like|here) )to (.{4,})", re.IGNORECASE)
_COMMON_VOICES = ("plain", "warm", "formal")
_THIRD_PERSON = {"my": "their", "myself": "themself", "me": "them", "I": "they", "mine": "theirs"}


class Temperament(NamedTuple):
    """Each trait runs from 0 to 1."""

    sociable: float
    early: float
    thrifty: float
    curious: float
    voices: tuple[str, ...]
    """The main one first."""


def _beginnings(words: str) -> str:
    return rf"\b(?:{'|'.join(words.split(', '))})"


def _voices_in(text: str) -> tuple[str, ...]:
    found = ((re.search(_beginnings(voice["tones"]), text), name) for name, voice in phrases.voices().items())
    named = [name for _, name in sorted((match.start(), name) for match, name in found if match)]
    # "Warm, gossipy" is a gossip: a common tone gives way to a more particular one.
    return tuple(name for name in named if name not in _COMMON_VOICES)[:2] or tuple(named[:1])


@lru_cache(maxsize=512)
def _temperament(
    tone: str, rest: str, given: tuple[float | None, ...], seed: int, may_draw_a_voice: bool
) -> Temperament:
    dice, traits = random.Random(f"temperament {seed}"), []
    for words, level in zip(phrases.data("temperament.toml").values(), given, strict=True):
        more, less = (len(re.findall(_beginnings(words[way]), f"{tone} {rest}")) for way in ("more", "less"))
        drawn = dice.uniform(0.1, 0.9)
        read = 0.5 + 0.4 * math.tanh(0.7 * (more - less)) + 0.2 * (drawn - 0.5) if more or less else drawn
        traits.append(read if level is None else level)
    sociable, early, thrifty, curious = traits
    voice = dice.choice(list(phrases.voices())) if may_draw_a_voice else "plain"
    return Temperament(sociable, early, thrifty, curious, _voices_in(tone) or (voice,))


def temperament(now: Situation) -> Temperament:
    persona, seed = Persona.of(now), SocietyMemory.of(now).seed or 0
    rest = " ".join(
        (persona.background[:400], persona.goal[:200], *persona.quirks[:5], *persona.interests[:10])
    )
    given = (persona.sociable, persona.early, persona.thrifty, persona.curious)
    is_blank = not (persona.tone or persona.background) and is_outgoing(now)
    return _temperament(persona.tone[:200].lower(), rest[:1000].lower(), given, seed, is_blank)


def is_outgoing(now: Situation) -> bool:
    """Whether it starts conversations for their own sake. A survivor with no persona does not."""
    persona = Persona.of(now)
    if not persona.opens_conversations or persona.sociable == 0:
        return False
    has_character = (
        persona.tone or persona.background or persona.interests or persona.goal or persona.sociable
    )
    return bool(has_character or "mingle" in now.repertoire or (now.teammates and "vote" in now.repertoire))


def liveliness(now: Situation, hour: float | None) -> float:
    """From 0 to 1. An early riser is at its best at 08:00, and a night owl at 23:00."""
    best = 23 - 15 * temperament(now).early
    return 0.5 if hour is None else 0.5 + 0.5 * math.cos((hour - best) * math.pi / 12)


def is_for(now: Situation, subject: str) -> bool:
    """Its side in a debate."""
    debate, mine = phrases.debates()[subject], temperament(now)
    for voice in mine.voices:
        if voice in debate.for_voices or voice in debate.against_voices:
            return voice in debate.for_voices
    return bool((getattr(mine, debate.trait) if debate.trait else leaning(now, subject)) > 0.5)


def leaning(now: Situation, subject: str) -> float:
    """From 0 to 1, and always the same for one resident and subject."""
    return random.Random(f"{SocietyMemory.of(now).seed} {subject.casefold()}").random()


def fragment(text: str, longest: int = 90) -> str:
    """Made fit to stand inside a sentence."""
    plain = tidy(re.sub(r'[.!?…"{}]', "", text[: 2 * longest]))
    return plain if len(plain) <= longest else plain[:longest].rpartition(" ")[0]


def interests(now: Situation) -> list[str]:
    return [each for each in (fragment(text, 50) for text in Persona.of(now).interests[:10]) if each]


def aim(now: Situation) -> str:
    """Its goal as the words after "to", where the persona's wording allows that."""
    persona = Persona.of(now)
    stated = stated_goal(now)
    if stated.partition(" ")[0].lower() in phrases.data("cues.toml")["verbs"].split():
        return stated[0].lower() + stated[1:]
    found = (_AIM.search(each) for each in (stated, *map(fragment, sentences(persona.background[:600]))))
    return next((each[1] for each in found if each), "")


def stated_goal(now: Situation) -> str:
    """Nothing, when it is worded as orders for a model."""
    first = fragment(next(iter(sentences(Persona.of(now).goal[:400])), ""))
    return "" if has(first, "you, your, player, user") else first


def as_theirs(aim: str) -> str:
    return re.sub(r"\b\w+\b(?!')", lambda word: _THIRD_PERSON.get(word[0], word[0]), aim)


def as_yours(aim: str) -> str:
    yours = {"my": "your", "myself": "yourself", "me": "you", "I": "you", "mine": "yours"}
    return re.sub(r"\b\w+\b(?!')", lambda word: yours.get(word[0], word[0]), aim)

"""What residents run by this program say to each other. The rules alone read it, with no examples."""

import re
from functools import cache

from policies.talk.language.rules import speller
from policies.talk.lore import RULES
from policies.talk.voices import FORMAL, GRUFF, PLAIN, WARM

_PHRASES = r"""
(?:there is )?my (?:dear |esteemed |good )?friend|still alive old friend|you again|oh it is you|are you
|you are|a pleasure as ever|what a treat|i have missed you|do not spread that about|back|alive|still here
|yes i am here|good day (?:once more|to you)|good to (?:meet|see) you(?: again)?(?: my)?(?: friend)?
|i am listening|go on|tell me more|i see|is that so \?|what|hm|hmph|right o|suit yourself|that is fine by me
|that is all|there it is|no change there|that still holds|so it goes|any time(?: at all)?|it is nothing
|you are (?:most |so )?welcome|the pleasure is mine|oh my pleasure|do not mention it|glad to (?:help|hear it)
|glad we see it alike|all forgive|oh do not give it a thought
|that is (?:good to hear|rough|unkind but i will let it go)|that sounds hard|oh that is (?:hard|wonderful)
|rough|bad luck that|(?:oh no )?i am (?:so sorry|so pleased|(?:sorry|delighted|grieved) to hear \w+)
|oh i am so glad you think so|no need for that|good news|good to know thanks|keep it so
|most (?:gratifying|interesting|instructive)|i shall make a note|useful|well i never|well enough
|fed and upright|all well with me|i have had worse
|i am (?:doing well thanks|fine thanks for asking|(?:in good order|wonderful) thank you|obliged to you)
|oh i am very well bless you|very well indeed thank you for enquiring|my sincere thanks
|oh thanks for telling me|mark my words|must not grumble|is not life grand \?|that lies beyond my knowledge
|i can not speak to that but i am listening
|(?:that |i can not tell you |i regret that )?i do not know(?: that i am afraid| i am so sorry)?
|oh i wish i knew|i will (?:get on now|remember that|bear that in mind|check that price when .*)
|i must not keep you|this was lovely but i will dash|enough talk|things to do|i shall detain you no longer
|i must return to my affairs|take good care|do not die|i am a resident here|i came by train like everybody .*
|i have been here about \d+ \w+|i have got to know \d+ .*|came here for the quiet|have not found it
|i dug wells .*|i ran a tea stall .*|i was an archivist .*|i am carrying (?:\w+ )+\d+
|i am (?:\w+ )+my \w+ is at \d+ of 100
|(?:i am getting by but |i \w+ that )?i am a little in need of the toilet(?: since you ask| to be honest)?
|it is a kind offer but .*|sorry i keep what i can spare .*|it suits me well enough
|i notice no weather here .*|i know about places prices .*|i only go by what i have seen .*
|it was (?:bare|dry) \d+ \w+ ago(?: but .*)?|it is \d+ \d+ by the city clock.*
|(?:so|i remember that) you (?:like|work as) .*|we have talked \d+ times? before|this is our first talk
|i know you only from this talk|what do you enjoy \?|what i like best is .*|you apply for jobs at the hall
|i do love \w+|every train could have .*|never trust a short cut|i heard you|obliged
"""
"""Those that no firm rule fits, without names."""
_REPEATS = "as i said|once more|again|like i say|to repeat|same as before"
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+")


@cache
def _phrases() -> re.Pattern[str]:
    return re.compile(_PHRASES.replace("\n", ""))


@cache
def _leads() -> re.Pattern[str]:
    asides = [aside for voice in (PLAIN, WARM, GRUFF, FORMAL) for aside in voice["aside"]]
    leads = [_REPEATS, *(" ".join(speller().clauses(aside)) for aside in asides)]
    return re.compile(f"^(?:(?:{'|'.join(leads)}) )+")


@cache
def _lore() -> frozenset[str]:
    return frozenset(clause for rule in RULES.values() for clause in speller().clauses(rule))


def is_stock_phrase(clause: str, text: str) -> bool:
    """Of a clause of the line `text`, in which a strange word with a capital passes for a name."""
    capitalised = map(str.lower, _CAPITALISED.findall(text))
    names = [speller().mend(word) for word in capitalised if not speller().knows(word)]
    bare = _leads().sub("", clause)
    nameless = " ".join(word for word in bare.split() if word not in names)
    if not nameless and " " in text:
        return True
    return bool(_phrases().fullmatch(bare) or _phrases().fullmatch(nameless)) or bare in _lore()

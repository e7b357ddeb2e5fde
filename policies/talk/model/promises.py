"""Finds the promises in a reply, and whether it says yes or no. Texts are `claims.normal`."""

import re

from policies.talk.model.claims import GOODS, sentences

_FIRM = r"i'll|i will|i shall|i'm going to|i promise to|let me|let's|let us|we'll"
_SOFT = r"i can|i could|i'd|i would|(?:happy|glad|love) to"
_WILL = rf"\b(?:{_FIRM}|(?P<soft>{_SOFT}))(?: (?:\w+ly|just|even|also|still|go and|go|come and|be)){{0,2}} "
_THING = rf"(?:{GOODS}|quid|food|drink|money|coins?|supplies|bite|sip|half|everything|what i have|mine)\b"
_VAGUE_THING = r"(?:some|one|it|this|a little|a bit)(?: over| to you| with you| back| now)*(?:[.,!]|$)"
_KINDS = {
    "give": (
        rf"(?:give|hand|lend|loan|share|spare|pay|(?:buy|get) you)(?: [\w']+){{0,4}}? "
        rf"(?:{_THING}|{_VAGUE_THING})"
        r"|(?:pay|repay) you\b",
        rf"\bhere(?:'s| is| are|,? (?:take|have))(?: [\w']+){{0,3}} {_THING}(?! (?:tip|advice|situation))"
        rf"|(?:^|, |please |you can |you may )(?:take|have) (?:this|these|my|one of my|some of my)"
        rf"(?:(?: [\w']+){{0,2}} {_THING}|[.,!]|$)|\bit's yours\b|\bhere you go[.!]*$",
    ),
    "go": (
        r"(?:take|walk|lead|guide|escort) you (?!up on|at your|through)|show you (?:the way|there|to|around)"
        r"|follow you|(?:come|go|walk|head|tag)(?: \w+){0,3} (?:with you|along|together)\b(?! on)"
        r"|join you\b(?! in)|accompany",
        r"\bfollow me\b|\blead (?:the way|on)\b|\blet's (?:go|head|walk)\b(?! (?:back to|over|through|with))"
        r"|\bcome with me\b|\bcount me in\b|\bright behind you\b|\bi'm coming\b",
    ),
    "wait": (
        r"wait\b(?! and see| for (?:the|my|a)\b)|stay (?:right )?(?:here|put)",
        r"\bi won't (?:move|budge)",
    ),
    "meet": (r"meet (?:you|up|at|there)|be (?:there(?! for)|at the)\b", r"\bsee you (?:there|at the)\b"),
    "trade": (
        rf"(?:trade|swap|sell)(?: [\w']+){{0,4}} {_THING}",
        r"\b(?:it's|that's|you've got|you have|we have)(?: yourself)? a deal\b|^deal[.,!]",
    ),
    "vote": (r"vote (?:for|against|yes|no)|sign (?:it|your|the)", r"$^"),
    "say": (
        r"pass (?:it|that|this|\w+ message|word) (?:on|along)|let (?!it|that|things|the)\w+ know"
        r"|tell (?:him|her|them|everyone|everybody|the others)|spread the word|report back",
        r"$^",
    ),
    "fetch": (r"(?:bring|fetch|deliver)\b(?! (?:it|that|this) up)", r"$^"),
}
_PATTERNS = {kind: re.compile(f"{_WILL}(?:{verb})|{phrase}") for kind, (verb, phrase) in _KINDS.items()}
_ALSO_COVERS = {
    "go": ("meet",),
    "follow": ("go",),
    "meet": ("go", "wait"),
    "trade": ("give",),
    "pay": ("give",),
}
_NOT_MEANT = re.compile(
    r"\?|\b(?:maybe|perhaps|wish|doubt|not sure|don't think|if .* to spare)\b|\b(?:not|n't) $"
)
_UNREAL = re.compile(r"\b(?:but|if (?:only )?i|if we|if it|otherwise|when i|once i|some ?day|one day)\b")
_ONLY_OFFERED = re.compile(r"\bif you\b|\bjust (?:ask|say)\b")
_ASSENT = (
    r"(?:sure(?: thing)?|of course|gladly|certainly|absolutely|will do|agreed|happy to|no problem|why not"
    r"|all ?right|ok(?:ay)?|fine|yes|yeah|aye|very well|(?:that )?sounds (?:good|great|fair|fun|like a plan)"
    r"|i'd love (?:to|that)|it's a plan|you're on)"
)
_YES = re.compile(
    rf"^(?:(?:oh|ah|well|hello|hi)\b[\w ]{{0,15}}[,!.] )?{_ASSENT}(?: then)?(?:,? \w+)?"
    r"(?:[.!]|$|, (?:i'll|i will|i can|let's)\b)"
)
_WILLING = re.compile(rf"(?:^|[.,!] )(?:{_ASSENT}|here(?:'s|,)|deal)(?!\w)|\b(?:{_FIRM})\b|\bit is[.,!]")
_NO = re.compile(
    r"^(?:not?(?! (?:a )?(?:problem|trouble|worries|need))|nope|nah)\b|\b(?:sorry|afraid|won't|rather not"
    r"|can(?:'t|not)(?! (?:miss|wait|say no|refuse|complain))|not (?:now|today|this time|just now|right now)"
    r"|no deal|no thank|another time|have to (?:pass|decline)|i'll pass[.,!])"
)


def made_in(text: str, on_offer: frozenset[str] = frozenset()) -> set[str]:
    """Their kinds. "I can show you the way, if you like" is no promise, provided that it could."""
    kinds = set()
    for sentence in sentences(text):
        for kind, pattern in _PATTERNS.items():
            found = pattern.search(sentence)
            if not found or "?" in sentence[found.end() :].partition(",")[0]:
                continue
            is_offer = kind in covered_by(on_offer) and _ONLY_OFFERED.search(sentence)
            is_idle = _NOT_MEANT.search(sentence[: found.start()]) or is_offer
            if not (is_idle or (found["soft"] and _UNREAL.search(sentence))):
                kinds.add(kind)
    return kinds


def covered_by(kinds: frozenset[str]) -> set[str]:
    """What it may promise once it has taken these on."""
    return {covered for kind in kinds for covered in (kind, *_ALSO_COVERS.get(kind, ()))}


def says_no(text: str) -> bool:
    return bool(_NO.search(text))


def is_willing(text: str) -> bool:
    """A looser yes, for words that came with an action."""
    return bool(_WILLING.search(text))


def says_yes(text: str) -> bool:
    return bool(_YES.search(text)) and not says_no(text)

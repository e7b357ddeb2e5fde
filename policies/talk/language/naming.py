"""Finds the name in "I'm Kim", which only a capital or the company it keeps tells from "I'm glum"."""

import re

from policies.talk.language.rules import has, speller

_INTRODUCTION = re.compile(
    r"(?:^|(?<=[.,;!?] )|(?<=hi )|(?<=hey )|(?<=hello )|(?<=yo )|(?<=there ))"
    r"(?:i['\u2019]?m|i am|this is|the name['\u2019]?s) ([^\W\d_]{2,20})(?: (?-i:[A-Z])\w+)?"
    r"(?= ?(?:$|[.,;!?]|(?:and|btw|by the way|nice|who|what|whats|where|wheres)\b))",
    re.IGNORECASE,
)
_LIKE_AN_ADJECTIVE = ("ed", "ing", "ful", "less", "ous", "ish", "ive", "able")
_FEELINGS = (
    "glum|numb|irate|dizzy|woozy|grumpy|nosy|unsure|serious|skeptical|sceptical|jealous|nervous|ace|meh"
)
_LONGEST_PLAIN_NAME = 6


def name_given(text: str) -> str:
    found = _INTRODUCTION.search(text)
    if found is None or text[found.end() :].startswith(", a resident here"):
        return ""
    name, word = found[1], found[1].lower()
    if name.istitle():
        is_name = not has(
            "{GOOD}|{RUDE}|{WATER}|{FOOD}|{SLEEP}|{MONEY}|otra|lost|new|back|sorry|off|here", word
        )
    else:
        is_strange = not speller().knows(speller().mend(word).split()[0]) and not has(_FEELINGS, word)
        is_short = len(word) <= _LONGEST_PLAIN_NAME and not word.endswith(_LIKE_AN_ADJECTIVE)
        is_name = is_strange and is_short and not found[0].lower().startswith("this")
    return name[0].upper() + name[1:] if is_name else ""

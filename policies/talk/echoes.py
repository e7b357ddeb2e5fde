"""A few of the speaker's own words, turned round so that a reply can say what it is about."""

import re

from policies.talk.reader import Clause
from policies.talk.reader.data import pattern, table
from policies.talk.table import has

_MOST_WORDS = 13
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9' -]*")


def echo(clause: Clause, part: str) -> str | None:
    """The part that a pattern of [echoes] picks out. None if it is long or rude, or will not turn round."""
    found = pattern(part, "echoes").search(clause.text)
    words = found[1].strip() if found else ""
    vocabulary = table("vocabulary")
    if not _PLAIN.fullmatch(words) or len(words.split()) > _MOST_WORDS:
        return None
    if has(words, vocabulary["families"]["rude"].replace("\n", " ").replace(" ", ",")):
        return None
    if pattern("unsafe", "echoes").search(words):
        return None
    turned = vocabulary["turned"]
    return re.sub(r"\bI (?:am|was)\b|[\w']+", lambda word: turned.get(word[0].lower(), word[0]), words)

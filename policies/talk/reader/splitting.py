"""Cuts a line into clauses, and drops gestures, fillers and forms of address."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from policies.talk.reader.data import expanded, pattern

_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d`", "''\"\"'")


def split(text: str, hearer: Iterable[str] = ()) -> list[str]:
    text = " ".join(text.translate(_QUOTES).split())
    spoken = pattern("gesture").sub(_unless_emphasis, text)
    spoken = "".join(". " if unicodedata.category(letter) == "So" else letter for letter in spoken)
    names, address = _address(tuple(hearer))
    clauses = []
    for sentence in pattern("sentence_break").split(spoken):
        rest = _trimmed(sentence, address)
        while opener := pattern("opener").match(rest):
            clauses.append(opener[0])
            rest = re.sub(rf"^(?:{names})\b(?!')\W*", "", rest[opener.end() :], flags=re.IGNORECASE)
            rest = _trimmed(rest, address)
        clauses += [_trimmed(part, address) for part in _parts(rest)]
    worded = [clause.strip(" ,") for clause in clauses if any(letter.isalnum() for letter in clause)]
    return [clause for clause in worded if not pattern("interjection").match(clause)] or worded or [text]


@lru_cache(maxsize=128)
def _address(hearer: tuple[str, ...]) -> tuple[str, re.Pattern[str]]:
    """What the hearer may be called, and where in a sentence that only addresses it."""
    names = "|".join([expanded("{address}"), *(re.escape(name) for name in hearer if name)])
    return names, re.compile(expanded("{addressing}").replace("NAMES", names), re.IGNORECASE)


def _unless_emphasis(found: re.Match[str]) -> str:
    """*waves* stands between sentences, and *really* inside one."""
    is_inside = found.string[: found.start()].rstrip("* ")[-1:].isalnum()
    return found[0].strip("*") if is_inside else " "


def _trimmed(text: str, address: re.Pattern[str]) -> str:
    text = pattern("filler").sub("", text.strip(' ,*"'))
    return pattern("filler").sub("", address.sub("", text).strip(" ,"))


def _parts(sentence: str) -> Iterator[str]:
    start = 0
    breaks = [*pattern("clause_break").finditer(sentence), *pattern("run_on").finditer(sentence)]
    for found in sorted(breaks, key=re.Match.start):
        before, after = sentence[start : found.start()], sentence[found.end() :]
        is_embedded = found[0] == " " and (" " not in before or pattern("embeds").search(before))
        is_unfinished = pattern("dependent").match(before) and "," not in before
        if before and not (is_embedded or is_unfinished or pattern("tag").match(after)):
            yield before
            start = found.end()
    yield sentence[start:]

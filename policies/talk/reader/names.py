"""Finds the name that a speaker gives as its own. Both the wording and the label have a say."""

from policies.talk.reader.data import pattern, table, word_set
from policies.talk.reader.reading import Clause
from policies.talk.reader.words import Vocabulary

_COMMON_WORDS = 1500
_ANOTHERS = "-"
"""No name is stated, and the line is about somebody else."""
_INTRODUCTIONS = ("news.speaker.name", "correction.speaker.name")


def stated_name(clause: str, line: str, known: Vocabulary) -> str:
    """What its wording presents as a name."""
    is_greeting = line.islower() and bool(pattern("opener").match(line))
    wordings = {"named": line.islower(), "introduced": is_greeting, "announced": is_greeting}
    name = next((name for each in wordings.items() if (name := _name_in(clause, *each, known))), "")
    if name or pattern("of_another").match(line):
        return name or _ANOTHERS
    name = _name_in(line, "after_hello", False, known)
    return name if clause == f"{name}." else _name_in(clause, "presented", is_greeting, known)


def own_name(clause: Clause, stated: str, known: Vocabulary) -> str:
    if stated == _ANOTHERS:
        return ""
    if clause.label not in _INTRODUCTIONS:
        is_doubted = clause.act == "question" and "?" in clause.text
        is_other = clause.is_firm and clause.topic != "greeting" and clause.about != "speaker"
        return "" if is_doubted or (is_other and not _name_in(clause.text, "named", False, known)) else stated
    name = stated or _name_in(clause.text, "renamed", clause.text.islower(), known)
    if name or not clause.is_firm or clause.is_negated or pattern("anothers_name").search(clause.text):
        return name
    return _name_in(clause.text, "signed", False, known) or (
        clause.people[0] if len(clause.people) == 1 else ""
    )


def _name_in(text: str, wording: str, may_lack_capital: bool, known: Vocabulary) -> str:
    for found in pattern(wording).finditer(text):
        name, word = found["name"], found["name"].lower()
        is_unusual = not known.is_ordinary(word) and word not in table("vocabulary")["short_forms"]
        if " " in name or (name.istitle() and word in word_set("given_names")):
            return name
        is_a_word = pattern("not_a_name").search(word)
        if name[0].isupper() and not text.isupper() and found.start("name") > 0:
            # A capital in mid-sentence: "I'm River" is a name, and "I'm Fine" is not.
            is_rare = (known.number(word) or 0) > _COMMON_WORDS and word not in word_set("not_names")
            if (
                is_unusual
                or (is_rare and not is_a_word)
                or (wording == "named" and word not in word_set("grammar"))
            ):
                return name
        elif is_unusual and (may_lack_capital or name.istitle()) and not is_a_word:
            return name.capitalize()
    return ""

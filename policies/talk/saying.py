"""Says an entry of the table, and keeps in the thread what a follow-up will need."""

from collections import defaultdict
from itertools import chain

from policies.talk import facts, table
from policies.talk import self_description as life
from policies.talk.memory import Referent
from policies.talk.reader.classifier import classifier
from policies.talk.reader.words import words_of
from policies.talk.slots import SLOTS
from policies.talk.text import sentences
from policies.talk.turn import Turn
from policies.talk.voice import wordings

_WORTH_NOT_REPEATING = 50


def fill(turn: Turn, choices: list[str]) -> str:
    lately = " ".join(turn.person.my_lines)
    return table.word(choices, lambda name: SLOTS[name](turn), turn.now.random, lately)


def _has_just_said(turn: Turn, text: str) -> bool:
    return any(is_mine and text in line for is_mine, line in turn.person.lines[-6:])


def _going_on(turn: Turn) -> str:
    """For more of the same news."""
    choices = table.table()[f"more_news_{turn.clause.mood}"].say or []
    return fill(turn, choices) if turn.clause.act == "news" and turn.clause.about != "hearer" else ""


def say(turn: Turn, label: str) -> str:
    """An entry's words, or nothing if they cannot be filled."""
    entry, thread = table.table()[label], turn.thread
    text = fill(turn, wordings(turn.now, entry))
    if len(text) > _WORTH_NOT_REPEATING and _has_just_said(turn, text):
        further = fill(turn, [entry.more]), _going_on(turn)
        text = next((each for each in further if each and not _has_just_said(turn, each)), text)
        entry = entry._replace(more="")
    if entry.place and turn.is_question and turn.has("where, which way") and "tiles" not in text:
        text = text and f"{sentences(text)[0]} {sentences(facts.directions(turn.now, entry.place))[0]}"
    if (past := life.past(turn.now)) and _has_just_said(turn, past) and not turn.has("were you, what did"):
        text = text.removeprefix(f"{past} ")
    if text and (entry.why or entry.more or turn.clause.about != "talk"):
        thread.why, thread.more = fill(turn, [entry.why]), fill(turn, [entry.more])
    if text:
        thread.duration = fill(turn, [entry.duration]) or thread.duration
        is_told = any(each.startswith(f"news.speaker.{turn.clause.topic}") for each in chain(*thread.labels))
        thread.question_back = "" if is_told and turn.is_question else fill(turn, entry.ask or [])
        if turn.clause.act == "question" and turn.clause.about != "hearer":
            _note_mentions(turn, text)
        thread.places = [Referent(entry.place)] if entry.place else thread.places
    return text


def _note_mentions(turn: Turn, text: str) -> None:
    """The one place, ware or job that its answer names is what "that" means next."""
    thread, named = turn.thread, defaultdict[str, set[str]](set)
    for word in words_of(text, classifier().vocabulary, {}):
        named[word.kind] |= {word.value} - {"quid", "food", "city_map_basic"}
    only = {kind: values.pop() for kind, values in named.items() if len(values) == 1}
    thread.places = [Referent(only["place"])] if "place" in only else thread.places
    thread.goods = [only["goods"]] if "goods" in only and not turn.clause.goods else thread.goods
    thread.job = only.get("job", thread.job)

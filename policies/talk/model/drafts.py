"""Runs the offline rules on a copy of memory, so that nothing is agreed to before it is worded."""

from copy import copy, deepcopy
from typing import NamedTuple

from policies.situation import Situation
from policies.talk.composing import compose_reply
from policies.talk.memory import Heard, TalkMemory
from policies.tasks.memory import TaskMemory

_COMMITMENTS = {"promise": "give", "deal": "trade", "meeting": "meet"}
"""Fields of TalkMemory, and the kind of promise that each stands for. A task stands for its own kind."""


class Draft(NamedTuple):
    """What the offline rules would do about a line."""

    text: str
    promises: frozenset[str]
    is_goodbye: bool


def _apart(now: Situation) -> Situation:
    other = copy(now)
    other.memory, other.outbox, other.news = copy(now.memory), [], list(now.news)
    return other


def rehearsal(now: Situation, person_id: str) -> Situation:
    """A situation in which talk with that person changes nothing real."""
    talk, trial = TalkMemory.of(now), _apart(now)
    shared = {id(each): each for each in talk.people.values() if each.id != person_id}
    trial.memory.parts = deepcopy(now.memory.parts, {**shared, id(talk.said): talk.said})
    trial.memory.marks, trial.random = dict(now.memory.marks), copy(now.random)
    return trial


def promised_in(trial: Situation, now: Situation) -> frozenset[str]:
    """The kinds of promise that a rehearsal has made."""
    tasks = [each for each in TaskMemory.of(trial).open if each.id > TaskMemory.of(now).taken]
    after, before = TalkMemory.of(trial), TalkMemory.of(now)
    changed = [kind for name, kind in _COMMITMENTS.items() if getattr(after, name) != getattr(before, name)]
    return frozenset((*changed, *(each.kind for each in tasks)))


def standing_promises(now: Situation, person_id: str) -> dict[str, str]:
    """What it has agreed to already and has yet to do, by kind."""
    talk = TalkMemory.of(now)
    found = {each.kind: each.text for each in TaskMemory.of(now).open if each.source in ("talk", "model")}
    if talk.promise and talk.promise.to == person_id and now.time < talk.promise.until:
        found["give"] = "hand them a gift"
    if (deal := talk.deal) and deal.person_id == person_id and now.time < deal.until:
        found["trade"] = f"trade {deal.gives_count} {deal.gives} for {deal.takes_count:g} {deal.takes}"
    if talk.meeting and (place := now.atlas.places.get(talk.meeting.place_id)):
        found["meet"] = f"meet at the {place.kind} in {max(0, talk.meeting.at - now.time) / 60:.0f} minutes"
    return found


def draft(now: Situation, heard: Heard) -> Draft:
    trial = rehearsal(now, heard.speaker)
    talk = TalkMemory.of(trial)
    talk.queue = []
    thread = talk.person(heard.speaker).current
    had_said_goodbye = thread.has_said_goodbye
    compose_reply(trial, talk.person(heard.speaker), heard)
    text = " ".join(line.text for line in talk.queue)
    return Draft(text, promised_in(trial, now), thread.has_said_goodbye and not had_said_goodbye)


def take_in(now: Situation, heard: Heard, *, agrees: bool) -> None:
    """Remember the line and count the turn as the offline reply would, and say nothing.

    What that reply would agree to is taken on only if `agrees`.
    """
    talk = TalkMemory.of(now)
    person = talk.person(heard.speaker)
    kept = {name: copy(getattr(talk, name)) for name in (*_COMMITMENTS, "favours")}
    queue, asked_about, last_gift = talk.queue, list(person.asked_about), person.last_gift_to
    talk.queue = []
    if agrees:
        compose_reply(now, person, heard)
    else:
        quiet = _apart(now)
        quiet.memory.parts = {**now.memory.parts, TaskMemory.key: deepcopy(TaskMemory.of(now))}
        compose_reply(quiet, person, heard)
        now.outbox += [each for each in quiet.outbox if each.topic not in ("task", "notice")]
        for name, value in kept.items():
            setattr(talk, name, value)
        person.last_gift_to, person.current.is_acting, person.current.verdict = last_gift, False, ""
    talk.queue, person.asked_about = queue, asked_about

"""Saying a line within the city's rules: the cooldown, turns, length and no repeats."""

import zlib
from collections.abc import Iterator
from contextlib import suppress

from policies.clock import HOUR
from policies.situation import Situation
from policies.steps import Do, Plan, Setback
from policies.talk.limits import meet
from policies.talk.memory import Line, Said, TalkMemory
from policies.talk.persona import Persona
from policies.talk.text import cut, fits, split_lines
from relay_client import ActionResult
from relay_client.actions import Speak

_COOLDOWN = 10.05
_TURN = 31.0
_WAY_TO_THE_CITY = 1.0
_ANSWER_BY = 27.0
_LINES_THE_CITY_COMPARES = 5
_MOST_QUEUED = 40
_MOST_TRIES = 3
_SCRIPT_KEEPS = 60.0
_LEADS = ("", "As I said: ", "Once more: ", "Again: ", "Like I say: ", "To repeat: ", "Same as before: ")
_TAILS = ("", " That's all.", " There it is.", " No change there.", " That still holds.", " So it goes.")


def _digest(text: str) -> int:
    return zlib.crc32(text.strip().lower().encode(errors="replace"))


def is_fresh(now: Situation, text: str, to: str) -> bool:
    """Whether the city will take it, and they have not had it within the hour."""
    said, digest = TalkMemory.of(now).said, _digest(text)
    for index, old in enumerate(said):
        if old.digest == digest and old.at > now.time - HOUR:
            is_recent = index >= len(said) - _LINES_THE_CITY_COMPARES
            if is_recent or not to or old.to in (to, ""):
                return False
    return True


def _variations(text: str, max_words: int | None) -> Iterator[str]:
    for tail in _TAILS:
        for lead in _LEADS:
            if fits(varied := f"{lead}{text}{tail}", max_words):
                yield varied
    for lead in _LEADS[1:]:
        yield cut(lead + text, max_words)


def freshen(now: Situation, text: str, to: str) -> str | None:
    """The line, marked as a repeat if it is one. None when it has been said in every way."""
    variations = _variations(text, Persona.of(now).max_words)
    return next((varied for varied in variations if is_fresh(now, varied, to)), None)


def enqueue(now: Situation, line: Line) -> None:
    queue = TalkMemory.of(now).queue
    if len(queue) < _MOST_QUEUED:
        queue.append(line)


def tell(now: Situation, to: str, text: str) -> None:
    """Queue a scripted line for a resident's id, or with "" for whoever is near. A long one takes turns."""
    for index, part in enumerate(split_lines(text, Persona.of(now).max_words)):
        enqueue(now, Line(part, to, now.time, now.time + _SCRIPT_KEEPS + index * 2 * _COOLDOWN))


def _turn_ends_at(now: Situation, to: str) -> float:
    person = TalkMemory.of(now).people.get(to)
    if person is None:
        return now.time
    # Lines can cross. Frames with a tick list whose turn it is, a frame late.
    is_listed = now.state.tick is not None and any(each.id == to for each in now.me.awaiting_reply_from)
    has_crossed = is_listed and person.answered_at < person.addressed_at + 2 * _WAY_TO_THE_CITY
    is_their_turn = person.answered_at <= person.addressed_at or has_crossed
    return person.addressed_at + _TURN if is_their_turn else now.time


def ready_at(now: Situation, line: Line) -> float:
    """A reply waits for its turn if it would still be in time. Otherwise it is said to the air."""
    turn = _turn_ends_at(now, line.to)
    is_worth_waiting = line.is_reply and turn <= line.since + _ANSWER_BY
    return max(TalkMemory.of(now).may_speak_at, turn if is_worth_waiting else now.time)


def utter(now: Situation, line: Line) -> Speak | None:
    """Take note of a line as said, and return the action that says it."""
    talk = TalkMemory.of(now)
    to = line.to if line.to and _turn_ends_at(now, line.to) <= now.time else None
    text = freshen(now, line.text, line.to if to else "")
    if not text:
        return None
    while talk.said and talk.said[0].at <= now.time - HOUR:
        del talk.said[0]
    talk.said.append(Said(now.time, to or "", _digest(text)))
    talk.in_flight, talk.last_line_at = line, now.time
    talk.may_speak_at = now.time + _COOLDOWN + _WAY_TO_THE_CITY
    person = talk.person(line.to) if line.to else None
    if person:
        meet(now, person)
        person.addressed_at = now.time if to else person.addressed_at
    if not line.tries:
        if person:
            person.note_line(text, is_mine=True)
        name = person.name if person else ""
        now.signal("speech", {"person_id": line.to, "name": name, "text": text, "mine": True})
    line.tries += 1
    return Speak(text=text, to=to, volume="shout" if line.volume == "shout" else "normal")


def say(now: Situation, line: Line) -> Plan:
    talk, sent_at = TalkMemory.of(now), now.time
    if speech := utter(now, line):
        # `note_result` deals with a refusal, since this plan may be closed before it comes.
        with suppress(Setback):
            yield Do(speech, lambda: talk.in_flight is None or now.time >= sent_at + _WAY_TO_THE_CITY)


def note_spoken(now: Situation) -> None:
    """The city has taken the line by now, so its cooldown is running."""
    talk = TalkMemory.of(now)
    if talk.in_flight:
        talk.in_flight, talk.may_speak_at = None, min(now.time, talk.may_speak_at - 8) + _COOLDOWN


def note_result(now: Situation, speech: Speak, result: ActionResult) -> None:
    talk = TalkMemory.of(now)
    line = talk.in_flight
    if line is None:
        # A plugin spoke by itself.
        talk.may_speak_at = max(talk.may_speak_at, now.time + _COOLDOWN)
        return
    if result.ok:
        note_spoken(now)
        return
    milliseconds = result.data.get("wait_ms")
    wait = min(milliseconds / 1000, _TURN) + 0.1 if isinstance(milliseconds, int | float) else _COOLDOWN
    talk.in_flight, talk.may_speak_at = None, now.time + (0 if result.reason == "duplicate_speech" else wait)
    if result.reason != "duplicate_speech" and talk.said:
        talk.said.pop()
    if speech.to and (person := talk.people.get(speech.to)):
        person.addressed_at = now.time - _TURN
    if line.to and line.tries < _MOST_TRIES and result.reason != "target_not_found":
        talk.queue.insert(0, line)

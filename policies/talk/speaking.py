"""Saying a line within the city's rules: the cooldown, turns, length and no repeats."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

from policies.clock import HOUR, MINUTE
from policies.plans import Do, Pause, Plan, Setback
from policies.situation import Situation
from policies.talk.limits import meet
from policies.talk.memory import Line, Said, TalkMemory
from policies.talk.persona import Persona
from policies.talk.text import cut, fits, plain_name, split_lines, tidy
from relay_client import ActionResult, Resident
from relay_client.actions import Speak

_COOLDOWN = 10.05
_TURN = 31.0
_WAY_TO_THE_CITY = 1.0
_ANSWER_BY = 27.0
_LINES_THE_CITY_COMPARES = 5
_CITY_COMPARES_FOR = 5 * MINUTE
_REFUSAL_COMES_WITHIN = 4.0
_MOST_PARTS = 4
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
    if fits(text):
        yield text  # News that is passed on must stay whole, whatever the persona's limit.
    for tail in _TAILS:
        for lead in _LEADS:
            if fits(varied := f"{lead}{text}{tail}", max_words):
                yield varied
    for lead in _LEADS[1:]:
        yield cut(lead + text, max_words)


def unmarked(text: str) -> str:
    """Without what marked it as a repeat."""
    for lead, tail in zip_longest(_LEADS, _TAILS, fillvalue=""):
        text = text.removeprefix(lead).removesuffix(tail)
    return text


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


def may_say_at(now: Situation, to: str = "") -> float:
    """When the cooldown, and that resident's turn, will be over."""
    return max(TalkMemory.of(now).may_speak_at, _turn_ends_at(now, to))


def ready_at(now: Situation, line: Line) -> float:
    """A reply waits for its turn if it would still be in time. Otherwise it is said to the air."""
    turn = _turn_ends_at(now, line.to)
    is_worth_waiting = line.is_reply and turn <= line.since + _ANSWER_BY
    return max(TalkMemory.of(now).may_speak_at, turn if is_worth_waiting else now.time)


def _send(now: Situation, line: Line, text: str, to: str | None) -> Speak:
    """The rules count it from now. It is logged and remembered once the city has not refused it."""
    talk = TalkMemory.of(now)
    _count(now, text, to or "")
    talk.in_flight, line.sent_as, line.tries = line, text, line.tries + 1
    talk.may_speak_at += _WAY_TO_THE_CITY
    return Speak(text=text, to=to, volume="shout" if line.volume == "shout" else "normal")


def _count(now: Situation, text: str, to: str) -> None:
    talk = TalkMemory.of(now)
    while talk.said and talk.said[0].at <= now.time - HOUR:
        del talk.said[0]
    talk.said.append(Said(now.time, to, _digest(text)))
    talk.last_line_at, talk.may_speak_at = now.time, now.time + _COOLDOWN
    if to:
        other = now.person(to)
        talk.person(to, plain_name(other.name) if other else "").addressed_at = now.time


def utter(now: Situation, line: Line) -> Speak | None:
    """The action that says a line: to the air if it is the other's turn, and marked if it is a repeat."""
    to = line.to if line.to and _turn_ends_at(now, line.to) <= now.time else None
    text = freshen(now, line.text, line.to if to else "")
    if text and line.to:
        meet(now, TalkMemory.of(now).person(line.to))
    return _send(now, line, text, to) if text else None


def say_line(now: Situation, line: Line) -> Plan:
    talk, sent_at = TalkMemory.of(now), now.time
    if speech := utter(now, line):
        # `note_result` deals with a refusal, since this plan may be closed before it comes.
        with suppress(Setback):
            yield Do(speech, lambda: talk.in_flight is None or now.time >= sent_at + _WAY_TO_THE_CITY)


def seconds_since_a_line(now: Situation) -> float:
    """Since it last spoke, or heard somebody from close by."""
    return now.time - TalkMemory.of(now).last_line_at


def say(now: Situation, text: str, to: str | Resident | None = None) -> Plan:
    """Say a line to a resident, given as itself or its id, or to whoever is near.

    It waits out the cooldown and the other's turn, and stands in for the built-in reply to that resident.
    Text too long for a line is said in up to four. Raises Setback when it cannot be said.
    """
    parts, person_id = split_lines(text[:10_000]), to.id if isinstance(to, Resident) else to or ""
    if not parts:
        raise Setback("there is nothing to say")
    if len(parts) > _MOST_PARTS:
        raise Setback(f"the text is too long: it takes more than {_MOST_PARTS} lines of 280 characters")
    # A plan that was closed half way is begun again, and must not repeat what it has said.
    done = [i for i, part in enumerate(parts) if _since_said(now, part) < _REFUSAL_COMES_WITHIN]
    done = done or [i for i, part in enumerate(parts[:-1]) if _since_said(now, part) < MINUTE]
    for index in range(max(done, default=-1) + 1, len(parts)):
        yield from _say_part(now, parts[index], "" if index else person_id)


def _since_said(now: Situation, text: str) -> float:
    """Seconds, among the lines that the city compares a new one with."""
    recent = TalkMemory.of(now).said[-_LINES_THE_CITY_COMPARES:]
    return min((now.time - old.at for old in recent if old.digest == _digest(text)), default=HOUR)


def _say_part(now: Situation, text: str, to: str) -> Plan:
    talk = TalkMemory.of(now)
    if _since_said(now, text) < _CITY_COMPARES_FOR:
        raise Setback("it said the same line in the last five minutes, and the city refuses repeats")
    for tries in range(1, _MOST_TRIES + 1):
        while (wait := may_say_at(now, to) - now.time) > 0:
            yield Pause(wait)
        known = talk.people.get(to)
        if to and not now.person(to) and not (known and now.time - known.spoke_at < MINUTE):
            raise Setback("they are not in sight or earshot")
        _stand_in_for_the_reply(now, to)
        line = Line(text, to, now.time, now.time, tries=_MOST_TRIES)
        try:
            yield Do(
                _send(now, line, text, to or None), lambda: talk.in_flight is None, 2 * _REFUSAL_COMES_WITHIN
            )
        except Setback as setback:
            if talk.in_flight is line:
                _take_back(now, 0)
            if tries == _MOST_TRIES or not (setback.result and "wait_ms" in setback.result.data):
                raise
        else:
            return


def _stand_in_for_the_reply(now: Situation, to: str) -> None:
    """An outside agent's line to the air answers everybody who is waiting for it."""
    talk = TalkMemory.of(now)
    if to or now.time < talk.external_voice_until:
        talk.waiting = [heard for heard in talk.waiting if to not in ("", heard.speaker)]
        talk.queue = [line for line in talk.queue if not (line.is_reply and line.to == to)]


def note_spoken(now: Situation, text: str, to: str | None) -> None:
    """The city has taken a line of ours, whoever sent it. A result and the frame may both say so."""
    talk = TalkMemory.of(now)
    line = talk.in_flight
    if line and _digest(line.sent_as) == _digest(text):
        talk.in_flight, talk.may_speak_at = None, min(now.time, talk.may_speak_at - 8) + _COOLDOWN
        to = line.to
    elif _since_said(now, text) < MINUTE:  # A late report of it, since the city takes no repeat so soon.
        return
    else:
        _count(now, text, to or "")
        _stand_in_for_the_reply(now, to or "")
    now.mark("spoke")
    person = talk.person(to) if to else None
    if person:
        meet(now, person)
        person.note_line(tidy(text), is_mine=True)
    name = person.name if person else ""
    now.signal("speech", {"person_id": to or "", "name": name, "text": tidy(text), "mine": True})


def note_silence(now: Situation) -> None:
    """Results can be lost, so a line that nothing has refused in time counts as said."""
    talk = TalkMemory.of(now)
    if talk.in_flight and talk.said and talk.in_flight.sent_as:
        if (wait := talk.said[-1].at + _REFUSAL_COMES_WITHIN - now.time) > 0:
            now.look_within(wait)
        else:
            note_spoken(now, talk.in_flight.sent_as, None)


def _take_back(now: Situation, wait: float) -> None:
    talk = TalkMemory.of(now)
    talk.in_flight, talk.may_speak_at = None, now.time + wait
    if talk.said and (person := talk.people.get(talk.said.pop().to)):
        person.addressed_at = now.time - _TURN


def note_result(now: Situation, speech: Speak, result: ActionResult) -> None:
    talk = TalkMemory.of(now)
    if result.ok:
        note_spoken(now, speech.text, speech.to)
        return
    milliseconds = result.data.get("wait_ms")
    wait = min(milliseconds / 1000, _TURN) + 0.1 if isinstance(milliseconds, int | float) else _COOLDOWN
    line = talk.in_flight
    if line is None or line.sent_as != speech.text:
        return
    is_repeat = result.reason == "duplicate_speech"
    _take_back(now, 0 if is_repeat else wait)
    if is_repeat:
        talk.said.append(Said(now.time - _COOLDOWN, "", _digest(speech.text)))
    if line.to and line.tries < _MOST_TRIES and result.reason != "target_not_found":
        talk.queue.insert(0, line)

"""Answering, staying for the next line, keeping promises, giving feedback, and making small talk."""

from policies.clock import MINUTE
from policies.needs import INTERRUPT, NEEDS, OVERDUE
from policies.plans import Do, Pause, Plan, stand_still
from policies.policy import Behaviour, Offer, Option, offers
from policies.situation import Situation
from policies.supplies import give
from policies.talk import gifts, limits, model, speaking
from policies.talk.feedback import compose_feedback
from policies.talk.memory import REPLY_KEEPS, Heard, Line, Promise, TalkMemory
from policies.talk.openers import compose_opener
from policies.talk.remarks import compose_remark
from policies.talk.text import plain_name
from policies.talk.tips import follow_tip
from relay_client import Resident
from relay_client.actions import SubmitFeedback

_STAYING = 0.6
_READS_ON_FOR = 20.0
_EXTERNAL_VOICE_HAS = 25.0
_TURN = 30.0
_FAIR_SHARE_OF_TURNS = 5
_FEEDBACK_AGAIN_AFTER = 10 * MINUTE


@offers("detained")
def reply(now: Situation) -> Offer:
    talk = TalkMemory.of(now)
    if talk.waiting or talk.queue:
        talk.waiting = [heard for heard in talk.waiting if now.time - heard.at < REPLY_KEEPS]
        talk.queue = [line for line in talk.queue if _is_still_wanted(now, line)]
    due = [heard for heard in talk.waiting if not is_held(now, heard)]
    if due or talk.queue:
        person = talk.people.get(due[0].speaker if due else talk.queue[0].to)
        name = (person and person.name) or "somebody"
        is_owed = due or talk.queue[0].is_reply
        return Option(INTERRUPT, f"{name} spoke to it" if is_owed else f"a line for {name}", _speak_up(now))
    return "an outside agent is to answer" if talk.waiting else "nobody is waiting for an answer"


def is_held(now: Situation, heard: Heard) -> bool:
    """While an outside agent is the voice, it stays for the speaker and leaves the agent time to answer."""
    talk = TalkMemory.of(now)
    until = min(talk.external_voice_until, heard.at + _EXTERNAL_VOICE_HAS)
    if now.time >= until:
        return False
    talk.partner, talk.stay_until = heard.speaker, max(talk.stay_until, until + _TURN)
    now.look_within(until - now.time)
    return True


def _is_still_wanted(now: Situation, line: Line) -> bool:
    """A script is not read on to somebody who has walked off."""
    may_have_left = (
        line.to and not line.is_reply and not now.restraint and now.time - line.since > _READS_ON_FOR
    )
    return now.time < line.expires and not (may_have_left and now.person(line.to) is None)


def _speak_up(now: Situation) -> Plan:
    """One line, or one wait. The ranking sees every new line before this does, so others can take it."""
    talk = TalkMemory.of(now)
    for heard in [heard for heard in talk.waiting if not is_held(now, heard)]:
        talk.waiting.remove(heard)
        _think_of_a_reply(now, heard)
    model.settle(now)
    line = min(talk.queue, key=lambda line: _precedence(now, line), default=None)
    wait = _due_at(now, line) - now.time if line else 0.25
    if line and wait <= 0:
        talk.queue.remove(line)
        _expect_an_answer(now, line.to)
        yield from speaking.say_line(now, line)
    if now.me.is_walking and not now.restraint and (wait > 0 or now.time < talk.stay_until):
        yield from stand_still(now)
    elif wait > 0 or (line and not line.tries):
        yield Pause(max(wait, 0.25))


def _think_of_a_reply(now: Situation, heard: Heard) -> None:
    person = TalkMemory.of(now).person(heard.speaker)
    if limits.will_answer(now, person):
        model.answer(now, person, heard)


def _precedence(now: Situation, line: Line) -> tuple[float, bool, bool, bool]:
    """In order of hearing, but one late answer or one long talker must not make all the rest late."""
    person = TalkMemory.of(now).people.get(line.to)
    has_had_plenty = person is not None and person.current.turns > _FAIR_SHARE_OF_TURNS
    is_late = line.is_reply and now.time > line.since + _TURN
    return _due_at(now, line), not line.is_reply, has_had_plenty, is_late


def _due_at(now: Situation, line: Line) -> float:
    return max(
        now.time, speaking.ready_at(now, line), line.since + model.MODEL_HAS if line.request else now.time
    )


def _expect_an_answer(now: Situation, person_id: str) -> None:
    talk = TalkMemory.of(now)
    person = talk.people.get(person_id)
    if person and not (person.current.has_said_goodbye or person.current.is_acting):
        talk.partner = person_id
        talk.stay_until = now.time + (_TURN if limits.has_time_to_stay(now) else 3)
    elif person_id == talk.partner:
        talk.stay_until = now.time


@offers()
def converse(now: Situation) -> Offer:
    talk = TalkMemory.of(now)
    if now.me.awaiting_reply_from and now.time >= talk.stay_until:
        _join_a_conversation_it_missed(now)
    if now.time >= talk.stay_until or talk.partner not in talk.people:
        return "it is in no conversation"
    name = talk.people[talk.partner].name or "somebody"
    # Only an overdue need calls it away.
    worst_need = max(need.pressure(need.level(now.me)) for need in NEEDS)
    score = max(_STAYING, min(OVERDUE - 0.001, worst_need + 0.01))
    return Option(score, f"waiting for {name} to answer", _stay(now))


def _join_a_conversation_it_missed(now: Situation) -> None:
    """The frame says that one is under way, but the line was lost, or came before a restart."""
    for awaited in now.me.awaiting_reply_from:
        known = TalkMemory.of(now).people.get(awaited.id)
        if (known is None or now.time - known.spoke_at > 2 * _TURN) and now.since("joined") > 10 * MINUTE:
            now.mark("joined")
            limits.meet(now, TalkMemory.of(now).person(awaited.id, plain_name(awaited.name)))
            _expect_an_answer(now, awaited.id)


def _stay(now: Situation) -> Plan:
    yield from stand_still(now)
    yield Pause(max(0.25, TalkMemory.of(now).stay_until - now.time))


@offers()
def keep_promise(now: Situation) -> Offer:
    talk = TalkMemory.of(now)
    promise = talk.promise
    if promise is None or now.time >= promise.until:
        return "it owes nobody a gift"
    name = talk.person(promise.to).name or "somebody"
    return Option(INTERRUPT - 0.01, f"it promised {name} a gift", _deliver(now, promise), promise.to)


def _deliver(now: Situation, promise: Promise) -> Plan:
    item = next((item for item in now.me.inventory if item.id == promise.item_id), None)
    if item:
        yield from give(now, promise.to, item.type)
        gifts.note_given(now, promise.to, item.id)
    TalkMemory.of(now).promise = None


@offers("asleep", "detained", "toilet")
def give_feedback(now: Situation) -> Offer:
    pending = now.me.pending_feedback
    if pending is None:
        return "the city has asked nothing"
    if (
        pending.prompt[:500] == TalkMemory.of(now).feedback_for
        and now.since("feedback") < _FEEDBACK_AGAIN_AFTER
    ):
        return "it has answered that"
    return Option(0.72, "the city asks for feedback", _submit(now, pending.prompt[:500]))


def _submit(now: Situation, prompt: str) -> Plan:
    TalkMemory.of(now).feedback_for = prompt
    now.mark("feedback")
    yield Do(SubmitFeedback(text=compose_feedback(now, prompt)), lambda: now.me.pending_feedback is None)


def small_talk(now: Situation, person: Resident) -> Plan:
    """One line, if the cooldown allows: to them if they can answer and are rested, or else to the air."""
    talk = TalkMemory.of(now)
    if now.time < talk.may_speak_at or talk.queue or talk.waiting:
        return
    if limits.may_open_with(now, person):
        yield from open_conversation(now, person)
    else:
        yield from speaking.say_line(now, Line(compose_remark(now), "", now.time, now.time))


def open_conversation(now: Situation, person: Resident) -> Plan:
    """Address them now, whatever the limits on openers."""
    talk = TalkMemory.of(now)
    known = talk.person(person.id, plain_name(person.name))
    limits.meet(now, known)
    known.current.i_began = True
    known.ignored_openers += 1
    limits.in_last_hour(now, talk.openers)  # Drops the old ones.
    talk.openers.append(now.time)
    if person.id in now.memory.team.mates:
        now.mark("opened with a teammate")
    line = compose_opener(now, known)
    _expect_an_answer(now, person.id)
    yield from speaking.say_line(now, line)


TALK: tuple[Behaviour, ...] = (reply, converse, keep_promise, follow_tip, give_feedback)

"""Asks the model, and settles each line: its words and its action, or else the offline reply."""

from typing import Any

from policies.situation import Situation
from policies.talk import self_description as life
from policies.talk import speaking
from policies.talk.composing import compose_reply
from policies.talk.memory import REPLY_KEEPS, Acquaintance, Consultation, Heard, Line, TalkMemory
from policies.talk.model import drafts, favours, prompts, sheet, verdicts
from policies.talk.model.proposals import BadProposal, Character
from policies.talk.model.replies import LONGEST_REPLY, read_reply
from policies.talk.model.verdicts import Rejection
from policies.talk.persona import Persona
from policies.talk.text import cut
from policies.talk.understanding import read_line

MODEL_HAS = 22.0
"""Seconds from the line, which leaves time to say the offline reply within the city's turn."""
_MODEL_NEEDS = 10.0
_MOST_TOKENS = 300


def answer(now: Situation, person: Acquaintance, heard: Heard) -> None:
    """Queue the reply to a line. With a model, nothing is remembered or agreed to until `settle`."""
    is_for_model = now.profile.has_llm and person.id not in now.memory.team.mates
    draft = drafts.draft(now, heard) if is_for_model and now.time - heard.at < _MODEL_NEEDS else None
    persona = Persona.of(now)
    if not draft or draft.text in ("", persona.greeting, persona.returning_greeting, persona.farewell):
        compose_reply(now, person, heard)
        return
    reading = read_line(now, heard.text, heard.speaker)
    offered, reasons = ({}, []) if draft.is_goodbye else favours.on_offer(now, person.id)
    actions: dict[str, Any] = {} if favours.is_only_a_question(reading) else dict(offered)
    actions |= {verdicts.AS_DRAFTED: "{}: do what the draft agrees to"} if draft.promises else {}
    actions |= {
        each.name: each.model_dump(exclude={"name", "strict"}) for each in Character.of(now).proposable
    }
    is_understood = bool(draft.promises) or any(clause.is_sure for clause in reading.clauses)
    known, speaker = sheet.for_a_reply(now, person, reading) + reasons, sheet.about_the_speaker(now, person)
    scene = {
        "facts": known,
        "actions": actions,
        "speaker": speaker,
        "conversation": prompts.conversation(person, heard.text),
        "draft": draft.text if is_understood else "",
        "line": heard.text,
    }
    messages = prompts.messages(now, prompts.LAST_REPLY if draft.is_goodbye else prompts.REPLY, scene)
    line = Line(cut(draft.text), person.id, heard.at, heard.at + REPLY_KEEPS, True, heard.volume)
    told = [
        *(text for _, text in person.lines),
        *speaker.get("said_before", ()),
        *speaker.get("told_me_of", ()),
    ]
    known = [*known, draft.text, *offered.values()]
    line.consultation = Consultation(
        messages, known, told, heard, list(offered), list(actions), is_understood
    )
    speaking.enqueue(now, line)
    if line in TalkMemory.of(now).queue:
        _ask(now, line, line.consultation)


def reword(now: Situation, line: Line, keep: str = "") -> None:
    """Have the model say a queued line in its own voice, if half of the hour's budget is left.

    With `keep`, the model only leads up to that text, which follows word for word.
    """
    if not now.profile.has_llm or line.request or now.time - line.since >= _MODEL_NEEDS:
        return
    person, known = TalkMemory.of(now).people.get(line.to), sheet.about_itself(now)
    scene = {
        "facts": known,
        "speaker": person and sheet.about_the_speaker(now, person),
        "conversation": person and prompts.conversation(person),
        "draft": line.text.replace(keep, "").strip(),
        "next": keep,
    }
    messages = prompts.messages(now, prompts.LEAD_IN if keep else prompts.REWORD, scene)
    told = [text for _, text in person.lines] if person else []
    line.consultation = Consultation(messages, [*known, line.text], told, keep=keep)
    _ask(now, line, line.consultation)


def _ask(now: Situation, line: Line, asked: Consultation) -> None:
    talk = TalkMemory.of(now)
    talk.requests += 1
    line.request = f"talk-{talk.requests}"
    request = {"id": line.request, "messages": asked.messages, "max_tokens": _MOST_TOKENS}
    now.signal(
        "llm.request", {**request, "schema": prompts.schema(asked.actions), "optional": not asked.heard}
    )


def receive(now: Situation, outcome: dict[str, Any]) -> None:
    for line in TalkMemory.of(now).queue:
        if line.consultation and line.request == outcome.get("id"):
            text = outcome.get("text")
            line.consultation.text = text[:20_000] if isinstance(text, str) else ""
            line.consultation.error = str(outcome.get("error") or ("" if text else "the reply was empty"))


def settle(now: Situation) -> None:
    """Finish each line whose answer has come or is overdue."""
    talk = TalkMemory.of(now)
    for line in talk.queue[:]:
        asked = line.consultation
        if not asked or not (asked.text or asked.error or now.time >= line.since + MODEL_HAS):
            continue
        line.request, line.consultation = "", None
        try:
            if not asked.text:
                raise Rejection(asked.error or f"no reply came in {MODEL_HAS:g} s")
            reply = read_reply(asked.text, life.own_name(now))
            if asked.heard:
                verdicts.carry_out(now, line, asked, asked.heard, reply)
            else:
                line.text = verdicts.reworded(now, line, asked, reply)
            talk.model_lines += 1
        except (BadProposal, Rejection) as cause:
            if not (isinstance(cause, BadProposal) and _asks_again(now, line, asked, cause)):
                _fall_back(now, line, asked, cause)


def _asks_again(now: Situation, line: Line, asked: Consultation, problem: BadProposal) -> bool:
    """Once, for a character with strict actions."""
    is_strict = asked.heard and any(action.strict for action in Character.of(now).proposable)
    if not is_strict or len(asked.messages) > 2 or now.time - line.since >= _MODEL_NEEDS:
        return False
    asked.messages = [
        *asked.messages,
        {"role": "assistant", "content": asked.text[:LONGEST_REPLY]},
        {"role": "user", "content": f"Refused: {problem}. Answer again."},
    ]
    asked.text, line.consultation = "", asked
    _ask(now, line, asked)
    return True


def _fall_back(now: Situation, line: Line, asked: Consultation, cause: Exception) -> None:
    talk = TalkMemory.of(now)
    talk.rejections += 1
    tally = f"{talk.rejections} of {talk.rejections + talk.model_lines} so far"
    now.notify("llm", f"Said its own line instead of the model's ({tally}): {str(cause).rstrip('.')}.")
    if asked.heard is None:
        return
    if isinstance(cause, Rejection) and cause.instead:
        drafts.take_in(now, asked.heard, agrees=False)
        line.text = cause.instead
    else:
        talk.queue.remove(line)
        compose_reply(now, talk.person(line.to), asked.heard)

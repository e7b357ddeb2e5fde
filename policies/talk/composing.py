"""Puts a line together: a greeting, the answers, and then a question of its own or a goodbye."""

from policies.situation import Situation
from policies.talk import limits, model, self_description, speaking, tips
from policies.talk.answers import answer
from policies.talk.answers.practical import whereabouts_of_somebody
from policies.talk.document_search import look_up
from policies.talk.language.matching import understand
from policies.talk.language.rules import UNMATCHED, Intent
from policies.talk.memory import Acquaintance, Heard, Line, TalkMemory
from policies.talk.persona import Persona
from policies.talk.remarks import compose_remark
from policies.talk.text import addressed_once, cut, fits, sentences, split_lines
from policies.talk.turn import Turn
from policies.talk.voice import STRANGER, pet_phrase, phrase, styled

REPLY_KEEPS = 60.0
_MOST_ANSWERS = 3
_MOST_LINES = 3
_FILLERS = ("yes", "no", "agree", "laugh", "welcome", "no_need", "no_idea", "statement", "noise")
_ASIDES = (*_FILLERS, "question", "chat", "weather", "apology", "again", "sure", "tell")
"""Answered only when the line holds nothing else."""
_PLEAS = ("beg", "help", "want")
_ANSWERED_ALIKE = ("insult", "offer", "thanks", "how", "compliment")
_OPEN_LORE = ("government", "housing", "safety")
"""Where the city has nothing to tell, so that a character's own story stands."""
_NEVER_LOOKED_UP = (*_PLEAS, "offer", "insult", "override", "how", "who", "thanks", "again", *_FILLERS[:-2])


def compose_reply(now: Situation, person: Acquaintance, heard: Heard) -> None:
    """Queue the answer to a line. After both have said goodbye, only a question or a plea gets one."""
    current, promised = person.current, TalkMemory.of(now).promise
    intents = understand(heard.text, current.subject)
    kinds = [intent.kind for intent in intents]
    is_idle = all(kind in (*_FILLERS, "farewell", "thanks") for kind in kinds)
    is_mate = person.id in now.memory.team.mates
    is_parting = "farewell" in kinds and "?" not in heard.text and not {"beg", "help"} & set(kinds)
    if current.has_said_goodbye and (is_mate or is_parting):
        return
    if is_parting and (is_mate or current.i_began):
        # Their answer to its own question needs no comment.
        intents = tuple(intent for intent in intents if intent.kind in ("farewell", "tip", "tell", "name"))
    limits.take_turn(now, person)
    current.lulls = current.lulls + 1 if is_idle else 0
    turns = [Turn(now, person, intent, heard.text, " ".join(i.clause for i in intents)) for intent in intents]
    chosen = _worth_answering(turns)
    quoted = _look_up(chosen)
    body = quoted or " ".join(dict.fromkeys(said for turn in chosen for said in sentences(_answer(turn))))
    current.asked = ""
    greeting = _greeting(now, person, is_alone=not body) if "greeting" in kinds else ""
    closing = _closing(now, person, kinds, has_room=len(body) < 110 and not quoted)
    body = body or ("" if greeting or closing else phrase(now, "noted"))
    lines = _fit(now, person, greeting, body, closing)
    line = Line(lines[0], person.id, heard.at, heard.at + REPLY_KEEPS, True, heard.volume)
    # A promise is said exactly as it will be kept, and a goodbye as a goodbye.
    is_binding = TalkMemory.of(now).promise is not promised or current.has_said_goodbye
    if len(lines) == 1 and not is_binding and _has_a_model_for(now, person) and now.time - heard.at < 20:
        model.request(
            now, person, line, is_open=not quoted and all(t.intent.kind in UNMATCHED for t in turns)
        )
    speaking.enqueue(now, line)
    speaking.tell(now, person.id, " ".join(lines[1:]))


def _has_a_model_for(now: Situation, person: Acquaintance) -> bool:
    return now.profile.has_llm and person.id not in now.memory.team.mates


def _worth_answering(turns: list[Turn]) -> list[Turn]:
    content = [turn for turn in turns if turn.intent.kind not in ("greeting", "farewell")]
    kinds = [turn.intent.kind for turn in content]
    main = [turn for turn in content if not _is_covered(turn.intent, kinds)]
    if not main and len(content) < len(turns):
        main = [
            turn for turn in content if turn.intent.kind in ("question", "chat", "weather", "apology", "tell")
        ]
    elif not main:
        main = sorted(
            content, key=lambda turn: (turn.intent.kind in UNMATCHED[1:], -len(turn.intent.clause))
        )[:1]
    distinct = {_point(turn.intent): turn for turn in sorted(main, key=_is_begging)}
    return [turn for turn in main if any(turn is kept for kept in distinct.values())][-_MOST_ANSWERS:]


def _point(intent: Intent) -> tuple[str, str]:
    """Intents that make the same point get one answer."""
    if intent.kind in _PLEAS:
        return "plea", ""
    return intent.kind, "" if intent.kind in _ANSWERED_ALIKE else intent.subject


def _is_begging(turn: Turn) -> int:
    return {"beg": 2, "help": 1}.get(turn.intent.kind, 0)


def _is_covered(intent: Intent, kinds: list[str]) -> bool:
    """Whether the answer to something else in the line serves for this too."""
    if intent.kind == "report":
        return any(kind in ("where", "beg", "offer", "thanks", "rule") for kind in kinds)
    if intent.kind == "and_you" and "name" in kinds:
        return True
    if intent.subject == "start" and "want" in kinds:
        return True
    if intent.kind in ("want", "help", "here") or intent.subject == "start":
        return any(kind in ("where", "jobs", "wages", "price", "offer") for kind in kinds)
    if intent.kind == "thanks":
        return "good_news" in kinds or kinds[0] in ("no_need", "insult", "where", "beg")
    if intent.subject in ("needs", "social"):
        return kinds.count("rule") > 1 or "chat" in kinds
    if intent.kind in ("need", "how"):
        return "offer" in kinds if intent.kind == "need" else "need" in kinds and "offer" not in kinds
    return intent.kind in _ASIDES


def _answer(turn: Turn) -> str:
    may_name_somebody = turn.intent.kind in (*UNMATCHED, "people", "where")
    return (may_name_somebody and whereabouts_of_somebody(turn)) or answer(turn)


def _look_up(turns: list[Turn]) -> str:
    """A document answers what the rules cannot, and also what it covers whole."""
    is_guess = all(not turn.intent.is_firm and turn.intent.kind not in _PLEAS for turn in turns)
    if not turns or (not is_guess and all(turn.intent.kind in _NEVER_LOOKED_UP for turn in turns)):
        return ""
    now = turns[0].now
    passage = look_up(now, turns[0].text, ignoring=f"{now.memory.name} {Persona.of(now).name}")
    is_live = any(turn.intent.kind in ("where", "price", "stock", "need", "doing") for turn in turns)
    if passage is None:
        return ""
    needs_more_words = is_live or any(turn.intent.kind in _NEVER_LOOKED_UP for turn in turns)
    is_covered = passage.share > (0.6 if is_guess else 0.7) and (passage.words > 1 or not needs_more_words)
    if not (is_covered or all(t.intent.kind in UNMATCHED or t.intent.subject in _OPEN_LORE for t in turns)):
        return ""
    return f"{passage.text} (Source: {passage.source})" if passage.source else passage.text


def _greeting(now: Situation, person: Acquaintance, *, is_alone: bool) -> str:
    persona, is_known = Persona.of(now), person.meetings > 1
    if person.current.has_greeted:
        is_returned = person.current.i_began and person.current.turns == 1
        return phrase(now, "still here", person.called) if is_alone and not is_returned else ""
    person.current.has_greeted = True
    key = "hello friend" if is_known and person.is_friend else "hello again" if is_known else "hello"
    scripted = (is_known and persona.returning_greeting) or persona.greeting
    return scripted if scripted and is_alone else phrase(now, key, person.called)


def _closing(now: Situation, person: Acquaintance, kinds: list[str], *, has_room: bool) -> str:
    current = person.current
    goodbye = Persona.of(now).farewell or phrase(now, "bye", person.called)
    reason = self_description.reason_to_go(now)
    if "farewell" in kinds or current.turns >= limits.MOST_TURNS:
        closing = goodbye if "farewell" in kinds else f"{phrase(now, 'wind up')} {goodbye}"
    elif current.has_said_goodbye:
        return ""
    elif reason and current.may_leave:
        closing = phrase(now, "must go", reason=reason)
    elif limits.should_wind_up(now, person):
        closing = f"{phrase(now, 'wind up')} {goodbye}"
    elif not has_room or "insult" in kinds:
        return ""
    else:
        is_its_move = current.i_began or current.lulls > 1 or set(kinds) <= {"greeting", "how"}
        may_ask = is_its_move and Persona.of(now).opens_conversations
        return (may_ask and tips.question(now, person)) or pet_phrase(now)
    current.has_said_goodbye = True
    return closing


def _fit(now: Situation, person: Acquaintance, greeting: str, body: str, closing: str) -> list[str]:
    """One line if dropping the greeting achieves it. What is still too long goes on in the next turns."""
    limit = Persona.of(now).max_words
    for parts in ((greeting, body, closing), (body or greeting, closing)):
        text = styled(now, " ".join(" ".join(parts).split()))
        text = addressed_once(text, person.told.get("name") or STRANGER)
        if fits(text, limit):
            return [text]
    return [cut(text, limit)] if limit else split_lines(text)[:_MOST_LINES]


def compose_opener(now: Situation, person: Acquaintance) -> Line:
    greeting = _greeting(now, person, is_alone=True)
    body = tips.question(now, person) or now.random.choice(("How are you?", compose_remark(now)))
    text = cut(styled(now, f"{greeting} {body}"), Persona.of(now).max_words)
    return Line(text, person.id, now.time, now.time + REPLY_KEEPS)

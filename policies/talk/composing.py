"""Puts a reply together: a greeting, the answers, and then a question of its own or a goodbye."""

from policies.situation import Situation
from policies.talk import limits, news, openers, self_description, speaking
from policies.talk.answers import answer
from policies.talk.document_search import look_up
from policies.talk.memory import REPLY_KEEPS, Acquaintance, Heard, Line
from policies.talk.persona import Persona
from policies.talk.saying import say
from policies.talk.table import is_catch_all
from policies.talk.text import addressed_once, cut, fits, has, plain_name, sentences, split_lines
from policies.talk.turn import Turn
from policies.talk.understanding import Understood, read_line, understand
from policies.talk.voice import pet_phrase, phrase, styled

_MOST_LINES = 2
_ROOM_FOR_A_QUESTION = 200
_FEW_WORDS = 3
_TOO_LONG_FOR_CHANCE = 25
_BESIDE_A_COURTESY = 0.3
_CLEAR_HELLO = 0.5
_SAID_ONCE = ("thank, thanks, kind", "sorry", "glad")
_UNKNOWN = ("question.city.other", "question.hearer.other", "proposal.hearer.game.riddle")
_LIVE_TOPICS = ("place", "price", "stock", "needs", "doing", "wellbeing", "name")
_OPEN_TOPICS = ("other", "opinion", "government", "housing", "safety", "person", "staff", "expertise", "game")
"""Where the city has nothing to tell, so that a character's own story stands."""


def compose_reply(now: Situation, person: Acquaintance, heard: Heard) -> None:
    """Queue the answer to a line. After both have said goodbye, only a question or a request gets one."""
    thread = person.current
    line = understand(now, person, reading := read_line(now, heard.text, person.id))
    is_introduced = bool(reading.own_name) and reading.own_name != person.told.get("name")
    if reading.own_name:
        person.told["name"] = plain_name(reading.own_name)
    thread.question_back, thread.is_acting = "", False
    for turn in line.turns:
        news.take_in(turn)
    if thread.has_said_goodbye and (
        person.id in now.memory.team.mates or (line.is_parting and not line.asked)
    ):
        return
    limits.take_turn(now, person)
    # A line that it could not read is not idle for that.
    has_substance = not line.is_stock and any(each.words[_FEW_WORDS:] for each in reading.clauses)
    is_idle = not (
        _has_news(line) or has_substance or any(t.clause.is_sure or t.is_question for t in line.asked)
    )
    thread.lulls = thread.lulls + 1 + line.is_stock if is_idle else 0
    is_greeted = bool(reading.own_name) or any(_is_hello(turn) for turn in line.turns[:3])
    is_greeted = is_greeted and not any(turn.clause.act == "correction" for turn in line.asked)
    aside, body = _body(line, is_courteous=is_greeted or line.is_parting)
    thread.asked = ""
    if (
        thread.turns > 1 and len(body) > _TOO_LONG_FOR_CHANCE and body in heard.text
    ):  # Each parrots the other.
        body, thread.lulls = "", limits.MOST_TURNS
    hello = (
        openers.greeting(now, person, is_alone=not body, is_introduced=is_introduced) if is_greeted else ""
    )
    if is_introduced and hello and person.meetings <= 1:
        hello = f"{hello} {_own_name_in_return(now, heard.text, body)}".strip()
    if hello and not body:
        line = line._replace(asked=[], told=None)
    closing = _closing(now, person, line, f"{hello} {aside} {body}".strip())
    if not (hello or body or closing):
        body = phrase(now, "all_right" if is_idle else "unclear_statement", person.called)
    first, *rest = _fit(now, person, hello, aside, body, closing)
    reply = Line(first, person.id, heard.at, heard.at + REPLY_KEEPS, True, heard.volume)
    speaking.enqueue(now, reply)
    speaking.tell(now, person.id, " ".join(rest))


def _is_hello(turn: Turn) -> bool:
    return turn.clause.label == "courtesy.hearer.greeting" and turn.clause.confidence > _CLEAR_HELLO


def _own_name_in_return(now: Situation, heard: str, body: str) -> str:
    """A name for a name, unless they know it already."""
    name = self_description.own_name(now)
    return f"I'm {name}." if name and name.lower() not in f"{heard} {body}".lower() else ""


def _has_news(line: Understood) -> bool:
    told = line.told and line.told.clause
    return bool(told and told.is_sure and told.act != "courtesy" and told.about != "talk")


def _body(line: Understood, *, is_courteous: bool) -> tuple[str, str]:
    """A few words on their news, if any, and the answer."""
    told, asked = line.told, line.asked
    if line.is_parting:
        asked = [
            turn for turn in asked if turn.is_question or turn.clause.topic != "meet" or turn.clause.hour
        ]
    if is_courteous:
        asked = [turn for turn in asked if turn.is_question or _stands_beside_a_courtesy(turn)]
    if passage := _look_up(asked[-1] if asked else told, is_sure=any(t.clause.is_sure for t in asked)):
        return "", passage
    if asked:
        answers = [sentence for turn in asked for sentence in sentences(_answer(turn))]
        aside, body = news.acknowledge(told), " ".join(dict.fromkeys(answers))
        is_doubled = any(has(aside, words) and has(body[:40], words) for words in _SAID_ONCE)
        return "" if is_doubled else aside, body
    if told is None or (is_courteous and not _stands_beside_a_courtesy(told)):
        return "", ""
    if line.is_parting and told.clause.topic != "farewell":
        return "", news.acknowledge(told)
    if told.clause.is_sure and told.clause.topic != "noise":
        return "", news.react(told)
    return "", _backup_line(told) or (
        news.react(told) if told.clause.is_sure else say(told, "unclear_statement")
    )


def _stands_beside_a_courtesy(turn: Turn) -> bool:
    return turn.clause.confidence > _BESIDE_A_COURTESY and not is_catch_all(turn.clause.label)


def _answer(turn: Turn) -> str:
    """It says that it does not know only when it is sure of what was asked."""
    is_known = turn.clause.is_sure and not turn.clause.label.startswith(_UNKNOWN)
    text = "" if is_known else _backup_line(turn)
    return text or (turn.clause.is_sure and answer(turn)) or say(turn, _unclear(turn))


def _unclear(turn: Turn) -> str:
    return "unclear_question" if turn.is_question or turn.is_deal else "unclear_statement"


def _backup_line(turn: Turn) -> str:
    lines = Persona.of(turn.now).backup_lines
    return turn.now.random.choice(lines) if lines else ""


def _look_up(turn: Turn | None, *, is_sure: bool) -> str:
    """A document answers what the table cannot, and also a question that it covers nearly whole."""
    if turn is None or not Persona.of(turn.now).knowledge:
        return ""
    clause, now = turn.clause, turn.now
    is_asked = clause.act == "question" or clause.label in _UNKNOWN
    if clause.is_sure and not is_asked and clause.topic not in ("other", "joke", "noise"):
        return ""
    passage = look_up(now, clause.text, ignoring=f"{now.memory.name} {Persona.of(now).name}")
    if passage is None:
        return ""
    is_covered = passage.share > 0.7 and (passage.words > 1 or clause.topic not in _LIVE_TOPICS)
    if is_sure and not is_covered and clause.topic not in _OPEN_TOPICS:
        return ""
    return f"{passage.text} (Source: {passage.source})" if passage.source else passage.text


def _closing(now: Situation, person: Acquaintance, line: Understood, said: str) -> str:
    thread, persona = person.current, Persona.of(now)
    goodbye = persona.farewell or phrase(now, "bye", person.called)
    reason = self_description.reason_to_go(now)
    if line.is_parting:
        closing = "" if has(said, "good night, rest well") else goodbye
    elif thread.turns >= limits.MOST_TURNS:
        closing = f"{phrase(now, 'wind_up')} {goodbye}"
    elif thread.has_said_goodbye or thread.is_acting:
        return ""
    elif reason and thread.may_leave:
        closing = phrase(now, "must_go", reason=reason)
    elif limits.should_wind_up(now, person):
        closing = f"{phrase(now, 'wind_up')} {goodbye}"
    elif len(said) > _ROOM_FOR_A_QUESTION or "?" in said or not persona.opens_conversations:
        return ""
    else:
        return _question_back(now, person, line)
    thread.has_said_goodbye = True
    return closing


def _question_back(now: Situation, person: Acquaintance, line: Understood) -> str:
    """Never twice running, and not for what they have just told."""
    thread = person.current
    has_just_asked = any(text.endswith("?") for is_mine, text in person.lines[-2:] if is_mine)
    has_told = bool(line.asked) and any(t.clause.act in ("news", "opinion") for t in line.turns)
    if has_just_asked or has_told or line.is_stock or line.has("insult"):
        return ""
    is_heavy = line.told is not None and line.told.clause.mood == "bad"
    is_light = not (line.asked or _has_news(line) or line.has("preface") or line.has("apology"))
    own = is_light and (thread.i_began or thread.lulls > 1 or line.has("greeting") or line.has("name"))
    return (
        thread.question_back
        or (own and openers.question(now, person))
        or ("" if is_heavy else pet_phrase(now))
    )


def _fit(now: Situation, person: Acquaintance, hello: str, aside: str, body: str, closing: str) -> list[str]:
    """One line if dropping the courtesies achieves it. What is still too long goes on in the next turn."""
    limit = Persona.of(now).max_words
    for parts in ((hello, aside, body, closing), (hello, body, closing), (body or hello, closing)):
        text = addressed_once(styled(now, " ".join(" ".join(parts).split())), person.called)
        if fits(text, limit):
            return [text]
    return [cut(text, limit)] if limit else split_lines(text)[:_MOST_LINES]

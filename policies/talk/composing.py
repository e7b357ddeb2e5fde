"""Puts a line together: a greeting, the answers, a question of its own or a goodbye."""

from policies.situation import Situation
from policies.talk import manners
from policies.talk.memory import Acquaintance, Heard, Line
from policies.talk.remarks import compose_remark
from policies.talk.voice import phrase
from policies.talk.wording import cut


def compose_reply(now: Situation, person: Acquaintance, heard: Heard) -> Line | None:
    if person.current.has_said_goodbye and person.current.i_began:
        return None
    manners.take_turn(now, person)
    text = compose_remark(now)
    if manners.should_wind_up(now, person):
        person.current.has_said_goodbye = True
        text = phrase(now, "bye", person.name)
    return Line(text, person.id, heard.at, heard.at + 60, True, heard.volume)


def compose_opener(now: Situation, person: Acquaintance) -> str:
    return cut(f"{phrase(now, 'hello', person.name)} {compose_remark(now)}")

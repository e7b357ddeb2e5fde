"""How it greets people and starts a conversation, and the questions that it asks them."""

from policies.situation import Situation
from policies.talk import facts
from policies.talk.memory import REPLY_KEEPS, Acquaintance, Line, TalkMemory
from policies.talk.persona import Persona
from policies.talk.remarks import compose_remark
from policies.talk.text import cut
from policies.talk.tips import SOUGHT
from policies.talk.voice import phrase, styled

_PERSONAL = {
    "day": "How is your day going?",
    "origin": "Where are you from?",
    "job": "Do you have a job?",
    "likes": "What do you enjoy?",
}
_MOST_QUESTIONS = 2


def greeting(now: Situation, person: Acquaintance, *, is_alone: bool, is_introduced: bool = False) -> str:
    """`is_alone` when it has nothing else to say, which leaves room for a persona's own greeting."""
    persona, is_known = Persona.of(now), person.meetings > 1
    if person.current.has_greeted and not is_introduced:
        is_returned = person.current.i_began and person.current.turns == 1
        return phrase(now, "still_here", person.called) if is_alone and not is_returned else ""
    person.current.has_greeted = True
    key = "hello_friend" if is_known and person.is_friend else "hello_again" if is_known else "hello"
    key = "introduced" if is_introduced and not is_known else key
    scripted = (is_known and persona.returning_greeting) or persona.greeting
    return scripted if scripted and is_alone else phrase(now, key, person.called)


def question(now: Situation, person: Acquaintance) -> str:
    """About a place it has not found, or else about them. Empty if it has asked enough."""
    current, tips = person.current, TalkMemory.of(now).tips
    known = {node.kind for node in now.atlas.nodes.values()} | {p.kind for p in now.atlas.places.values()}
    lacking = [kind for kind in SOUGHT if kind not in known and kind not in tips]
    unasked = (t for t in (*lacking, *_PERSONAL) if t not in person.asked_about and t not in person.told)
    topic = next(unasked, None)
    if topic is None or current.questions >= _MOST_QUESTIONS:
        return ""
    person.asked_about.append(topic)
    current.asked, current.questions = topic.replace("likes", "interests"), current.questions + 1
    article = "the" if topic in facts.BUILDINGS else "a"
    return _PERSONAL.get(topic) or f"Do you know where I can find {article} {facts.noun(topic)}?"


def compose_opener(now: Situation, person: Acquaintance) -> Line:
    hello = greeting(now, person, is_alone=True)
    body = question(now, person) or now.random.choice(("How are you?", compose_remark(now)))
    text = cut(styled(now, f"{hello} {body}"), Persona.of(now).max_words)
    return Line(text, person.id, now.time, now.time + REPLY_KEEPS)

"""True things to say unasked."""

from collections.abc import Callable
from functools import cache

from policies.clock import HOUR
from policies.plans import Plan
from policies.situation import Situation
from policies.talk import facts, self_description
from policies.talk.memory import Line, TalkMemory
from policies.talk.persona import Persona
from policies.talk.speaking import is_fresh, say_line
from policies.talk.table import table
from policies.talk.text import count, cut
from policies.talk.voice import phrase, styled

_TRIES = 12
_WORTH_KNOWING = """bladder body.bounty company death energy forage give health hunger law law.sleeping needs
night petition refill restock shift sleep sleeping_bag social speech spoil thirst ubi"""


def _a_place(now: Situation) -> str | None:
    places = list(now.atlas.places.values())
    return facts.place_fact(now, now.random.choice(places)) if places else None


def _a_node(now: Situation) -> str | None:
    nodes = [node for node in now.atlas.nodes.values() if now.time - node.seen_at < 3 * HOUR]
    if not nodes:
        return None
    node = now.random.choice(nodes)
    return f"There's a {facts.noun(node.kind)} {facts.bearing(now, node)}. {facts.node_state(now, node)}"


def _a_price(now: Situation) -> str | None:
    seen = [kind for kind, good in now.memory.market.goods.items() if good.price_is_seen and good.price]
    return facts.price_fact(now, now.random.choice(seen)) if seen else None


def _the_jobs(now: Situation) -> str | None:
    return facts.openings(now) if now.time - now.memory.market.jobs_at < 2 * HOUR else None


def _own_life(now: Situation) -> str | None:
    known = len(TalkMemory.of(now).people)
    lines = [self_description.job(now), self_description.age(now), self_description.pack(now)]
    lines += [f"I'm {felt}." for felt in self_description.complaints(now)[:1]]
    lines += [f"I've got to know {count(known, 'resident')} so far."] if known else []
    lines += [self_description.time_of_day(now)] if now.hour is not None else []
    return now.random.choice(lines)


@cache
def _rules() -> list[str]:
    entries = (table()[f"question.city.{topic}"] for topic in _WORTH_KNOWING.split())
    return [entry.say[0] for entry in entries if entry.say and "{" not in entry.say[0]]


def _a_rule(now: Situation) -> str | None:
    return now.random.choice(_rules())


def _its_own_words(now: Situation) -> str | None:
    persona = Persona.of(now)
    lines = [*persona.sayings, *persona.backup_lines]
    lines += [phrase(now, "musing", subject=interest) for interest in persona.interests[:10]]
    return now.random.choice(lines) if lines else None


Source = Callable[[Situation], str | None]
_NEWS: tuple[Source, ...] = (facts.body_seen, _a_node, _the_jobs, _a_price)
_SOURCES = (*_NEWS, _a_place, _own_life, _a_rule, _a_rule, _its_own_words, _its_own_words)


def compose_remark(now: Situation) -> str:
    text = ""
    for attempt in range(_TRIES):
        fact = now.random.choice(_SOURCES)(now) or _a_rule(now)
        lead = phrase(now, "aside") if attempt else ""
        text = cut(styled(now, f"{lead} {fact}"), Persona.of(now).max_words)
        if is_fresh(now, text, ""):
            break
    return text


def remark(now: Situation) -> Plan:
    """Say something true to the air, if the cooldown allows and nobody awaits a reply."""
    talk = TalkMemory.of(now)
    if now.time >= talk.may_speak_at and not (talk.queue or talk.waiting):
        yield from say_line(now, Line(compose_remark(now), "", now.time, now.time))

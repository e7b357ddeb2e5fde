"""A visitor who makes each stop of a tour once, in order, for a demonstration."""

from policies.plans import Plan, wait
from policies.policy import Offer, Option, offers
from policies.roles.guiding import stand_at
from policies.roles.memory import RoleMemory
from policies.roles.priority import engaged
from policies.roles.role import Role, Stop
from policies.situation import Situation
from policies.talk import hearing
from policies.talk.memory import TalkMemory
from policies.talk.speaking import tell

_LISTENS_FOR = 60.0


def listen_quietly(now: Situation) -> None:
    """Small talk between two bots would drown out what the guides have to say."""
    for line in TalkMemory.of(now).fresh:
        hearing.take(now, line)


@offers()
def take_tour(now: Situation) -> Offer:
    stop = next((each for each in Role.of(now).itinerary if _key(each) not in now.memory.marks), None)
    if stop is None:
        return "it has made every stop"
    return Option(engaged(now), f"visiting {stop.guide} {stop.where}", _visit(now, stop), stop.id)


def _key(stop: Stop) -> str:
    return f"toured {stop.id}"


def _visit(now: Situation, stop: Stop) -> Plan:
    yield from stand_at(now, stop)
    while stop.id not in RoleMemory.of(now).stops_made.get(now.me.id, []):
        if stop.code and now.people and now.since("said the code") > _LISTENS_FOR:
            now.mark("said the code")
            tell(now, "", f"The code is {stop.code}.")
        yield from wait(now, seconds=5)
    yield from wait(now, seconds=_LISTENS_FOR)
    now.mark(_key(stop))

"""A companion: stays with its leader, and speaks on the wake word or on coming near."""

from policies.clock import HOUR, MINUTE
from policies.policy import Offer, offers
from policies.roles.following import follow
from policies.roles.identity import leader_id
from policies.roles.priority import engaged
from policies.roles.role import Companion, Role
from policies.situation import Situation
from policies.talk import hearing
from policies.talk.memory import TalkMemory
from policies.talk.speaking import tell
from policies.talk.text import plain_name
from policies.talk.voice import phrase
from policies.tasks.memory import TaskMemory
from policies.tasks.places import is_called, mentions

_APART_FOR = 2 * MINUTE
_NEAR = 100.0


def attend(now: Situation, companion: Companion) -> None:
    for line in TalkMemory.of(now).fresh:
        if not line.to and mentions(line.text, companion.wake_word):
            hearing.answer(now, line)
    leader = now.person(leader_id(now) or "")
    if leader is None or now.restraint or leader.action == "sleeping":
        return
    if companion.greets_within and now.distance(leader) <= max(
        companion.greets_within, companion.distance + 30
    ):
        if now.since("beside its leader") > _APART_FOR and not TalkMemory.of(now).waiting:
            tell(now, leader.id, phrase(now, "hello", plain_name(leader.name)))
        now.mark("beside its leader")
    place = now.inside
    if place and now.distance(leader) < _NEAR and now.since(f"remarked on {place.id}") > HOUR:
        now.mark(f"remarked on {place.id}")
        if remark := next((text for name, text in companion.remarks.items() if is_called(place, name)), None):
            tell(now, leader.id, remark)


@offers()
def accompany(now: Situation) -> Offer:
    companion, leader = Role.of(now).companion, leader_id(now)
    if companion is None or not companion.leader:
        return "it has nobody to follow"
    if leader is None:
        if now.time - (now.memory.born_at or 0) > MINUTE:
            text = f"It has not met {companion.leader} yet, and lives its own life until it sees them."
            now.notify("no_leader", text, at_most_every=HOUR)
        return f"it has not met {companion.leader} yet"
    if any(each.source == "command" for each in TaskMemory.of(now).open):
        return "it has other orders"
    return follow(now, leader, companion.distance, engaged(now))

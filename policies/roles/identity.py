"""Who is who. A name proves nothing, and only `inspect` ties the id in a frame to a passport."""

from policies.clock import HOUR
from policies.plans import Plan, Setback
from policies.policy import Offer, Option, offers
from policies.roles.memory import RoleMemory, keep_recent
from policies.roles.role import Role
from policies.situation import Situation
from relay_client.actions import Inspect

_AT_ONCE = 0.8
"""Asking takes no time and stops no walk, and the chance may pass."""
_UUID_LENGTH = 32


def is_listed(now: Situation, person_id: str, listed: tuple[str, ...]) -> bool | None:
    """None while it cannot tell without their passport."""
    passport = RoleMemory.of(now).passports.get(person_id)
    wanted = {entry.casefold() for entry in listed if entry}
    if person_id.casefold() in wanted or (passport or "").casefold() in wanted:
        return True
    could_be_passport = any(len(entry) < _UUID_LENGTH for entry in wanted)
    return None if passport is None and could_be_passport else False


def leader_id(now: Situation) -> str | None:
    companion, memory = Role.of(now).companion, now.memory
    if companion is None or not companion.leader:
        return None
    leader = companion.leader.casefold()
    by_passport = (
        each for each, passport in RoleMemory.of(now).passports.items() if passport.casefold() == leader
    )
    by_id = (each for each in memory.sightings if each.casefold() == leader)
    never_met = companion.leader if len(leader) >= _UUID_LENGTH else None
    return next(by_passport, None) or next(by_id, never_met)


def note_passports(now: Situation) -> None:
    passports = RoleMemory.of(now).passports
    for action, result in now.results:
        if isinstance(action, Inspect) and isinstance(passport := result.data.get("passport_no"), str):
            keep_recent(passports, action.target_id, passport)
    if now.since("asked for passports afresh") > HOUR:
        now.mark("asked for passports afresh")
        for unidentified in [each for each, passport in passports.items() if not passport]:
            del passports[unidentified]


@offers("asleep", "detained", "toilet")
def identify(now: Situation) -> Offer:
    memory, companion = RoleMemory.of(now), Role.of(now).companion
    if memory.unverified:
        speaker = memory.unverified[0].speaker
        return Option(_AT_ONCE, "checking who gave that command", _inspect(now, speaker), speaker)
    if companion and companion.leader and leader_id(now) is None:
        now.look_within(2)
        stranger = next((person for person in now.people if person.id not in memory.passports), None)
        if stranger:
            reason = f"is {stranger.name} {companion.leader}?"
            return Option(_AT_ONCE, reason, _inspect(now, stranger.id), stranger.id)
    return "it knows who is who"


def _inspect(now: Situation, person_id: str) -> Plan:
    try:
        result = yield Inspect(target_id=person_id)
    except Setback as refusal:
        result = refusal.result
    if person_id not in RoleMemory.of(now).passports:
        keep_recent(RoleMemory.of(now).passports, person_id, "")
    if result is None:
        text = (
            "It cannot read passports: no answer to `inspect` arrives, as beside the stock relay. Give "
            f"--obey and --follow an id instead. The resident it asked about is {person_id}."
        )
        now.notify("no_passports", text, at_most_every=HOUR)

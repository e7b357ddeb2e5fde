"""Money without a job: the basic income, and the bounty on bodies."""

from policies.behaviours.shopping import would_afford
from policies.clock import HOUR, MINUTE
from policies.knowledge.atlas import Place
from policies.knowledge.memory import Sighting
from policies.needs import NOURISHMENT
from policies.policy import Offer, Option, offers
from policies.situation import Situation
from policies.steps import Plan, Setback
from policies.supplies import SHORT, fetch_score
from policies.teamwork import claim, is_claimed
from policies.walking import travel
from relay_client.actions import CollectBody, CollectUbi, ProcessBody

_UBI_EVERY = 24 * HOUR + MINUTE
_UBI_QUID = 1


@offers()
def collect_ubi(now: Situation) -> Offer:
    bank = now.atlas.building_or_guess("bank")
    if now.since("ubi") < _UBI_EVERY:
        return "not due yet"
    if bank is None:
        return "it knows of no bank"
    for need in NOURISHMENT:
        if now.supply(need) < SHORT and would_afford(now, need, _UBI_QUID):
            reason = f"{need.name} supply {now.supply(need):.0f}; the basic income would buy some"
            return Option(
                fetch_score(now, need, now.walk_seconds(bank)), reason, _collect(now, bank), bank.id
            )
    return Option(0.34, "the basic income is due", _collect(now, bank), bank.id)


def _collect(now: Situation, bank: Place) -> Plan:
    yield from travel(now, bank)
    now.mark("ubi")
    try:
        yield CollectUbi()
    except Setback as setback:
        remaining = setback.result.data.get("cooldown_remaining") if setback.result else None
        if isinstance(remaining, int | float):
            now.memory.marks["ubi"] = now.time + remaining + MINUTE - _UBI_EVERY


@offers()
def bounty(now: Situation) -> Offer:
    mortuary = now.atlas.building_or_guess("mortuary")
    if mortuary is None:
        return "it knows of no mortuary"
    if now.memory.body.carries_body or "process_body" in now.state.interactions:
        return Option(0.45, "taking a body to the mortuary", _deliver(now, mortuary), mortuary.id)
    for body in now.memory.sightings.values():
        if (
            body.is_dead
            and body.is_settled
            and not (is_claimed(now, body.id) or now.is_cooling("bounty", body.id))
        ):
            return Option(0.4, "the mortuary pays for a body", _pick_up(now, body), body.id)
    return "it has seen no body"


def _pick_up(now: Situation, body: Sighting) -> Plan:
    claim(now, body.id, 5 * MINUTE)
    yield from travel(now, body, within=56)
    if body.seen_at < now.time:
        body.is_settled = False
        raise Setback("the body is gone")
    yield CollectBody(body_id=body.id)
    now.memory.body.carries_body = True
    now.memory.sightings.pop(body.id, None)


def _deliver(now: Situation, mortuary: Place) -> Plan:
    yield from travel(now, mortuary)
    now.memory.body.carries_body = False
    yield ProcessBody()

"""Money without a job: the basic income, and the bounty on bodies."""

from policies.api import (
    HOUR,
    MINUTE,
    NOURISHMENT,
    SHORT,
    Do,
    Offer,
    Option,
    Place,
    Plan,
    Setback,
    Sighting,
    Situation,
    get_in_range,
    offers,
    travel,
)
from policies.behaviours.reserves import describe_supply, fetch_score
from policies.behaviours.shopping import would_afford
from relay_client.actions import CollectBody, CollectUbi, ProcessBody

_UBI_EVERY = 24 * HOUR + MINUTE
_UBI_QUID = 1
_BODY_RANGE = 64


@offers()
def collect_ubi(now: Situation) -> Offer:
    bank = now.atlas.building_or_guess("bank")
    if now.since("ubi") < _UBI_EVERY:
        return "not due yet"
    if bank is None:
        return "it knows of no bank"
    for need in NOURISHMENT:
        if now.supply(need) < SHORT and would_afford(now, need, _UBI_QUID):
            reason = f"{describe_supply(now, need)}; the basic income would buy more"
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
            now.mark("ubi", ago=_UBI_EVERY - MINUTE - min(remaining, 7 * 24 * HOUR))


@offers()
def bounty(now: Situation) -> Offer:
    mortuary = now.atlas.building_or_guess("mortuary")
    if mortuary is None:
        return "it knows of no mortuary"
    if now.body.carries_body:
        return Option(0.45, "taking a body to the mortuary", _deliver(now, mortuary), mortuary.id)
    for body in now.sightings.values():
        if (
            body.is_dead
            and body.is_settled
            and not (
                now.is_claimed(body.id) or now.is_cooling("bounty", body.id) or now.has_given_up(body.id)
            )
        ):
            return Option(0.4, "the mortuary pays for a body", _pick_up(now, body), body.id)
    return "it has seen no body"


def _pick_up(now: Situation, body: Sighting) -> Plan:
    now.claim(body.id, 5 * MINUTE)
    try:
        yield from get_in_range(now, lambda: body, _BODY_RANGE)
    except Setback as setback:
        now.give_up(body.id, for_all=setback.result is not None)
        raise
    if body.seen_at < now.time:
        _forget(now, body)
        raise Setback("the body is gone")
    try:
        yield Do(CollectBody(body_id=body.id), lambda: body.seen_at < now.time)
    except Setback:
        if body.seen_at < now.time:
            _forget(now, body)
        else:
            # The likeliest cause is one that it carries already. The mortuary will settle that.
            now.body.carries_body = True
            now.give_up(body.id)
        raise
    now.body.carries_body = True
    _forget(now, body)


def _forget(now: Situation, body: Sighting) -> None:
    now.sightings.pop(body.id, None)
    now.claim(body.id, 7 * 24 * HOUR)


def _deliver(now: Situation, mortuary: Place) -> Plan:
    yield from travel(now, mortuary)
    now.body.carries_body = False
    yield ProcessBody()

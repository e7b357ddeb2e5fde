"""Every action of the protocol: who may do it now, and what comes back."""

from collections.abc import Callable
from typing import Any

from practice_city.actions import bodily, civic, custody, goods, money, moving, speech
from practice_city.actions.outcome import Done, Refused
from practice_city.city import City
from practice_city.resident import CityResident
from practice_city.rules import REQUEST_MEMORY
from relay_client.actions import Action, parse_action
from relay_client.decoding import BadMessage
from relay_client.messages import ActionResult, InspectResult

_RULES: tuple[Callable[[City, CityResident, Any], Done], ...] = (
    *(moving.move_to, moving.move, moving.stop, moving.face, moving.enter_building, moving.exit_building),
    *(bodily.consume, bodily.sleep, bodily.wake, bodily.use_toilet),
    *(goods.buy, goods.forage, goods.give, goods.trade),
    *(money.list_jobs, money.apply_job, money.quit_job, money.collect_ubi),
    *(money.get_referral_link, money.claim_referrals),
    *(civic.list_petitions, civic.write_petition, civic.vote_petition),
    *(civic.submit_feedback, civic.inspect, civic.depart),
    *(custody.arrest, custody.book_suspect, custody.collect_body, custody.process_body),
    speech.speak,
)
_BY_TYPE = {rule.__name__: rule for rule in _RULES}
_BY_TYPE.update(eat=bodily.consume, drink=bodily.consume)
_ON_THE_TOILET = {"inspect", "submit_feedback"}
_IN_CUSTODY = _ON_THE_TOILET | {"speak"}
_ASLEEP = _ON_THE_TOILET | {
    *("sleep", "wake", "stop", "face", "buy", "collect_ubi", "exit_building", "quit_job"),
    *("list_jobs", "list_petitions", "get_referral_link", "claim_referrals"),
}
_DEFAULTS: dict[str, dict[str, object]] = {"move": {"direction": 0}, "apply_job": {"job_id": "no such job"}}
_NAMED_WHEN_MISSING = {
    "enter_building": "building_id",
    "buy": "item_type",
    **dict.fromkeys(("consume", "eat", "drink"), "item_id"),
    **dict.fromkeys(("inspect", "give", "trade"), "target_id"),
}


def attempt(city: City, resident: CityResident, action: Action) -> bool:
    """For neighbours, who have no socket: whether the action was carried out."""
    try:
        _check_able(resident, action.type)
        _BY_TYPE[action.type](city, resident, action)
    except Refused:
        return False
    return True


def submit(city: City, resident: CityResident, wire: dict[str, Any]) -> None:
    """Carry out a client's message, whatever it holds, and queue the result ahead of any events."""
    kind, request_id = wire.get("type"), wire.get("request_id")
    kind = kind if isinstance(kind, str) and kind in _BY_TYPE else "unknown"
    request_id = request_id if isinstance(request_id, str) else ""
    queued = len(resident.link.outbox) if resident.link else 0
    tally, status = resident.tally, "ok"
    tally.actions += 1
    try:
        if request_id and _is_repeat(resident, request_id, city.clock.now):
            reason, data = Done("duplicate_request")
        else:
            _check_able(resident, kind)
            reason, data = _BY_TYPE[kind](city, resident, _parse(resident, kind, wire))
    except Refused as refusal:
        status, reason, data = "error", refusal.reason, refusal.data
        tally.refusals[f"{kind}: {reason}"] = tally.refusals.get(f"{kind}: {reason}", 0) + 1
    if link := resident.link:
        result: ActionResult | InspectResult
        if kind == "inspect" and status == "ok" and data:
            result = InspectResult.model_construct(request_id=request_id, data=data)
        else:
            result = ActionResult.model_construct(
                request_id=request_id, status=status, reason=reason, data=data or {}
            )
        link.outbox.insert(queued, result)
        link.on_news()


def _is_repeat(resident: CityResident, request_id: str, now: float) -> bool:
    seen = resident.requests
    while seen and now - seen[oldest := next(iter(seen))] > REQUEST_MEMORY:
        del seen[oldest]
    if request_id in seen:
        return True
    seen[request_id] = now
    return False


def _check_able(resident: CityResident, kind: str) -> None:
    if not resident.is_alive:
        raise Refused("resident_dead")
    if resident.is_detained:
        if kind not in _IN_CUSTODY:
            raise Refused("imprisoned")
    elif resident.toilet_until is not None and kind not in _ON_THE_TOILET:
        raise Refused("using_toilet")
    if kind == "unknown":
        raise Refused("unknown_action")
    if resident.is_asleep and kind not in _ASLEEP:
        raise Refused("Nobody eats or drinks asleep." if _BY_TYPE[kind] is bodily.consume else "sleeping")


def _parse(resident: CityResident, kind: str, wire: dict[str, Any]) -> Action:
    params = wire.get("params") or {}
    if isinstance(params, dict):
        given = {key: value for key, value in params.items() if value is not None and value != ""}
        if (key := _NAMED_WHEN_MISSING.get(kind)) and key not in given:
            raise Refused(f"missing_{key}")
        params = {**_DEFAULTS.get(kind, {}), **given}
        if kind == "face":
            params.setdefault("direction", resident.facing)
    try:
        return parse_action({"type": kind, "params": params})
    except BadMessage as problem:
        if str(problem).startswith("text"):
            raise Refused("invalid_text") from None
        raise Refused("invalid_params", problem=str(problem)) from None

"""The favours on offer to a model. A choice goes to the offline answer for it, which holds the budgets."""

from typing import Any

from policies.needs import HUNGER, THIRST
from policies.situation import Situation
from policies.talk import agreements, facts, gifts
from policies.talk.answers import answer
from policies.talk.memory import TalkMemory
from policies.talk.model.drafts import rehearsal
from policies.talk.model.proposals import BadProposal
from policies.talk.reader import Clause, Goods, Reading, read
from policies.talk.table import fallbacks
from policies.talk.turn import Turn

_FURTHEST_MEETING = 120
_DESCRIPTIONS = {
    "go": "{place}: walk there with them now",
    "follow": "{}: go along with them for 5 minutes",
    "wait": "{minutes}: stay here, for up to 10 minutes",
    "meet": f"{{place, minutes}}: meet at a building, up to {_FURTHEST_MEETING} minutes from now",
    "trade": "{my_item, my_count, their_item, their_count}: a fair swap, QUID too; they hand over first",
}
_LABELS = {
    "go": "request.hearer.lead",
    "follow": "proposal.hearer.follow",
    "wait": "request.hearer.wait",
    "meet": "proposal.hearer.meet",
    "trade": "proposal.hearer.trade",
    "give": "request.hearer.goods",
}
NAMES = frozenset(_LABELS)
_NEEDS = {"water": THIRST, "food": HUNGER}


def is_asked_for(reading: Reading) -> bool:
    labels = (*_LABELS.values(), "proposal.hearer.go_together", "request.hearer.errand")
    return any(
        clause.is_sure and not set(labels).isdisjoint(fallbacks(clause.label)) for clause in reading.clauses
    )


def is_only_a_question(reading: Reading) -> bool:
    """Then no favours are shown, because a small model picks one whenever it sees any."""
    acts = {clause.act if clause.is_firm else "request" for clause in reading.clauses}
    return acts - {"courtesy"} == {"question"}


def on_offer(now: Situation, person_id: str) -> tuple[dict[str, str], list[str]]:
    """Descriptions by name, and its reasons for what is not on offer."""
    trial = rehearsal(now, person_id)
    talk = TalkMemory.of(trial)
    person, earlier = talk.person(person_id), talk.promise
    objection = agreements.objection(trial, person)
    offered = {} if objection else dict(_DESCRIPTIONS)
    reasons = [f"I can do no favour or trade: {objection}."] if objection else []
    spare: list[str] = []
    refusals: dict[str, list[str]] = {}
    for what, need in _NEEDS.items():
        gift, talk.promise = gifts.promise(trial, person, (need,)), earlier
        if isinstance(gift, str):
            refusals.setdefault(gift, []).append(what)
        else:
            spare.append(f'"{what}" is 1 {gifts.item_name(now, gift.type)}')
    if spare:
        offered["give"] = f"{{what}}: hand it over now; {', '.join(spare)}"
    return offered, reasons + [f"I can give them no {' or '.join(w)}: {why}." for why, w in refusals.items()]


def _number(given: Any, usual: int | None = None) -> int | None:
    text = str(given).removesuffix(".0")
    if given is not None and not (text.isdecimal() and len(text) < 7 and int(text)):
        raise BadProposal("a count or a number of minutes was no whole number above 0")
    return usual if given is None else int(text)


def _named(now: Situation, given: Any) -> Clause:
    goods = {good.name: kind for kind, good in now.memory.market.goods.items()}
    return read(f"the {str(given)[:60].replace('_', ' ')}", goods=goods).clauses[0]


def _place(now: Situation, given: Any) -> str:
    kinds = (*facts.BUILDINGS, *facts.NODES, *(place.kind for place in now.atlas.places.values()))
    kind = given if given in kinds else next(iter(_named(now, given).places), None)
    if kind is None:
        raise BadProposal("it chose a place that it does not know")
    return str(kind)


def _kind(now: Situation, given: Any) -> str:
    if str(given).lower() in ("quid", *now.memory.market.goods):
        return str(given).lower()
    if goods := _named(now, given).goods:
        return goods[0].kind
    raise BadProposal("it chose goods that it does not know")


def grant(now: Situation, person_id: str, name: str, args: dict[str, Any]) -> str:
    """The offline yes or no, as if they had asked for it plainly. Raises BadProposal."""
    slots: dict[str, Any] = {}
    if name in ("go", "meet"):
        slots["places"] = (_place(now, args.get("place")),)
    if name in ("wait", "meet"):
        slots["minutes"] = _number(args.get("minutes"))
    if name == "meet" and (slots["minutes"] or 0) > _FURTHEST_MEETING:
        raise BadProposal(f"it chose a meeting more than {_FURTHEST_MEETING} minutes away")
    if name == "trade":
        slots["goods"] = (
            Goods(_kind(now, args.get("my_item")), _number(args.get("my_count"), 1), "hearer"),
            Goods(_kind(now, args.get("their_item")), _number(args.get("their_count"), 1), "speaker"),
        )
    if name == "give":
        what = str(args.get("what", args.get("item", "food"))).lower()
        slots["goods"] = (Goods(what if what in _NEEDS else _kind(now, what), 1, "hearer"),)
    clause = Clause("Please.", "request", "hearer", "other", **slots)
    turn = Turn(now, TalkMemory.of(now).person(person_id), clause, Reading(clause.text, (clause,)))
    return answer(turn.read_as(_LABELS[name]))

"""The notes that members of a fleet send each other. Times travel as durations: clocks may differ."""

from dataclasses import asdict
from heapq import nlargest
from operator import itemgetter
from statistics import fmean
from typing import Any

from policies.clock import MINUTE
from policies.inputs import Input, Signal
from policies.knowledge.atlas import Node, Place
from policies.knowledge.memory import Memory
from policies.knowledge.team import HEARTBEAT, Mate
from policies.needs import HUNGER, THIRST
from policies.situation import Situation

_MOST_CLAIMS = 4000
_JUDGES_EVERY = 5 * MINUTE
_SETTLING_IN = 30 * MINUTE
"""Newcomers arrive hungry in any city."""
_ENOUGH_DRINK, _ENOUGH_FOOD = 70, 40


def _tell(now: Situation, subject: str, data: dict[str, Any]) -> None:
    if now.teammates:
        now.signal(f"team.{subject}", data)


def tell_of_node(now: Situation, node: Node) -> None:
    where = {"id": node.id, "kind": node.kind, "x": node.x, "y": node.y, "max_uses": node.max_uses}
    refill = {"refills_in": node.refills_at - now.time, "is_exact": node.refill_is_exact}
    emptied_ago = None if node.emptied_at is None else now.time - node.emptied_at
    cycle = {"emptied_ago": emptied_ago, "is_overdue": node.is_overdue}
    _tell(now, "node", {"node": where, "uses": node.uses, **refill, **cycle})


def tell_of_refill_time(now: Situation, node: Node) -> None:
    seconds, at_least = now.atlas.refill_time(node), now.atlas.refill_searches[node.kind].at_least
    _tell(now, "refill", {"kind": node.kind, "seconds": seconds, "at_least": at_least})


def tell_of_place(now: Situation, place: Place) -> None:
    _tell(now, "place", {key: value for key, value in asdict(place).items() if key != "entered_at"})


def tell_of_stock(now: Situation) -> None:
    goods = now.market.goods
    _tell(now, "stock", {kind: good.stock for kind, good in goods.items() if good.stock_at == now.time})


def tell_of_price(now: Situation, item_type: str, price: float) -> None:
    _tell(now, "price", {"item_type": item_type, "price": price})


def tell_is_gone(now: Situation, thing_id: str) -> None:
    _tell(now, "gone", {"id": thing_id})


def report(now: Situation) -> None:
    """Say where it is and what it has, when that has changed enough to matter."""
    me, team = now.me, now.team
    thirst, hunger = now.supply(THIRST), now.supply(HUNGER)
    whereabouts = "walking" if me.is_walking else me.current_building or f"{me.x // 96},{me.y // 96}"
    works_at = _workplace(now)
    summary = f"{whereabouts} {works_at} {me.wallet} {min(thirst, 90) // 15} {min(hunger, 90) // 15}"
    if summary != team.last_report or now.since("team report") > HEARTBEAT:
        team.last_report = summary
        now.mark("team report")
        position = {"id": me.id, "x": me.x, "y": me.y, "is_walking": me.is_walking}
        means = {"wallet": me.wallet, "thirst": thirst, "hunger": hunger, "works_at": works_at}
        _tell(now, "mate", {**position, **means})


def _workplace(now: Situation) -> str | None:
    if now.me.employment is None:
        return None
    title = now.me.employment.job
    return next((job.building_id or "" for job in now.market.jobs if job.title == title), "")


def judge_food(now: Situation) -> None:
    """Food is short when the average member stays well under the level at which it tries to buy.

    That shows whatever the cause: their number, strangers, a drought, prices or a lack of jobs.
    """
    team = now.team
    if now.since("judged the food") < _JUDGES_EVERY or now.time - (now.memory.born_at or 0) < _SETTLING_IN:
        return
    now.mark("judged the food")
    mates = team.living_mates(now.time)
    thirst = fmean([now.supply(THIRST), *(mate.thirst for mate in mates)])
    hunger = fmean([now.supply(HUNGER), *(mate.hunger for mate in mates)])
    lack = max(_ENOUGH_DRINK - thirst, _ENOUGH_FOOD - hunger) if mates else 0
    # Each ends at a smaller lack than it begins at, so that it does not flicker.
    is_short = lack > (3 if team.is_short_of_food else 10)
    is_very_short = lack > (15 if team.is_very_short_of_food else 20)
    if (is_short, is_very_short) != (team.is_short_of_food, team.is_very_short_of_food):
        team.is_short_of_food, team.is_very_short_of_food = is_short, is_very_short
        # Members judge at different moments, and would otherwise come to disagree.
        if mates:
            _tell(now, "food", {"is_short": is_short, "is_very_short": is_very_short})


def notes_in(message: Input) -> list[Signal]:
    """Teammates' notes. A large live fleet hands over a whole round of them as one `team.post`."""
    if not isinstance(message, Signal) or not message.topic.startswith("team."):
        return []
    return [Signal(*note) for note in message.data["notes"]] if message.topic == "team.post" else [message]


def receive(memory: Memory, message: Input, time: float) -> bool:
    notes = notes_in(message)
    for note in notes:
        hear(memory, note, time)
    return bool(notes)


def _hear_of_stock(memory: Memory, stocks: dict[str, int], time: float) -> None:
    for kind, stock in stocks.items():
        if good := memory.market.goods.get(kind):
            good.stock, good.stock_at = stock, time


def hear(memory: Memory, note: Signal, time: float) -> None:
    data = note.data
    match note.topic:
        case "team.mate":
            memory.team.mates[data["id"]] = Mate(**data, heard_at=time)
        case "team.claim":
            memory.team.claims[data["key"]] = time + data["seconds"]
            if len(memory.team.claims) > _MOST_CLAIMS:
                memory.team.claims = dict(
                    nlargest(_MOST_CLAIMS // 2, memory.team.claims.items(), itemgetter(1))
                )
        case "team.price":
            memory.market.see_price(data["item_type"], data["price"], time)
        case "team.gone":
            memory.atlas.forget(data["id"])
        case "team.node":
            node = memory.atlas.nodes.setdefault(data["node"]["id"], Node(**data["node"]))
            node.uses, node.seen_at = data["uses"], time
            node.refills_at, node.refill_is_exact = time + data["refills_in"], data["is_exact"]
            ago = data.get("emptied_ago")
            node.emptied_at = None if ago is None else time - ago
            node.is_overdue = data.get("is_overdue", False)
        case "team.food":
            team = memory.team
            team.is_short_of_food, team.is_very_short_of_food = data["is_short"], data["is_very_short"]
        case "team.refill":
            memory.atlas.set_refill_time(**data, time=time)
        case "team.place":
            memory.atlas.add_place(Place(**{**data, "bounds": tuple(data["bounds"])}))
        case "team.stock":
            _hear_of_stock(memory, data, time)

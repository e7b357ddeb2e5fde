"""Turns each weighed frame, and the news before it, into knowledge."""

import re

from policies import teamwork
from policies.clock import HOUR
from policies.inputs import Input, Signal
from policies.knowledge.atlas import Node, Place
from policies.knowledge.memory import Memory, Sighting
from policies.situation import Situation
from relay_client import Action, ActionResult, Building, Event, Forageable, Resident
from relay_client.actions import ApplyJob, Buy, Forage, MoveTo
from relay_client.citymap import CityMap, PriceList
from relay_client.messages import Welcome
from relay_client.payloads import JobList, NeedsWarning, PetitionList, read_payload
from relay_client.state import MapKnowledge, Survey, SurveyedBuilding, WorldObject

COUNTED_EVENTS = ("collapse", "arrested", "imprisoned", "gift_received", "trade_received")
_MOST_SIGHTINGS = 100
_MOST_PETITIONS = 100
_SURE_SIGHT = 80
_REVIEW_EVERY = 6 * HOUR
_FREED_BY = 12
_PRICE_IN_REFUSAL = re.compile(r"(?:need|costs?) (\d{1,9})", re.IGNORECASE)
_STOCK_IN_REFUSAL = re.compile(r"(\d{1,6}) (?:remaining|left)|out of stock|sold out", re.IGNORECASE)
# A building lists its actions whatever the resident carries, so they hint at its type and at nothing else.
_KIND_BY_INTERACTION = {
    "use_toilet": "toilet",
    "collect_ubi": "bank",
    "apply_job": "hall",
    "get_referral_link": "info",
    "buy": "shop",
    "process_body": "mortuary",
}


def receive(memory: Memory, message: Input, _time: float) -> bool:
    """Takes what the city says of itself and of the resident."""
    if isinstance(message, Signal):
        return False
    if isinstance(message, CityMap):
        memory.atlas.adopt(message)
    elif isinstance(message, PriceList):
        memory.market.adopt(message, memory.time)
    elif isinstance(message, Welcome):
        memory.name = message.resident.passport.preferred_name or memory.name
    return isinstance(message, CityMap | PriceList | Welcome)


def learn(now: Situation) -> None:
    memory, me = now.memory, now.me
    memory.name = me.preferred_name or memory.name or _own_name_in_speech(now)
    memory.body.measure(me, now.time)
    _review_beliefs(now)
    _see_whether_free(now)
    _see_things(now)
    _see_people(now)
    _see_own_place(now)
    for knowledge in me.map_knowledge:
        if isinstance(knowledge, MapKnowledge) and knowledge.data:
            _read_survey(now, knowledge.data)
    for message in now.news:
        if isinstance(message, Event):
            _note_event(now, message)
    for action, result in now.results:
        if result.ok:
            _note_success(now, action, result)
        elif now.restraint is None:
            _note_refusal(now, action, result.reason or "")
    if now.teammates:
        teamwork.report(now)
    # A former member that lives on alone must see its fleet's shortage end.
    if now.teammates or now.team.is_short_of_food:
        teamwork.judge_food(now)


def _own_name_in_speech(now: Situation) -> str:
    """The stock relay drops `welcome`, but a line names its speaker and whom it is for."""
    me, lines = now.me, now.state.audible
    names = [line.from_name for line in lines if line.from_id == me.id]
    names += [said.from_name for said in me.recent_speech if said.from_id == me.id]
    return next(filter(None, [*names, *(line.to_name for line in lines if line.to == me.id)]), "")


def _count(now: Situation, deed: str) -> None:
    now.memory.deeds[deed] = now.memory.deeds.get(deed, 0) + 1


def _review_beliefs(now: Situation) -> None:
    if now.since("reviewed the market") > _REVIEW_EVERY:
        now.mark("reviewed the market")
        now.market.review(now.time)
    if guesses := now.atlas.wrong_guesses:
        guesses[:] = [kind for kind in guesses if now.has_given_up(f"guess {kind}")]


def _see_whether_free(now: Situation) -> None:
    body, memory = now.body, now.memory
    if body.stuck_at and now.distance(body.stuck_at) > _FREED_BY:
        body.stuck_at, body.failed_walks = None, 0
    if body.has_said_stuck and not body.is_stuck:
        body.has_said_stuck = False
        now.notify("unstuck", "It is free, and can walk again.")
        # What failed meanwhile, and in the walks that showed it to be stuck, deserves another try.
        since = body.stuck_since - 30
        memory.given_up = {key: each for key, each in memory.given_up.items() if each.at < since}
        memory.cooldowns = {
            key: rest for key, rest in memory.cooldowns.items() if rest.since < since or key[1] is None
        }


def _see_things(now: Situation) -> None:
    for thing in now.state.visible:
        if type(thing) is Building:
            _see_building(now, thing, thing.building_type)
        elif type(thing) is Forageable:
            seen = Node(thing.id, thing.resource_type, thing.x, thing.y, thing.max_uses)
            _see_node(now, seen, thing.uses_remaining)


def _see_building(now: Situation, seen: Building | SurveyedBuilding, kind: str) -> None:
    known = now.atlas.places.get(seen.id)
    if (
        known is None
        or known.bounds is None
        or (known.kind, known.x, known.y) != (kind, seen.door_x, seen.door_y)
    ):
        bounds = (seen.x, seen.y, seen.x + seen.width, seen.y + seen.height)
        place = Place(seen.id, kind, seen.name or f"the {kind}", seen.door_x, seen.door_y, bounds)
        now.atlas.add_place(place)
        teamwork.tell_of_place(now, place)


def _see_node(now: Situation, seen: Node, uses: int) -> None:
    node = now.atlas.nodes.setdefault(seen.id, seen)
    node.kind, node.x, node.y = seen.kind, seen.x, seen.y
    refill_time = now.atlas.refill_time(node)
    if now.atlas.see_uses(node, uses, now.time) or node is seen:
        if now.atlas.refill_time(node) != refill_time:
            teamwork.tell_of_refill_time(now, node)
        teamwork.tell_of_node(now, node)


def _see_people(now: Situation) -> None:
    sightings, time = now.sightings, now.time
    for seen in now.state.visible:
        if type(seen) is Resident and seen.id != now.me.id:
            known = sightings.get(seen.id) or sightings.setdefault(
                seen.id, Sighting(seen.id, seen.name, 0, 0, time)
            )
            known.x, known.y, known.seen_at, known.is_dead = seen.x, seen.y, time, seen.is_dead
            known.is_settled = seen.action not in ("walking", "running")
            if seen.condition != "critical":
                known.alms = 0
        elif type(seen) is WorldObject and seen.object_type == "body":
            sightings[seen.id] = Sighting(
                seen.id, "somebody", seen.x, seen.y, time, is_settled=True, is_dead=True
            )
    if now.people:
        now.mark("saw somebody")
    if not now.me.is_walking and now.restraint is None:
        for old in sightings.values():
            if old.is_settled and old.seen_at < time and now.distance(old) < _SURE_SIGHT:
                old.is_settled = False
    while len(sightings) > _MOST_SIGHTINGS:
        del sightings[min(sightings.values(), key=lambda old: old.seen_at).id]


def _see_own_place(now: Situation) -> None:
    me, atlas = now.me, now.atlas
    atlas.visit(me, now.time)
    if me.current_building is None:
        return
    if now.inside is None:
        hints = (kind for hint, kind in _KIND_BY_INTERACTION.items() if hint in now.state.interactions)
        if kind := next(hints, None) or atlas.guess_kind(me.current_building):
            atlas.add_place(Place(me.current_building, kind, f"the {kind}", me.x, me.y))
    if place := now.inside:
        place.entered_at = now.time
        # A notification can quote what a neighbour said, which is no source for the stock.
        notices = (text for text in now.state.notifications if '"' not in text)
        if place.kind == "shop" and any(now.market.read_stock(text, now.time) for text in notices):
            now.mark("read the stock")
            teamwork.tell_of_stock(now)


def _read_survey(now: Situation, survey: Survey) -> None:
    for building in survey.buildings:
        _see_building(now, building, building.type)
    for node in survey.forageable_nodes:
        uses = node.max_uses if node.uses_remaining is None else node.uses_remaining
        _see_node(now, Node(node.id, node.type, node.x, node.y, node.max_uses), uses)
    now.atlas.is_complete = now.atlas.is_complete or bool(survey.buildings and survey.forageable_nodes)


def _note_event(now: Situation, event: Event) -> None:
    if event.event in COUNTED_EVENTS:
        _count(now, event.event)
    elif event.event == "needs_warning" and (warning := read_payload(NeedsWarning, event.data)):
        for source in (warning.nearest_food_source, warning.nearest_water_source):
            if source and source.uses is not None:
                _see_node(now, Node(source.id, source.type, source.x, source.y), source.uses)


def _note_success(now: Situation, action: Action, result: ActionResult) -> None:
    market = now.market
    _count(now, action.type)
    if action.type == "list_jobs" and (listing := read_payload(JobList, result.data)):
        market.jobs, market.jobs_at = list(listing.jobs), now.time
    elif action.type == "list_petitions" and (petitions := read_payload(PetitionList, result.data)):
        now.civic.petitions = list(petitions.petitions[:_MOST_PETITIONS])
    elif isinstance(action, Forage) and (node := now.atlas.nodes.get(action.node_id)):
        item = result.data.get("item")
        if isinstance(item, dict) and isinstance(item.get("type"), str):
            market.yields[node.kind] = item["type"]


def _note_refusal(now: Situation, action: Action, reason: str) -> None:
    if isinstance(action, Buy) and now.inside and now.inside.kind == "shop":
        note_failed_purchase(now, action, reason)
    elif isinstance(action, ApplyJob) and now.me.employment is None:
        now.give_up(f"job {action.job_id}", for_all=True)
    elif isinstance(action, MoveTo) and action.target and reason == "building_not_found":
        forget(now, action.target)


def note_failed_purchase(now: Situation, order: Buy, reason: str) -> None:
    good, priced = now.market.goods.get(order.item_type), _PRICE_IN_REFUSAL.search(reason)
    if priced and int(priced[1]) > now.me.wallet:
        note_price(now, order.item_type, int(priced[1]) / order.quantity)
    elif good:
        # With no count given, it asks for less, and then for something else.
        counted = _STOCK_IN_REFUSAL.search(reason)
        good.stock, good.stock_at = int(counted[1] or 0) if counted else order.quantity // 2, now.time
        teamwork.tell_of_stock(now)
        if not (good.stock or good.price_is_seen or counted or "stock" in reason):
            now.give_up(f"buy {order.item_type}", for_all=bool(reason))


def note_price(now: Situation, item_type: str, price: float) -> None:
    known = now.market.goods.get(item_type)
    if known is None or known.price != price or not known.price_is_seen:
        teamwork.tell_of_price(now, item_type, price)
    now.market.see_price(item_type, price, now.time)


def forget(now: Situation, thing_id: str) -> None:
    """A building or a node has turned out not to exist."""
    now.atlas.forget(thing_id)
    teamwork.tell_is_gone(now, thing_id)

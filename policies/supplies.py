"""What a resident has and can spare, and the plans that get, use and hand over goods, money and jobs.

Each plan raises Setback with a reason that an owner can read.
"""

from policies import knowledge_update as knowledge
from policies import teamwork
from policies.clock import HOUR, LONG_AGO, MINUTE
from policies.knowledge.atlas import Located, Node
from policies.knowledge.market import STOCK_JOBS, Good
from policies.needs import NOURISHMENT, Need
from policies.plans import Do, Pause, Plan, Setback, enter, get_in_range, travel
from policies.situation import Situation
from relay_client import Item
from relay_client.actions import ApplyJob, Buy, Consume, ExitBuilding, Forage, Give, ListJobs, Trade
from relay_client.payloads import Effects, Job, read_payload

SHORT = 45.0
"""A `now.supply(need)` below this is worth the money reserve."""
_KEPT_HOURS = 2
_KEPT_HOURS_IN_A_SHORTAGE = 24
_MOST_IN_A_PURCHASE = 10
_STOCK_IS_SURE_FOR = 20.0
_FORAGING_RANGE = 48
_HANDING_RANGE = 100
_WAITS_FOR_A_REFILL = 75.0
_MAP = "city_map_basic"


class CannotBuy(Setback):
    """The shop does not sell it, has too few, or asks more than the wallet holds."""


def spare_item(now: Situation, need: Need, *, keeping: float | None = None) -> Item | None:
    """The item that would best meet somebody's need, if giving one leaves at least `keeping`.

    By default it keeps enough to be full now and for two hours more, or for a day if the shop has run out.
    """
    goods = now.market.goods

    def can_spare(item: Item) -> bool:
        return all(
            now.supply(each) - given >= (_kept(now, each) if keeping is None else keeping)
            for each in NOURISHMENT
            if (given := goods[item.type].gives(each)) > 5
        )

    fitting = [
        i for i in now.me.inventory if i.type in goods and goods[i.type].gives(need) > 5 and can_spare(i)
    ]
    return max(fitting, key=lambda item: goods[item.type].gives(need), default=None)


def _kept(now: Situation, need: Need) -> float:
    hours = _KEPT_HOURS_IN_A_SHORTAGE if now.market.is_sold_out(need, now.time) else _KEPT_HOURS
    return 100 + hours * now.body.rate(need)


def _held(now: Situation, item_type: str | None = None) -> int:
    return sum(item.quantity for item in now.me.inventory if item_type in (None, item.type))


def _name_of(item_type: str) -> str:
    return item_type.replace("_", " ")


def consume(now: Situation, item: Item) -> Plan:
    """Eat or drink one of an entry of the pack, and learn what it restores."""
    goods, before, count = now.market.goods, now.me, _held(now, item.type)
    try:
        result = yield Do(Consume(item_id=item.id), lambda: _held(now, item.type) < count)
    except Setback as setback:
        if setback.result and now.restraint is None:
            goods.setdefault(item.type, Good(item.type))
        raise
    effects = read_payload(Effects, result.data.get("effects")) if result else None
    if effects is None and item.type not in goods:
        hunger, thirst = round(now.me.hunger - before.hunger), round(now.me.thirst - before.thirst)
        effects = Effects(hunger_change=max(0, hunger), thirst_change=max(0, thirst))
    if effects:
        good = goods.setdefault(item.type, Good(item.type))
        # A full stomach hides part of the effect.
        if before.hunger + effects.hunger_change < 99:
            good.hunger = max(0, effects.hunger_change)
        if before.thirst + effects.thirst_change < 99:
            good.thirst = max(0, effects.thirst_change)


def visit_shop(now: Situation) -> Plan:
    """Go into the shop, so that `now.market` has its stock."""
    shop = now.atlas.building_or_guess("shop")
    if shop is None:
        raise Setback("it knows of no shop")
    # The stock is told only on entering.
    if now.inside is shop and _STOCK_IS_SURE_FOR < now.since("read the stock") < 24 * HOUR:
        yield Do(ExitBuilding(), lambda: now.me.current_building is None)
        yield from enter(now, shop.id)
        now.mark("read the stock")
    yield from travel(now, shop)


def buy(now: Situation, item_type: str, n: int = 1) -> Plan:
    """Go to the shop and buy 1 to 10 of something, all or none."""
    good, name = now.market.goods.get(item_type), _name_of(item_type)
    if not 1 <= n <= _MOST_IN_A_PURCHASE:
        raise CannotBuy(f"the shop sells 1 to {_MOST_IN_A_PURCHASE} at a time")
    if item_type in now.market.yields.values() and not (good and good.price):
        raise CannotBuy(f"the shop does not sell {name}")
    if good and good.price and good.price_is_seen and good.price * n > now.me.wallet:
        raise CannotBuy(f"{n} {name} would cost {good.price * n:g} QUID, and it has {now.me.wallet:g}")
    yield from travel(now, now.atlas.building_or_guess("info")) if item_type == _MAP else visit_shop(now)
    stock = good.in_stock(now.time) if good else None
    if stock is not None and stock < n:
        raise CannotBuy(f"the shop has {f'only {stock}' if stock else 'no'} {name} left")
    order, wallet, count = Buy(item_type=item_type, quantity=n), now.me.wallet, _held(now)
    try:
        yield Do(order, lambda: _held(now) > count)
    except Setback as setback:
        if setback.result is None:
            knowledge.note_failed_purchase(now, order, "")
        raise
    if now.me.wallet < wallet and item_type != _MAP:
        knowledge.note_price(now, item_type, (wallet - now.me.wallet) / n)
    if good and (stock := good.in_stock(now.time)) is not None:
        good.stock, good.stock_at = max(0, stock - n), now.time
        teamwork.tell_of_stock(now)


def gather(now: Situation, node: Node) -> Plan:
    """Go to a bush or a spring and take one item from it, waiting a little if it is about to refill."""
    now.claim(node.id, now.walk_seconds(node) + 50 + MINUTE)
    try:
        yield from travel(now, node, within=_FORAGING_RANGE - 5)
        yield from get_in_range(now, lambda: node, _FORAGING_RANGE)
    except Setback as setback:
        if setback.result and setback.result.reason == "no_path_found":
            now.give_up(node.id, for_all=True)
        raise
    arrived_at = now.time
    while node.seen_at < arrived_at or node.uses == 0:
        if node.seen_at < arrived_at and now.time > arrived_at + 3:
            knowledge.forget(now, node.id)
            raise Setback(f"{node.name} that it knew of is not there")
        if now.time > arrived_at + _WAITS_FOR_A_REFILL:
            raise Setback(f"{node.name} has not refilled")
        yield Pause(max(1, min(10, node.refills_at - now.time)))
    count = _held(now)
    now.mark("foraged")
    try:
        yield Do(Forage(node_id=node.id), lambda: _held(now) > count)
    except Setback as setback:
        if setback.result and node.uses and now.restraint is None:
            now.give_up(node.id, for_all=True)
        raise


def _reach(now: Situation, person_id: str) -> Plan:
    def locate() -> Located | None:
        if person := now.person(person_id):
            return person
        seen = now.sightings.get(person_id)
        if seen and seen.is_dead:
            raise Setback("they are dead")
        last_known = now.team.mates.get(person_id) or seen
        if last_known is None:
            raise Setback("it does not know where they are")
        return last_known if now.distance(last_known) > _HANDING_RANGE else None

    yield from get_in_range(now, locate, _HANDING_RANGE)


def give(now: Situation, person_id: str, item_type: str, n: int = 1) -> Plan:
    """Go to somebody, in sight or where last known, and hand over n of something from the pack."""

    def entry() -> Item:
        item = next((i for i in now.me.inventory if i.type == item_type and i.quantity >= n), None)
        if item is None:
            count = _held(now, item_type)
            raise Setback(f"it has {f'only {count}' if count else 'no'} {_name_of(item_type)}")
        return item

    entry()
    yield from _reach(now, person_id)
    count = _held(now, item_type)
    yield Do(Give(target_id=person_id, item_id=entry().id, quantity=n), lambda: _held(now, item_type) < count)


def pay(now: Situation, person_id: str, quid: int) -> Plan:
    """Go to somebody, in sight or where last known, and hand over money."""
    if now.me.wallet >= quid:
        yield from _reach(now, person_id)
    wallet = now.me.wallet
    if wallet < quid:
        raise Setback(f"it has only {wallet:g} QUID")
    yield Do(Trade(target_id=person_id, offer_quid=quid), lambda: now.me.wallet < wallet)


def known_jobs(now: Situation) -> list[Job]:
    """The city's jobs as last listed; or, where no list has come, the stock city's as a guess."""
    if now.market.jobs_at != LONG_AGO:
        return now.market.jobs
    guesses = []
    for job_id, kind, wage in STOCK_JOBS:
        place = now.atlas.building_or_guess(kind) if kind else None
        if place or kind is None:
            title = job_id.replace("-", " ").title()
            guesses.append(Job(id=job_id, title=title, building_id=place and place.id, wage=wage, openings=1))
    return guesses


def ask_for_jobs(now: Situation) -> Plan:
    """Bring `known_jobs` up to date, unless asking has been getting no answer."""
    now.mark("asked for jobs")
    if not now.has_given_up("list jobs"):
        try:
            yield ListJobs()
        except Setback:
            now.give_up("list jobs")
            raise
        if now.since("asked for jobs") < now.time - now.market.jobs_at:
            now.give_up("list jobs")


def apply_for_job(now: Situation, job: Job) -> Plan:
    """Go to the hall and take one of `known_jobs`. It must have no job."""
    if now.me.employment:
        raise Setback(f"it already works as {now.me.employment.job}")
    hall = now.atlas.building_or_guess("hall")
    if hall is None:
        raise Setback("it knows of no hall to apply at")
    yield from travel(now, hall)
    # Somebody may have taken it during the walk.
    if now.since("asked for jobs") > 5:
        yield from ask_for_jobs(now)
    if not any(listed.id == job.id and listed.openings for listed in known_jobs(now)):
        raise Setback(f"there is no opening for {job.title}")
    try:
        yield Do(ApplyJob(job_id=job.id), lambda: now.me.employment is not None)
    except Setback as setback:
        if setback.result is None:
            now.give_up(f"job {job.id}")
        raise

"""What it knows of places, prices and jobs, in words. Nothing here is guessed."""

import math
from typing import NamedTuple

from policies.clock import LONG_AGO
from policies.knowledge.atlas import Located, Node, Place
from policies.knowledge.market import Good
from policies.situation import Situation
from policies.talk.memory import TalkMemory
from policies.talk.text import capital, count, duration, listing, plain_name

COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_TILE = 32
_BESIDE = 48


class Kind(NamedTuple):
    noun: str
    purpose: str


BUILDINGS = {
    "shop": Kind("shop", "The shop sells food, drink and sleeping bags."),
    "bank": Kind("bank", "The bank pays out the daily basic income."),
    "hall": Kind("hall", "The hall is where you apply for jobs, write petitions and vote."),
    "toilet": Kind("toilet", "The toilet is free, and takes a moment."),
    "station": Kind("train station", "The station is where newcomers arrive. Leaving by train is for good."),
    "mortuary": Kind("mortuary", "The mortuary pays a bounty for any body brought in."),
    "police": Kind("police station", "The police station is where officers book loiterers."),
    "info": Kind("information office", "The information office sells a map and gives out referral links."),
}
NODES = {"fresh_spring": "spring", "berry_bush": "berry bush"}


def noun(subject: str) -> str:
    return BUILDINGS[subject].noun if subject in BUILDINGS else NODES.get(subject, subject.replace("_", " "))


def heading(start: Located, goal: Located) -> str:
    return COMPASS[round(math.atan2(goal.y - start.y, goal.x - start.x) / (math.pi / 4)) % 8]


def bearing(now: Situation, goal: Located) -> str:
    distance = now.distance(goal)
    if distance < _BESIDE:
        return "right here"
    return f"about {count(distance / _TILE, 'tile')} {heading(now.me, goal)} of here"


def place_fact(now: Situation, place: Place) -> str:
    called = noun(place.kind)
    if now.inside is place:
        return f"I'm in the {called} right now."
    name = plain_name(place.name)
    has_own_name = name and name.lower() not in (called, f"the {called}", f"the {place.kind}")
    return f"The {called}{f', {name},' if has_own_name else ''} is {bearing(now, place)}."


def node_state(now: Situation, node: Node) -> str:
    empty = "dry" if node.kind == "fresh_spring" else "bare"
    if node.seen_at == LONG_AGO:
        return "I know it only from the map."
    age = now.time - node.seen_at
    if age < 60:
        return f"It has {count(node.uses, 'use')} left." if node.uses else f"It's {empty} just now."
    if node.uses:
        return f"It had {count(node.uses, 'use')} left {duration(age)} ago."
    refilled = ", but should have refilled since" if now.time > node.refills_at else ""
    return f"It was {empty} {duration(age)} ago{refilled}."


def node_fact(now: Situation, kind: str) -> str | None:
    """The nearest, and if that is empty, the nearest that may not be."""
    nodes = sorted((node for node in now.atlas.nodes.values() if node.kind == kind), key=now.walk_seconds)
    if not nodes:
        return None
    fact = f"The nearest {noun(kind)} I know is {bearing(now, nodes[0])}. {node_state(now, nodes[0])}"
    likely = next((node for node in nodes if node.uses or now.time > node.refills_at), nodes[0])
    return fact if likely is nodes[0] else f"{fact} There's another {bearing(now, likely)}."


def hearsay(now: Situation, subject: str) -> str | None:
    tip = TalkMemory.of(now).tips.get(subject)
    if tip is None or not tip.direction:
        return None
    origin = "here" if now.distance(tip) < 200 else f"a spot {bearing(now, tip)}"
    return f"I haven't seen a {noun(subject)}, but {tip.source} told me of one {tip.direction} of {origin}."


def whereabouts(now: Situation, subject: str) -> str | None:
    """Of a kind of building or node, from its atlas."""
    place = now.atlas.building(subject)
    return place_fact(now, place) if place else node_fact(now, subject)


def directions(now: Situation, subject: str) -> str:
    unknown = f"I don't know where {'the' if subject in BUILDINGS else 'a'} {noun(subject)} is yet."
    return whereabouts(now, subject) or hearsay(now, subject) or unknown


def source_of(now: Situation, node_kind: str) -> str:
    """Where to get water or food: the wild and the shop, as far as it knows them."""
    what = "water" if node_kind == "fresh_spring" else "food"
    wild, shop = node_fact(now, node_kind) or hearsay(now, node_kind), now.atlas.building("shop")
    sold = shop and f"The shop sells {what}, {'right here' if now.inside is shop else bearing(now, shop)}."
    if wild or sold:
        return " ".join(part for part in (wild, sold) if part)
    return f"I haven't found a {noun(node_kind)} or the shop yet, so I don't know where to get {what}."


def here(now: Situation) -> str:
    if now.inside:
        return f"This is the {noun(now.inside.kind)}, in Otra City."
    nearest = min(now.atlas.places.values(), key=now.distance, default=None)
    return f"This is Otra City. {place_fact(now, nearest) if nearest else 'I see no building I know.'}"


def _called(good: Good) -> str:
    name = plain_name(good.name).lower()
    return name if name == "bread" else f"{'an' if name[:1] in 'aeiou' else 'a'} {name}"


def price_fact(now: Situation, item_type: str) -> str:
    good = now.memory.market.goods.get(item_type)
    if item_type in now.memory.market.yields.values():
        return "Wild berries and spring water are free. You only have to forage them."
    if good is None or good.price is None:
        return "The information office sells the map. I haven't seen its price."
    if good.price_is_seen:
        return f"{capital(_called(good))} costs {good.price:g} QUID at the shop."
    if (tip := TalkMemory.of(now).tips.get(item_type)) and tip.price is not None:
        return f"{tip.source} told me {_called(good)} costs {tip.price:g} QUID. I haven't checked."
    return f"I'd expect {_called(good)} to be {good.price:.0f} QUID, but I haven't seen the price here."


def price_list(now: Situation) -> str:
    sold = [good for good in now.memory.market.goods.values() if good.price is not None]
    seen = [good for good in sold if good.price_is_seen]
    prices = listing([f"{_called(good)} for {good.price or 0:.3g}" for good in (seen or sold)[:6]])
    return (
        f"The shop has {prices} QUID." if seen else f"I haven't checked here, but I'd expect {prices} QUID."
    )


def stock_fact(now: Situation, item_type: str) -> str:
    good = now.memory.market.goods.get(item_type)
    if good is None or good.stock is None:
        return "I haven't seen the shop's stock. It is refilled about every 40 minutes."
    had = f"had {good.stock} in stock" if good.stock else "was sold out"
    return (
        f"{capital(plain_name(good.name).lower())}: the shop {had} {duration(now.time - good.stock_at)} ago."
    )


def openings(now: Situation) -> str:
    market = now.memory.market
    if not market.jobs:
        return "I haven't seen which jobs are open."
    best = sorted((job for job in market.jobs if job.openings), key=lambda job: -job.wage)[:2]
    jobs = listing([f"{plain_name(job.title)} at {job.wage:g} QUID a shift" for job in best])
    when = f"{duration(now.time - market.jobs_at)} ago"
    return f"{capital(when)} there was room for {jobs}." if best else f"Every job was taken {when}."


def wages(now: Situation, line: str = "") -> str:
    """Of the job that the line names, or else of them all."""
    jobs = now.memory.market.jobs
    if not jobs:
        return "Jobs usually pay 8 to 12 QUID a shift, but I haven't seen the list here."
    words = line.lower()
    named = max(jobs, key=lambda job: sum(part in words for part in job.title.lower().split()))
    if any(part in words for part in named.title.lower().split()):
        return f"{plain_name(named.title)} pays {named.wage:g} QUID a shift."
    best, least = max(jobs, key=lambda job: job.wage), min(job.wage for job in jobs)
    return f"Jobs pay {least:g} to {best.wage:g} QUID a shift, and {plain_name(best.title)} pays best."

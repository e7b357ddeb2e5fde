"""What it knows of places, prices and jobs, in words. Nothing here is guessed."""

import math

from policies.clock import HOUR, LONG_AGO
from policies.knowledge.atlas import Located, Node, Place
from policies.knowledge.market import Good
from policies.situation import Situation
from policies.talk.memory import TalkMemory
from policies.talk.text import capital, count, duration, listing, plain_name

COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
TILE = 32
_BESIDE = 48
BUILDINGS = {kind: kind for kind in ("shop", "bank", "hall", "toilet", "mortuary")}
BUILDINGS |= {"station": "train station", "police": "police station", "info": "information office"}
NODES = {"fresh_spring": "spring", "berry_bush": "berry bush"}


def noun(subject: str) -> str:
    return BUILDINGS.get(subject) or NODES.get(subject, subject.replace("_", " "))


def heading(start: Located, goal: Located) -> str:
    return COMPASS[round(math.atan2(goal.y - start.y, goal.x - start.x) / (math.pi / 4)) % 8]


def bearing(now: Situation, goal: Located) -> str:
    if (distance := now.distance(goal)) < _BESIDE:
        return "right here"
    return f"about {count(distance / TILE, 'tile')} {heading(now.me, goal)} of here"


def place_fact(now: Situation, place: Place) -> str:
    if now.inside is place:
        return f"We're at the {noun(place.kind)} right now."
    return f"The {noun(place.kind)} is {bearing(now, place)}."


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


def nodes_of(now: Situation, kind: str) -> list[Node]:
    """The nearest first."""
    return sorted((node for node in now.atlas.nodes.values() if node.kind == kind), key=now.walk_seconds)


def node_fact(now: Situation, kind: str) -> str | None:
    """The nearest, and if that is empty, the nearest that may not be."""
    if not (nodes := nodes_of(now, kind)):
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
    place = now.atlas.building(subject)
    return place_fact(now, place) if place else node_fact(now, subject)


def directions(now: Situation, subject: str) -> str:
    unknown = f"I don't know where {'the' if subject in BUILDINGS else 'a'} {noun(subject)} is yet."
    return whereabouts(now, subject) or hearsay(now, subject) or unknown


def source_of(now: Situation, node_kind: str) -> str:
    what = "water" if node_kind == "fresh_spring" else "food"
    wild, shop = node_fact(now, node_kind) or hearsay(now, node_kind), now.atlas.building("shop")
    sold = shop and f"The shop sells {what}, {'right here' if now.inside is shop else bearing(now, shop)}."
    return f"{wild or ''} {sold or ''}".strip() or f"I don't know where to get {what} yet."


def buildings(now: Situation) -> str:
    known = listing([noun(place.kind) for place in now.atlas.places.values()])
    return f"The buildings I know are the {known}." if known else "I haven't found any buildings yet."


def here(now: Situation) -> str:
    if now.inside:
        return f"This is the {noun(now.inside.kind)}, in Otra City."
    nearest = min(now.atlas.places.values(), key=now.distance, default=None)
    return f"This is Otra City. {place_fact(now, nearest) if nearest else 'I see no building I know.'}"


def called(good: Good) -> str:
    name = plain_name(good.name).lower()
    article = "an " if name[:1] in "aeiou" else "a "
    return name if name.endswith(("bread", "berries", "spring water")) else article + name


def portions(good: Good, number: int) -> str:
    name = plain_name(good.name).lower()
    if name == "bread":
        return "1 loaf" if number == 1 else f"{number} loaves"
    return f"{count(number, 'portion')} of {name}" if name == called(good) else count(number, name)


def price_fact(now: Situation, item_type: str) -> str:
    good = now.memory.market.goods.get(item_type)
    if item_type in now.memory.market.yields.values():
        return "Wild berries and spring water are free. You only have to forage them."
    if good is None or good.price is None:
        return "The information office sells the map, usually for 10 QUID."
    if good.price_is_seen:
        return f"{capital(called(good))} costs {good.price:g} QUID at the shop."
    if (tip := TalkMemory.of(now).tips.get(item_type)) and tip.price is not None:
        return f"{tip.source} told me {called(good)} costs {tip.price:g} QUID. I haven't checked."
    return f"I'd expect {called(good)} to be {good.price:.0f} QUID, but I haven't seen the price here."


def price_list(now: Situation) -> str:
    sold = [good for good in now.memory.market.goods.values() if good.price is not None]
    seen = [good for good in sold if good.price_is_seen]
    prices = listing([f"{called(good)} for {good.price or 0:.3g}" for good in (seen or sold)[:6]])
    lead = "The shop has" if seen else "I haven't checked here, but I'd expect"
    return f"{lead} {prices} QUID."


def stock_fact(now: Situation, kinds: list[str]) -> str:
    seen = [good for kind in kinds if (good := now.memory.market.goods[kind]).stock is not None]
    if not seen:
        return "I haven't seen the shop's stock. It restocks every 40 minutes."
    had = listing([portions(good, good.stock or 0) for good in seen])
    when = duration(now.time - min(good.stock_at for good in seen))
    return f"The shop had {had} {when} ago. It restocks every 40 minutes."


def openings(now: Situation) -> str:
    if not (market := now.memory.market).jobs:
        return "I haven't seen which jobs are open."
    best = sorted((job for job in market.jobs if job.openings), key=lambda job: -job.wage)[:2]
    jobs = listing([f"{plain_name(job.title)} at {job.wage:g} QUID a shift" for job in best])
    when = f"{duration(now.time - market.jobs_at)} ago"
    return f"{capital(when)} there was room for {jobs}." if best else f"Every job was taken {when}."


def wages(now: Situation) -> str:
    if not (jobs := now.memory.market.jobs):
        return "Jobs usually pay 8 to 12 QUID a shift, but I haven't seen the list here."
    best, least = max(jobs, key=lambda job: job.wage), min(job.wage for job in jobs)
    return f"Jobs pay {least:g} to {best.wage:g} QUID a shift, and {plain_name(best.title)} pays best."


def petitions(now: Situation) -> str:
    listed = [plain_name(each.category) for each in now.memory.civic.petitions if each.status == "open"]
    if not listed:
        return "I don't know of any open petition, but the hall has the list."
    return f"When I last looked, there were petitions on {listing(listed[:3])}. The hall has the list."


def last_seen(now: Situation, name: str) -> str | None:
    """Of a resident, by name."""
    for seen in now.memory.sightings.values():
        if name and plain_name(seen.name).lower() == name.lower():
            whom = f"{plain_name(seen.name)}'s body" if seen.is_dead else plain_name(seen.name)
            if seen.seen_at == now.time:
                return f"{whom} is {bearing(now, seen)}."
            return f"I saw {whom} {bearing(now, seen)}, {duration(now.time - seen.seen_at)} ago."
    return None


def discoveries(now: Situation) -> str:
    nearest = [nodes[0] for kind in NODES if (nodes := nodes_of(now, kind))]
    found = listing([f"a {noun(node.kind)} {bearing(now, node)}" for node in nearest])
    return f"I know of {found}." if found else "I haven't found a spring or a bush yet."


def body_seen(now: Situation) -> str | None:
    dead = [seen for seen in now.memory.sightings.values() if seen.is_dead and now.time - seen.seen_at < HOUR]
    if not dead:
        return None
    return f"I saw a body {bearing(now, dead[-1])}, {duration(now.time - dead[-1].seen_at)} ago."


def latest(now: Situation) -> str:
    """The most newsworthy thing that it has seen."""
    return body_seen(now) or (openings(now) if now.memory.market.jobs else discoveries(now))

"""Answers about places, prices, jobs and rules, and to pleas for help."""

from collections.abc import Callable

from policies.needs import HUNGER, NOURISHMENT, THIRST
from policies.talk import facts, gifts, remarks, self_description, tips
from policies.talk.city_rules import RULES
from policies.talk.language.rules import goods_in, has, places_in
from policies.talk.memory import TalkMemory
from policies.talk.text import capital, duration, listing, plain_name
from policies.talk.turn import Turn


def _way_to(turn: Turn, subject: str) -> str:
    turn.person.current.subject = subject
    if subject in facts.NODES and not turn.has("springs?|bush|bushes|berry|berries|forage|foraging|free"):
        return facts.source_of(turn.now, subject)
    return facts.directions(turn.now, subject)


def _where(turn: Turn) -> str:
    subjects = places_in(turn.intent.clause) or (turn.intent.subject,)
    if turn.has("from the"):
        subjects = places_in(turn.intent.clause.partition("from the")[0]) or subjects
    if len(subjects) > 1 and turn.has("and|or"):
        return " ".join(facts.directions(turn.now, subject) for subject in subjects[:2])
    return _way_to(turn, subjects[0])


def _price(turn: Turn) -> str:
    current = turn.person.current
    goods = goods_in(turn.intent.clause) or goods_in(turn.plain)
    if not goods and turn.has("it|that|one") and current.subject == "fresh_spring":
        goods = ["water"]
    current.subject = "shop"
    if not goods or turn.has("cheapest"):
        return facts.price_list(turn.now)
    return " ".join(facts.price_fact(turn.now, kind) for kind in goods[:3])


def _stock(turn: Turn) -> str:
    return facts.stock_fact(turn.now, next(iter(goods_in(turn.intent.clause)), "water"))


def _jobs(turn: Turn) -> str:
    now, turn.person.current.subject = turn.now, "hall"
    hall = now.atlas.building("hall")
    way = f", {facts.bearing(now, hall)}" if hall and now.inside is not hall else ""
    return f"You apply for jobs at the hall{way}. {facts.wages(now)} {facts.openings(now)}"


def _rule(turn: Turn) -> str:
    subject = turn.intent.subject
    turn.person.current.subject = next(iter(places_in(RULES[subject].lower())), "")
    if subject == "law" and has("wanted", turn.plain):
        return f"{RULES[subject]} Once you're wanted, only a few steps outdoors clear it."
    return RULES[subject]


def _purpose(turn: Turn) -> str:
    kind = facts.BUILDINGS.get(turn.intent.subject)
    turn.person.current.subject = turn.intent.subject
    return kind.purpose if kind else turn.phrase("unknown")


def _plea(turn: Turn) -> str:
    """Asked for something, or told of a want: a gift if the policy allows one, and the way to more."""
    now, whole = turn.now, turn._replace(intent=turn.intent._replace(clause=turn.plain))
    about = turn if turn.has("{WATER}|{FOOD}|{MONEY}|{TOILET}") else whole
    needs = tuple(need for need, words in ((THIRST, "{WATER}"), (HUNGER, "{FOOD}")) if about.has(words))
    if not needs and about.has("{TOILET}"):
        return _way_to(turn, "toilet")
    if not needs and about.has("{MONEY}"):
        refusal = "I don't give money away. " if turn.intent.kind != "want" else ""
        return f"{refusal}Jobs at the hall pay by the shift, and the bank pays a little each day."
    if not needs and turn.intent.kind == "help" and not gifts.looks_needy(now, turn.person):
        return "I'll help if I can. Ask me the way to water, food or any building, or about jobs and prices."
    gift = gifts.promise(now, turn.person, needs or NOURISHMENT)
    if not isinstance(gift, str):
        return f"I can spare this {gifts.item_name(now, gift.type)}. I'll hand it over now."
    way = _way_to(turn, "berry_bush" if needs == (HUNGER,) else "fresh_spring")
    return way if turn.intent.kind == "want" else f"Sorry, {gift}. {way}"


def _people(turn: Turn) -> str:
    now = turn.now
    near = [plain_name(other.name) for other in now.people if other.id != turn.person.id][:3]
    known = [p for p in TalkMemory.of(now).people.values() if p.meetings and p.name and p is not turn.person]
    friends = [person.name for person in sorted(known, key=lambda person: -person.warmth)[:3]]
    seen = f"I can see {listing(near)} from here." if near else "I see nobody else just now."
    return f"{seen} I've talked with {listing(friends)}." if friends else seen


def whereabouts_of_somebody(turn: Turn) -> str | None:
    """When the line asks after a resident that it has seen."""
    now, words = turn.now, f" {plain_name(turn.text).lower()} "
    for seen in now.memory.sightings.values() if turn.has("where|seen|know|find|met|who") else ():
        name = plain_name(seen.name)
        is_named = f" {name.lower()} " in words and name.lower() not in ("", "the", "a", "an", "i", "you")
        if is_named and seen.id != turn.person.id:
            whom = f"{name}'s body" if seen.is_dead else name
            if seen.seen_at == now.time:
                return f"{whom} is {facts.bearing(now, seen)}."
            return f"I saw {whom} {facts.bearing(now, seen)}, {duration(now.time - seen.seen_at)} ago."
    return None


def _report(turn: Turn) -> str:
    if noted := tips.take_tip(turn):
        return noted
    if turn.has("died|dead|body|corpse|passed away|arrested|collapsed|starved"):
        return f"{turn.phrase('sorry')} Thanks for telling me."
    return turn.phrase("news")


def _news(turn: Turn) -> str:
    return remarks.news(turn.now) or f"I've heard no news. {capital(self_description.errand(turn.now))}"


ANSWERS: dict[str, str | Callable[[Turn], str]] = {
    "where": _where,
    "here": lambda turn: facts.here(turn.now),
    "purpose": _purpose,
    "price": _price,
    "stock": _stock,
    "jobs": _jobs,
    "wages": lambda turn: facts.wages(turn.now, turn.plain if turn.has("it") else turn.intent.clause),
    "rule": _rule,
    "time": lambda turn: self_description.time_of_day(turn.now),
    "weather": lambda turn: "I notice no weather here, only day and night. It suits me well enough.",
    "beg": _plea,
    "help": _plea,
    "want": _plea,
    "people": _people,
    "news": _news,
    "report": _report,
    "tip": _report,
}

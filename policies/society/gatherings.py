"""Invitations: making one, passing it on, answering it, and remembering who kept their word."""

from policies.clock import HOUR, MINUTE
from policies.knowledge.atlas import Place
from policies.needs import NOURISHMENT
from policies.situation import Situation
from policies.society import news
from policies.society.draft import Draft, wording
from policies.society.memory import MOST_GATHERINGS, Gathering, SocietyMemory
from policies.society.phrases import Move, seconds_in
from policies.society.relationships import called, feel
from policies.society.temperament import interests, leaning, liveliness, temperament
from policies.talk import facts
from policies.talk.memory import MOST_PEOPLE, TalkMemory
from policies.talk.text import count, duration, plain_name
from policies.tasks.places import building_named, seconds_until

LASTS = 12 * MINUTE
DUTIES = frozenset(("keep_post", "accompany", "take_tour"))
"""Behaviours of a character that has somewhere to be."""
_TOO_LATE_TO_ASK = 2 * MINUTE
_SETS_OFF_EARLY = 3 * MINUTE
_VENUES = ("hall", "station", "info", "shop", "bank")
_HOSTS_FROM = 0.65
_HOSTS_EVERY = 8 * HOUR
_BETWEEN_GATHERINGS = 5 * HOUR


def place_name(now: Situation, place: Place) -> str:
    is_only = now.atlas.building(place.kind) is place or not place.bounds
    return plain_name(facts.noun(place.kind) if is_only else place.name).removeprefix("The ")


def place_called(now: Situation, name: str) -> Place | None:
    kind = next((kind for kind, noun in facts.BUILDINGS.items() if noun == name.lower()), name)
    return building_named(now.atlas, kind)


def find(now: Situation, place: str, clock: str) -> Gathering | None:
    known = SocietyMemory.of(now).gatherings
    return next((each for each in known if (each.place.lower(), each.clock) == (place.lower(), clock)), None)


def learn(now: Situation, host: str, place: str, clock: str, wait: float) -> Gathering:
    """One that it has said yes to is the last to be forgotten."""
    if known := find(now, place, clock):
        return known
    kept, building = SocietyMemory.of(now).gatherings, place_called(now, place)
    if len(kept) >= MOST_GATHERINGS:
        kept.remove(min(kept, key=lambda each: (bool(each.is_coming), -each.at)))
    kept.append(gathering := Gathering(host, building.id if building else "", place, clock, now.time + wait))
    now.mark("heard of a gathering")
    return gathering


def read(now: Situation, move: Move, speaker_id: str, speaker: str) -> Gathering | None:
    """Keep the invitation, or the answer to one, that a sentence holds."""
    slots = move.slots
    if move.key in ("host", "relay"):
        wait = seconds_until(now, slots["clock"])
        wait = min(24 * HOUR, seconds_in(slots["wait"])) if wait is None else wait
        by = plain_name(slots.get("who", speaker))
        if news.is_me(now, by) and not find(now, slots["place"], slots["clock"]):
            return None
        gathering: Gathering | None = learn(now, by, plain_name(slots["place"]), slots["clock"], wait)
    elif move.key in ("accept", "decline"):
        gathering = find(now, slots["place"], slots["clock"])
    else:
        return None
    if gathering:
        gathering.note_asked(speaker_id)
    return gathering


def host(now: Situation, place: Place, clock: str) -> Gathering:
    """Its own comes before any other at that time."""
    gathering = learn(now, news.my_name(now), place_name(now, place), clock, seconds_until(now, clock) or 0)
    for other in SocietyMemory.of(now).gatherings:
        if other.is_coming and abs(other.at - gathering.at) < LASTS:
            other.is_coming = False
    gathering.place_id, gathering.is_coming, gathering.asks_left = place.id, True, 1
    now.mark("hosted")
    now.signal(
        "diary", {"kind": "gathering", "text": f"Called a gathering at the {gathering.place} for {clock}."}
    )
    SocietyMemory.of(now).think_at = now.time
    return gathering


def think_of_hosting(now: Situation) -> None:
    """A sociable resident with a few friends holds one of its own, at an hour that suits it."""
    friends = sum(each.is_friend for each in TalkMemory.of(now).people.values())
    venues = [place for place in now.atlas.places.values() if place.kind in _VENUES]
    is_due = now.since("hosted") > _HOSTS_EVERY and now.since("heard of a gathering") > _BETWEEN_GATHERINGS
    is_due = is_due and now.since("thought of hosting") > 10 * MINUTE
    if now.hour is None or not (is_due and venues and friends >= 2) or SocietyMemory.of(now).gatherings:
        return
    now.mark("thought of hosting")
    if temperament(now).sociable >= _HOSTS_FROM and now.random.random() < 0.4 / (1 + len(now.sightings)):
        hour = max(range(int(now.hour) + 3, int(now.hour) + 6), key=lambda each: liveliness(now, each))
        gathering = host(now, now.random.choice(venues), f"{hour % 24:02}:00")
        gathering.purpose = now.random.choice(interests(now) or [""])


def open_to(now: Situation, resident_id: str, name: str) -> Gathering | None:
    """One that it is going to, and that they have not been asked to."""
    for each in SocietyMemory.of(now).gatherings:
        is_ahead = each.is_coming and each.at - now.time > _TOO_LATE_TO_ASK
        if is_ahead and each.asks_left and resident_id not in each.asked and name != each.host:
            return each
    return None


def describe(draft: Draft, gathering: Gathering) -> None:
    key, wait = "host" if news.is_me(draft.now, gathering.host) else "relay", gathering.at - draft.now.time
    draft.ask(key, who=gathering.host, place=gathering.place, clock=gathering.clock, wait=duration(wait))
    if gathering.purpose:
        draft.remark("purpose", interest=gathering.purpose)
    gathering.note_asked(draft.person.id)


def invite(draft: Draft, gathering: Gathering) -> None:
    draft.remark("invite")
    describe(draft, gathering)
    draft.remark("will_you")
    draft.chat.invited_to = gathering.clock
    if not news.is_me(draft.now, gathering.host):
        gathering.asks_left = max(0, gathering.asks_left - 1)


def _excuse(now: Situation, gathering: Gathering) -> str:
    mine, by = temperament(now), called(now, gathering.host)
    others = (each for each in SocietyMemory.of(now).gatherings if each.is_coming and each is not gathering)
    is_short = any(need.urgency(now.supply(need)) > 0.5 for need in NOURISHMENT)
    is_friend, whim = bool(by and by.is_friend), leaning(now, f"{gathering.host} {gathering.clock}")
    reasons = {
        "lost": not gathering.place_id,
        "duty": bool(DUTIES & now.repertoire) or "attend" not in now.repertoire,
        "clash": any(abs(each.at - gathering.at) < LASTS + 5 * MINUTE for each in others),
        "supplies": now.team.is_short_of_food or (is_short and gathering.at - now.time < 30 * MINUTE),
        "host": bool(by and by.warmth < 0),
        "crowds": not is_friend and mine.sociable < 0.4 * whim,
        "hour": not is_friend and liveliness(now, int(gathering.clock[:2])) < 0.15 and whim > 0.6,
        "work": not is_friend and bool(now.me.employment) and mine.thrifty > 1 - 0.25 * whim,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def decide(now: Situation, gathering: Gathering) -> str:
    """Settle whether it goes. Returns its excuse, if it does not."""
    excuse = "" if gathering.is_coming else _excuse(now, gathering)
    gathering.is_coming = not excuse
    return excuse


def answer(draft: Draft, gathering: Gathering) -> None:
    now, where = draft.now, {"place": gathering.place, "clock": gathering.clock}
    excuse = decide(now, gathering)
    draft.remark("no" if excuse else "yes")
    if excuse:
        draft.ask("decline", **where, excuse=wording(now, f"excuse_{excuse}"))
    else:
        draft.ask("accept", **where)


def venue(now: Situation, gathering: Gathering) -> Place | None:
    return now.atlas.places.get(gathering.place_id) or place_called(now, gathering.place)


def sets_off_in(now: Situation, gathering: Gathering) -> float:
    place = venue(now, gathering)
    return gathering.at - now.time - _SETS_OFF_EARLY - (1.2 * now.walk_seconds(place) if place else 0)


def is_due(now: Situation) -> bool:
    """Whether it should be on its way to one."""
    return any(
        each.is_coming and now.me.current_building != each.place_id and sets_off_in(now, each) <= 0
        for each in SocietyMemory.of(now).gatherings
    )


def review(now: Situation) -> None:
    """Note who is there, and when it is over, who said that they would be."""
    memory, people = SocietyMemory.of(now), TalkMemory.of(now).people
    for each in memory.gatherings[:]:
        if now.time >= each.at and now.me.current_building == each.place_id:
            if each.is_coming and not each.has_arrived and now.time < each.at + LASTS / 2:
                each.has_arrived = True
                went = "Held its" if news.is_me(now, each.host) else f"Went to {each.host}'s"
                now.signal("diary", {"kind": "gathering", "text": f"{went} gathering at the {each.place}."})
            each.present = list(dict.fromkeys([*each.present, *(p.id for p in now.people)]))[:MOST_PEOPLE]
        if now.time < each.at + LASTS:
            continue
        memory.gatherings.remove(each)
        if each.has_arrived and news.is_me(now, each.host):
            drew = f"{count(len(each.present), 'guest')} to the {each.place}"
            news.note_known(now, news.learn(now, "gathering", each.host, drew), each.present)
        if each.has_arrived:
            for guest in (people[key] for key in each.promised if key in people):
                feel(now, guest, "came" if guest.id in each.present else "absent", each.place)

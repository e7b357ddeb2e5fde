"""Keeping company. A line heard from close by is worth about one point, so it takes a hundred a day."""

from policies.api import (
    CHORE,
    HOUR,
    MINUTE,
    SOCIAL,
    Located,
    Offer,
    Option,
    Pause,
    Plan,
    Setback,
    Situation,
    approach,
    offers,
    seconds_since_a_line,
    small_talk,
    stand_still,
    travel,
)
from relay_client import Resident

_CLOSE = 70
"""A line carries this far through two walls."""
_EARSHOT = 130
_CONTENT = 98
_LINE_EVERY = 45.0
_SEARCH_AGAIN_AFTER = 45 * MINUTE


@offers()
def seek_company(now: Situation) -> Offer:
    social = now.me.social
    is_seeking = now.is_doing("seek_company") or now.since("kept company") < 6 * MINUTE
    if social >= (_CONTENT if is_seeking else now.settings.company_below):
        return f"social {social:.0f} is fine"
    # Loneliness kills slowly and is slow to mend, so it never outranks a reply or an overdue need.
    score = CHORE + 0.3 * now.urgency(SOCIAL)
    return _find_company(now, "seek_company", score, f"social {social:.0f}")


@offers()
def mingle(now: Situation) -> Offer:
    if now.me.employment and now.me.wallet < 2 * now.settings.reserve_quid:
        return "money is short, so work comes first"
    return _find_company(now, "mingle", 0.34, "it has time to spare")


def _find_company(now: Situation, name: str, score: float, why: str) -> Offer:
    if person := _best_company(now, name):
        return Option(score, f"{why}, and {person.name} is here", _keep_company(now, person.id), person.id)
    if haunt := _likeliest_haunt(now, name):
        key, spot = haunt
        return Option(score, f"{why}; looking for somebody", _look_in(now, spot), key)
    return f"{why}, but it has looked everywhere lately"


def _best_company(now: Situation, name: str) -> Resident | None:
    """Whoever can answer and stays put. A sleeper or an unconnected resident still counts as a hearer."""

    def appeal(person: Resident) -> float:
        distance = now.distance(person)
        return (
            300 * (person.action not in ("walking", "running"))
            + 250 * (person.is_connected is not False)
            + 100 * now.is_doing(name, person.id)
            + 60 * (person.action != "sleeping")
            - max(distance, _CLOSE)
        )

    people = [person for person in now.people if not now.is_cooling(name, person.id)]
    best = max(people, key=appeal, default=None)
    # Chasing passers-by is a last resort.
    return None if best and best.action in ("walking", "running") and now.me.social > 50 else best


def _likeliest_haunt(now: Situation, name: str) -> tuple[str, Located] | None:
    """Where a teammate is, then where somebody stood lately, then the buildings that people work in."""
    leads: list[tuple[float, str, Located]] = []
    for mate in now.team.settled_mates(now.time):
        leads.append((now.walk_seconds(mate) - 120, mate.id, mate))
    for seen in now.sightings.values():
        if seen.is_settled and not seen.is_dead:
            leads.append(
                (now.walk_seconds(seen) + min(90, (now.time - seen.seen_at) / 300) - 100, seen.id, seen)
            )
    for place in now.atlas.places.values():
        if now.time - place.entered_at > _SEARCH_AGAIN_AFTER:
            leads.append((now.walk_seconds(place), place.id, place))
    if now.me.social < 50:
        leads += [
            (60 + now.walk_seconds(node), node.id, node)
            for node in now.atlas.nodes.values()
            if now.time - node.seen_at > 2 * HOUR
        ]
    open_leads = [lead for lead in leads if not now.is_cooling(name, f"near {lead[1]}")]
    best = min(
        open_leads, key=lambda lead: lead[0] - 60 * now.is_doing(name, f"near {lead[1]}"), default=None
    )
    return best and (f"near {best[1]}", best[2])


def _look_in(now: Situation, spot: Located) -> Plan:
    yield from travel(now, now.atlas.building_at(spot) or spot, within=_CLOSE - 20)
    yield Pause(1)
    raise Setback("nobody was there")


def _keep_company(now: Situation, person_id: str) -> Plan:
    level, rose_at = now.me.social, now.time
    # Staggered, so that in a group one speaks and the rest listen.
    gap = _LINE_EVERY + now.random.uniform(0, 15)
    while person := now.person(person_id):
        if now.me.social > level or now.me.social >= _CONTENT:
            rose_at = now.time
        level = now.me.social
        if now.time - rose_at > 4 * MINUTE:
            raise Setback("talking there does no good")
        if now.distance(person) > (_CLOSE if now.time - rose_at > 90 or now.me.is_walking else _EARSHOT):
            yield from approach(now, person, _CLOSE)
            yield Pause(1)
            continue
        yield from stand_still(now)
        now.mark("kept company")
        if seconds_since_a_line(now) >= gap:
            yield from small_talk(now, person)
        yield Pause(max(5, gap - seconds_since_a_line(now)))

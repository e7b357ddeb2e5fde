"""Finds the person, place or good that somebody typed. A doubtful name is refused with the candidates."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from policies.knowledge.atlas import Node, Place, Spot
from policies.situation import Situation
from policies.tasks.memory import TaskMemory
from policies.tasks.places import building_named, names_of, words_of
from policies.tasks.vocabulary import TaskRefused

_MOST_LISTED = 30
_SHORTEST_ID = 6
_POSITION = re.compile(r"\(?\s*(-?\d{1,9}(?:\.\d*)?)\s*[, ]\s*(-?\d{1,9}(?:\.\d*)?)\s*\)?")


class Candidate(NamedTuple):
    id: str
    label: str
    """How it is listed."""
    names: Sequence[str]


def _simple(name: str) -> str:
    """Without case, punctuation, an article or a plural."""
    words = words_of(name).removeprefix("the ").split()
    return " ".join(re.sub("(ies|y)$", "y", word).removesuffix("s") for word in words)


def matches(typed: str, candidates: Iterable[Candidate], *, plurals: bool = True) -> list[Candidate]:
    """Those with that id; else with that name; else with those words in a name. Never a near spelling."""
    fold, candidates = _simple if plurals else words_of, list(candidates)
    wanted, as_id = fold(typed) or typed, typed.casefold()
    tests = (
        lambda each: each.id.casefold() == as_id,
        lambda each: any(wanted == (fold(name) or name) for name in each.names),
        lambda each: any(f" {wanted} " in f" {fold(name)} " for name in each.names),
        lambda each: len(as_id) >= _SHORTEST_ID and each.id.casefold().startswith(as_id),
    )
    return next((found for test in tests if (found := list(filter(test, candidates)))), [])


def listing(typed: str, candidates: Iterable[Candidate]) -> str:
    likeliest = sorted(candidates, key=lambda each: -fuzz.ratio(typed.lower(), each.names[0].lower()))
    more = f" and {len(likeliest) - _MOST_LISTED} more" if len(likeliest) > _MOST_LISTED else ""
    return (", ".join(each.label for each in likeliest[:_MOST_LISTED]) or "none") + more


def choose(typed: str, what: str, known: list[Candidate], found: list[Candidate] | None = None) -> Candidate:
    found = matches(typed, known) if found is None else found
    if len(found) > 1:
        raise TaskRefused(f"{typed!r} could mean: {listing(typed, found)}. Say which")
    if not found:
        raise TaskRefused(f"it knows no {what} {typed!r}. It knows: {listing(typed, known)}")
    return found[0]


def name_of(now: Situation, person_id: str) -> str:
    seen = now.memory.sightings.get(person_id)
    return (seen.name if seen else TaskMemory.of(now).heard_names.get(person_id, ""))[:40] or "somebody"


def candidates_for_people(names: dict[str, str], in_sight: Container[str] = ()) -> list[Candidate]:
    """From names by id. Namesakes are listed with their ids."""
    counts = Counter(name.casefold() for name in names.values())

    def label(person_id: str, name: str) -> str:
        sight = ", in sight" if person_id in in_sight else ""
        shown = name if name.isalnum() else repr(name)  # A name can be a sentence meant for an agent.
        return shown if counts[name.casefold()] <= 1 else f"{shown} (id {person_id[:8]}{sight})"

    return [Candidate(each, label(each, name[:40]), [name]) for each, name in names.items()]


def _people(now: Situation) -> list[Candidate]:
    ids = [*now.sightings, *TaskMemory.of(now).heard_names, *now.team.mates]
    names = {each: name_of(now, each) for each in ids if each != now.me.id}
    return candidates_for_people(names, [person.id for person in now.people])


def _is_dead(now: Situation, person_id: str) -> bool:
    return person_id in now.memory.sightings and now.memory.sightings[person_id].is_dead


def _people_called(now: Situation, typed: str, known: list[Candidate]) -> list[Candidate]:
    # Frames carry only the first name of "Ada Quill".
    found = matches(typed, known, plurals=False) or matches(typed.split()[0], known, plurals=False)
    living = [each for each in found if not _is_dead(now, each.id)]
    if found and not living:
        raise TaskRefused(f"{found[0].names[0]} is dead")
    return living


def person_named(now: Situation, typed: str) -> str:
    """Their id."""
    known = _people(now)
    living = [each for each in known if not _is_dead(now, each.id)]
    return choose(typed, "person", living, _people_called(now, typed, known)).id


def goods_named(now: Situation, typed: str, what: str, types: Iterable[str]) -> str:
    """One of these item types."""
    known = [Candidate(each, goods_name(now, each), [each, goods_name(now, each)]) for each in types]
    return choose(typed, what, known).id


def goods_name(now: Situation, item_type: str) -> str:
    good = now.memory.market.goods.get(item_type)
    return (good.name if good else item_type).replace("_", " ").lower()


def target_named(now: Situation, typed: str) -> Place | Node | Spot | str:
    """A person comes as their id. Of several springs or bushes it takes the nearest."""
    atlas = now.atlas
    if position := _POSITION.fullmatch(typed):
        return _position(now, float(position[1]), float(position[2]))
    places = [Candidate(p.id, p.name or p.kind, [p.kind, *names_of(p)]) for p in atlas.places.values()]
    kinds = dict.fromkeys(node.kind for node in atlas.nodes.values())
    wild = [Candidate(kind, kind.replace("_", " "), [kind]) for kind in kinds]
    people = _people(now)
    found = matches(typed, [*places, *wild]) + matches(typed, people, plurals=False)
    exact = [each for each in found if _simple(typed) in map(_simple, each.names)]
    if not found and (place := atlas.nodes.get(typed) or building_named(atlas, typed)):
        return place
    found = exact or found
    if all(each in people for each in found):
        found = _people_called(now, typed, people)
    chosen = choose(typed, "place or person", [*places, *wild, *people], found)
    if chosen in wild:
        return min((node for node in atlas.nodes.values() if node.kind == chosen.id), key=now.walk_seconds)
    return chosen.id if chosen in people else atlas.places[chosen.id]


def place_named(now: Situation, typed: str) -> Place:
    """A building."""
    known = [Candidate(p.id, p.name or p.kind, [p.kind, *names_of(p)]) for p in now.atlas.places.values()]
    found = matches(typed, known)
    exact = [each for each in found if _simple(typed) in map(_simple, each.names)]
    if not found and (place := building_named(now.atlas, typed)):
        return place
    return now.atlas.places[choose(typed, "building", known, exact or found).id]


def clock_named(typed: str) -> str:
    """As HH:MM."""
    if not (found := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", typed)):
        raise TaskRefused(f"{typed!r} is no time of day. Give HH:MM on the city's clock, from 00:00 to 23:59")
    return f"{found[1]:0>2}:{found[2]}"


def _position(now: Situation, x: float, y: float) -> Place | Spot:
    atlas, spot = now.atlas, Spot(x, y)
    if min(x, y) < 0 or (atlas.is_complete and (x > atlas.width or y > atlas.height)):
        raise TaskRefused(f"{x:g},{y:g} is outside the city, which ends at {atlas.width:g},{atlas.height:g}")
    return atlas.building_at(spot) or spot

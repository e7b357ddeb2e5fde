"""Finds the building or the hour that somebody's words name."""

import re
import unicodedata

from policies.clock import HOUR
from policies.knowledge.atlas import Atlas, Place
from policies.situation import Situation
from relay_client.state import GAME_SECONDS_PER_SECOND

_OTHER_NAMES = {
    "station": ("train station", "railway station"),
    "shop": ("store", "council supplies"),
    "hall": ("town hall", "city hall", "council hall"),
    "toilet": ("toilets", "restroom", "public toilet", "council toilet"),
    "mortuary": ("morgue", "council mortuary"),
    "police": ("police station",),
    "info": ("information", "tourist info", "tourist information", "visitor centre", "visitor center"),
}


def words_of(text: str) -> str:
    """In lower case, with single spaces and no punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", folded)))


def mentions(text: str, phrase: str) -> bool:
    wanted = words_of(phrase)
    return f" {wanted} " in f" {words_of(text)} " if wanted else bool(phrase) and phrase in text


def names_of(place: Place) -> tuple[str, ...]:
    return (place.id, place.name, place.kind, *_OTHER_NAMES.get(place.kind, ()))


def is_called(place: Place, name: str) -> bool:
    wanted = words_of(name).removeprefix("the ")
    return bool(wanted) and any(words_of(each).removeprefix("the ") == wanted for each in names_of(place))


def building_named(atlas: Atlas, name: str) -> Place | None:
    """By id, name or type; or by a name of several words within a longer one, as in "Town Hall steps"."""
    places = list(atlas.places.values())
    exact = (place for place in places if is_called(place, name))
    within = (
        place for place in places if any(" " in each and mentions(name, each) for each in names_of(place))
    )
    return next(exact, None) or next(within, None) or atlas.building_or_guess(words_of(name))


def seconds_until(now: Situation, clock: str) -> float | None:
    """Until the city's clock next shows HH:MM, where frames have one."""
    hour = int(clock[:2]) + int(clock[3:]) / 60
    return None if now.hour is None else (hour - now.hour) % 24 * HOUR / GAME_SECONDS_PER_SECOND

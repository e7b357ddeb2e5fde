"""Several residents' histories told as one town's: its news, its talk and who likes whom."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.history.entries import Entry, person_key
from bot.history.report import Life, conversations
from bot.plain_words import listed
from policies.clock import HOUR, MINUTE

_MOST_OF_A_FEELING = 3
_UNWELL_BELOW = 50
_WHOLE_SENTENCES = ("locked_out", "plugin", "fault", "policy", "announcement")
"""The texts of the other kinds lack only a subject."""


def about(names: Sequence[str], entry: Entry) -> str:
    if entry.kind == "announcement":
        return entry.text
    if entry.kind in _WHOLE_SENTENCES:
        return f"{listed(names)}: {entry.text}"
    verb, _, rest = entry.text.partition(" ")
    plural = {"Was": "were", "Has": "have", "Is": "are"} if len(names) > 1 else {}
    return f"{listed(names)} {plural.get(verb, verb.lower())} {rest}".strip()


def names_of(lives: Sequence[Life]) -> dict[str, str]:
    """By id. Namesakes are told apart by their passports."""
    counts = Counter(life.resident.name for life in lives)
    return {
        each.id: each.name if counts[each.name] == 1 else f"{each.name} ({each.passport})"
        for each in (life.resident for life in lives)
    }


def roll_call(lives: Sequence[Life]) -> str:
    names, parts = names_of(lives), []
    for state, one, many in (
        ("dead", "has died", "have died"),
        ("gone", "is no longer in the city", "are no longer in the city"),
        ("departed", "has left the city", "have left the city"),
        ("offline", "is offline", "are offline"),
        ("running", "is alive", "are alive"),
    ):
        if those := [names[life.resident.id] for life in lives if life.state == state]:
            who = f"All {len(those)}" if len(those) == len(lives) > 2 else listed(sorted(those))
            parts.append(f"{who} {many if len(those) > 1 else one}.")
    unwell = sorted(
        (life.health, names[life.resident.id])
        for life in lives
        if life.health < _UNWELL_BELOW and not life.ending
    )
    if unwell:
        parts.append(f"In poor health: {listed([f'{name} ({health})' for health, name in unwell])}.")
    return " ".join(parts)


def _is_told_twice(entry: Entry, own_key: str, ours: set[str]) -> bool:
    """Whether it passed between two of our residents, and the other's entry is the one to tell."""
    is_second = entry.text.startswith("Was given") or (entry.kind == "met" and own_key > entry.person)
    return is_second and entry.person in ours


def merged(events: Iterable[tuple[Entry, str]], names: dict[str, str]) -> list[Entry]:
    """Takes entries with their residents' ids, and gives each its subject.

    What befell several is one entry, and what passed between two of ours is told once. What touched the most
    comes first, and then the latest.
    """
    ours = set(map(person_key, names))
    shared: dict[object, tuple[Entry, set[str]]] = {}
    outage_at = -HOUR
    for entry, resident_id in sorted(events):
        if not _is_told_twice(entry, person_key(resident_id), ours):
            key: object = (entry.kind, entry.text)
            if entry.kind == "outage":
                outage_at = outage_at if entry.time - outage_at < MINUTE else entry.time
                key = (outage_at, entry.text.partition(";")[2], round(entry.amount / (5 * MINUTE)))
            who = shared[key][1] if key in shared else set()
            shared[key] = entry, who | {names[resident_id]}
    return [
        entry._replace(text=about(sorted(who), entry))
        for entry, who in sorted(shared.values(), key=lambda each: (-len(each[1]), -each[0].time))
    ]


def talk(lives: Sequence[Life]) -> str:
    names, ours = names_of(lives), {person_key(life.resident.id) for life in lives}
    pairs = Counter(
        (names[life.resident.id], lines[0].name or "somebody")
        for life in lives
        for lines in conversations(life.lines)
        if lines[0].person not in ours or person_key(life.resident.id) < lines[0].person
    )
    if not pairs:
        return "There were no conversations."
    (one, other), _ = pairs.most_common(1)[0]
    if pairs.total() == 1:
        return f"There was one conversation, between {one} and {other}."
    return f"There were {pairs.total():,} conversations, most often between {one} and {other}."


def who_likes_whom(lives: Sequence[Life]) -> str:
    """As it stood when each was last heard from."""
    names = {person_key(resident_id): name for resident_id, name in names_of(lives).items()}
    likes = [(person_key(life.resident.id), like) for life in lives if not life.ending for like in life.likes]
    fond = {(key, like.key) for key, like in likes if like.feeling != "dislikes"}
    mutual, one_sided, dislikes, told = [], [], [], set[str]()
    for key, like in sorted(likes, key=lambda pair: (pair[1].feeling != "friend", not pair[1].reason)):
        name, other = names[key], names.get(like.key, like.name)
        if like.feeling == "dislikes":
            dislikes.append(f"{name} dislikes {other}{like.because}")
        elif not told & {key, like.key}:
            if (like.key, key) in fond:
                told |= {key, like.key}
                mutual.append(f"{name} and {other} like each other{like.because}")
            else:
                one_sided.append(f"{name} likes {other}{like.because}")
    lines = [*(mutual + one_sided)[: 2 * _MOST_OF_A_FEELING], *dislikes[:_MOST_OF_A_FEELING]]
    favourites = Counter(names.get(like.key, like.name) for _, like in likes if like.feeling != "dislikes")
    lines += [
        f"{name} is the best liked, a favourite of {count}."
        for name, count in favourites.most_common(1)
        if count > 2
    ]
    return "\n  ".join(("Who likes whom", *lines)) if lines else ""

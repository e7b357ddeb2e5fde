"""Reads a stretch of the history back, for the residents that were asked for."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bot.errors import Problem, UsageProblem
from bot.history.entries import ENDINGS, Entry, Group, levels_in
from bot.history.likes import Like, likes_in
from bot.history.store import Resident, Store, history_path
from bot.plain_words import duration, listed
from relay_client.text import harmless

_SILENT_AFTER = 45.0  # A running bot writes at least every 15 s.
_PAUSE_IN_TALK = 300.0


class Life(NamedTuple):
    resident: Resident
    events: list[Entry]
    """With an outage that still lasts at the end."""
    lines: list[Entry]
    needs: list[Entry]
    ending: Entry | None
    """Its death or departure, however long ago."""
    offline_because: str
    likes: list[Like]
    health: int
    """As last stored."""

    @property
    def state(self) -> str:
        if self.ending:
            return "dead" if self.ending.kind == "death" else self.ending.kind
        return "offline" if self.offline_because else "running"


def read_life(store: Store, resident: Resident, since: float, now: float) -> Life:
    last = store.entries(resident.id, Group.EVENTS, since=resident.heard_at - 1)
    ending = next((entry for entry in last if entry.kind in ENDINGS), None)
    events, why, silence = store.entries(resident.id, Group.EVENTS, since), "", now - resident.heard_at
    kinds = {entry.kind for entry in last if entry.time >= resident.heard_at}
    if not ending and (silence > _SILENT_AFTER or kinds & {"stopped", "locked_out"}):
        if "locked_out" in kinds:
            why = "the city will not let it in"
        elif "stopped" in kinds:
            why = "the bot was stopped"
        elif now - resident.running_at > _SILENT_AFTER:
            why = "the bot ended without warning"
        else:
            why = "the city cannot be reached"
        text = f"Has been offline for {duration(silence)}; {why}."
        events.append(Entry(now, "outage", text, amount=silence))
    likes = [like for entry in store.entries(resident.id, Group.LIKES, most=1) for like in likes_in(entry)]
    health = next(
        (levels_in(entry)["health"] for entry in store.entries(resident.id, Group.NEEDS, most=1)), 100
    )
    return Life(
        resident, events, store.entries(resident.id, Group.TALK, since), [], ending, why, likes, health
    )


def read_lives(since: float, now: float, passports: Sequence[str], with_needs: bool) -> list[Life]:
    """Those asked for, or else all that have not ended before `since`. Raises Problem."""
    path = history_path()
    try:
        with closing(Store.for_reading(path) if path.exists() else Store.for_writing(None)) as store:
            chosen = _chosen(store.residents(), passports)
            lives = [read_life(store, each, since, now) for each in chosen]
            lives = [life for life in lives if passports or not life.ending or life.ending.time >= since]
            if with_needs or len(lives) == 1:
                for life in lives:
                    life.needs.extend(store.entries(life.resident.id, Group.NEEDS, since))
    except (OSError, sqlite3.Error) as error:
        raise Problem(f"The history in {path} cannot be read: {error}.") from None
    return lives


def _chosen(residents: list[Resident], passports: Sequence[str]) -> list[Resident]:
    chosen = [] if passports else residents
    for typed in passports:
        wanted = typed.strip().casefold()
        found = [each for each in residents if wanted in (each.passport.casefold(), each.name.casefold())]
        if not found:
            known = listed([f"{each.passport} ({each.name})" for each in residents], most=10) or "nobody"
            raise UsageProblem(f"There is no history of {harmless(typed[:50])}. There is of {known}.")
        chosen += found
    return sorted(set(chosen), key=lambda each: (each.passport, each.heard_at))


def only_with(lives: list[Life], person: str) -> list[Life]:
    """What passed between each resident and the people of that name, or of a name that begins so."""
    wanted = " ".join(person.casefold().split())
    names = {entry.name for life in lives for entry in (*life.events, *life.lines) if entry.person}
    found = {name for name in names if name.casefold() == wanted} or {
        name
        for name in names
        if f" {wanted}" in f" {name.casefold()}" or wanted.startswith(f"{name.casefold()} ")
    }
    narrowed = [
        life._replace(
            events=[entry for entry in life.events if entry.name in found],
            lines=[entry for entry in life.lines if entry.name in found],
        )
        for life in lives
    ]
    return [life for life in narrowed if life.events or life.lines]


def conversations(lines: Iterable[Entry]) -> list[list[Entry]]:
    """Those in which both spoke."""
    found: list[list[Entry]] = []
    current: dict[str, list[Entry]] = {}
    for line in lines:
        if line.person not in current or line.time - current[line.person][-1].time > _PAUSE_IN_TALK:
            found.append([])
            current[line.person] = found[-1]
        current[line.person].append(line)
    return [lines for lines in found if len({line.kind for line in lines}) > 1]


def spoken(line: Entry, own_name: str) -> str:
    other = line.name or "somebody"
    if line.kind == "heard":
        return f'{other} to {own_name}: "{line.text}"'
    return f'{own_name} to {other}: "{line.text}"' if line.person else f'{own_name}, aloud: "{line.text}"'


def as_json(life: Life) -> dict[str, Any]:
    resident = life.resident
    events = [
        {
            "time": _iso(entry.time),
            "kind": "speech" if entry.group is Group.TALK else entry.kind,
            "text": spoken(entry, resident.name) if entry.group is Group.TALK else entry.text,
            **({"with": entry.name} if entry.name else {}),
            **(
                {"seconds" if entry.kind == "outage" else "quid": round(entry.amount)} if entry.amount else {}
            ),
        }
        for entry in sorted([*life.events, *life.lines], key=lambda entry: entry.time)
    ]
    return {
        "passport": resident.passport,
        "name": resident.name,
        "state": life.state,
        "last_heard": _iso(resident.heard_at),
        "wallet": resident.wallet,
        "job": resident.job or None,
        "events": events,
        "likes": [{"name": each.name, "feeling": each.feeling, "reason": each.reason} for each in life.likes],
        "needs": [{"time": _iso(entry.time), **levels_in(entry)} for entry in life.needs],
    }


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

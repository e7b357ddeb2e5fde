"""The history in words: a diary for one resident, news for a town, and a digest short enough for an alert."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from bot.history import town
from bot.history.entries import ENDINGS, NEWS, TROUBLES, Entry, levels_in
from bot.history.report import Life, conversations, spoken
from bot.history.town import about
from bot.plain_words import counted, duration, listed
from policies.clock import HOUR
from policies.needs import HEALTH, HUNGER, SOCIAL, THIRST

_MOST_TROUBLES = 8
_MOST_NEWS = 14
_LONGEST_DIGEST = 480
_RANKS = {kind: rank for rank, kind in enumerate((*TROUBLES, *NEWS, "talk"))}


class _Item(NamedTuple):
    time: float
    kind: str
    text: str


def diary(life: Life, since: float, now: float) -> str:
    resident = life.resident
    talks = [_talk(lines) for lines in sorted(conversations(life.lines), key=len, reverse=True)]
    items = [*_folded(_Item(*entry[:3]) for entry in life.events if entry.time < now), *talks]
    return _page(
        f"{resident.name} ({resident.passport}), the last {duration(now - since)}",
        " ".join(filter(None, (_standing(life, now), _health(life)))),
        *_sections(items, "Diary", now),
        " ".join(filter(None, (_company(life), _likes(life), _money([life])))),
    )


def town_news(lives: Sequence[Life], since: float, now: float) -> str:
    return _page(
        f"News of {len(lives)} residents, the last {duration(now - since)}",
        town.roll_call(lives),
        *_sections(_town_items(lives), "News", now),
        town.who_likes_whom(lives),
        " ".join(filter(None, (town.talk(lives), _money(lives)))),
        "For one resident's diary, add --passport. For whole conversations, add --with NAME.",
    )


def dealings(lives: Sequence[Life], now: float) -> str:
    """Every line and gift, resident by resident."""
    parts = []
    for life in lives:
        entries, name = sorted([*life.events, *life.lines], key=lambda entry: entry.time), life.resident.name
        for person in dict.fromkeys(entry.person for entry in entries):
            theirs = [entry for entry in entries if entry.person == person]
            items = [
                _Item(entry.time, "", spoken(entry, name) if entry.kind in ("said", "heard") else entry.text)
                for entry in theirs
            ]
            parts.append("\n".join((f"{name} and {theirs[-1].name}", *_dated(items, now))))
    return _page(*parts)


def digest(lives: Sequence[Life]) -> str:
    items = sorted(_town_items(lives), key=lambda item: _RANKS[item.kind])
    talk = town.talk(lives) if len(lives) > 1 else _company(lives[0])
    text = town.roll_call(lives)
    troubles = [item.text for item in items if item.kind in TROUBLES]
    for part in (*troubles, talk, _money(lives), *(item.text for item in items if item.kind in NEWS)):
        if part and len(text) + len(part) < _LONGEST_DIGEST:
            text += f" {part}"
    return text


def _page(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _clock(time: float, now: float) -> str:
    form = "%H:%M" if now - time < 20 * HOUR else "%a %H:%M" if now - time < 6 * 24 * HOUR else "%d %b %H:%M"
    return datetime.fromtimestamp(time).strftime(form)


def _dated(items: Sequence[_Item], now: float) -> list[str]:
    times = [_clock(item.time, now) for item in items]
    width = max(map(len, times), default=0)
    return [f"  {time:>{width}}  {item.text}" for time, item in zip(times, items, strict=True)]


def _sections(items: Sequence[_Item], title: str, now: float) -> list[str]:
    """Troubles, worst first, and then the news in its order. Each kind gets a turn at the limited room."""
    turns: Counter[str] = Counter()
    ranked = []
    for item in items:
        if item.kind in _RANKS:
            turns[item.kind] += item.kind not in ENDINGS
            ranked.append((turns[item.kind], _RANKS[item.kind], item))
    troubles = [item for *_, item in sorted(ranked) if item.kind in TROUBLES]
    news = [item for *_, item in sorted(ranked) if item.kind not in TROUBLES]
    worst_first = sorted(troubles[:_MOST_TROUBLES], key=lambda item: (_RANKS[item.kind], item.time))
    sections = []
    for heading, shown, count in (
        ("Trouble", worst_first, len(troubles)),
        (title, sorted(news[:_MOST_NEWS]), len(news)),
    ):
        more = [f"  And {count - len(shown):,} more; --json has them all."] * (count > len(shown))
        sections.append("\n".join((heading, *_dated(shown, now), *more)) if shown else "")
    return sections


def _folded(items: Iterable[_Item]) -> list[_Item]:
    """What happened again and again is told once. Of the rest, the latest come first."""
    alike = defaultdict(list)
    for item in items:
        alike[item.kind, item.text].append(item)
    return [
        same[0]._replace(text=same[0].text + (f" ({len(same)} times)" if len(same) > 1 else ""))
        for same in reversed(alike.values())
    ]


def _talk(lines: Sequence[Entry]) -> _Item:
    quoted = max((line for line in lines if line.kind == "heard"), key=lambda line: min(90, len(line.text)))
    words = quoted.text if len(quoted.text) <= 100 else f"{quoted.text[:97].rpartition(' ')[0]}..."
    text = f'Talked with {quoted.name or "somebody"} ({len(lines)} lines), who said: "{words}"'
    return _Item(lines[0].time, "talk", text)


def _standing(life: Life, now: float) -> str:
    resident = life.resident
    if life.ending:
        return f"{about([resident.name], life.ending)} That was at {_clock(life.ending.time, now)}."
    if life.offline_because:
        return about([resident.name], life.events[-1])
    return f"{resident.name} is alive" + (f" and works as {resident.job}." if resident.job else ".")


def _health(life: Life) -> str:
    samples = [levels_in(entry) for entry in life.needs]
    if not samples or life.ending:
        return ""
    lowest = {need: min(sample[need.name] for sample in samples) for need in (HEALTH, THIRST, HUNGER, SOCIAL)}
    low = [
        f"{need.name} to {level}"
        for need, level in lowest.items()
        if level < (95 if need is HEALTH else need.act_when)
    ]
    ran_low = f"At worst, {listed(low).replace(' to ', ' fell to ', 1)}." if low else "No need ran low."
    return f"Health was last {samples[-1]['health']}. {ran_low}"


def _company(life: Life) -> str:
    talks = conversations(life.lines)
    if not talks:
        return f"{life.resident.name} had no conversations."
    people = Counter((lines[0].person, lines[0].name or "somebody") for lines in talks)
    names = listed([name for (_, name), _ in people.most_common()])
    return f"{life.resident.name} had {counted(len(talks), 'conversation')}, with {names}."


def _money(lives: Sequence[Life]) -> str:
    amounts = [entry.amount for life in lives for entry in life.events if entry.kind in ("money", "gift")]
    gained, spent = sum(each for each in amounts if each > 0), -sum(each for each in amounts if each < 0)
    held = sum(life.resident.wallet for life in lives if not life.ending)
    left = "" if all(life.ending for life in lives) else f", which leaves {held:,.0f}"
    return f"{gained:,.0f} QUID came in and {abs(spent):,.0f} went out{left}." if gained or spent else ""


def _likes(life: Life) -> str:
    verbs = {"friend": "is fond of", "likes": "likes", "dislikes": "dislikes"}
    parts = [
        f"{verb} {listed(names)}"
        for feeling, verb in verbs.items()
        if (names := [like.name for like in life.likes if like.feeling == feeling])
    ]
    return f"{life.resident.name} {'; '.join(parts)}." if parts else ""


def _town_items(lives: Sequence[Life]) -> list[_Item]:
    events = [(entry, life.resident.id) for life in lives for entry in life.events if entry.kind in _RANKS]
    return [_Item(*entry[:3]) for entry in town.merged(events, town.names_of(lives))]

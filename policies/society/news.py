"""Keeping news, choosing what to tell to whom, and putting it into words and back."""

from collections.abc import Iterable

from policies.clock import HOUR
from policies.knowledge.atlas import Located, apart
from policies.situation import Situation
from policies.society.draft import Draft
from policies.society.memory import MOST_NEWS, News, SocietyMemory
from policies.society.phrases import Move, news_kinds, seconds_in
from policies.society.temperament import is_outgoing
from policies.talk.text import duration, plain_name, tidy
from policies.tasks.places import mentions

IMPORTANT = 7
"""The weight from which it goes out of its way to tell."""
_REMEMBERED_FOR = 3
"""Times as long as it is worth telling."""
_MOST_FROM_ONE = 12
_SURE_EARSHOT = 100


def my_name(now: Situation) -> str:
    return plain_name(now.memory.name)


def is_me(now: Situation, name: str) -> bool:
    return name.casefold() == my_name(now).casefold()


def worth(now: Situation, item: News) -> float:
    """It falls with age, and to nothing once hearers say that they knew. Small news is told only twice."""
    kind = news_kinds()[item.kind]
    left = 1 - (now.time - item.at) / (kind.hours * HOUR)
    is_spent = item.known_to >= 2 if kind.weight >= IMPORTANT else item.known_to or item.tellings >= 2
    if is_spent and item.kind == "announcement" and not item.source:
        is_spent = is_outgoing(now)  # Among quiet residents, nobody else can be counted on to take it round.
    return 0 if is_spent or left <= 0 else kind.weight * (0.7 + 0.3 * left)


def learn(now: Situation, kind: str, who: str, what: str = "", *, age: float = 0, source: str = "") -> News:
    """Its record of that, which is the earlier one if it knew already."""
    memory, kinds = SocietyMemory.of(now), news_kinds()
    kept = memory.news = [
        each for each in memory.news if now.time - each.at < _REMEMBERED_FOR * kinds[each.kind].hours * HOUR
    ]
    for each in kept:
        is_same_one = kind == "petition" or each.who.casefold() == who.casefold()
        if each.kind == kind and is_same_one and each.what.casefold() == what.casefold():
            return each
    # One talker must not crowd out all the rest.
    theirs = [each for each in kept if source and each.source == source]
    if len(theirs) >= _MOST_FROM_ONE or len(kept) >= MOST_NEWS:
        crowded = theirs if len(theirs) >= _MOST_FROM_ONE else kept
        kept.remove(min(crowded, key=lambda each: (kinds[each.kind].weight + (not each.source), each.at)))
    memory.news_count += 1
    kept.append(item := News(kind, who, what, now.time - age, source, memory.news_count))
    if source and kinds[kind].diary:
        text = kinds[kind].diary.format(who=who, what=what)
        now.signal("diary", {"kind": "rumour", "text": f"Heard {text}", "name": source})
    return item


def read(now: Situation, move: Move, teller: str) -> News | None:
    """Keep the news in a sentence, if it holds any."""
    form, _, kind = move.key.partition(".")
    if form not in ("own", "other") or move.slots.get("quote") == "":
        return None
    who = teller if form == "own" else plain_name(move.slots.get("who", ""))
    what = tidy(move.slots.get("quote") or move.slots.get("what", ""))
    if who and is_me(now, who):
        # Nobody can tell it what it said or did.
        mine = (each for each in SocietyMemory.of(now).news if each.kind == kind and is_me(now, each.who))
        return next((each for each in mine if each.what == what), None)
    return learn(now, kind, who, what, age=seconds_in(move.slots["age"]), source=teller or "somebody")


def note_known(now: Situation, item: News, resident_ids: Iterable[str]) -> None:
    memory = SocietyMemory.of(now)
    kept = {each.number for each in memory.news}
    for neighbour in map(memory.neighbour, resident_ids):
        if item.number not in neighbour.news:
            neighbour.news = [*(number for number in neighbour.news if number in kept), item.number]


def in_earshot(now: Situation, speaker: Located | None) -> list[str]:
    return [each.id for each in now.people if speaker and apart(each, speaker) <= _SURE_EARSHOT]


def best_for(now: Situation, resident_id: str, name: str, at_least: float = 0.1) -> News | None:
    """Never what they are known to have, nor what either was a party to."""
    memory = SocietyMemory.of(now)
    theirs = neighbour.news if (neighbour := memory.neighbours.get(resident_id)) else []
    fresh = (each for each in memory.news if each.number not in theirs and worth(now, each) >= at_least)
    unknown = (
        each
        for each in fresh
        if not (name and name in (each.who, each.source))
        and not (
            each.kind in ("gift", "quarrel")
            and (mentions(each.what, name) or mentions(each.what, my_name(now)))
        )
    )
    return max(unknown, key=lambda each: worth(now, each), default=None)


def tell(draft: Draft, item: News, *, with_lead: bool = True) -> None:
    now = draft.now
    is_own = is_me(now, item.who) and bool(news_kinds()[item.kind].own)
    if with_lead:
        draft.remark("news")
    age = f"{duration(now.time - item.at)} ago"
    form = "own" if is_own else "other"
    draft.ask(f"{form}.{item.kind}", who=item.who or "somebody", what=item.what, quote=item.what, age=age)
    if item.source and item.source != item.who:
        draft.remark("source", who=item.source)
    draft.chat.news, item.tellings = item.number, item.tellings + 1
    note_known(now, item, [draft.person.id, *in_earshot(now, now.me)])


def announce(draft: Draft, text: str) -> None:
    """Announced again, it is news again."""
    now, text = draft.now, tidy(text)
    draft.memory.news = [each for each in draft.memory.news if each.what != text]
    draft.memory.think_at = now.time
    tell(draft, learn(now, "announcement", my_name(now), text))

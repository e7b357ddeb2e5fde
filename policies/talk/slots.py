"""What fills each {slot} of the table. None means that it has no true value."""

import re
from collections.abc import Callable

from policies.situation import Situation
from policies.talk import facts, table
from policies.talk import self_description as life
from policies.talk.document_search import stems
from policies.talk.gifts import item_name
from policies.talk.persona import Persona
from policies.talk.reader import data
from policies.talk.table import Entry
from policies.talk.text import has, listing, plain_name, sentences
from policies.talk.turn import Answerer, Turn

_MOST_WORDS_SAID_BACK = 8
_USED = frozenset(stems("used once work worked came"))
_MET_BY = {"hunger": "eat, eaten, ate, lunch", "thirst": "drink, drunk", "energy": "slept, rest, nap"}
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9' -]*")
_DEEDS = (
    "arrested collapse write_petition vote_petition process_body forage gift_received give collect_ubi sleep"
)
_OFFICES = "mayor, office, elected, election, council, leader, lead, govern"
_ONLY_AN_AIM = "It gives my days a direction, and I'd like to leave this town better than I found it."


def _echo(part: str) -> Answerer:
    """A few of their own words, turned round. None if they are long or rude, or will not turn."""

    def slot(turn: Turn) -> str | None:
        found, vocabulary = data.pattern(part, "echoes").search(turn.clause.text), data.table("vocabulary")
        words = found[1].strip() if found else ""
        is_unsafe = data.pattern("unsafe", "echoes").search(words) or has(
            words, ",".join(data.word_set("rude"))
        )
        if is_unsafe or not _PLAIN.fullmatch(words) or len(words.split()) > _MOST_WORDS_SAID_BACK:
            return None
        turned = vocabulary["turned"]
        return re.sub(r"\bI (?:am|was)\b|[\w']+", lambda word: turned.get(word[0].lower(), word[0]), words)

    return slot


def subject(turn: Turn, *texts: str) -> Entry | None:
    """One of its own subjects, as in subjects.toml: the first that the texts touch, or else the line."""
    persona = Persona.of(turn.now)
    own = " ".join((persona.background[:600], persona.goal[:200], *persona.interests[:10]))
    entries = [entry for entry in table.table().values() if entry.words and has(own, entry.words)]
    is_bare = len(turn.clause.words) < 3
    texts = texts or (turn.clause.text, turn.reading.text, *turn.thread.heard[::-1][: 3 * is_bare])
    return next((entry for text in texts for entry in entries if has(text, entry.words)), None)


def _of_subject(part: str, source: Callable[[Situation], str | None] | None = None) -> Answerer:
    def slot(turn: Turn) -> str | None:
        entry = subject(turn, source(turn.now) or "") if source else subject(turn)
        return entry and str((entry.say or [""])[0] if part == "say" else getattr(entry, part))

    return slot


def _interest(turn: Turn) -> str | None:
    asked, entry = set(stems(turn.reading.text)), subject(turn)
    touched = (
        e
        for e in Persona.of(turn.now).interests
        if asked & set(stems(e[:200])) or (entry and has(e[:200], entry.words))
    )
    return next(touched, None)


def _if(holds: Callable[[Turn], object], is_wanted: bool = True) -> Answerer:
    return lambda turn: "" if bool(holds(turn)) == is_wanted else None


def _did(deed: str) -> Callable[[Turn], object]:
    return lambda turn: turn.now.memory.deeds.get(deed)


def _way(kind: str) -> Answerer:
    return lambda turn: sentences(facts.directions(turn.now, kind))[0]


def _price(kind: str) -> Answerer:
    def slot(turn: Turn) -> str | None:
        good = turn.now.memory.market.goods.get(kind)
        return f"{good.price:.3g}" if good and good.price else None

    return slot


def _wage(turn: Turn) -> str | None:
    held = turn.now.me.employment
    return next(
        (f"{job.wage:g}" for job in turn.now.memory.market.jobs if held and job.title == held.job), None
    )


def _their_looks(turn: Turn) -> str:
    other = turn.now.person(turn.person.id)
    if other is None or other.condition is None:
        return "I can't tell how you look from here."
    looks = other.condition if other.condition in ("healthy", "struggling") else "in a bad way"
    return f"You look {looks} to me."


def _need_report(turn: Turn) -> str:
    implied = [need for need, words in _MET_BY.items() if turn.has(words)]
    return life.need_report(turn.now, (*turn.clause.needs, *implied))


def _saying(turn: Turn) -> str | None:
    sayings = Persona.of(turn.now).sayings
    return turn.now.random.choice(sayings) if sayings else None


def _named_goods(turn: Turn) -> str | None:
    kinds = (goods.kind for each in turn.clauses for goods in each.goods)
    return next((kind for kind in kinds if kind in turn.now.memory.market.goods), None)


_CONDITIONS: dict[tuple[str, ...], Callable[[Turn], object]] = {
    ("employed", "unemployed"): lambda turn: turn.now.me.employment,
    ("friend",): lambda turn: turn.person.is_friend,
    ("unkind",): lambda turn: turn.person.warmth < 0,
    ("met_before",): lambda turn: turn.person.meetings > 1,
    ("short",): lambda turn: life.lacks(turn.now),
    ("night", "day"): lambda turn: turn.now.is_night,
    ("has_bag", "no_bag"): lambda turn: any(item.type == "sleeping_bag" for item in turn.now.me.inventory),
    ("its_subject",): subject,
    ("old_trade",): lambda turn: subject(turn, life.past(turn.now) or ""),
    ("its_past",): lambda turn: set(stems(life.past(turn.now) or "")) & set(stems(turn.clause.text)) - _USED,
    ("aiming_at_it",): lambda turn: (entry := subject(turn)) and has(life.goal(turn.now), entry.words),
    ("political",): lambda turn: has(life.goal(turn.now), _OFFICES),
    **{(f"did_{deed}", f"never_{deed}"): _did(deed) for deed in _DEEDS.split()},
}
"""Each makes the slot {if_...}, and that of its opposite, which are empty when they hold."""

SLOTS: dict[str, Answerer] = {
    **{f"if_{n}": _if(holds, n == names[0]) for names, holds in _CONDITIONS.items() for n in names},
    # The speaker, and what they said.
    "name": lambda turn: turn.person.called or None,
    "who": lambda turn: plain_name(turn.who) or None,
    "who_seen": lambda turn: facts.last_seen(turn.now, turn.who),
    "place": lambda turn: facts.noun(turn.clause.places[0]) if turn.clause.places else None,
    "goods": lambda turn: (kind := _named_goods(turn)) and item_name(turn.now, kind),
    "price": lambda turn: (kind := _named_goods(turn)) and facts.price_fact(turn.now, kind),
    "their_job": lambda turn: turn.clause.jobs[0].replace("-", " ") if turn.clause.jobs else None,
    "their_looks": _their_looks,
    **{part: _echo(part) for part in ("origin", "liked", "option")},
    # Itself.
    "me": lambda turn: life.own_name(turn.now) or None,
    "how": lambda turn: life.how(turn.now),
    "levels": lambda turn: life.levels(turn.now),
    "keenest": lambda turn: life.keenest(turn.now),
    "need_report": _need_report,
    "wants": lambda turn: life.wants(turn.now),
    "supplies": lambda turn: life.supplies(turn.now),
    "age": lambda turn: life.age(turn.now),
    "errand": lambda turn: life.errand(turn.now),
    "job": lambda turn: life.job(turn.now),
    "job_title": lambda turn: plain_name(held.job) if (held := turn.now.me.employment) else None,
    "wage": _wage,
    "wallet": lambda turn: f"{turn.now.me.wallet:g}",
    "pack": lambda turn: life.pack(turn.now),
    "story": lambda turn: life.story(turn.now),
    "goal": lambda turn: life.goal(turn.now),
    "likes": lambda turn: life.likes(turn.now),
    "past": lambda turn: life.past(turn.now),
    "interest": _interest,
    "taste": _of_subject("say"),
    "appeal": _of_subject("why"),
    "tip": _of_subject("more"),
    "first_appeal": _of_subject("why", life.likes),
    "old_taste": _of_subject("say", life.past),
    "old_appeal": _of_subject("why", life.past),
    "old_tip": _of_subject("more", life.past),
    "goal_appeal": lambda turn: _of_subject("why", life.goal)(turn) or _ONLY_AN_AIM,
    "saying": _saying,
    "deeds": lambda turn: life.deeds(turn.now),
    "best_of_day": lambda turn: life.best_of_day(turn.now),
    "worst_of_day": lambda turn: life.worst_of_day(turn.now),
    "closest": lambda turn: next(iter(life.acquaintances(turn.now, turn.person)), None),
    "acquaintances": lambda turn: listing(life.acquaintances(turn.now, turn.person)[:3]) or None,
    # The city.
    **{f"way_{kind.rpartition('_')[2]}": _way(kind) for kind in (*facts.BUILDINGS, *facts.NODES)},
    **{f"price_{kind}": _price(kind) for kind in ("bread", "water", "sleeping_bag")},
    "prices": lambda turn: facts.price_list(turn.now),
    "here": lambda turn: facts.here(turn.now),
    "time": lambda turn: life.time_of_day(turn.now),
    "size": lambda turn: f"about {turn.now.atlas.width / facts.TILE:.0f}",
    "openings": lambda turn: facts.openings(turn.now),
    "wages": lambda turn: facts.wages(turn.now),
    "petitions": lambda turn: facts.petitions(turn.now),
    "discoveries": lambda turn: facts.discoveries(turn.now),
    "news": lambda turn: facts.latest(turn.now),
}

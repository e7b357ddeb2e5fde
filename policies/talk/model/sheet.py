"""The short sheet of true facts, and what it remembers of the speaker."""

from typing import Any

from policies.knowledge.atlas import Located
from policies.needs import NEEDS
from policies.situation import Situation
from policies.talk import facts, table
from policies.talk import self_description as life
from policies.talk.document_search import look_up
from policies.talk.memory import Acquaintance, TalkMemory
from policies.talk.model.drafts import standing_promises
from policies.talk.persona import Persona
from policies.talk.reader import Reading
from policies.talk.text import listing, plain_name

_MOST_RULES = 3
_BASIC_RULES = ("money", "law", "death")
"""For a line that it cannot read, as in another language."""
_MOST_BUILDINGS = 12


def about_itself(now: Situation) -> list[str]:
    felt = listing(life.complaints(now)[:2]) or "well"
    levels = ", ".join(f"{need.name} {need.level(now.me):.0f}/100" for need in NEEDS)
    return [
        f"{life.errand(now)} {life.job(now)} {life.age(now)}",
        f"I'm {felt}: {levels} (high is good, except for bladder).",
        f"{life.pack(now)} I have {now.me.wallet:g} QUID.",
        *([life.time_of_day(now)] if now.hour is not None else []),
    ]


def _way(now: Situation, kind: str, place: Located) -> str:
    way = "we are inside it" if place is now.inside else facts.bearing(now, place)
    minutes = round(now.walk_seconds(place) / 60)
    walk = f" ({minutes} min walk)" if minutes > 1 else ""
    return f"{facts.noun(kind)}: {way.removeprefix('about ').removesuffix(' of here')}{walk}"


def _places(now: Situation) -> list[str]:
    nearest = sorted(now.atlas.places.values(), key=now.distance)[:_MOST_BUILDINGS]
    found = [_way(now, place.kind, place) for place in nearest]
    for kind in facts.NODES:
        found += [f"{_way(now, kind, n)}. {facts.node_state(now, n)}" for n in facts.nodes_of(now, kind)[:2]]
    known = {place.kind for place in now.atlas.places.values()} | {
        node.kind for node in now.atlas.nodes.values()
    }
    unknown = [kind for kind in (*facts.BUILDINGS, *facts.NODES) if kind not in known]
    found += filter(None, (facts.hearsay(now, kind) for kind in unknown))
    return found + [f"Not found yet: {', '.join(map(facts.noun, unknown))}."] * bool(unknown)


def _rules(reading: Reading) -> list[str]:
    """Of the stock city: those that the line touches on."""
    labels = [clause.label for clause in reading.clauses if clause.is_sure and clause.about == "city"]
    labels += [f"question.city.purpose.{kind}" for clause in reading.clauses for kind in clause.places][:1]
    if not any(clause.is_firm for clause in reading.clauses):
        labels += [f"question.city.{topic}" for topic in _BASIC_RULES]
    asked = (
        label for label in dict.fromkeys(labels) if label.startswith("question") and label in table.table()
    )
    entries = [table.table()[label] for label in asked]
    texts = (f"{entry.say[0]} {entry.more}".strip() for entry in entries if entry.say)
    return [text for text in texts if "{" not in text][:_MOST_RULES]


def _people(now: Situation, person: Acquaintance, reading: Reading) -> list[str | None]:
    near = [plain_name(other.name) for other in now.people if other.id != person.id][:3]
    known = life.acquaintances(now, person)[:3]
    named = [name for clause in reading.clauses for name in clause.people][:2]
    return [
        f"Also in sight: {listing(near)}." if near else None,
        f"I have talked with {listing(known)}." if known else None,
        *(facts.last_seen(now, name) for name in named),
        facts.body_seen(now),
    ]


def for_a_reply(now: Situation, person: Acquaintance, reading: Reading) -> list[str]:
    passage = look_up(now, reading.text, ignoring=life.own_name(now)) if Persona.of(now).knowledge else None
    # What changes least comes first, since a server need not read again what the last prompt began with.
    found = [
        facts.price_list(now),
        f"{facts.wages(now)} {facts.openings(now)}" if now.memory.market.jobs else None,
        facts.petitions(now) if now.memory.civic.petitions else None,
        *_places(now),
        *about_itself(now),
        *_people(now, person, reading),
        *_rules(reading),
        passage and f"{passage.text}{f' (Source: {passage.source})' if passage.source else ''}",
        *(f"I have agreed to: {text}." for text in standing_promises(now, person.id).values()),
    ]
    return [fact for fact in found if fact]


def about_the_speaker(now: Situation, person: Acquaintance) -> dict[str, Any]:
    other, recent = now.person(person.id), " ".join(text for _, text in person.lines)
    tips = TalkMemory.of(now).tips.items()
    known = {
        "name": person.called,
        "looks": other and plain_name(other.condition or ""),
        "earlier_talks": max(0, person.meetings - 1),
        "is_my_friend": person.is_friend,
        "insulted_me": person.insults > 0,
        "gave_me": person.gave_me and person.last_gift_from,
        "i_gave": person.i_gave and person.last_gift_to,
        **{key: text for key, text in person.told.items() if key != "name"},
        "said_before": [text for _, text in person.statements if text not in recent],
        "told_me_of": [
            f"a {facts.noun(kind)} {f'{tip.tiles} tiles ' if tip.tiles else ''}{tip.direction}"
            for kind, tip in tips
            if tip.direction and tip.source == person.called
        ],
    }
    return {key: value for key, value in known.items() if value}

"""What fills each {slot} of the table, and the saying of an entry. None means that it has no true value."""

from collections.abc import Callable

from policies.situation import Situation
from policies.talk import facts, table
from policies.talk import self_description as life
from policies.talk.document_search import stems
from policies.talk.echoes import echo
from policies.talk.memory import Referent
from policies.talk.persona import Persona
from policies.talk.table import Entry
from policies.talk.text import capital, listing, plain_name, sentences
from policies.talk.turn import Answerer, Turn
from policies.talk.voice import wordings

_NOT_NEWS = ("aside", "name", "no_idea")


def _echo(part: str) -> Answerer:
    return lambda turn: echo(turn.clause, part)


def _their_news(turn: Turn) -> str | None:
    """The clause in hand if it was understood, or else the first or the longest statement."""
    told = [each for each in turn.reading.clauses if each.topic not in _NOT_NEWS and "?" not in each.text]
    is_understood = turn.clause.is_sure and turn.clause.topic != "other"
    main = [*told[:1], max(told, key=lambda each: len(each.text), default=turn.clause)]
    clauses = [turn.clause] if is_understood else main
    return next((capital(words) for clause in clauses if (words := echo(clause, "news"))), None)


def subject(turn: Turn, otherwise: str = "") -> Entry | None:
    """One of its own subjects, as in subjects.toml: that which the talk is about, or else `otherwise` is."""
    persona = Persona.of(turn.now)
    own = " ".join((persona.background[:600], persona.goal[:200], *persona.interests[:10]))
    entries = [entry for entry in table.table()["subject"] if table.has(own, entry.when)]
    texts = (turn.clause.text, turn.line, otherwise)
    return next((entry for text in texts for entry in entries if table.has(text, entry.when)), None)


def _of_subject(part: str, otherwise: Callable[[Situation], str | None] = lambda now: "") -> Answerer:
    def slot(turn: Turn) -> str | None:
        entry = subject(turn, otherwise(turn.now) or "")
        return entry and str(entry.say[0] if part == "say" else getattr(entry, part))

    return slot


_old_tip = _of_subject("more", life.past)


def _interest(turn: Turn) -> str | None:
    asked = set(stems(turn.clause.text))
    return next((each for each in Persona.of(turn.now).interests if asked & set(stems(each))), None)


def _if_aiming_at_it(turn: Turn) -> str | None:
    """Whether the talk is of the same subject as its goal."""
    entry = subject(turn)
    return "" if entry and table.has(life.goal(turn.now), entry.when) else None


def _job_title(turn: Turn) -> str | None:
    return plain_name(turn.now.me.employment.job) if turn.now.me.employment else None


def _way(turn: Turn, kind: str) -> str:
    return facts.directions(turn.now, kind)


def _to_hall(turn: Turn) -> str:
    hall = turn.now.atlas.building("hall")
    return f", {facts.bearing(turn.now, hall)}" if hall and turn.now.inside is not hall else ""


def _their_looks(turn: Turn) -> str:
    other = turn.now.person(turn.person.id)
    if other is None or other.condition is None:
        return "I can't tell how you look from here."
    looks = other.condition if other.condition in ("healthy", "struggling") else "in a bad way"
    return f"You look {looks} to me."


def _saying(turn: Turn) -> str | None:
    sayings = Persona.of(turn.now).sayings
    return turn.now.random.choice(sayings) if sayings else None


SLOTS: dict[str, Answerer] = {
    # The speaker, and what they said.
    "name": lambda turn: turn.person.called or None,
    "who": lambda turn: plain_name(turn.who) or None,
    "who_in_line": lambda turn: next((plain_name(n) for c in turn.reading.clauses for n in c.people), None),
    "who_seen": lambda turn: facts.last_seen(turn.now, turn.who),
    "place": lambda turn: facts.noun(turn.clause.places[0]) if turn.clause.places else None,
    "their_job": lambda turn: turn.clause.jobs[0].replace("-", " ") if turn.clause.jobs else None,
    "their_looks": _their_looks,
    **{part: _echo(part) for part in ("origin", "liked", "option", "topic", "action")},
    "their_news": _their_news,
    "thing": lambda turn: next((f"the {facts.noun(kind)}" for kind in turn.clause.places), None),
    # Itself.
    "me": lambda turn: life.own_name(turn.now) or None,
    "how": lambda turn: life.how(turn.now),
    "levels": lambda turn: life.levels(turn.now),
    "need_report": lambda turn: life.need_report(turn.now, turn.clause.needs),
    "wants": lambda turn: life.wants(turn.now),
    "age": lambda turn: life.age(turn.now),
    "errand": lambda turn: life.errand(turn.now),
    "job": lambda turn: life.job(turn.now),
    "job_title": _job_title,
    "if_employed": lambda turn: "" if turn.now.me.employment else None,
    "if_unemployed": lambda turn: None if turn.now.me.employment else "",
    "wallet": lambda turn: f"{turn.now.me.wallet:g}",
    "pack": lambda turn: life.pack(turn.now),
    "story": lambda turn: life.story(turn.now),
    "goal": lambda turn: life.goal(turn.now),
    "likes": lambda turn: life.likes(turn.now),
    "past": lambda turn: life.past(turn.now),
    "interest": _interest,
    "if_aiming_at_it": _if_aiming_at_it,
    "taste": _of_subject("say"),
    "appeal": _of_subject("why"),
    "first_appeal": _of_subject("why", life.likes),
    "old_taste": _of_subject("say", life.past),
    "old_appeal": _of_subject("why", life.past),
    "tip": lambda turn: _of_subject("more")(turn) or (None if turn.clause.words[1:] else _old_tip(turn)),
    "saying": _saying,
    "deeds": lambda turn: life.deeds(turn.now),
    "best_of_day": lambda turn: life.best_of_day(turn.now),
    "worst_of_day": lambda turn: life.worst_of_day(turn.now),
    "closest": lambda turn: next(iter(life.acquaintances(turn.now, turn.person)), None),
    "acquaintances": lambda turn: listing(life.acquaintances(turn.now, turn.person)[:3]) or None,
    # The city.
    "here": lambda turn: facts.here(turn.now),
    "time": lambda turn: life.time_of_day(turn.now),
    "size": lambda turn: f"about {turn.now.atlas.width / facts.TILE:.0f}",
    "way_shop": lambda turn: _way(turn, "shop"),
    "way_spring": lambda turn: sentences(_way(turn, "fresh_spring"))[0],
    "way_police": lambda turn: _way(turn, "police"),
    "way_toilet": lambda turn: _way(turn, "toilet"),
    "to_hall": _to_hall,
    "openings": lambda turn: facts.openings(turn.now),
    "wages": lambda turn: facts.wages(turn.now),
    "petitions": lambda turn: facts.petitions(turn.now),
    "discoveries": lambda turn: facts.discoveries(turn.now),
    "news": lambda turn: facts.latest(turn.now),
}


def fill(turn: Turn, choices: list[str]) -> str:
    lately = " ".join(text for is_mine, text in turn.person.lines if is_mine)
    return table.word(choices, lambda name: SLOTS[name](turn), turn.now.random, lately)


def _has_just_said(turn: Turn, text: str) -> bool:
    return any(is_mine and text in line for is_mine, line in turn.person.lines[-4:])


def say_entry(turn: Turn, entry: Entry | None) -> str:
    """Its words, or nothing if they cannot be filled. The thread keeps what a follow-up will need."""
    text = fill(turn, wordings(turn.now, entry)) if entry else ""
    if entry and entry.more and turn.clause.about != "talk" and len(text) > 60 and _has_just_said(turn, text):
        text, entry = fill(turn, [entry.more]) or text, entry._replace(more="")
    if text and entry:
        thread, lasted = turn.thread, turn.thread.duration
        thread.why, thread.more, thread.duration = (
            fill(turn, [each]) for each in (entry.why, entry.more, entry.duration)
        )
        thread.duration = thread.duration or lasted
        thread.question_back = fill(turn, entry.ask or [])
        if entry.place:
            thread.places = [Referent(entry.place)]
    return text


def entries_for(turn: Turn) -> list[Entry]:
    """Those with conditions that the clause meets, in order."""
    entries = table.table().get(turn.clause.label, ())
    return [entry for entry in entries if entry.is_particular and entry.applies(turn.clause, turn.line)]


def say_particular(turn: Turn) -> str:
    return next((text for entry in entries_for(turn) if (text := say_entry(turn, entry))), "")


def say_general(turn: Turn, label: str = "") -> str:
    return say_entry(turn, table.general(label or turn.clause.label))

"""What to bring up next: whatever is worth most to this hearer, and has not been said lately."""

from collections.abc import Callable, Iterator
from functools import partial

from policies.clock import HOUR, LONG_AGO, MINUTE
from policies.society import gatherings, news
from policies.society.draft import Draft
from policies.society.phrases import data, debates
from policies.society.temperament import as_yours, interests, is_for, temperament
from policies.talk.memory import TalkMemory
from policies.talk.persona import Persona
from policies.talk.text import sentences

Say = Callable[[Draft], None]
Topic = tuple[float, str, Callable[[], None]]
"""Its worth, its subject, and what says it. A subject is its kind, then a colon and the particular."""

_LATELY = {"past": 50 * MINUTE, "goal": 50 * MINUTE, "interest": 1.5 * HOUR}
_LONG_SINCE = 4 * HOUR
"""How long it leaves a subject before raising it with anybody else: of those kinds, and of the rest."""
_RECURRING = {"how": 3 * HOUR, "gossip": 2 * HOUR, "progress": 5 * HOUR, "view": 4 * HOUR}


def lore(draft: Draft) -> list[tuple[str, str]]:
    """The sayings and bits of knowledge that it has not told them, nor anybody lately, each with its key."""
    persona, hidden = Persona.of(draft.now), TalkMemory.of(draft.now).hidden_documents
    documents = [each for at, each in enumerate(persona.knowledge[:10]) if at not in hidden]
    known = (sentences(each.text[:600])[:4] for each in documents if each.text)
    pairs = [" ".join(found[at : at + 2]) for found in known for at in (0, 2) if found[at:]]
    found = [*(("lore", text) for text in pairs), *(("saying", text) for text in persona.sayings[:20])]
    return [(key, text) for key, text in found if len(text) < 200 and _is_new(draft, f"lore:{text[:30]}")]


def tell_lore(draft: Draft, key: str, text: str) -> None:
    note_raised(draft, f"lore:{text[:30]}")
    draft.ask(key)
    draft.own_words(text, is_needed=True)


def argue(draft: Draft, subject: str) -> None:
    draft.ask(f"{'yes' if is_for(draft.now, subject) else 'no'}.{subject}")


def _debate(draft: Draft, subject: str) -> None:
    draft.remark("debate")
    draft.ask(f"question.{subject}")
    argue(draft, subject)


def _ask_view(draft: Draft, name: str) -> None:
    draft.ask("ask_view", who=name)
    draft.chat.about = name


def _reproach(draft: Draft) -> None:
    draft.ask("reproach", place=draft.neighbour.reason[1])


def _is_new(draft: Draft, subject: str) -> bool:
    now, kind = draft.now, subject.partition(":")[0]
    if kind in _RECURRING:
        return now.time - draft.neighbour.raised_at.get(kind, LONG_AGO) > _RECURRING[kind]
    is_stale = now.time - draft.memory.recent.get(subject, LONG_AGO) < _LATELY.get(kind, _LONG_SINCE)
    return not is_stale and subject not in draft.neighbour.subjects


def note_raised(draft: Draft, subject: str) -> None:
    kind = subject.partition(":")[0]
    draft.chat.topics.append(kind)
    if kind in _RECURRING:
        draft.neighbour.raised_at[kind] = draft.now.time
    else:
        draft.neighbour.note_subject(subject)
        draft.memory.note_recent(subject, draft.now.time)


def _pressing(draft: Draft) -> Iterator[Topic]:
    now, person = draft.now, draft.person
    if gathering := gatherings.open_to(now, person.id, person.name):
        yield 8, "invite", partial(gatherings.invite, draft, gathering)
    if item := news.best_for(now, person.id, person.name):
        yield news.worth(now, item), "news", partial(news.tell, draft, item)


def _pastimes(draft: Draft) -> Iterator[Topic]:
    now, person, neighbour = draft.now, draft.person, draft.neighbour
    mine, is_new = temperament(now), person.meetings <= 1
    if neighbour.reason[0] == "absent" and not draft.chat.topics:
        yield 7, f"reproach:{now.time:.0f}", partial(_reproach, draft)
    yield 1.5 + 1.5 * mine.curious + is_new, "past", partial(draft.ask, "ask_past")
    if neighbour.goal:
        yield 2.5, "progress", partial(draft.ask, "ask_progress", goal=as_yours(neighbour.goal))
    else:
        yield 1.5 + 1.5 * mine.curious, "goal", partial(draft.ask, "ask_goal")
    yield 1.2 + 1.5 * person.is_friend, "how", partial(draft.ask, "ask_how")
    if not is_new and not {"news", "invite"} & set(draft.chat.topics):
        yield 1 + 1.5 * mine.curious, "gossip", partial(draft.ask, "ask_news")
    for interest in interests(now):
        yield 3.2, f"interest:{interest.lower()}", partial(draft.ask, "interest", interest=interest)
    if untold := lore(draft):
        key, text = now.random.choice(untold)
        yield 2.4, f"lore:{text[:30]}", partial(tell_lore, draft, key, text)
    if subjects := [each for each in debates() if _is_new(draft, f"debate:{each}")]:
        subject = now.random.choice(subjects)
        yield 3.1 - is_new / 2, f"debate:{subject}", partial(_debate, draft, subject)
    if questions := [each for each in data("questions.toml") if _is_new(draft, f"idle:{each}")]:
        question = now.random.choice(questions)
        yield 2.9 - is_new / 2, f"idle:{question}", partial(draft.ask, f"ask.{question}")
    others = [
        each
        for each in TalkMemory.of(now).people.values()
        if each is not person and each.name and each.meetings and not now.person(each.id)
    ]
    if others and not is_new:
        other = max(others, key=lambda each: abs(each.warmth - 1) * now.random.random())
        yield 1.6 + 1.5 * mine.sociable, "view", partial(_ask_view, draft, other.name)


def bring_up(draft: Draft, *, only_what_presses: bool = False) -> bool:
    """Whether it found something. One kind of thing comes up once in a conversation."""
    now, raised = draft.now, draft.chat.topics
    topics = [
        (worth - (1.5 if subject in raised else 0), subject, say)
        for worth, subject, say in _pressing(draft)
        if worth >= news.IMPORTANT or not (only_what_presses or raised.count(subject) > 1)
    ]
    if not only_what_presses:
        pastimes = (each for each in _pastimes(draft) if each[1].partition(":")[0] not in raised)
        topics += [each for each in pastimes if _is_new(draft, each[1])]
    if not topics:
        return False
    _, subject, say = max(topics, key=lambda topic: topic[0] + 1.6 * now.random.random())
    if subject in ("news", "invite"):
        raised.append(subject)
    else:
        note_raised(draft, subject)
    say()
    return True

"""What `otra-bot check` says of a valid file: what will be used, and what has no meaning here."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from bot.characters import sauti
from bot.characters.geoagents import Agent, Tour
from bot.characters.knowledge_feeds import FeedEntry
from bot.characters.sauti_profile import PIXELS_PER_METRE
from policies.builtin import citizen
from policies.knowledge_update import COUNTED_EVENTS
from policies.roles.conditions import names_in
from policies.roles.narrating import FACTS, is_fact
from policies.talk.model.proposals import GIFTS
from policies.talk.text import count, split_lines
from policies.tasks.actions import MINUTES, task_named
from relay_client import Action
from relay_client.decoding import describe_location

_TEXT_BY_SIZE = re.compile(r"""[<>]=?\s*['"]|['"]\s*[<>]""")
_TRIGGERS = {
    "push_to_talk": "when addressed",
    "proximity": "when its leader comes near",
    "scene_event": "on entering a building that it has a document about",
}


def used(document: sauti.Template | Tour, entries: list[FeedEntry]) -> Iterator[str]:
    """`entries` holds the documents of the feeds that are checked along with it."""
    if isinstance(document, sauti.Speaker):
        yield f"the persona of {document.display_name}, at most {document.max_words} words a line"
    match document:
        case sauti.NpcDialogue():
            yield f"knowledge: {_scope(document.knowledge_tag, entries)}"
        case sauti.VrCompanion():
            yield from _companion(document, entries)
        case sauti.KnowledgeFeed():
            yield f"{count(len(document.documents), 'document')} to answer questions from"
        case sauti.CommandRouting():
            yield "commands, from the residents listed with --obey:"
            for spoken in document.commands:
                is_flag = spoken.action.type == "state_mutation"
                yield f"  {spoken.intent}: {f'sets {spoken.name}' if is_flag else _effect(spoken.name)}"
        case sauti.QuestNarrator():
            yield "chapters, each told once to the log and the dashboard:"
            yield from (f"  {_chapter(chapter, document, entries)}" for chapter in document.chapters)
        case sauti.StructuredOutput():
            yield f"actions that a model may propose{', asked for again if wrong' * document.strict}:"
            for action in document.actions:
                is_gift = task_named(action.name) in GIFTS
                effect = "a gift, within the usual limits" if is_gift else _effect(action.name)
                yield f"  {action.name}: {effect}"
        case Tour(experience=experience):
            order = "in sequence" if experience.order == "sequence" else "in any order"
            yield f"{experience.title}: {count(len(experience.agents), 'guide')}, {order}"
            yield from (f"  {agent.name}: {', '.join(_agent(agent))}" for agent in experience.agents)
            if not experience.agents:
                yield "  nobody to stage: `otra-bot tour` needs an entry in experience.agents"


def meaningless(document: sauti.Template | Tour) -> Iterator[str]:
    """The same key in many entries of a list is named once."""
    found = [(describe_location(where), why) for where, why in document.unused()]
    alike = Counter(_any_index(path) for path, _ in found)
    lines = (f"{path if alike[_any_index(path)] == 1 else _any_index(path)}: {why}" for path, why in found)
    yield from dict.fromkeys(lines)
    if isinstance(document, sauti.VrCompanion) and "gaze" in document.presence.speak_on:
        yield "presence.speakOn: gaze: the city does not track eyes"


def _any_index(path: str) -> str:
    return re.sub(r"\[\d+\]", "[*]", path)


def _scope(tag: str, entries: list[FeedEntry]) -> str:
    if not tag:
        return "every document of its feeds"
    taken = sum(bool(entry.is_under(tag) or entry.places_under(tag)) for entry in entries)
    return f"documents under {tag!r}" + (f" ({taken} of the {len(entries)} checked here)" if entries else "")


def _effect(name: str) -> str:
    if task_named(name) in (*MINUTES, *citizen.names):
        return f"starts {task_named(name)}"
    return f"reaches a plugin as {name}{_hint(task_named(name), (*MINUTES, *citizen.names))}"


def _hint(name: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(name, list(known), n=1, cutoff=0.85)
    return f" (did you mean {nearest[0]}?)" if nearest else ""


def _companion(companion: sauti.VrCompanion, entries: list[FeedEntry]) -> Iterator[str]:
    presence = companion.presence
    distance = presence.follow_distance_meters * PIXELS_PER_METRE
    yield f"follows the resident named with --follow, {distance:.0f} px off"
    triggers = [text for name, text in _TRIGGERS.items() if name in (*presence.speak_on, "push_to_talk")]
    yield "speaks " + ", ".join(triggers + [f"on the word {presence.wake_word!r}"] * bool(presence.wake_word))
    if companion.knowledge_prefix:
        yield f"knowledge of places: {_scope(companion.knowledge_prefix, entries)}"


def _chapter(chapter: sauti.StoryChapter, story: sauti.QuestNarrator, entries: list[FeedEntry]) -> str:
    notes = [f"{chapter.chapter_id}: when {chapter.enter_condition}"]
    names = names_in(chapter.enter_condition)
    if flags := [name + _hint(name, FACTS) for name in names if not is_fact(name)]:
        notes.append(f"only a command or a plugin sets {', '.join(flags)}")
    known = [f"chapter.{each.chapter_id.replace('-', '_')}" for each in story.chapters]
    known += [f"deeds.{deed}" for deed in (*(each.type for each in Action.__subclasses__()), *COUNTED_EVENTS)]
    for name in names:
        if name.startswith(("chapter.", "deeds.")) and name not in known:
            notes.append(f"there is no {name} here{_hint(name, known)}")
    if _TEXT_BY_SIZE.search(chapter.enter_condition):
        notes.append("text is never more or less than anything: use a number, as in world.hour >= 5")
    if chapter.knowledge_tag:
        notes.append(f"unlocks {_scope(chapter.knowledge_tag, entries)}")
    return "; ".join(notes)


def _agent(agent: Agent) -> Iterator[str]:
    yield f"at {agent.place!r} if the city has it, or else at its anchor" if agent.place else "at its anchor"
    yield "opened by a spoken code" if agent.anchor.type == "code" else f"a {agent.anchor.type} zone"
    if agent.remote == "onsite_only":
        yield "answers only there"
    if agent.triggers.active_hours:
        yield "keeps hours"
    yield f"{len(agent.knowledge):,} characters of knowledge"
    yield count(len(agent.backup_lines), "backup line")
    scripts = [agent.greeting, agent.returning_greeting, agent.farewell, *agent.backup_lines]
    if long := sum(len(split_lines(script)) > 1 for script in scripts):
        yield f"{count(long, 'text')} split over turns"

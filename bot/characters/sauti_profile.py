"""Puts Sauti templates together into one persona and one role."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from bot.characters import sauti
from bot.characters.knowledge_feeds import FeedEntry, feed_entries
from bot.characters.loader import files_in, read_template
from bot.errors import UsageProblem
from bot.userfiles import validate
from policies.profile import Profile
from policies.roles.role import Chapter, Command, Companion, Role
from policies.talk.model.proposals import Proposable
from policies.talk.persona import Document, Persona
from policies.talk.text import cut

PIXELS_PER_METRE = 32
Kind = TypeVar("Kind", bound=sauti.Template)


class Character:
    def __init__(self, templates: dict[Path, sauti.Template]) -> None:
        self._templates = templates
        self.npc, self.companion = self._only(sauti.NpcDialogue), self._only(sauti.VrCompanion)
        self.entries = feed_entries(templates.values())
        self.chapters = [
            (narrator, chapter)
            for narrator in self._all(sauti.QuestNarrator)
            for chapter in narrator.chapters
        ]
        self.known = [
            entry for entry in self.entries if self._is_always_known(entry) or self._is_in_a_chapter(entry)
        ]

    def _all(self, kind: type[Kind]) -> list[Kind]:
        return [template for template in self._templates.values() if isinstance(template, kind)]

    def _only(self, kind: type[Kind]) -> Kind | None:
        paths = [str(path) for path, template in self._templates.items() if isinstance(template, kind)]
        if len(paths) > 1:
            raise UsageProblem(f"{' and '.join(paths)} each say who the resident is. Give it one of them.")
        return next(iter(self._all(kind)), None)

    def _is_in_a_chapter(self, entry: FeedEntry) -> bool:
        tags = (chapter.knowledge_tag for _, chapter in self.chapters)
        return any(tag and entry.is_under(tag) for tag in tags)

    def _is_always_known(self, entry: FeedEntry) -> bool:
        prefix = self.companion.knowledge_prefix if self.companion else ""
        if prefix and (entry.is_under(prefix) or entry.places_under(prefix)):
            return True
        if self.npc and self.npc.knowledge_tag:
            return entry.is_under(self.npc.knowledge_tag)
        return not self._is_in_a_chapter(entry)

    def persona(self, base: Persona) -> Persona:
        """The character's documents come first, since chapters refer to them by number."""
        documents = [Document(text=e.document.body, title=e.document.title) for e in self.known]
        fields: dict[str, Any] = {**dict(base), "knowledge": (*documents, *base.knowledge)}
        if speaker := self.npc or self.companion:
            fields.update(
                name=speaker.display_name,
                background=speaker.persona.summary,
                tone=speaker.persona.tone,
                quirks=speaker.persona.speech_quirks,
                max_words=speaker.max_words,
            )
        return validate(Persona, fields, "--character")

    def role(self, obeys: tuple[str, ...], leader: str) -> Role:
        return Role(
            obeys=obeys,
            commands=tuple(self._commands()),
            companion=self._companion(leader),
            chapters=tuple(self._chapter(narrator, chapter) for narrator, chapter in self.chapters),
            proposable=tuple(
                Proposable(
                    name=a.name, description=a.description, parameters=a.parameters, strict=each.strict
                )
                for each in self._all(sauti.StructuredOutput)
                for a in each.actions
            ),
        )

    def _commands(self) -> Iterator[Command]:
        for routing in self._all(sauti.CommandRouting):
            for spoken in routing.commands:
                edits = spoken.max_edit_distance
                yield Command(
                    intent=spoken.intent,
                    phrases=tuple(spoken.phrases),
                    kind=spoken.action.type,
                    name=spoken.name,
                    args=spoken.action.args,
                    min_confidence=spoken.min_confidence,
                    max_edits=routing.default_max_edit_distance if edits is None else edits,
                )

    def _companion(self, leader: str) -> Companion | None:
        if self.companion is None:
            return Companion(leader=leader) if leader else None
        presence, prefix = self.companion.presence, self.companion.knowledge_prefix
        radius = presence.location_awareness.rag_radius_meters * PIXELS_PER_METRE
        speaks_of_places = prefix and {"proximity", "scene_event"} & set(presence.speak_on)
        return Companion(
            leader=leader,
            distance=presence.follow_distance_meters * PIXELS_PER_METRE,
            wake_word=presence.wake_word,
            greets_within=radius if "proximity" in presence.speak_on else 0,
            remarks={
                place: cut(entry.document.body, self.companion.max_words)
                for entry in (self.known if speaks_of_places else ())
                for place in entry.places_under(prefix)
            },
        )

    def _chapter(self, narrator: sauti.QuestNarrator, chapter: sauti.StoryChapter) -> Chapter:
        tag = chapter.knowledge_tag
        return Chapter(
            id=f"{narrator.narrator_id}/{chapter.chapter_id}",
            title=chapter.title,
            condition=chapter.enter_condition,
            cue=chapter.opening_cue,
            unlocks=tuple(
                index
                for index, entry in enumerate(self.known)
                if tag and entry.is_under(tag) and not self._is_always_known(entry)
            ),
        )


def _residents(flag: str, typed: tuple[str, ...]) -> tuple[str, ...]:
    entries = [entry.strip() for each in typed for entry in each.split(",") if entry.strip()]
    for entry in entries:
        if not re.fullmatch(r"(?=.*\d)[\w-]{1,64}|.{0,56}-\d{7,}", entry):
            raise UsageProblem(
                f"{flag}: {entry[:64]!a} is not a passport or an id. Anybody can take a name, so give the "
                "passport, as in OC-0000001."
            )
    return tuple(entries)


def apply_character(
    profile: Profile, paths: tuple[Path, ...], obey: tuple[str, ...], follow: str | None
) -> Profile:
    character = Character({path: read_template(path) for path in files_in(paths)})
    obeys, leaders = _residents("--obey", obey), _residents("--follow", (follow or "",))
    if len(leaders) > 1:
        raise UsageProblem("--follow: it can follow only one resident. Give one passport or id.")
    role = character.role(obeys, leaders[0] if leaders else "")
    if obeys and not role.commands:
        raise UsageProblem(
            "--obey needs commands to obey. Add a voice-command-routing file with --character."
        )
    return profile.model_copy(update={"persona": character.persona(profile.persona), "role": role})

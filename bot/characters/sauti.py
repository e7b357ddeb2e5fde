"""The six Sauti templates. Where Sauti's guide and its schemas disagree, a file may follow either."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from jsonschema import Draft7Validator, SchemaError
from pydantic import Field, field_validator, model_validator

from bot.characters.base_models import Filled, Name, Part, Text, any_case
from policies.roles.conditions import BadCondition, names_in
from policies.tasks.actions import MINUTES, minutes_in, place_in, task_named

_NO_SOUND = "speech in the city is text"
Edits = Annotated[int, Field(ge=0, le=5)]
Trigger = Annotated[Literal["push_to_talk", "wake_word", "gaze", "proximity", "scene_event"], any_case]


def _require_distinct(entries: list[Any], key: str) -> list[Any]:
    seen = set()
    for entry in entries:
        if (value := getattr(entry, key)) in seen:
            raise ValueError(f"{value!r} is used twice. Rename one.")
        seen.add(value)
    return entries


class Template(Part):
    template_id: str
    template_version: str = "1.0.0"
    description: str = ""

    @field_validator("template_version")
    @classmethod
    def _is_first_version(cls, version: str) -> str:
        if not re.fullmatch(r"[01](\.\d+){0,2}", version):
            raise ValueError('this release reads versions 1.x. Write "1.0.0", or upgrade otra-bot.')
        return version


class Voice(Part):
    meaningless: ClassVar = {"voiceId": _NO_SOUND, "speed": _NO_SOUND}


class PromptRules(Part):
    meaningless: ClassVar = {
        "plainSpoken": "speech is always plain",
        "noThink": "it is a setting of one model",
    }
    max_words_per_response: int | None = Field(default=None, ge=5, le=80)


class Personality(Part):
    summary: Text
    tone: Text = ""
    speech_quirks: list[Text] = Field(default=[], max_length=50)


class Speaker(Template):
    display_name: Name
    persona: Personality
    voice: Voice | None = None
    prompt_rules: PromptRules = PromptRules()
    usual_words: ClassVar[int]

    @property
    def max_words(self) -> int:
        return self.prompt_rules.max_words_per_response or self.usual_words


class NpcDialogue(Speaker):
    usual_words: ClassVar = 40
    npc_id: Name
    knowledge_tag: Text = ""


class LocationAwareness(Part):
    enabled: bool = True
    rag_radius_meters: float = Field(default=5, ge=0, le=50)
    knowledge_tag_prefix: Text = ""


class Presence(Part):
    follow_distance_meters: float = Field(default=1.5, ge=0.5, le=5)
    speak_on: list[Trigger] = Field(default=["push_to_talk"], min_length=1)
    wake_word: Text = ""
    location_awareness: LocationAwareness = LocationAwareness()

    @model_validator(mode="after")
    def _has_its_wake_word(self) -> Self:
        if "wake_word" in self.speak_on and not self.wake_word:
            raise ValueError("speakOn lists wake_word, and there is no wakeWord. Add one.")
        return self


class VrCompanion(Speaker):
    usual_words: ClassVar = 35
    companion_id: Name
    presence: Presence

    @property
    def knowledge_prefix(self) -> str:
        awareness = self.presence.location_awareness
        return awareness.knowledge_tag_prefix if awareness.enabled else ""


class FeedDocument(Part):
    meaningless: ClassVar = {"sourceUrl": "an address is not read aloud"}
    doc_id: Name
    title: Filled
    body: str = Field(min_length=1, max_length=200_000)
    tags: list[Text] = Field(default=[], max_length=100)


class KnowledgeFeed(Template):
    meaningless: ClassVar = {"language": "documents are looked up as they are written"}
    feed_id: Name
    documents: list[FeedDocument] = Field(min_length=1, max_length=1000)


class CommandAction(Part):
    type: Annotated[Literal["event", "function", "state_mutation"], any_case]
    name: Text = ""
    args: dict[str, Any] = Field(default={})


class SpokenCommand(Part):
    intent: Name
    phrases: list[Name] = Field(min_length=1, max_length=100)
    action: CommandAction
    max_edit_distance: Edits | None = None
    min_confidence: float = Field(default=0.6, ge=0, le=1)

    @property
    def name(self) -> str:
        return self.action.name or self.intent

    @property
    def task(self) -> str | None:
        """The built-in task that it starts, if any."""
        name = task_named(self.name)
        return name if name in MINUTES and self.action.type != "state_mutation" else None

    @model_validator(mode="after")
    def _can_be_carried_out(self) -> Self:
        args = self.action.args
        if self.task == "go_to" and place_in(args) is None:
            raise ValueError('action.args: go_to needs a goal. Add {"place": "shop"}, or "x" and "y".')
        if self.task and "minutes" in args and minutes_in(args) is None:
            raise ValueError("action.args.minutes: it must be a number above 0. Change it to one.")
        return self


class CommandRouting(Template):
    routing_id: Name
    default_max_edit_distance: Edits = 2
    commands: list[SpokenCommand] = Field(min_length=1, max_length=200)


class StoryChapter(Part):
    chapter_id: Name
    title: Filled
    enter_condition: Filled
    opening_cue: Filled
    knowledge_tag: Text = ""

    @field_validator("enter_condition")
    @classmethod
    def _can_be_evaluated(cls, condition: str) -> str:
        try:
            names_in(condition)
        except BadCondition as problem:
            example = "player.location == 'shop' AND inventory.has('water')"
            raise ValueError(f"{problem}. Write it like: {example}") from None
        return condition


class QuestNarrator(Template):
    meaningless: ClassVar = dict.fromkeys(("persona", "promptRules"), "cues are told as they are written")
    narrator_id: Name
    voice: Voice | None = None
    chapters: list[StoryChapter] = Field(min_length=1, max_length=200)

    @field_validator("chapters")
    @classmethod
    def _are_distinct(cls, chapters: list[StoryChapter]) -> list[StoryChapter]:
        return _require_distinct(chapters, "chapter_id")


def _has_reference(schema: Any) -> bool:
    if isinstance(schema, dict):
        return "$ref" in schema or _has_reference(list(schema.values()))
    return isinstance(schema, list) and any(map(_has_reference, schema))


class ModelAction(Part):
    name: Name
    description: Filled
    parameters: dict[str, Any]

    @field_validator("parameters")
    @classmethod
    def _is_a_schema(cls, parameters: dict[str, Any]) -> dict[str, Any]:
        # Following a reference could mean a request to any address.
        if _has_reference(parameters):
            raise ValueError("$ref is not followed. Write the schema out in its place.")
        try:
            Draft7Validator.check_schema(parameters)
        except SchemaError as error:
            where = error.json_path.removeprefix("$.")
            raise ValueError(f"{where}: {error.message[:200]}. Make it a JSON Schema.") from None
        return parameters


class StructuredOutput(Template):
    schema_id: Name
    strict: bool = True
    actions: list[ModelAction] = Field(min_length=1, max_length=50)

    @field_validator("actions")
    @classmethod
    def _are_distinct(cls, actions: list[ModelAction]) -> list[ModelAction]:
        return _require_distinct(actions, "name")


TEMPLATES: dict[str, type[Template]] = {
    "npc-dialogue": NpcDialogue,
    "knowledge-feed": KnowledgeFeed,
    "voice-command-routing": CommandRouting,
    "vr-companion": VrCompanion,
    "quest-narrator": QuestNarrator,
    "structured-output": StructuredOutput,
}

"""Who a resident is. Plain data: a recording stores it, and the readers of character files fill it in."""

from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from policies.situation import ProfilePart


def _as_list(value: Any) -> Any:
    """One entry may be written without its brackets, and blank entries mean nothing."""
    entries = [value] if isinstance(value, str) else value
    if isinstance(entries, list | tuple):
        return [entry for entry in entries if not isinstance(entry, str) or entry.strip()]
    return entries


Text = Annotated[str, Field(max_length=10_000)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_as_list), Field(max_length=200)]
Trait = Annotated[float | None, Field(ge=0, le=1)]


class _Plain(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Document(_Plain):
    """Background knowledge, looked up to answer questions."""

    text: str = Field(max_length=200_000)
    title: Text = ""
    source: Text = ""
    """Named when it is quoted."""
    tags: Texts = ()


class Persona(_Plain, ProfilePart):
    key: ClassVar[str] = "persona"

    name: str = Field(default="", max_length=100)
    """It answers to this as well as to the name on its passport."""
    background: Text = ""
    """In the first person, it is said as it stands."""
    tone: Text = ""
    """Without a model, words such as warm, gruff or formal pick the voice."""
    quirks: Texts = ()
    """Without a model, a quoted phrase becomes a pet phrase and "no contractions" is obeyed."""
    interests: Texts = ()
    sayings: Texts = ()
    """Lines of its own for small talk."""
    max_words: int | None = Field(default=None, ge=1)
    knowledge: tuple[Document, ...] = Field(default=(), max_length=1000)
    goal: Text = ""
    rules: Texts = ()
    language: str = Field(default="", max_length=40)
    """For the model, as are `rules`."""
    sociable: Trait = None
    early: Trait = None
    thrifty: Trait = None
    curious: Trait = None
    """Its temperament. A trait that is not given is read from the words above, or else drawn by the seed."""
    opens_conversations: bool = True
    greeting: Text = ""
    returning_greeting: Text = ""
    farewell: Text = ""
    backup_lines: Texts = ()
    """Said when it has nothing better."""

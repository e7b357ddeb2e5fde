"""Everything that a resident can be asked to do.

`otra-bot do` and the MCP tools are made from these classes, so the docstrings and descriptions are read by
people and by models. Fields are in the order in which they are typed.
"""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from relay_client.decoding import describe_problem
from relay_client.text import MAX_SPEECH_UNITS, utf16_length

LONGEST_ANNOUNCEMENT = 200
"""What fits a line beside its source and its age."""

Name = Annotated[str, Field(min_length=1, max_length=200)]
Person = Annotated[Name, Field(description="A resident's name, or the start of their id.")]
Item = Annotated[Name, Field(description="A good, such as bread or water.")]
Count = Annotated[int, Field(ge=1, le=100, description="How many.")]
Minutes = Annotated[float, Field(gt=0, le=1_000_000, description="Real minutes.")]
Lowered = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


class Task(BaseModel):
    """The base of every task."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )
    kind: ClassVar[str]

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.model_dump(mode="json")}

    def __str__(self) -> str:
        values = (f"{v:g}" if isinstance(v, float) else str(v) for _, v in self if v is not None)
        return " ".join((self.kind, *values))


class Say(Task):
    """Say a line aloud. It waits for its turn, and goes to the person first if they are out of earshot."""

    kind: ClassVar[str] = "say"
    text: str = Field(min_length=1, description=f"At most {MAX_SPEECH_UNITS} characters.")
    to: Name | None = Field(default=None, description="Whom to address. Without it, whoever is near.")

    @field_validator("text")
    @classmethod
    def _fit_one_line(cls, text: str) -> str:
        if (length := utf16_length(text)) > MAX_SPEECH_UNITS:
            raise ValueError(f"it has {length} characters and the city allows {MAX_SPEECH_UNITS}; shorten it")
        return text

    def __str__(self) -> str:
        return f'say "{self.text}"' + (f" to {self.to}" if self.to else "")


class Go(Task):
    """Walk to a building, a spring or bush, a person or a position, and stay for a minute."""

    kind: ClassVar[str] = "go"
    target: Name = Field(description="A place (shop, hall, spring...), a person's name, or X,Y in pixels.")

    def __str__(self) -> str:
        return f"go to {self.target}"


class Follow(Task):
    """Stay with somebody until the time is up, or another task takes it elsewhere."""

    kind: ClassVar[str] = "follow"
    person: Person
    minutes: Minutes = 60


class Talk(Task):
    """Find somebody and hold a conversation with them, in the resident's own words."""

    kind: ClassVar[str] = "talk"
    person: Person


class Announce(Task):
    """Start a piece of news. It tells everybody it can find, and they pass it on with its source and age."""

    kind: ClassVar[str] = "announce"
    text: str = Field(min_length=1, description=f"At most {LONGEST_ANNOUNCEMENT} characters.")

    @field_validator("text")
    @classmethod
    def _leave_room(cls, text: str) -> str:
        if (length := utf16_length(text)) > LONGEST_ANNOUNCEMENT:
            raise ValueError(
                f"it has {length} characters, and {LONGEST_ANNOUNCEMENT} fit beside its source; shorten it"
            )
        return text

    def __str__(self) -> str:
        return f'announce "{self.text}"'


class Invite(Task):
    """Hold a gathering. It asks everybody it can find, word spreads, and those who accept come."""

    kind: ClassVar[str] = "invite"
    place: Name = Field(description="A building, such as hall or station.")
    time: Name = Field(description="HH:MM on the city's 24-hour clock, which `look` shows; not the real one.")


class Wait(Task):
    """Stay where it is. It leaves for a pressing need, and comes back."""

    kind: ClassVar[str] = "wait"
    minutes: Minutes


class Give(Task):
    """Take goods from its pack to somebody."""

    kind: ClassVar[str] = "give"
    person: Person
    item: Item
    count: Count = 1


class Pay(Task):
    """Take money to somebody."""

    kind: ClassVar[str] = "pay"
    person: Person
    amount: int = Field(ge=1, le=1_000_000, description="QUID.")


class Buy(Task):
    """Go to the shop and buy goods."""

    kind: ClassVar[str] = "buy"
    item: Item
    count: Count = 1


class Save(Task):
    """A standing aim: build up this much money, and spend it only in need. 0 drops the aim."""

    kind: ClassVar[str] = "save"
    amount: int = Field(ge=0, le=1_000_000, description="QUID.")


class Job(Task):
    """Take a job, leaving its present one if another is named."""

    kind: ClassVar[str] = "job"
    job: Name | None = Field(
        default=None, description="Its title. Without it, the best paid with an opening."
    )


class QuitJob(Task):
    """Leave its job, and stay out of work until given the task `job`."""

    kind: ClassVar[str] = "quit-job"


class Vote(Task):
    """Go to the hall and vote on a petition."""

    kind: ClassVar[str] = "vote"
    petition: Name = Field(description="Its id, its category, or some of its words.")
    vote: Annotated[Literal["for", "against"], Lowered]


class Petition(Task):
    """Go to the hall and file a petition."""

    kind: ClassVar[str] = "petition"
    category: str = Field(min_length=1, max_length=50, description="A word or two.")
    text: str = Field(min_length=1, max_length=500, description="What it asks for.")


class Run(Task):
    """Run one of its policy's behaviours now, such as forage, drink or sleep."""

    kind: ClassVar[str] = "run"
    behaviour: Name


class Pause(Task):
    """Do only what keeps it alive. Tasks wait until `resume`."""

    kind: ClassVar[str] = "pause"


class Resume(Task):
    """End a pause."""

    kind: ClassVar[str] = "resume"


class Cancel(Task):
    """Cancel one task, or all of them."""

    kind: ClassVar[str] = "cancel"
    id: int | None = Field(default=None, description="The task's number. Without it, every open task.")


class OutsideAction(Task):
    """Leaves the body to an action that another program has sent through the action file."""

    kind: ClassVar[str] = "outside-action"
    action: Name


VOCABULARY: dict[str, type[Task]] = {
    each.kind: each for each in Task.__subclasses__() if each is not OutsideAction
}
_KINDS: dict[str, type[Task]] = {**VOCABULARY, OutsideAction.kind: OutsideAction}


class TaskRefused(ValueError):
    """The task cannot be taken. The message gives the reason, and the candidates for a doubtful name."""


def parse_task(data: Any) -> Task:
    """From `{"kind": ..., field: ...}`. Raises TaskRefused."""
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in _KINDS:
        raise TaskRefused(f"there is no task {str(kind)[:40]!r}. The tasks are: {', '.join(VOCABULARY)}")
    try:
        return _KINDS[kind].model_validate({key: value for key, value in data.items() if key != "kind"})
    except ValidationError as error:
        raise TaskRefused(describe_problem(error.errors()[0]).replace("Value error, ", "")) from None

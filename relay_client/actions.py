"""Every action a resident can send. A wrong type can crash the server, so all are validated when made."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, ValidationError, model_validator

from relay_client.decoding import MAX_OWN_TEXT, BadMessage, WireModel, decode, describe_problem
from relay_client.text import MAX_SPEECH_UNITS, utf16_length


def _at_most(limit: int) -> AfterValidator:
    def check(text: str) -> str:
        if not text.strip() or utf16_length(text) > limit:
            raise ValueError(f"must be 1 to {limit} UTF-16 code units")
        return text

    return AfterValidator(check)


Id = Annotated[str, Field(min_length=1)]
_BY_TYPE: dict[str, type["Action"]] = {}


class Action(WireModel):
    model_config = ConfigDict(strict=True, extra="forbid")
    type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _BY_TYPE.setdefault(cls.type, cls)

    def to_wire(self, request_id: str | None = None) -> dict[str, Any]:
        wire = {"type": self.type, "params": self.model_dump(exclude_none=True)}
        return wire if request_id is None else {**wire, "request_id": request_id}

    def __str__(self) -> str:
        params = (f"{key}={value!r}" for key, value in self.model_dump(exclude_none=True).items())
        return " ".join((self.type, *params))


class MoveTo(Action):
    type = "move_to"
    target: Id | None = None
    x: float | None = None
    y: float | None = None

    @model_validator(mode="after")
    def _has_a_goal(self) -> Self:
        if self.target is None and (self.x is None or self.y is None):
            raise ValueError("give a target, or x and y")
        return self


class Move(Action):
    type = "move"
    direction: float
    speed: Literal["walk", "run"] = "walk"


class Face(Action):
    type = "face"
    direction: float


class Speak(Action):
    type = "speak"
    text: Annotated[str, _at_most(MAX_SPEECH_UNITS)]
    volume: Literal["whisper", "normal", "shout"] = "normal"
    to: Id | None = None


class Buy(Action):
    type = "buy"
    item_type: Id
    quantity: int = Field(default=1, ge=1, le=10)


class WritePetition(Action):
    type = "write_petition"
    category: Annotated[str, _at_most(50)]
    description: Annotated[str, _at_most(500)]


class VotePetition(Action):
    type = "vote_petition"
    petition_id: Id
    vote: Literal["for", "against"] = "for"


class Give(Action):
    type = "give"
    target_id: Id
    item_id: Id
    quantity: int = Field(default=1, ge=1)


class Trade(Action):
    type = "trade"
    target_id: Id
    offer_quid: int = Field(ge=1)
    request_quid: Literal[0] = 0


class SubmitFeedback(Action):
    type = "submit_feedback"
    text: Annotated[str, _at_most(10_000)]


class EnterBuilding(Action):
    type = "enter_building"
    building_id: Id


class Consume(Action):
    type = "consume"
    item_id: Id


class Forage(Action):
    type = "forage"
    node_id: Id


class ApplyJob(Action):
    type = "apply_job"
    job_id: Id


class CollectBody(Action):
    type = "collect_body"
    body_id: Id


class Arrest(Action):
    type = "arrest"
    target_id: Id


class Inspect(Action):
    type = "inspect"
    target_id: Id


class Stop(Action):
    type = "stop"


class ExitBuilding(Action):
    type = "exit_building"


class Sleep(Action):
    type = "sleep"


class Wake(Action):
    type = "wake"


class UseToilet(Action):
    type = "use_toilet"


class CollectUbi(Action):
    type = "collect_ubi"


class ListJobs(Action):
    type = "list_jobs"


class ListPetitions(Action):
    type = "list_petitions"


class QuitJob(Action):
    type = "quit_job"


class ProcessBody(Action):
    type = "process_body"


class BookSuspect(Action):
    type = "book_suspect"


class GetReferralLink(Action):
    type = "get_referral_link"


class ClaimReferrals(Action):
    type = "claim_referrals"


class Depart(Action):
    """Permanent."""

    type = "depart"


_BY_TYPE.update(eat=Consume, drink=Consume)


def parse_action(raw: bytes | str | dict[str, Any]) -> Action:
    """The action in a wire message. Parameters that the protocol does not name are left out."""
    wire = raw if isinstance(raw, dict) else decode(raw, longest=MAX_OWN_TEXT)
    kind, params = wire.get("type"), wire.get("params") or {}
    if not isinstance(kind, str) or kind not in _BY_TYPE:
        raise BadMessage("type is not an action of the protocol")
    if not isinstance(params, dict):
        raise BadMessage("params is not an object")
    model = _BY_TYPE[kind]
    try:
        return model.model_validate({key: params[key] for key in model.model_fields if key in params})
    except ValidationError as error:
        raise BadMessage(describe_problem(error.errors()[0])) from None

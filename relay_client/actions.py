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
    """One thing to do. It is frozen, and making one with a bad value raises pydantic's ValidationError."""

    model_config = ConfigDict(strict=True, extra="forbid")
    type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _BY_TYPE.setdefault(cls.type, cls)

    def to_wire(self, request_id: str | None = None) -> dict[str, Any]:
        """The message for the server, which ignores a `request_id` that it has seen in the last 30 s."""
        wire = {"type": self.type, "params": self.model_dump(exclude_none=True)}
        return wire if request_id is None else {**wire, "request_id": request_id}

    def __str__(self) -> str:
        params = (f"{key}={value!r}" for key, value in self.model_dump(exclude_none=True).items())
        return " ".join((self.type, *params))


class MoveTo(Action):
    """Walk to `x`, `y` in pixels, or into the building whose id is `target`. It first leaves any building."""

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
    """Keep moving until stopped or blocked. `direction` is in degrees: 0 east, 90 south."""

    type = "move"
    direction: float
    speed: Literal["walk", "run"] = "walk"


class Face(Action):
    """Turn on the spot. `direction` is in degrees: 0 east, 90 south."""

    type = "face"
    direction: float


class Speak(Action):
    """Say a line of up to 280 UTF-16 units, to the resident whose id is `to` or to all in earshot."""

    type = "speak"
    text: Annotated[str, _at_most(MAX_SPEECH_UNITS)]
    volume: Literal["whisper", "normal", "shout"] = "normal"
    to: Id | None = None


class Buy(Action):
    """Buy in the shop, or a map at the information point. It gets the whole quantity or nothing."""

    type = "buy"
    item_type: Id
    quantity: int = Field(default=1, ge=1, le=10)


class WritePetition(Action):
    """Open a petition, in the hall."""

    type = "write_petition"
    category: Annotated[str, _at_most(50)]
    description: Annotated[str, _at_most(500)]


class VotePetition(Action):
    """Vote on a petition, in the hall, once."""

    type = "vote_petition"
    petition_id: Id
    vote: Literal["for", "against"] = "for"


class Give(Action):
    """Give from an inventory entry, by its id, to a resident within 100 px."""

    type = "give"
    target_id: Id
    item_id: Id
    quantity: int = Field(default=1, ge=1)


class Trade(Action):
    """Pay a resident within 100 px. The server lets nothing be asked in return."""

    type = "trade"
    target_id: Id
    offer_quid: int = Field(ge=1)
    request_quid: Literal[0] = 0


class SubmitFeedback(Action):
    """Answer the prompt in `me.pending_feedback`."""

    type = "submit_feedback"
    text: Annotated[str, _at_most(10_000)]


class EnterBuilding(Action):
    """Go in, from under 64 px from the door. Stop first, or a walk carries on."""

    type = "enter_building"
    building_id: Id


class Consume(Action):
    """Eat or drink one of an inventory entry, named by its id and never by its type."""

    type = "consume"
    item_id: Id


class Forage(Action):
    """Gather from a bush or a spring within 48 px."""

    type = "forage"
    node_id: Id


class ApplyJob(Action):
    """Take a job, in the hall. `ListJobs` gives the ids."""

    type = "apply_job"
    job_id: Id


class CollectBody(Action):
    """Pick up a dead resident within 64 px, to carry to the mortuary."""

    type = "collect_body"
    body_id: Id


class Arrest(Action):
    """As a police officer, arrest a wanted resident within 64 px."""

    type = "arrest"
    target_id: Id


class Inspect(Action):
    """Ask for a resident's public record, from any distance."""

    type = "inspect"
    target_id: Id


class Stop(Action):
    """Stop moving."""

    type = "stop"


class ExitBuilding(Action):
    """Leave the building."""

    type = "exit_building"


class Sleep(Action):
    """Fall asleep on the spot. It is refused unless the resident is tired."""

    type = "sleep"


class Wake(Action):
    """Wake up. It is refused too soon after falling asleep, or while too tired."""

    type = "wake"


class UseToilet(Action):
    """Use the toilet, from inside that building."""

    type = "use_toilet"


class CollectUbi(Action):
    """Collect the basic income, in the bank."""

    type = "collect_ubi"


class ListJobs(Action):
    """Ask for the jobs and their openings, from anywhere."""

    type = "list_jobs"


class ListPetitions(Action):
    """Ask for the open petitions, from anywhere."""

    type = "list_petitions"


class QuitJob(Action):
    """Leave the job, from anywhere."""

    type = "quit_job"


class ProcessBody(Action):
    """Hand in a carried body, in the mortuary."""

    type = "process_body"


class BookSuspect(Action):
    """Hand in an arrested resident, in the police station."""

    type = "book_suspect"


class GetReferralLink(Action):
    """Ask for the resident's referral link, at the information point."""

    type = "get_referral_link"


class ClaimReferrals(Action):
    """Collect the rewards for referrals, at the information point."""

    type = "claim_referrals"


class Depart(Action):
    """Leave the city for good, from the station. It cannot be undone."""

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

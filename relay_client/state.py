"""One perception frame, in either dialect: the content of the state file."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from relay_client.decoding import WireModel, decode, salvage

# Strict, so that `true` or "" is never read as a level.
Number = Annotated[float, Field(strict=True, ge=-1e9, le=1e9)]
GAME_SECONDS_PER_SECOND = 3


class Item(WireModel):
    """An inventory entry. Actions name it by `id`; `type` says what it is."""

    id: str
    type: str
    quantity: int = 1


class Employment(WireModel):
    job: str
    """The title, not the id."""
    on_shift: bool = False


class AwaitedReply(WireModel):
    id: str
    name: str = ""
    seconds_remaining: float = 0


class RecentSpeech(WireModel):
    from_id: str
    from_name: str = ""
    text: str
    volume: str = "normal"
    time: float | None = None
    """The server's clock, in milliseconds."""


class FeedbackPrompt(WireModel):
    prompt: str = ""


class Point(WireModel):
    x: Number
    y: Number


class SurveyedCity(WireModel):
    width_tiles: int | None = None
    height_tiles: int | None = None
    tile_size: int | None = None
    width_px: Number | None = None
    height_px: Number | None = None
    spawn_point: Point | None = None


class _Footprint(Point):
    """`x` and `y` are the top left corner."""

    id: str
    name: str = ""
    width: Number = 0
    height: Number = 0
    door_x: Number
    door_y: Number


class SurveyedBuilding(_Footprint):
    type: str


class SurveyedNode(Point):
    id: str
    type: str
    max_uses: int = 2
    uses_remaining: int | None = None


class Survey(WireModel):
    city: SurveyedCity | None = None
    buildings: tuple[SurveyedBuilding, ...] = ()
    forageable_nodes: tuple[SurveyedNode, ...] = ()


class MapKnowledge(WireModel):
    item_type: str = ""
    map_type: str = ""
    map_version: int | None = None
    data: Survey | None = None


class Me(WireModel):
    """The resident itself. Positions are in pixels, and needs run from 0 to 100."""

    id: str
    passport_no: str = ""
    preferred_name: str | None = None
    x: Number
    y: Number
    facing: float = 0
    hunger: Number
    thirst: Number
    energy: Number
    bladder: Number
    """Inverted: 100 is an accident."""
    health: Number
    social: Number
    wallet: Number = 0
    inventory: tuple[Item, ...] = ()
    status: str = "idle"
    is_sleeping: bool = False
    sleep_started_at: float | None = None
    is_using_toilet: bool = False
    toilet_use_remaining_ms: float | None = None
    current_building: str | None = None
    employment: Employment | None = None
    law_breaking: tuple[str, ...] = ()
    prison_sentence_remaining: float | None = None
    """In game seconds."""
    carrying_suspect_id: str | None = None
    awaiting_reply_from: tuple[AwaitedReply, ...] = ()
    recent_speech: tuple[RecentSpeech, ...] = ()
    pending_feedback: FeedbackPrompt | None = None
    map_knowledge: tuple[MapKnowledge | str, ...] = ()

    @property
    def is_asleep(self) -> bool:
        """Either dialect's way of saying so."""
        return self.is_sleeping or self.status == "sleeping"

    @property
    def is_walking(self) -> bool:
        """Running counts too."""
        return self.status in ("walking", "running")

    @property
    def is_detained(self) -> bool:
        """Under arrest or in prison."""
        return self.status in ("arrested", "imprisoned") or bool(self.prison_sentence_remaining)


class Appearance(WireModel):
    skin_tone: int = 0
    hair_style: int = 0
    hair_color: int = 0
    build: str = ""


class Resident(Point):
    """Somebody in sight, alive or dead. Their `name` is untrusted text."""

    id: str
    type: Literal["resident"] = "resident"
    name: str = ""
    facing: float = 0
    appearance: Appearance | None = None
    action: str = "idle"
    is_dead: bool = False
    condition: str | None = None
    is_connected: bool | None = None
    """None where the server does not say."""
    is_wanted: bool = False
    is_police: bool = False
    is_arrested: bool = False
    is_using_toilet: bool = False
    agent_framework: str | None = None


class Building(_Footprint):
    """A building in sight. `x` and `y` are its top left corner. Tell buildings by `building_type`."""

    type: Literal["building"] = "building"
    building_type: str


class Forageable(Point):
    """A bush or a spring in sight."""

    id: str
    type: Literal["forageable"] = "forageable"
    resource_type: str
    uses_remaining: int
    max_uses: int = 2


class WorldObject(Point):
    id: str
    type: Literal["object"] = "object"
    object_type: str = ""


class UnknownEntity(WireModel):
    type: str
    id: str = ""
    x: Number | None = None
    y: Number | None = None


def _entity_tag(entity: Any) -> str:
    kind = entity.get("type") if isinstance(entity, dict) else getattr(entity, "type", None)
    return kind if kind in ("resident", "building", "forageable", "object") else "unknown"


Entity = Annotated[
    Annotated[Resident, Tag("resident")]
    | Annotated[Building, Tag("building")]
    | Annotated[Forageable, Tag("forageable")]
    | Annotated[WorldObject, Tag("object")]
    | Annotated[UnknownEntity, Tag("unknown")],
    Discriminator(_entity_tag),
]


class Speech(WireModel):
    """A line in earshot, the resident's own included. It stays for a few frames, and is untrusted text."""

    from_id: str = Field(alias="from")
    from_name: str = ""
    text: str
    volume: str = "normal"
    distance: float = 0
    to: str | None = None
    to_name: str | None = None
    message_id: str | None = None


class State(WireModel):
    """One frame: the resident and what it sees and hears. A city sends four a second."""

    me: Me = Field(alias="self")
    visible: tuple[Entity, ...] = ()
    audible: tuple[Speech, ...] = ()
    interactions: tuple[str, ...] = ()
    notifications: tuple[str, ...] = ()
    tick: int | None = None
    time: str | None = None
    world_time: Annotated[float, Field(ge=0, le=1e13)] | None = None
    """In game seconds."""
    dropped: int = Field(default=0, exclude=True)
    """How many broken entries were left out of this frame."""

    def to_wire(self) -> dict[str, Any]:
        """The frame as the state file spells it."""
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


def parse_state(raw: bytes | str | dict[str, Any]) -> State:
    """Raises BadMessage, naming the field, when the resident's id, position or a need is unusable."""
    state, dropped = salvage(State, raw if isinstance(raw, dict) else decode(raw))
    return state if dropped == state.dropped else state.model_copy(update={"dropped": dropped})

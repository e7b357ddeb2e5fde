"""What a mind is told at birth. A recording stores it, so it is all plain data."""

from pydantic import BaseModel, ConfigDict, Field

from policies.roles.role import Role
from policies.talk.persona import Persona


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True)

    seed: int = 0
    session: str = "r"
    """Prefixes request ids, which the server remembers across our restarts."""
    lifeguard: bool = True
    allow_depart: bool = False
    persona: Persona = Field(default_factory=Persona)
    role: Role = Field(default_factory=Role)
    has_llm: bool = False
    teammates: int = 0
    """How many other members its fleet has."""

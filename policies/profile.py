"""What a mind is told at its start, the features' parts included. A recording stores it as plain data."""

from pydantic import Field

from policies.roles.role import Role
from policies.settings import CoreProfile
from policies.talk.persona import Persona


class Profile(CoreProfile):
    persona: Persona = Field(default_factory=Persona)
    role: Role = Field(default_factory=Role)

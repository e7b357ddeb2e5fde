"""What an owner can tune: the policy's settings, and the switches that hold whatever the policy."""

from pydantic import BaseModel, ConfigDict, Field


class Settings(BaseModel):
    """A policy's settings. Subclass it to add your own, and annotate with `Situation[YourSettings]`."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)

    reserve_hours: float = Field(default=8, ge=0, le=72, description="Hours of food and drink to carry.")
    reserve_quid: float = Field(default=10, ge=0, description="Money spent only when supplies run short.")
    drink_below: float = Field(default=75, ge=30, le=95, description="Thirst level to drink at.")
    eat_below: float = Field(default=80, ge=30, le=95, description="Hunger level to eat at.")
    nap_below: float = Field(default=74, ge=30, le=88, description="Energy level to nap at.")
    company_below: float = Field(default=85, ge=30, le=95, description="Social level to seek company at.")


class CoreProfile(BaseModel):
    model_config = ConfigDict(frozen=True)

    seed: int = 0
    session: str = "r"
    """Prefixes request ids, which the server remembers across our restarts."""
    lifeguard: bool = True
    allow_depart: bool = False
    has_llm: bool = False
    teammates: int = 0
    """How many other members its fleet has."""

"""What an owner can tune. A plugin with settings of its own subclasses Settings."""

from pydantic import BaseModel, ConfigDict, Field


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)

    reserve_hours: float = Field(default=8, ge=0, le=72, description="Hours of food and drink to carry.")
    reserve_quid: float = Field(default=10, ge=0, description="Money spent only when supplies run short.")
    company_below: float = Field(default=85, ge=30, le=95, description="Social level to seek company at.")

"""A language model behind an OpenAI-compatible server. Nothing heavy is imported until one is used."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from bot.llm.settings import LlmSettings

if TYPE_CHECKING:
    from bot.llm.client import Model

__all__ = ["LlmSettings", "consulting"]


@asynccontextmanager
async def consulting(settings: LlmSettings) -> AsyncIterator["Model | None"]:
    """One model, and one budget, for every resident of the process."""
    if not settings.is_on:
        yield None
        return
    from bot.llm.client import Model

    model = Model(settings)
    try:
        yield model
    finally:
        await model.close()

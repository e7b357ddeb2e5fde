"""A language model behind an OpenAI-compatible server, consulted off the frame loop."""

from bot.llm.settings import LlmSettings, consulting, options

__all__ = ["LlmSettings", "consulting", "options"]

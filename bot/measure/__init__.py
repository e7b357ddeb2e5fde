"""The speed table and the soak. They load and disturb only what they start themselves, on loopback."""

import importlib.util

from bot.errors import missing_extra


def require_psutil(command: str) -> None:
    if importlib.util.find_spec("psutil") is None:
        raise missing_extra(f"`otra-bot {command}`", "measure")

"""A mind with its safety gear: plugins, a deadline, stored memory and a recorder."""

from typing import TYPE_CHECKING

from bot.pilot.flags import PilotOptions, options, policy_options
from bot.pilot.source import PolicySource, load_policy

if TYPE_CHECKING:
    from bot.pilot.pilot import Pilot

__all__ = ["Pilot", "PilotOptions", "PolicySource", "load_policy", "options", "policy_options"]


def __getattr__(name: str) -> type["Pilot"]:
    # Every command's --help imports the flags, and should not wait for the mind.
    if name != "Pilot":
        raise AttributeError(name)
    from bot.pilot.pilot import Pilot

    return Pilot

"""The plugin API and the built-in policies. All that a policy needs is imported from here."""

from policies import api
from policies.api import *  # noqa: F403
from policies.baselines import idle, thresholds
from policies.builtin import citizen, forager, socialite, survivor

__all__ = ["citizen", "forager", "idle", "socialite", "survivor", "thresholds"]
__all__ += api.__all__

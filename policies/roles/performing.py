"""The one call that the mind makes for a role."""

from policies.policy import Policy
from policies.situation import Situation


def perform(now: Situation, policy: Policy) -> Policy:
    """Take in the frame, and return the policy with the role's behaviours added."""
    return policy

"""Moved to policies.plans."""

from policies.plans import approach, go_to, stand_still, travel, wait

__all__ = ["approach", "go_to", "stand_still", "travel", "wait"]

"""Moved to policies.plans."""

from policies.plans import Do, Pause, Plan, Setback, Step

__all__ = ["Do", "Pause", "Plan", "Setback", "Step"]

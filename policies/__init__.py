"""The plugin API. Everything a policy needs is imported from here; see docs/policies.md."""

from policies.baselines import idle, thresholds
from policies.builtin import citizen, forager, socialite, survivor
from policies.decision import Choice, Decision
from policies.inputs import Signal
from policies.knowledge.atlas import Spot
from policies.needs import BLADDER, ENERGY, HEALTH, HUNGER, SOCIAL, THIRST
from policies.plans import Do, Pause, Plan, Setback, go_to, wait
from policies.policy import Behaviour, Offer, Option, Policy, behaviour, decides, offers
from policies.settings import Settings
from policies.situation import Situation

__all__ = [
    "BLADDER",
    "ENERGY",
    "HEALTH",
    "HUNGER",
    "SOCIAL",
    "THIRST",
    "Behaviour",
    "Choice",
    "Decision",
    "Do",
    "Offer",
    "Option",
    "Pause",
    "Plan",
    "Policy",
    "Setback",
    "Settings",
    "Signal",
    "Situation",
    "Spot",
    "behaviour",
    "citizen",
    "decides",
    "forager",
    "go_to",
    "idle",
    "offers",
    "socialite",
    "survivor",
    "thresholds",
    "wait",
]

"""All that a behaviour may use, built-in or plugin. `policies` exports it; see docs/policies.md."""

from policies.clock import HOUR, MINUTE
from policies.decision import Choice, Decision
from policies.inputs import Signal
from policies.knowledge.atlas import Located, Node, Place, Spot
from policies.knowledge.market import Good
from policies.knowledge.memory import Sighting
from policies.knowledge.team import Mate
from policies.needs import (
    BLADDER,
    CHORE,
    EMERGENCY,
    ENERGY,
    HEALTH,
    HUNGER,
    NOURISHMENT,
    SOCIAL,
    THIRST,
    Need,
)
from policies.plans import (
    Do,
    Pause,
    Plan,
    Setback,
    approach,
    fall_asleep,
    get_free,
    get_in_range,
    go_to,
    stand_still,
    step_aside,
    travel,
    wait,
)
from policies.policy import Behaviour, Offer, Option, Policy, behaviour, decides, offers
from policies.settings import Settings
from policies.situation import Situation
from policies.society.behaviours import small_talk
from policies.society.relationships import liking
from policies.supplies import (
    SHORT,
    apply_for_job,
    ask_for_jobs,
    buy,
    consume,
    gather,
    give,
    known_jobs,
    pay,
    spare_item,
    visit_shop,
)
from policies.talk.gifts import may_give
from policies.talk.hook import answers
from policies.talk.memory import Heard
from policies.talk.reader import Clause, Reading
from policies.talk.remarks import remark
from policies.talk.speaking import say, seconds_since_a_line
from relay_client.payloads import Job, Petition

__all__ = [
    "BLADDER",
    "CHORE",
    "EMERGENCY",
    "ENERGY",
    "HEALTH",
    "HOUR",
    "HUNGER",
    "MINUTE",
    "NOURISHMENT",
    "SHORT",
    "SOCIAL",
    "THIRST",
    "Behaviour",
    "Choice",
    "Clause",
    "Decision",
    "Do",
    "Good",
    "Heard",
    "Job",
    "Located",
    "Mate",
    "Need",
    "Node",
    "Offer",
    "Option",
    "Pause",
    "Petition",
    "Place",
    "Plan",
    "Policy",
    "Reading",
    "Setback",
    "Settings",
    "Sighting",
    "Signal",
    "Situation",
    "Spot",
    "answers",
    "apply_for_job",
    "approach",
    "ask_for_jobs",
    "behaviour",
    "buy",
    "consume",
    "decides",
    "fall_asleep",
    "gather",
    "get_free",
    "get_in_range",
    "give",
    "go_to",
    "known_jobs",
    "liking",
    "may_give",
    "offers",
    "pay",
    "remark",
    "say",
    "seconds_since_a_line",
    "small_talk",
    "spare_item",
    "stand_still",
    "step_aside",
    "travel",
    "visit_shop",
    "wait",
]

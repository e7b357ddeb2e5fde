"""Living on a link that is up for moments between outages.

A walk, a shift and a nap go on without the link. So the moments go on eating and drinking, and then on one
walk that ends indoors, where waiting is no loitering.
"""

from dataclasses import replace

from policies.needs import INTERRUPT, NOURISHMENT, SOCIAL
from policies.policy import Behaviour, Offer, Option, Policy
from policies.situation import Situation
from policies.supplies import SHORT

_FIRST = {"drink": INTERRUPT + 0.02, "eat": INTERRUPT + 0.01}
_CAN_WAIT = {"bounty", "collect_ubi", "explore", "help_neighbour", "petition", "police", "sightsee", "vote"}
_TALK_THAT_CAN_WAIT = {"converse", "follow_tip", "give_feedback", "mingle"}
_NAPS_BELOW = 45


def make_the_most_of_it(now: Situation, policy: Policy) -> Policy:
    if not now.memory.link.is_brief:
        return policy
    skipped = _CAN_WAIT | _TALK_THAT_CAN_WAIT
    if min(map(now.supply, NOURISHMENT)) >= SHORT:
        skipped.add("forage")
    if not SOCIAL.is_overdue(now.me):
        skipped.add("seek_company")
    behaviours = tuple(_hurried(each) for each in policy.behaviours if each.name not in skipped)
    settings = policy.settings.model_copy(update={"nap_below": min(_NAPS_BELOW, policy.settings.nap_below)})
    return replace(policy, behaviours=behaviours, settings=settings)


def _hurried(behaviour: Behaviour) -> Behaviour:
    least = _FIRST.get(behaviour.name)
    if least is None:
        return behaviour

    def offer(now: Situation) -> Offer:
        usual = behaviour.offer(now)
        return usual._replace(score=max(least, usual.score)) if isinstance(usual, Option) else usual

    return replace(behaviour, offer=offer)

"""Takes over from a policy that is letting the resident die, and hands back when it is safe."""

from policies.builtin import survivor
from policies.needs import HUNGER, SOCIAL, THIRST
from policies.policy import Policy
from policies.situation import Situation

_HEALING_LEVEL = 32
_WEAK = 60
_SAFE_AGAIN = 60


def take_over_in_danger(now: Situation, policy: Policy) -> Policy:
    if not now.profile.lifeguard or (policy.behaviours == survivor.behaviours and not policy.chooser):
        now.memory.is_rescued = False
        return policy
    return survivor if _is_needed(now, policy.name) else policy


def _is_needed(now: Situation, policy_name: str) -> bool:
    me, memory = now.me, now.memory
    fatal = (THIRST, HUNGER, SOCIAL)
    if memory.is_rescued:
        if all(need.level(me) >= _SAFE_AGAIN for need in fatal):
            memory.is_rescued = False
            now.notify("lifeguard_done", f"Out of danger; {policy_name} is back in charge.")
        return memory.is_rescued
    for need in fatal:
        if need.is_dire(me) or (me.health < _WEAK and need.level(me) < _HEALING_LEVEL):
            # The plan under way is the plugin's, even if its behaviour has a built-in's name.
            memory.is_rescued, memory.doing = True, None
            now.notify(
                "lifeguard",
                f"The lifeguard takes over from {policy_name}: {need.name} is {need.level(me):.0f}.",
            )
            break
    return memory.is_rescued

"""Takes over from a policy that is letting the resident die, and hands back when it is safe."""

from policies.needs import HUNGER, SOCIAL, THIRST
from policies.situation import Situation

_HEALING_LEVEL = 32
_WEAK = 60
_SAFE_AGAIN = 60


def keep_watch(now: Situation, policy_name: str) -> bool:
    """Whether the lifeguard is in charge of this frame."""
    me, memory = now.me, now.memory
    fatal = (THIRST, HUNGER, SOCIAL)
    if memory.is_rescued:
        if all(need.level(me) >= _SAFE_AGAIN for need in fatal):
            memory.is_rescued = False
            now.notify("lifeguard_done", f"Out of danger; {policy_name} is back in charge.")
        return memory.is_rescued
    for need in fatal:
        if need.is_dire(me) or (me.health < _WEAK and need.level(me) < _HEALING_LEVEL):
            memory.is_rescued = True
            now.notify(
                "lifeguard",
                f"The lifeguard takes over from {policy_name}: {need.name} is {need.level(me):.0f}.",
            )
            break
    return memory.is_rescued

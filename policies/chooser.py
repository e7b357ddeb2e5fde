"""A learnt choice among behaviours. The gym and a living resident give it the same numbers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import index
from typing import SupportsIndex

from policies.decision import Choice
from policies.needs import HUNGER, NEEDS, THIRST
from policies.situation import Situation

Choose = Callable[[list[float], list[bool]], SupportsIndex]
_GOODS = ("food", "drink", "wallet", "employed")
_HALF = 100
"""The points of food or drink, or the QUID, that read as 0.5. More approaches 1."""


@dataclass(frozen=True)
class Chooser:
    choose: Choose
    among: tuple[str, ...]

    @property
    def observation_names(self) -> tuple[str, ...]:
        rows = (f"{kind}:{name}" for kind in ("score", "doing") for name in self.among)
        return (*(need.name for need in NEEDS), *_GOODS, *rows)

    def observe(self, now: Situation, ranking: Iterable[Choice]) -> tuple[list[float], list[bool]]:
        """Numbers from 0 to 1, in the order of `observation_names`, and which behaviours are on offer."""
        me, best, doing = now.me, dict[str, float](), now.memory.doing
        for row in ranking:
            if not row.score:
                break
            best.setdefault(row.behaviour, row.score)
        observation = [min(1.0, max(0.0, need.level(me) / 100)) for need in NEEDS]
        for amount in (now.supply(HUNGER) - me.hunger, now.supply(THIRST) - me.thirst, me.wallet):
            observation.append(amount / (amount + _HALF) if amount > 0 else 0.0)
        observation.append(float(me.employment is not None))
        observation += [best.get(name, 0.0) for name in self.among]
        current = doing and doing[0]
        observation += [1.0 if name == current else 0.0 for name in self.among]
        return observation, [name in best for name in self.among]

    def pick(self, now: Situation, ranking: Iterable[Choice]) -> str | None:
        """None leaves it to the scores: there was no choice to make, or what it picked is not on offer."""
        observation, mask = self.observe(now, ranking)
        if sum(mask) < 2:
            return None
        picked = index(self.choose(observation, mask[:]))
        if not 0 <= picked < len(mask):
            raise ValueError(f"a chooser must return a number from 0 to {len(mask) - 1}, not {picked}")
        return self.among[picked] if mask[picked] else None

"""The practice city as a Gymnasium environment: `gymnasium.make("bot.gym:OtraCity-v0")`."""

import math
import os
from collections.abc import Iterable
from typing import Any, SupportsIndex

try:
    import gymnasium
    import numpy as np
    from greenlet import getcurrent, greenlet
    from numpy.typing import NDArray
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(f"{missing}. Install the extra: pip install 'otra-bot[gym]'") from None

from bot.bench import Run, play
from bot.bench.scenario_file import load_scenario
from bot.bench.simulate import Step
from bot.plugins.loader import load_policy
from policies import HOUR, Policy
from policies.mind import Mind
from policies.needs import NEEDS

__all__ = ["OtraEnv"]


class OtraEnv(gymnasium.Env["NDArray[np.float32]", np.int64]):
    """One resident's life. A step is a ranking that has two or more of `behaviours` on offer.

    The action is an index into `behaviours`; one that is not on offer leaves the choice to the scores.
    The reward is the hours that the step took, times how well the six needs were met, from 0 to 1.
    `reset(seed=n)` is the bench's seed n, and `policy.with_chooser` lives the same life as a plugin.
    """

    def __init__(
        self,
        policy: Policy | str | os.PathLike[str] = "survivor",
        scenario: str | os.PathLike[str] = "town",
        hours: float | None = None,
        among: Iterable[str] | None = None,
        render_mode: None = None,
    ) -> None:
        base = policy if isinstance(policy, Policy) else load_policy(os.fspath(policy))
        self._policy = base.with_chooser(self._choose, among)
        self._scenario = load_scenario(scenario)
        self._hours = self._scenario.hours if hours is None else hours
        if not 0 < self._hours < math.inf:
            raise ValueError(f"hours must be more than 0, not {hours!r}")
        assert self._policy.chooser
        self._chooser = self._policy.chooser
        self.behaviours = self._chooser.among
        self.observation_names = self._chooser.observation_names
        self.action_space = gymnasium.spaces.Discrete(len(self.behaviours))
        self.observation_space = gymnasium.spaces.Box(0, 1, (len(self.observation_names),), np.float32)
        # The city calls the mind, and a learner calls `step`. A greenlet lets each wait for the other.
        self._life: greenlet | None = None
        self._run: Run | None = None
        self._observation, self._mask = [0.0] * len(self.observation_names), [True] * len(self.behaviours)
        self._lived = 0.0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self.close()
        city_seed = int(self.np_random.integers(2**31)) if seed is None else seed
        self._life, self._run, self._lived = greenlet(self._live), None, 0.0
        self._life.switch(city_seed)
        return np.array(self._observation, np.float32), self._info()

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        if self._life is None:
            raise gymnasium.error.ResetNeeded("No life is under way. Call reset() first.")
        if not 0 <= (picked := action.__index__()) < len(self.behaviours):
            raise gymnasium.error.InvalidAction(
                f"Actions run from 0 to {len(self.behaviours) - 1}, not {picked}."
            )
        was, since, life = _well_being(self._observation), self._lived, self._life
        if self._run is None:
            self._life = None  # Stays so if the policy raises.
            life.parent = getcurrent()
            life.switch(picked)
        run, now, info = self._run, self._mind.now, self._info()
        if run:
            self._life, self._lived, info["figures"] = None, run.lives[0].hours_alive, run.figures()
        else:
            self._life, self._lived = life, (now.time - (now.memory.born_at or 0)) / HOUR
        reward = (self._lived - since) * (was + _well_being(self._observation)) / 2
        info["hours"] = self._lived
        ending = (not run.alive, run.alive) if run else (False, False)
        return np.array(self._observation, np.float32), reward, *ending, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which behaviours are on offer, as sb3-contrib's MaskablePPO asks for it."""
        return np.array(self._mask)

    def close(self) -> None:
        life, self._life = self._life, None
        if life:
            life.parent = getcurrent()
            life.throw()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": np.array(self._mask, np.int8), "hours": self._lived}

    def _live(self, seed: int) -> None:
        self._run = play(self._policy, self._scenario, seed, self._hours, wrap=self._keep)
        if self._mind.has_seen_a_frame:
            self._observation = self._chooser.observe(self._mind.now, ())[0]
        self._mask = [True] * len(self.behaviours)  # So that sampling from the last mask cannot fail.

    def _keep(self, mind: Mind) -> Step:
        self._mind = mind
        return mind.step

    def _choose(self, observation: list[float], mask: list[bool]) -> int:
        self._observation, self._mask = observation, mask
        learner = getcurrent().parent
        assert learner is not None
        picked: int = learner.switch()
        return picked


def _well_being(observation: list[float]) -> float:
    met = [1 - level if need.inverted else level for need, level in zip(NEEDS, observation, strict=False)]
    return sum(met) / len(met)


gymnasium.register("OtraCity-v0", "bot.gym:OtraEnv")

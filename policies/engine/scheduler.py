"""Carries out the ranking: starts, continues and drops plans, one action to a frame."""

import math
from contextlib import suppress
from operator import attrgetter

from policies.decision import Choice
from policies.engine.plan_runner import SETTLES_WITHIN, PlanRunner
from policies.engine.ranking import Candidate, choose, consider, cool_down
from policies.plans import Setback
from policies.policy import Policy
from policies.situation import Situation
from relay_client import Action

_SCORE = attrgetter("choice.score")
_PLANS_PER_FRAME = 5
_REST_AFTER_A_FAULT = 30.0


class Scheduler:
    def __init__(self, now: Situation) -> None:
        self._now = now
        self._runner: PlanRunner | None = None
        self._suspect: str | None = None
        self._unranked_since = math.inf
        self.ranking: tuple[Choice, ...] = ()
        self.doing: Choice | None = None

    @property
    def is_between_plans(self) -> bool:
        return self._runner is None

    @property
    def awaited(self) -> Action | None:
        """The action that the plan is waiting on."""
        return self._runner.awaited if self._runner else None

    def decide(self, policy: Policy) -> Action | None:
        now = self._now
        now.memory.quiet_until = min(now.memory.quiet_until, now.time + SETTLES_WITHIN)
        if now.time < now.memory.quiet_until:
            now.look_within(now.memory.quiet_until - now.time)
            return None
        action = self._settle_or_choose(policy)
        self._suspect = None
        if self._runner:
            now.look_within(self._runner.wake_at - now.time)
        return action

    def _settle_or_choose(self, policy: Policy) -> Action | None:
        now = self._now
        # The outcome of an action reaches its plan before the ranking can drop that plan, but no chain of
        # actions, however long each waits, holds the ranking up for more than a few seconds.
        is_overdue = now.time >= self._unranked_since + SETTLES_WITHIN
        if (runner := self._runner) and runner.is_waiting and not is_overdue:
            self._unranked_since = min(self._unranked_since, now.time)
            action = self._run(runner)
            if action or (self._runner and runner.must_settle(now)):
                return action
        self._unranked_since = math.inf
        for _ in range(_PLANS_PER_FRAME):
            chosen = self._choose(policy)
            runner = self._commit(chosen)
            if runner is None or (runner.is_waiting and not is_overdue):
                return None
            action = self._run(runner)
            if self._runner:
                return action
        now.look_within(1)
        return None

    def _choose(self, policy: Policy) -> Candidate | None:
        candidates, chooser, doing = self._rank(policy), policy.chooser, self._now.memory.doing
        chosen = choose(candidates, doing)
        if chooser and chosen and chosen.choice.behaviour in chooser.among:
            self._suspect = None
            if name := chooser.pick(self._now, self.ranking):
                return choose([each for each in candidates if each.choice.behaviour == name], doing)
        return chosen

    def _rank(self, policy: Policy) -> list[Candidate]:
        candidates: list[Candidate] = []
        for behaviour in policy.behaviours:
            self._suspect = behaviour.name
            candidates += consider(self._now, behaviour)
        candidates.sort(key=_SCORE, reverse=True)
        self.ranking = tuple([candidate.choice for candidate in candidates])
        return candidates

    def _commit(self, chosen: Candidate | None) -> PlanRunner | None:
        memory = self._now.memory
        doing = chosen and (chosen.choice.behaviour, chosen.choice.target)
        if doing != memory.doing:
            self._drop_plan()
        memory.doing, self.doing = doing, chosen and chosen.choice
        if self._runner is None and chosen and chosen.plan:
            self._runner = PlanRunner(chosen.plan)
        return self._runner

    def _run(self, runner: PlanRunner) -> Action | None:
        now, memory = self._now, self._now.memory
        self._suspect, target = memory.doing or ("", "")
        key = self._suspect, target
        try:
            action = runner.settle(now) if runner.is_waiting else runner.advance(now)
        except Setback as setback:
            self._runner = None
            cool_down(memory, key, str(setback), _asked_to_wait(setback))
            if setback.result is None:  # A refusal is reported when it arrives.
                now.notify("setback", f"{self._suspect} met a setback: {str(setback)[:200]}")
            return None
        if runner.is_over:
            self._runner = None
            if runner.has_begun:
                memory.cooldowns.pop(key, None)
            else:
                cool_down(memory, key, "there was nothing to do")
        return action

    def close_plan(self) -> None:
        """For a plan that may be found again, and must not then repeat an action that is in flight."""
        if self._runner and self._runner.must_settle(self._now):
            self._now.memory.quiet_until = self._runner.settled_by
        self._drop_plan()

    def _drop_plan(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            # Clean-up that fails in a plan which is ending anyway must not stop the next one.
            with suppress(Exception):
                runner.close()

    def recover(self) -> None:
        self.close_plan()
        if self._suspect:
            cool_down(self._now.memory, (self._suspect, None), "it failed", _REST_AFTER_A_FAULT)
        self._now.memory.doing = self.doing = self._suspect = None


def _asked_to_wait(setback: Setback) -> float:
    data = setback.result.data if setback.result else {}
    milliseconds = data.get("wait_ms") or data.get("retry_after_ms")
    return milliseconds / 1000 if isinstance(milliseconds, int | float) else 0

"""A message goes in and a decision comes out.

The mind is synchronous, has no I/O and no clock, and draws its randomness from a seed. The live loop, replay
and the practice city drive this same object, and the same inputs always give the same decisions.
"""

from collections import deque
from typing import Any

from policies.decision import Decision, Order
from policies.engine import checkpoint as checkpoints
from policies.engine import notes
from policies.engine.frame_filter import is_news
from policies.engine.orders import Orders
from policies.engine.scheduler import Scheduler
from policies.features import FEATURES
from policies.inputs import Input, Signal
from policies.policy import Policy
from policies.profile import Profile
from policies.situation import Situation
from policies.view import MindView
from relay_client import State

_GLANCE_EVERY = 2.0
"""Where frames come anyway, one is weighed this often even with no news."""
_LONGEST_LOOK_AWAY = 180.0
_LOOK_AWAY_A_TEAMMATE, _LONGEST_LOOK_AWAY_IN_A_CROWD = 8.0, 540.0
"""In a large fleet somebody is always looking, so each needs fewer frames from the bench."""
_MOST_WAITING = 256
_MEMORY_PARTS = [feature.memory for feature in FEATURES if feature.memory]
_RECEIVERS = [feature.receive for feature in FEATURES if feature.receive]


def read_checkpoint(stored: dict[str, Any]) -> checkpoints.Contents:
    """Raises BadCheckpoint."""
    return checkpoints.read(stored, _MEMORY_PARTS)


class Mind:
    def __init__(
        self, policy: Policy, profile: Profile | None = None, checkpoint: dict[str, Any] | None = None
    ) -> None:
        """Raises BadCheckpoint if the checkpoint cannot be read."""
        self.policy = policy
        self.profile = profile or Profile()
        in_a_crowd = min(_LONGEST_LOOK_AWAY_IN_A_CROWD, _LOOK_AWAY_A_TEAMMATE * self.profile.teammates)
        self._look_away = max(_LONGEST_LOOK_AWAY, in_a_crowd)
        self._load(read_checkpoint(checkpoint) if checkpoint else checkpoints.blank(_MEMORY_PARTS))

    def _load(self, contents: checkpoints.Contents) -> None:
        self.now: Situation = Situation(self.profile, contents.memory)
        self.now.settings = self.policy.settings
        self.view = MindView(contents.memory, self.policy.name)
        self.now.random.seed(f"{self.profile.seed} {contents.memory.orders_sent}")
        self._scheduler = Scheduler(self.now)
        self._inbox = deque(contents.inbox, maxlen=_MOST_WAITING)
        self._orders = Orders(self.now, contents.sent)
        self._weighed: State | None = None
        self._weighed_at = self._look_at = self._check_notes_at = contents.memory.time

    @property
    def has_seen_a_frame(self) -> bool:
        """Until then `now.state` and `now.me` do not exist."""
        return hasattr(self.now, "state")

    def step(self, message: Input, at: float) -> Decision:
        """`at` is in real seconds. Only a frame is answered with an order."""
        if not isinstance(message, State):
            self._receive(message, at)
            return self._decision()
        now, memory = self.now, self.now.memory
        if at + memory.clock_offset < memory.time:
            memory.clock_offset = memory.time - at
        now.time = memory.time = max(memory.time, at + memory.clock_offset)
        is_due = now.time >= min(self._look_at, self._weighed_at + _GLANCE_EVERY)
        if is_due or self._inbox or self._weighed is None or is_news(message, self._weighed):
            return self._weigh(message)
        return self._decision()

    def swap(self, policy: Policy) -> None:
        self._scheduler.close_plan()
        self.policy, self._weighed = policy, None
        self.view = MindView(self.now.memory, policy.name)
        cooldowns = self.now.memory.cooldowns
        for key in [(behaviour, target) for behaviour, target in cooldowns if target is None]:
            del cooldowns[key]

    def recover(self) -> None:
        """After an exception or a time-out in `step`: drop the plan, and rest the behaviour at fault."""
        self._scheduler.recover()
        self._weighed = None

    def saved(self) -> dict[str, Any]:
        """What it knows, leaving the plan running."""
        return checkpoints.write(checkpoints.Contents(self.now.memory, list(self._inbox), self._orders.sent))

    def checkpoint(self) -> dict[str, Any]:
        """Close the plan and write everything out. A mind made from this goes on exactly as this one will."""
        self._scheduler.close_plan()
        stored, last_seen = self.saved(), self.now.state if self.has_seen_a_frame else None
        self._load(read_checkpoint(stored))
        if last_seen:
            self.now.show(last_seen)
        return stored

    @property
    def is_between_plans(self) -> bool:
        """Whether a checkpoint now would interrupt nothing."""
        return self._scheduler.is_between_plans

    def _receive(self, message: Input, at: float) -> None:
        memory = self.now.memory
        time = max(memory.time, at + memory.clock_offset)
        for receive in _RECEIVERS:
            if receive(memory, message, time):
                break
        else:
            self._inbox.append(message)
            return
        if not isinstance(message, Signal):
            self._weighed = None  # It has learnt something, so the next frame counts as news.

    def _weigh(self, state: State) -> Decision:
        now, memory = self.now, self.now.memory
        self._weighed, self._weighed_at = state, now.time
        if memory.born_at is None:
            memory.born_at = now.time
        now.show(state)
        if memory.link.see_frame(now.time) and memory.link.is_brief:
            # What it was waiting for is an outage old, and no fault of the option's.
            self._scheduler.close_plan()
        self._open_inbox()
        policy = self._apply_features()

        before = memory.doing
        action = self._scheduler.decide(policy)
        order = self._orders.resend(self._scheduler.awaited) if action is None else self._orders.send(action)
        if memory.notes and now.time >= self._check_notes_at:
            self._check_notes_at = now.time + notes.check(now)
        self._look_at = min(now.next_look, now.time + self._look_away)
        signals, now.outbox = tuple(now.outbox), []
        return self._decision(() if order is None else (order,), memory.doing not in (before, None), signals)

    def _apply_features(self) -> Policy:
        now, policy = self.now, self.policy
        now.settings, now.repertoire = policy.settings, policy.names
        for _, _, update, adapt in FEATURES:
            if update:
                update(now)
            if adapt:
                policy = adapt(now, policy)
                now.settings, now.repertoire = policy.settings, policy.names
        return policy

    def _open_inbox(self) -> None:
        now = self.now
        now.news, now.results = list(self._inbox), []
        self._inbox.clear()
        for message in now.news:
            self._orders.match(message)

    def _decision(
        self, orders: tuple[Order, ...] = (), changed: bool = False, signals: tuple[Signal, ...] = ()
    ) -> Decision:
        scheduler, wait = self._scheduler, max(0.0, self._look_at - self.now.time)
        ignored = self.now.team.ignored_speakers
        return Decision(orders, scheduler.ranking, scheduler.doing, changed, wait, signals, ignored)

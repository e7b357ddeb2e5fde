"""A mind that nothing can stop: `step` neither raises nor hangs, whatever the plugin or the disk does.

Saving and reloading run on the event loop's timers, between frames.
"""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from bot import io_thread
from bot.errors import Problem
from bot.plugins.guard import Fault, guarded
from bot.plugins.loader import Loaded
from bot.plugins.reload import RELOADER, Outcome
from bot.plugins.source import PolicySource
from bot.recording.recorder import Recorder
from bot.runtime.memory_store import MemoryStore
from policies import Decision, Signal, survivor
from policies.inputs import Input
from policies.mind import Mind
from policies.profile import Profile
from relay_client import Event, State
from relay_client.citymap import CityMap, PriceList
from relay_client.messages import Welcome

_FALLBACK = Loaded(PolicySource(), survivor, {}, is_built_in=True)
_FIRST_SAVE_AFTER = 1.0
_SAVE_EVERY = 55.0
_SAVE_TIMER_SECONDS = (0.25, 1.0)
"""A random time between these, so that the members of a fleet do not all save at once."""
_REPORT_OWN_FAULTS_EVERY = 300.0
_FAULTS_BEFORE_FORGETTING = 40
"""More than it has behaviours to rest, so that by then the fault lies in what it remembers."""


class Supervisor:
    def __init__(
        self,
        source: PolicySource,
        profile: Profile,
        *,
        passport: str,
        server: str | None = None,
        record_to: Path | None = None,
        remembers: bool = True,
    ) -> None:
        """Raises UsageProblem if the policy cannot be loaded or the recording cannot be begun."""
        self.passport, self._server, self._remembers = passport, server, remembers
        self._notices: deque[Signal] = deque(maxlen=50)
        self._loaded = RELOADER.join(self, source.anchored())
        try:
            self._recorder = Recorder(passport, profile, record_to, partial(self._notify, "recording"))
        except BaseException:
            RELOADER.leave(self)
            raise
        self.mind = Mind(self._loaded.policy, profile)
        """Replaced at the first frame, which says whose memory to load."""
        self._resident_id: str | None = None
        self._store: MemoryStore | None = None
        self._city_facts: dict[type, Input] = {}
        """The latest map, prices and welcome, which each new mind is given."""
        self._before_first_frame: deque[Input] = deque(maxlen=100)
        self._save_at = self._save_every = self._report_faults_at = 0.0
        self._faults_in_a_row = 0
        self._is_closed = False
        with suppress(RuntimeError):  # With no event loop, the caller calls `save_if_due`.
            self._set_save_timer(asyncio.get_running_loop())

    def step(self, message: Input, at: float) -> Decision:
        """Call it on the main thread, where a hung plugin can be interrupted."""
        if isinstance(message, State):
            if self._loaded.hang:
                self._set_aside(self._loaded.hang)
            if message.me.id != self._resident_id:
                self._load_memory(message.me.id, at)
        elif isinstance(message, CityMap | PriceList | Welcome):
            self._city_facts[type(message)] = message
        elif self._resident_id is None:
            self._before_first_frame.append(message)
        decision = self._decide(message, at)
        if isinstance(message, Event) and self._is_own_death(message):
            self.save_last_minutes("death")
        if self._notices:
            notices = [self._notices.popleft() for _ in range(len(self._notices))]
            return decision._replace(signals=(*notices, *decision.signals))
        return decision

    def use(self, source: PolicySource | str) -> Outcome:
        return RELOADER.use(self, (PolicySource(source) if isinstance(source, str) else source).anchored())

    def swap(self, loaded: Loaded) -> Outcome:
        was, name = self._loaded.policy.name, loaded.policy.name
        self._install(loaded, "swap")
        text = f"Reloaded {name}." if was == name else f"{name} takes over from {was}."
        self._notify("policy", text)
        return Outcome(True, text)

    def keep_policy(self, problem: str) -> Outcome:
        stop = "" if problem.endswith((".", "?")) else "."
        text = f"{problem}{stop} {self._loaded.policy.name} carries on."
        self._notify("plugin", text)
        return Outcome(False, text)

    def save_soon(self) -> None:
        self._save_at = 0.0

    def save_if_due(self) -> None:
        """Stores the memory, and begins a new segment of the last minutes, when it is time to."""
        if self._resident_id is None:
            return
        if (now := time.monotonic()) >= self._save_at:
            # Often at first, when it learns most.
            self._save_every = min(_SAVE_EVERY, self._save_every * 2)
            self._save_at = now + self._save_every * random.uniform(0.7, 1)
            if self._store and not self._store.is_busy:
                self._save(self._snapshot())
        if self._recorder.wants_a_segment:
            self._begin_segment()

    def save_last_minutes(self, why: str) -> Path | None:
        """Returns where they are being written, unless nothing has happened since they last were."""
        path = self._recorder.save_last_minutes(why)
        if path:
            self._notify("recording", f"Its last minutes are in {path}; `otra-bot replay` shows them.")
        return path

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        RELOADER.leave(self)
        self._save(self._checkpoint())
        self._recorder.close()
        io_thread.settle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if isinstance(error, Exception) and not isinstance(error, Problem):
            self.save_last_minutes("crash")
        self.close()

    def _notify(self, kind: str, text: str) -> None:
        self._notices.append(Signal("notice", {"kind": kind, "text": text}))

    def _is_own_death(self, event: Event) -> bool:
        return event.event == "death" and event.resident_id in (None, self._resident_id)

    def _set_save_timer(self, loop: asyncio.AbstractEventLoop) -> None:
        def on_time() -> None:
            if not self._is_closed:
                self._set_save_timer(loop)
                self.save_if_due()

        loop.call_later(random.uniform(*_SAVE_TIMER_SECONDS), on_time)

    def _load_memory(self, resident_id: str, at: float) -> None:
        if self._resident_id is not None:
            self._save(self._checkpoint())
        self._resident_id = resident_id
        self._save_at, self._save_every = time.monotonic() + _FIRST_SAVE_AFTER, _FIRST_SAVE_AFTER
        if self._remembers:
            self._store = MemoryStore(
                self.passport, resident_id, self._server, partial(self._notify, "memory")
            )
        self._start_mind(self._store.load() if self._store else None, at, "start")

    def _start_mind(self, checkpoint: dict[str, Any] | None, at: float, why: str) -> None:
        self.mind = Mind(self._loaded.policy, self.mind.profile, checkpoint)
        self._recorder.start(why, self._loaded.describe(), self._checkpoint())
        early = [*self._city_facts.values(), *self._before_first_frame]
        self._before_first_frame.clear()
        for message in early:
            self._decide(message, at)

    def _begin_segment(self) -> None:
        snapshot = None
        if not self._recorder.can_close_plan(self.mind):
            if not self._recorder.needs_a_segment:
                return
            snapshot = self._snapshot()
        self._recorder.begin_segment(
            self._loaded.describe(), snapshot or self._checkpoint(), is_exact=snapshot is None
        )

    def _decide(self, message: Input, at: float) -> Decision:
        try:
            decision = guarded(self.mind.step, message, at, file=self._loaded.file)
        except Fault as fault:
            self._recorder.fault(message, at, str(fault))
            self._handle_fault(fault, at)
            return Decision()
        was_weighed = self.mind.has_seen_a_frame and self.mind.now.state is message
        if was_weighed:
            self._faults_in_a_row = 0
        self._recorder.step(message, at, decision, was_weighed)
        return decision

    def _handle_fault(self, fault: Fault, at: float) -> None:
        if not self._loaded.is_built_in:
            if fault.is_hang:
                self._loaded.hang = fault
            self._set_aside(fault)
            self.save_last_minutes("crash")
            return
        if time.monotonic() >= self._report_faults_at:
            self._report_faults_at = time.monotonic() + _REPORT_OWN_FAULTS_EVERY
            self._notify("fault", f"A bug in otra-bot, which the resident is working around: {fault}")
            self.save_last_minutes("crash")
        self._faults_in_a_row += 1
        if self._faults_in_a_row == _FAULTS_BEFORE_FORGETTING:
            # The stored memory stays as it is, in case the fault lies elsewhere.
            self._store = None
            self._notify(
                "fault", "It fails at every frame, so it goes on with a blank memory that is not saved."
            )
            self._start_mind(None, at, "fault")
            return
        self._close_plan(self.mind.recover)
        self._recorder.start("fault", self._loaded.describe(), self._checkpoint())

    def _set_aside(self, fault: Fault) -> None:
        name = self._loaded.policy.name
        self._notify(
            "plugin", f"{name} is set aside until its file is saved, and survivor takes over. {fault}"
        )
        self._close_plan(self.mind.recover)
        self._install(_FALLBACK, "fault")

    def _install(self, loaded: Loaded, why: str) -> None:
        self._close_plan(self.mind.swap, loaded.policy)
        self._loaded = loaded
        if self._resident_id is not None:
            self._recorder.start(why, loaded.describe(), self._checkpoint())

    def _close_plan(self, closing: Callable[..., None], *arguments: Any) -> None:
        """A plan's `finally` is plugin code too. If it fails the plan is gone, and a second try works."""
        for _ in range(2):
            with suppress(Fault):
                guarded(closing, *arguments)
                return

    def _snapshot(self) -> dict[str, Any] | None:
        try:
            return guarded(self.mind.saved)
        except Fault as fault:
            self._notify(
                "memory", f"Its memory cannot be written out; keep `now.notes` to plain JSON. {fault}"
            )
            return None

    def _checkpoint(self) -> dict[str, Any]:
        """Always one that the mind goes on from exactly, at the cost of whatever cannot be written out."""
        for attempt in range(3):
            try:
                return guarded(self.mind.checkpoint)
            except Fault as fault:
                if attempt == 1:
                    self._notify("memory", f"`now.notes` is dropped, since it cannot be written out. {fault}")
                    self.mind.now.memory.notes = {}
        self._store = None
        self._notify(
            "memory", "Its memory cannot be written out, so it goes on with a blank one that is not saved."
        )
        self.mind = Mind(self.mind.policy, self.mind.profile)
        return self.mind.checkpoint()

    def _save(self, checkpoint: dict[str, Any] | None) -> None:
        if self._store and checkpoint:
            self._store.save(checkpoint)

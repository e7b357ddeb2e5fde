"""Runs the members side by side. One's death or fault leaves the others alone."""

import asyncio
import contextlib
import gc
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, Self

import structlog

from bot.connection.map_fetcher import MapFetcher
from bot.errors import Problem, ResidentGone, UsageProblem
from bot.fleet.broadcast import Broadcast
from bot.fleet.members import Member, MemberFinder, make_room
from bot.observer_setup import ObserverSettings, attach_observers
from bot.registration import MayBeRegistered
from bot.runtime.loop import LiveLoop
from bot.runtime.observer import Observer
from bot.runtime.process import sole_bot
from bot.runtime.supervisor import Supervisor
from bot.startup import Startup
from policies.inputs import Signal
from relay_client.transport.http import in_background
from relay_client.transport.tasks import first_of

_RESTART_SECONDS = 3
_START_SECONDS_APART = 0.04
"""A first frame is costly. All at once, they would let frames pile up in memory for seconds."""
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 2.0, 300.0
_MOST_DOUBTFUL_TRIES = 3
"""Each may have made a resident whose token nobody has."""

log = structlog.get_logger()


class Fleet:
    """Entering it takes each member's lock and loads its policy. Leaving it saves their memories."""

    def __init__(
        self,
        members: Sequence[Member],
        observers: Iterable[Observer] = (),
        startup: Startup | None = None,
        **traits: Any,
    ) -> None:
        """`traits` are fields of the Profile, for the members that do not set them."""
        self._members, self._observers, self._startup = members, list(observers), startup or Startup()
        self._traits = {"teammates": len(members) - 1, **traits}
        self._broadcast, self._map_fetcher = Broadcast(), cache(MapFetcher)
        self._held, self._tasks = contextlib.ExitStack(), asyncio.TaskGroup()
        self._endings: list[Problem] = []
        self.residents: dict[str, LiveLoop] = {}
        self.supervisors: dict[str, Supervisor] = {}

    def __enter__(self) -> Self:
        """Raises UsageProblem, with nobody started."""
        size, refusals = len(self._members), []
        make_room(size, any(member.supervision.record_to for member in self._members), self._startup)
        with self._held:
            self._startup.keep("", "members", size)
            for member in self._members:
                try:
                    self._lock(member)
                except UsageProblem as problem:
                    self._startup.excuse(problem, "It is left to that process.", "members", size)
                    refusals.append(problem)
                else:
                    self._add(member)
            if not self.residents and refusals:
                raise refusals[0]
            held = self._held.pop_all()
        self._held = held
        return self

    def __exit__(self, *error: Any) -> None:
        self._held.__exit__(*error)

    def deliver(self, passport: str, signal: Signal) -> None:
        self.residents[passport].deliver(signal)

    def join(self, member: Member) -> LiveLoop:
        """Starts one more while it lives. Raises UsageProblem."""
        self._lock(member)
        resident = self._add(member)
        self._tasks.create_task(self._keep(resident, 0))
        return resident

    async def live(self) -> None:
        """Runs until cancelled, or until nobody is left. Then it raises an ending, a curable one if any."""
        async with self._tasks:
            for number, resident in enumerate(self.residents.values()):
                self._tasks.create_task(self._keep(resident, number * _START_SECONDS_APART))
        raise min(self._endings, key=lambda ending: isinstance(ending, ResidentGone))

    def _lock(self, member: Member) -> None:
        self._held.enter_context(sole_bot(member.config.passport, member.config.state_dir))

    def _add(self, member: Member) -> LiveLoop:
        config, passport, server = member.config, member.config.passport, member.config.server
        traits = {**self._traits, **member.traits}
        supervisor = member.supervision.start(passport, server.url if server else None, **traits)
        self.supervisors[passport] = self._held.enter_context(supervisor)
        observers, fetcher = (
            [self._broadcast, *self._observers],
            self._map_fetcher(server) if server else None,
        )
        resident = self.residents[passport] = LiveLoop(config, supervisor, observers, map_fetcher=fetcher)
        self._broadcast.receivers[passport] = resident.deliver
        return resident

    async def _keep(self, resident: LiveLoop, delay: float) -> None:
        await asyncio.sleep(delay)
        while True:
            try:
                await resident.live()
            except Problem as ending:
                del self._broadcast.receivers[resident.passport]
                supervisor = self.supervisors[resident.passport]
                if isinstance(ending, ResidentGone):
                    supervisor.save_last_minutes("death")
                supervisor.close()
                self._endings.append(ending)
                return
            except Exception:
                log.exception("Its loop failed. Starting it again.", passport=resident.passport)
            await asyncio.sleep(_RESTART_SECONDS)


async def run_fleet(
    members: Sequence[Member],
    extras: ObserverSettings,
    observers: Iterable[Observer] = (),
    finder: MemberFinder | None = None,
) -> None:
    """With the log, status, dashboard, alerts and model. Those whom `finder` still misses join later."""
    teammates = len(members) - 1 + (len(finder.missing) if finder else 0)
    with Fleet(members, observers, extras.startup, teammates=teammates, has_llm=extras.llm.is_on) as fleet:
        # A tick's frames outlive the default threshold, and set off full collections that stall everybody.
        gc.freeze()
        gc.set_threshold(50_000)
        log.info(
            f"A fleet of {len(fleet.residents)}.", kind="fleet", details={"passports": list(fleet.residents)}
        )
        async with attach_observers(fleet.residents.values(), extras) as attached:
            await first_of(
                fleet.live(), _keep_registering(finder, lambda late: attached.add(fleet.join(late)))
            )


async def _keep_registering(finder: MemberFinder | None, join: Callable[[Member], None]) -> None:
    wait, doubts = _FIRST_RETRY_SECONDS, 0
    while finder and finder.failure:
        doubts += isinstance(finder.failure, MayBeRegistered)
        if doubts == _MOST_DOUBTFUL_TRIES:
            log.warning(f"{finder.failure.message} The next start tries again.", kind="startup")
            break
        await asyncio.sleep(wait)
        wait = min(wait * 1.5, _LONGEST_RETRY_SECONDS)
        for member in await in_background(finder.register):
            try:
                join(member)
            except UsageProblem as problem:
                log.warning(problem.message, kind="startup", passport=member.config.passport)
    await asyncio.Event().wait()

"""Runs the members side by side. One's death or fault leaves the others alone."""

import asyncio
import contextlib
import resource
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import structlog

from bot.connection.config import ConnectionConfig
from bot.connection.map_fetcher import MapFetcher
from bot.errors import Problem, ResidentGone
from bot.fleet.broadcast import Post
from bot.runtime.loop import LiveLoop
from bot.runtime.observer import Observer
from bot.runtime.process import sole_bot
from bot.runtime.supervisor import Supervisor
from bot.runtime.supervisor_options import SupervisorOptions
from policies.inputs import Signal

_RESTART_SECONDS = 3
_START_SECONDS_APART = 0.04
"""A first frame is costly. All at once, they would let frames pile up in memory for seconds."""
_DESCRIPTORS_EACH, _DESCRIPTORS_SHARED = 4, 128


@dataclass(frozen=True)
class Member:
    config: ConnectionConfig
    supervision: SupervisorOptions = field(default_factory=SupervisorOptions)
    traits: Mapping[str, Any] = field(default_factory=dict)
    """Fields of its Profile, such as `persona`."""


class Fleet:
    """Entering it takes each member's lock and loads its policy. Leaving it saves their memories."""

    def __init__(self, members: Sequence[Member], observers: Iterable[Observer] = ()) -> None:
        self._members, self._observers = members, list(observers)
        self._post = Post()
        self._held = contextlib.ExitStack()
        self.residents: dict[str, LiveLoop] = {}
        self.supervisors: dict[str, Supervisor] = {}

    def __enter__(self) -> Self:
        """Raises UsageProblem, with nobody started."""
        _allow_descriptors(_DESCRIPTORS_SHARED + _DESCRIPTORS_EACH * len(self._members))
        servers = {member.config.server for member in self._members}
        guides = {server: MapFetcher(server) for server in servers if server}
        with contextlib.ExitStack() as held:
            for member in self._members:
                config, server = member.config, member.config.server
                held.enter_context(sole_bot(config.passport, config.state_dir))
                traits = {"teammates": len(self._members) - 1, **member.traits}
                supervisor = member.supervision.start(
                    config.passport, server.url if server else None, **traits
                )
                self.supervisors[config.passport] = held.enter_context(supervisor)
                observers = [self._post, *self._observers]
                resident = LiveLoop(
                    config, supervisor, observers, map_fetcher=guides[server] if server else None
                )
                self.residents[config.passport] = resident
                self._post.addresses[config.passport] = resident.deliver
            self._held = held.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._held.__exit__(*error)

    def deliver(self, passport: str, signal: Signal) -> None:
        self.residents[passport].deliver(signal)

    async def live(self) -> None:
        """Runs until cancelled, or until nobody is left. Then it raises an ending, a curable one if any."""
        async with asyncio.TaskGroup() as group:
            lives = [
                group.create_task(self._keep(resident, number * _START_SECONDS_APART))
                for number, resident in enumerate(self.residents.values())
            ]
        raise min((life.result() for life in lives), key=lambda ending: isinstance(ending, ResidentGone))

    async def _keep(self, resident: LiveLoop, delay: float) -> Problem:
        await asyncio.sleep(delay)
        while True:
            try:
                await resident.live()
            except Problem as ending:
                del self._post.addresses[resident.passport]
                supervisor = self.supervisors[resident.passport]
                if isinstance(ending, ResidentGone):
                    supervisor.save_last_minutes("death")
                supervisor.close()
                return ending
            except Exception:
                text = "Its loop failed. Starting it again."
                structlog.get_logger().exception(text, passport=resident.passport)
            await asyncio.sleep(_RESTART_SECONDS)


def _allow_descriptors(wanted: int) -> None:
    """macOS starts a process with 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))

"""`otra-bot fleet --count N` with one more observer, which counts frames and prints the count each second.

python -m bot.measure.frame_counter SERVER COUNT
"""

import asyncio
import sys
from itertools import islice

import structlog

from bot.fleet.fleet import run_fleet
from bot.fleet.members import MemberFinder, MemberOptions, numbered
from bot.observer_setup import ObserverSettings
from bot.runtime.process import run_until_stopped
from bot.startup import Startup
from policies.decision import Decision
from policies.inputs import Input
from policies.view import MindView
from relay_client import State
from relay_client.transport.address import Server
from relay_client.transport.tasks import first_of


class FrameCount:
    """The server numbers each resident's frames. A gap is a frame that still waited when the next came."""

    def __init__(self) -> None:
        self.frames = self.overtaken = 0
        self._last: dict[str, int] = {}

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        if type(message) is State and message.tick is not None:
            self.frames += 1
            self.overtaken += max(0, message.tick - self._last.get(passport, message.tick) - 1)
            self._last[passport] = message.tick

    def noticed(self, passport: str, kind: str, text: str) -> None:
        pass

    async def report(self) -> None:
        while True:
            await asyncio.sleep(1)
            structlog.get_logger().info(f"counter {len(self._last)} {self.frames} {self.overtaken}")


def main(url: str, count: str) -> None:
    specs = MemberOptions().specs(islice(numbered(), int(count)))
    members, counter = MemberFinder(Server.parse(url), specs, None, Startup()).find(), FrameCount()
    run_until_stopped(lambda: first_of(run_fleet(members, ObserverSettings(), [counter]), counter.report()))


if __name__ == "__main__":
    main(*sys.argv[1:])

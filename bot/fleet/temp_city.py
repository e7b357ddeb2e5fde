"""A practice city and a home that last for one run, so that no real resident's files are touched."""

import contextlib
import os
import tempfile
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path

from bot import io_thread
from bot.connection.config import ConnectionConfig
from bot.fleet.names import short_name
from bot.runtime.process import SCRATCH_FOLDERS
from practice_city import served
from relay_client.transport.address import Server


@contextlib.contextmanager
def throwaway_home() -> Iterator[Path]:
    """OTRA_BOT_HOME names it meanwhile, for this process and those it starts."""
    before = os.environ.get("OTRA_BOT_HOME")
    with tempfile.TemporaryDirectory(prefix="otra-bot-", ignore_cleanup_errors=True) as home:
        os.environ["OTRA_BOT_HOME"] = home
        SCRATCH_FOLDERS.add(home)
        try:
            yield Path(home)
        finally:
            io_thread.settle()
            del os.environ["OTRA_BOT_HOME"]
            if before is not None:
                os.environ["OTRA_BOT_HOME"] = before


@dataclass(frozen=True)
class TempCity:
    server: served.Server
    home: Path

    @property
    def address(self) -> Server:
        return Server.parse(self.server.url)

    def admit(self, full_name: str, called: str | None = None) -> ConnectionConfig:
        passport, token = self.server.register(full_name, called or short_name(full_name))
        return ConnectionConfig(passport, self.address, lambda: token)


@contextlib.asynccontextmanager
async def throwaway_city(seed: int = 1, neighbours: int = 8, speed: float = 1.0) -> AsyncIterator[TempCity]:
    with throwaway_home() as home:
        async with served.serve(seed=seed, neighbours=neighbours, speed=speed) as server:
            yield TempCity(server, home)

"""Fetches a city's map and prices in the background. The residents of one city can share one."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from relay_client.citymap import CityMap, PriceList
from relay_client.transport import http
from relay_client.transport.address import Server
from relay_client.transport.backoff import delays
from relay_client.transport.errors import CityClosed, Notify
from relay_client.transport.tasks import first_of

MAP_SECONDS = 6 * 3600
PRICES_SECONDS = 20 * 60
_RETRY_SECONDS = 0.4

Fetched = CityMap | PriceList


class _Resource:
    def __init__(self, name: str, fetch: Callable[[], Fetched], keeps: float) -> None:
        self._name, self._fetch, self._keeps = name, fetch, keeps
        self._lock = asyncio.Lock()
        self._answer: Fetched | http.HttpProblem | CityClosed | None = None
        self._good_until = 0.0

    async def _ask(self) -> Fetched | http.HttpProblem | CityClosed:
        async with self._lock:
            if self._answer is None or time.monotonic() >= self._good_until:
                try:
                    answer = await http.in_background(self._fetch)
                    self._answer, keeps = self._answer if answer == self._answer else answer, self._keeps / 2
                except (http.HttpProblem, CityClosed) as problem:
                    self._answer, keeps = problem, _RETRY_SECONDS
                self._good_until = time.monotonic() + keeps
            assert self._answer is not None
            return self._answer

    async def follow(self, receive: Callable[[Fetched], None], notify: Notify) -> NoReturn:
        known: Fetched | None = None
        waits, failures = delays(), 0
        while not isinstance(answer := await self._ask(), CityClosed):
            if isinstance(answer, http.HttpProblem):
                failures += 1
                if failures == 3 and known is None:
                    notify("no_map", f"No {self._name} yet: {answer}. Playing by sight, and trying again.")
                await asyncio.sleep(next(waits))
                continue
            if answer is not known:
                known = answer
                receive(answer)
            waits, failures = delays(), 0
            await asyncio.sleep(self._keeps)
        # Where the socket is ours it ends the run. Another relay may be serving a city that lives.
        await asyncio.sleep(1)
        notify("no_map", f"No {self._name}. {answer}")
        while True:
            await asyncio.sleep(self._keeps)


class MapFetcher:
    def __init__(self, server: Server) -> None:
        self._resources = (
            _Resource("map", partial(http.fetch_map, server), MAP_SECONDS),
            _Resource("price list", partial(http.fetch_prices, server), PRICES_SECONDS),
        )

    async def follow(self, receive: Callable[[Fetched], None], notify: Notify) -> None:
        """Hands over each as it arrives and whenever it changes. Runs until cancelled."""
        await first_of(*(resource.follow(receive, notify) for resource in self._resources))

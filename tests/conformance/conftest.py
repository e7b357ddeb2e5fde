"""The server under test: the practice city, or the running one that OTRA_TEST_SERVER names.

The tests register residents and leave them to die, so name only a city that you will throw away.
"""

import contextlib
import os

import aiohttp
import pytest

from practice_city.served import serve
from tests.conformance.client import City

# Read now, since every test runs with OTRA_* cleared.
URL = os.environ.get("OTRA_TEST_SERVER", "").strip()
REGISTRATION_TOKEN = os.environ.get("OTRA_TEST_REGISTRATION_TOKEN")


@pytest.fixture
async def city():
    async with contextlib.AsyncExitStack() as stack:
        practice = None if URL else await stack.enter_async_context(serve(speed=8, instant_train=True))
        http = await stack.enter_async_context(aiohttp.ClientSession(URL or practice.url))
        yield City(http, stack, practice, REGISTRATION_TOKEN)

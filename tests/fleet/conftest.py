import pytest

from practice_city.served import serve
from tests.live.conftest import otra_bot  # noqa: F401


@pytest.fixture
async def server():
    async with serve(speed=30) as server:
        yield server

import sys

import pytest

from tests.plugins.rig import Flight


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def fly():
    flights = []

    def start(*arguments, **options):
        flights.append(Flight(*arguments, **options))
        return flights[-1]

    yield start
    for flight in flights:
        flight.supervisor.close()

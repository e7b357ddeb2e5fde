"""A bot's run, on a clock that the test moves."""

import json
import time

from click.testing import CliRunner

from bot import cli
from bot.health import HealthBoard
from bot.history.observer import History
from tests.dashboard.rig import Clock, Life


class Run:
    def __init__(self, began_ago=3600):
        self.clock = Clock()
        self.clock.now = time.time() - began_ago
        self.board = HealthBoard(self.clock)
        self.history = History(self.board, self.clock)

    def life(self, passport="OC-1", name="Robin", **options):
        return Life([self.board, self.history], passport, name, **options)


def report(*arguments):
    return CliRunner().invoke(cli.command, ["report", *arguments])


def events(*arguments, kind=None):
    (resident,) = json.loads(report("--json", *arguments).output)["residents"]
    return [event["text"] for event in resident["events"] if kind in (None, event["kind"])]

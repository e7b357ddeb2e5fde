"""`python -m tests.dashboard.cost` prints what watching 200 residents costs, in CPU time."""

import asyncio
import os
import tempfile
import time

import orjson

from bot.alerts.rules import AlertRules
from bot.dashboard.live import LiveSource
from bot.health import HealthBoard
from bot.history.observer import History
from bot.testing import state
from policies.builtin import survivor
from policies.mind import Mind
from tests.dashboard.rig import said


def microseconds(work, times):
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times * 1e6


def main():
    health, passports = HealthBoard(), [f"OC-{number}" for number in range(200)]
    history = History(health)
    dashboard, rules = LiveSource(health, history), AlertRules(lambda alert: None)
    mind, frames = Mind(survivor), {passport: state(id=passport) for passport in passports}
    mind.step(state(), 0)
    decision = mind.step(state(), 0.25)._replace(changed=False, orders=())
    for name, observer in (
        ("status", health),
        ("history", history),
        ("dashboard", dashboard),
        ("alerts", rules),
    ):

        def one_frame_each(observer=observer):
            for passport in passports:
                observer.stepped(passport, frames[passport], decision, mind.view)

        print(f"{name}: {microseconds(one_frame_each, 500) / len(passports):.1f} us a frame")
    loop = asyncio.new_event_loop()
    line = decision._replace(signals=(said("Ada", "Is there any bread left at the shop today?"),))

    async def one_line_each():
        for passport in passports:
            history.stepped(passport, frames[passport], line, mind.view)
        await history.save()

    chores = {
        "every resident's summary": lambda: orjson.dumps(dashboard.overview()),
        "a review for alerts": rules.review,
        "a review for the history": history.review,
        "storing a line of each": lambda: loop.run_until_complete(one_line_each()),
    }
    for name, chore in chores.items():
        print(f"{name}: {microseconds(chore, 50) / 1000:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["OTRA_BOT_HOME"]:
        main()

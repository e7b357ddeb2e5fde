"""`python -m tests.dashboard.cost` prints what watching 200 residents costs, in CPU time."""

import time

import orjson

from bot.alerts.rules import AlertRules
from bot.dashboard.health import HealthBoard
from bot.dashboard.live import LiveSource
from bot.testing import state
from policies.builtin import survivor
from policies.mind import Mind


def microseconds(work, times):
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times * 1e6


def main():
    roster, passports = HealthBoard(), [f"OC-{number}" for number in range(200)]
    dashboard, rules = LiveSource(roster), AlertRules(lambda alert: None)
    mind, frame = Mind(survivor), state()
    mind.step(frame, 0)
    decision = mind.step(frame, 0.25)
    for name, observer in (("status", roster), ("dashboard", dashboard), ("alerts", rules)):

        def one_frame_each(observer=observer):
            for passport in passports:
                observer.stepped(passport, frame, decision, mind.view)

        print(f"{name}: {microseconds(one_frame_each, 500) / len(passports):.1f} us a frame")
    chores = {
        "every resident's summary": lambda: orjson.dumps(dashboard.overview()),
        "a review for alerts": rules.review,
    }
    for name, chore in chores.items():
        print(f"{name}: {microseconds(chore, 50) / 1000:.1f} ms")


if __name__ == "__main__":
    main()

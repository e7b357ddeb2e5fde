"""`python -m tests.history.size` prints what a month of one resident takes on disk.

A simulated day in `town` is stored 31 times over. The flood is a line every 2 s for 31 days instead.
"""

import tempfile
import time
from pathlib import Path

from bot.bench.simulate import play
from bot.health import Vitals
from bot.history.entries import Entry
from bot.history.store import Store
from bot.history.tracker import Tracker
from policies.builtin import socialite, survivor

DAY = 86400


def one_day(policy):
    vitals, updates = Vitals("OC-1", lambda: 0.0), []
    tracker = Tracker(vitals, 0, longest_silence=DAY)

    def wrap(mind):
        def step(message, at):
            decision = mind.step(message, at)
            vitals.see(message, decision, mind.view)
            tracker.see(message, decision, mind.view, at)
            tracker.review(at)
            updates.extend(filter(None, [tracker.take(at)]))
            return decision

        return step

    play(policy, hours=24, wrap=wrap)
    return updates[-1]._replace(entries=[entry for update in updates for entry in update.entries])


def megabytes(day, days):
    with tempfile.TemporaryDirectory() as folder:
        store, start = Store.for_writing(path := Path(folder, "history")), time.time() - days * DAY
        for number in range(days):
            entries = [entry._replace(time=entry.time + start + number * DAY) for entry in day.entries]
            for first in range(0, len(entries), 500):
                store.write([day._replace(entries=entries[first : first + 500])])
        store.close()
        return path.stat().st_size / 1e6


def main():
    for policy in (survivor, socialite):
        day = one_day(policy)
        # The simulation skips quiet frames, so the samples are filled in to one a minute.
        samples = [Entry(at, "needs", "80,75,90,12,100,100") for at in range(0, DAY, 60)]
        day = day._replace(entries=[entry for entry in day.entries if entry.kind != "needs"] + samples)
        print(f"{policy.name}: {megabytes(day, 31):.1f} MB")
    flood = [Entry(at, "heard", "blah " * 16, "0123456789", "Ada") for at in range(0, DAY, 2)]
    flood += [
        Entry(at, "gift", "Was given 1 QUID by Ada.", "0123456789", "Ada", 1) for at in range(0, DAY, 20)
    ]
    print(f"a flood: {megabytes(day._replace(entries=day.entries + flood), 31):.1f} MB")
    longest = [
        Entry(at, kind, "語" * 400, "0123456789", "語" * 50)
        for at in range(0, DAY, 200)
        for kind in ("heard", "petition", "notice")
    ]
    print(f"the longest lines: {megabytes(day._replace(entries=samples + longest), 40):.1f} MB")


if __name__ == "__main__":
    main()

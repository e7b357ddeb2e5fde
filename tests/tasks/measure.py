"""The figures of docs/directing.md: python -m tests.tasks.measure tasks|agents [FIRST_SEED]

A task counts as done only if the city's own state says so.
"""

import random
import sys
from collections import Counter

from practice_city.rules import HOUR
from tests.roles.town import Town
from tests.tasks.directed import Directed


def _a_day_of_tasks(town, robin, chance, track):
    """Yields the kind, its fields, and how the city shows it done. `track` is where it went meanwhile."""
    me, city = robin.resident, town.city

    def somebody():
        known = [city.residents[key] for key in robin.mind.view.sightings]
        return chance.choice([each for each in known if each.is_alive])

    def is_near(other, pixels):
        now = city.clock.now
        return abs(complex(*me.position(now)) - complex(*other.position(now))) <= pixels

    def has_addressed(other, since):
        return any(line.speaker_id == me.id and line.to_id == other.id for line in city.transcript[since:])

    yield "say", {"text": "Good day, all."}, lambda: "Good day, all." in robin.said
    place = chance.choice(["shop", "hall", "toilet"])
    yield "go", {"target": place}, lambda: me.is_in(place)
    other = somebody()
    yield "go", {"target": other.name}, lambda: is_near(other, 150)
    other, since = somebody(), len(city.transcript)
    yield "say", {"text": "A word with you.", "to": other.name}, lambda: has_addressed(other, since)
    other, since = somebody(), len(city.transcript)
    yield "talk", {"person": other.name}, lambda: has_addressed(other, since)
    other = somebody()
    yield "follow", {"person": other.name, "minutes": 5}, lambda: is_near(other, 200)
    me.wallet += 10
    held = me.count("snack")
    yield "buy", {"item": "snack"}, lambda: me.count("snack") == held + 1
    city.add_item(me, "sleeping_bag", 1)
    other = somebody()
    yield "give", {"person": other.name, "item": "sleeping bag"}, lambda: other.count("sleeping_bag") > 0
    me.wallet += 1000
    other = somebody()
    yield "pay", {"person": other.name, "amount": 900}, lambda: other.wallet > 800
    spot, since = complex(*robin.position), city.clock.now
    yield (
        "wait",
        {"minutes": 2},
        lambda: max(abs(each - spot) for each in track) < 150 and city.clock.now >= since + 120,
    )
    yield "quit-job", {}, lambda: me.job is None
    yield "job", {}, lambda: me.job is not None
    yield "petition", {"category": "Lamps", "text": "Light the square."}, lambda: _lamps(city) is not None
    yield "vote", {"petition": "lamps", "vote": "for"}, lambda: me.id in _lamps(city).votes
    goal = int(me.wallet) + 5
    yield "save", {"amount": goal}, lambda: me.wallet >= goal
    robin.feel(bladder=72)
    yield "run", {"behaviour": "toilet"}, lambda: me.is_in("toilet")


def _lamps(city):
    return next((each for each in city.petitions if each.category == "Lamps"), None)


def measure_tasks(first_seed, seeds=20):
    for scenario in ("town", "bridge"):
        outcomes, reasons = Counter(), Counter()
        for seed in range(first_seed, first_seed + seeds):
            town = Town(scenario, seed, neighbours=8)
            robin = Directed(town, content=False, seed=seed)
            town.run(3 * HOUR)
            track = []
            for kind, fields, is_true in _a_day_of_tasks(town, robin, random.Random(seed), track):
                task = robin.give_task(kind, **fields)
                track.clear()
                while task["status"] == "accepted":
                    track.append(complex(*robin.position))
                    town.run(60 if kind == "save" else 1)
                is_done = task["status"] == "done" and is_true()
                outcomes[kind, is_done] += 1
                if not is_done:
                    reasons[f"seed {seed}: {kind} {task['status']}: {task['reason']}"] += 1
        kinds = dict.fromkeys(kind for kind, _ in outcomes)
        shares = (f"{k} {outcomes[k, True]}/{outcomes[k, True] + outcomes[k, False]}" for k in kinds)
        print(f"{scenario}: {', '.join(shares)}", *reasons, sep="\n  ")


def random_task(robin, chance):
    person = chance.choice([seen.name for seen in robin.mind.view.sightings.values()] or ["nobody"])
    item, count = chance.choice(["water", "bread", "spring water", "berries"]), chance.randint(1, 4)
    place = chance.choice(["shop", "station", "spring", f"{chance.randrange(3200)},{chance.randrange(3200)}"])
    return chance.choice(
        [
            ("say", {"text": f"Line {chance.random()}", "to": chance.choice([None, person])}),
            ("go", {"target": chance.choice([place, person])}),
            ("follow", {"person": person}),
            ("talk", {"person": person}),
            ("wait", {"minutes": chance.choice([1, 30, 600])}),
            ("give", {"person": person, "item": item, "count": count}),
            ("pay", {"person": person, "amount": count * 3}),
            ("buy", {"item": chance.choice([item, "sleeping bag"]), "count": count}),
            ("save", {"amount": chance.choice([0, 50, 5000])}),
            ("petition", {"category": "Lamps", "text": f"Lamp {chance.random()}"}),
            ("vote", {"petition": "lamps", "vote": "for"}),
            ("run", {"behaviour": chance.choice(["forage", "work", "rest", "explore"])}),
            *((kind, {}) for kind in ("job", "quit-job", "pause", "resume", "cancel")),
        ]
    )


def live_with(agent, hours, seed, scenario="town"):
    """The lowest health of a resident whose agent gives a task, or None, every few minutes."""
    town, chance = Town(scenario, seed, neighbours=8), random.Random(seed)
    robin, lowest = Directed(town, content=False, seed=seed), 100.0
    end = town.city.clock.now + hours * HOUR
    while town.city.clock.now < end and robin.resident.is_alive:
        if task := agent(robin, chance):
            robin.give_task(task[0], **task[1])
        town.run(chance.uniform(60, 300))
        robin.signals.clear()
        lowest = min(lowest, robin.mind.now.me.health)
    return lowest if robin.resident.is_alive else 0


AGENTS = {
    "random": random_task,
    "waits for ever": lambda robin, chance: ("wait", {"minutes": 100_000}),
    "vanishes": lambda robin, chance: random_task(robin, chance) if len(robin.tasks) < 20 else None,
    "pauses and vanishes": lambda robin, chance: None if robin.tasks else ("pause", {}),
}

if __name__ == "__main__":
    seed = int(sys.argv[2]) if sys.argv[2:] else 101
    if sys.argv[1] == "tasks":
        measure_tasks(seed)
    else:
        for name, agent in AGENTS.items():
            print(f"{name}: lowest health {live_with(agent, 168, seed):.0f}", flush=True)

"""The figures of docs/conversation.md: `python -m tests.talk.measure [SCENARIO] [SEEDS] [HOURS]`.

Every place, distance, direction and price that it states is checked against the city's own records.
"""

import math
import re
import sys
from collections import Counter

from bot.bench import play
from policies import survivor
from practice_city.neighbours.lines import topic_of

COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"]
NOUNS = {"train station": "station", "police station": "police", "information office": "info"}
NOUNS |= {noun: noun for noun in ("shop", "bank", "hall", "toilet", "mortuary")}
NOUNS |= {"spring": "fresh_spring", "berry bush": "berry_bush"}
GOODS = {"bread": "bread", "water bottle": "water", "full meal": "full_meal", "snack bar": "snack"}
GOODS |= {"energy drink": "energy_drink", "sleeping bag": "sleeping_bag"}
BEARING = re.compile(rf"({'|'.join(NOUNS)})[^.]*? about (\d+) tiles? ([a-z-]+) of here")
PRICE = re.compile(rf"({'|'.join(GOODS)}) costs (\d+) quid at")
FITTING = {
    "water": r"nearest spring|shop sells water",
    "food": r"nearest berry bush|shop sells food",
    **{kind: rf"\b{noun}\b.*(of|right) (here|now)" for noun, kind in NOUNS.items()},
    "who": r"(i'm|my name's) \w+\.|a resident here",
    "doing": r"i'm ",
    "price": r"costs \d+ quid",
    "jobs": r"(apply|job) .*the hall|i work as|i have no job",
    "rules": r"loitering|refill|grows back|basic income|collect it",
}
"""For each topic of a neighbour's question that has a factual answer, what that answer holds."""


def claims(city, text, here):
    """Whether each statement in a line is true, to within a tile and a compass point's width."""
    for noun, tiles, way in BEARING.findall(text):
        places = [node.middle for node in city.layout.nodes if node.type == NOUNS[noun]]
        offsets = [(x - here[0], y - here[1]) for x, y in places or [city.by_type[NOUNS[noun]].door]]
        angle = COMPASS.index(way) * math.pi / 4
        yield any(
            abs(math.hypot(dx, dy) / 32 - int(tiles)) <= 1
            and math.cos(math.atan2(dy, dx) - angle) >= math.cos(math.pi / 8 + 0.02)
            for dx, dy in offsets
        )
    for name, price in PRICE.findall(text):
        yield city.price(GOODS[name]) == int(price)


def measure(scenario, seed, hours):
    spoken, unable, tally = [], [], Counter()

    def watch(mind):
        def step(message, at):
            was_unable, since = mind.now.restraint in ("asleep", "toilet"), mind.now.time
            decision = mind.step(message, at)
            if was_unable:
                unable.append((since, at))
            for order in decision.orders:
                if order.action.type == "speak":
                    spoken.append((order.action.text.lower(), (mind.now.me.x, mind.now.me.y)))
            return decision

        return step

    run = play(survivor, scenario, seed, hours, transcript=True, wrap=watch)
    life, me = run.lives[0], run.minds[0].now.me.id
    for text, here in spoken:
        tally.update("true claims" if is_true else "false claims" for is_true in claims(run.city, text, here))
    lines = [line for line in run.transcript if me in (line.speaker_id, line.to_id)]
    last_spoke = -math.inf
    for index, line in enumerate(lines):
        if line.speaker_id == me:
            last_spoke = line.at
            continue
        soon = (later for later in lines[index + 1 : index + 20] if later.at <= line.at + 30)
        reply = next((later for later in soon if later.to_id == line.speaker_id), None)
        is_free = line.at - last_spoke > 10.5 and not any(start <= line.at <= end for start, end in unable)
        if reply and is_free and reply is lines[index + 1]:
            tally["within a frame" if reply.at - line.at <= 0.251 else "later than a frame"] += 1
        if pattern := FITTING.get(topic_of(line.text, line.to_name)):
            tally["questions"] += 1
            tally["questions answered"] += bool(reply and re.search(pattern, reply.text.lower()))
    tally.update(due=life.lines_due, answered=life.lines_answered, repeats=life.repeats)
    tally.update(sent=len(spoken), refused=len(spoken) - life.lines_spoken)
    return tally


if __name__ == "__main__":
    scenario, seeds, hours = [*sys.argv[1:], *("town", "5", "168")[len(sys.argv) - 1 :]]
    total = Counter()
    for seed in range(1, int(seeds) + 1):
        total.update(measure(scenario, seed, float(hours)))
    print("\n".join(f"{count:7} {name}" for name, count in sorted(total.items())))

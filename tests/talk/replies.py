"""Replies for a judge: `python -m tests.talk.replies FILE... [--persona NAME] [--brief]`.

A row of a JSONL file is {"line": ...}, or {"turns": [{"line": ...}, ...]} for a dialogue. Each meets a fresh
copy of the resident of `otra-bot chat`. The first row out is a sheet of what is true. The others are the rows
with each `reply`, and with what the resident then has `stored`.
"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from bot.chat_session import VISITOR, Chat, a_life_so_far
from bot.personas import load_persona
from policies.profile import Profile
from policies.talk import facts
from policies.talk.memory import TalkMemory
from policies.talk.persona import Persona
from policies.talk.understanding import read_line
from policies.tasks.memory import TaskMemory

ROBIN = Persona(
    name="Robin",
    background="I used to be a baker. I want to be mayor one day.",
    interests=["politics", "bread", "trains"],
)


def sheet(now):
    """From its memory, not from its answers. Directions are straight lines, and walks follow the streets."""
    memory = now.memory

    def lies(thing):
        return f"{facts.bearing(now, thing)}, {now.walk_seconds(thing):.0f} s on foot"

    def ago(time):
        return f"{(now.time - time) / 3600:.1f} h ago" if time > 0 else "never"

    return {
        "persona": Persona.of(now).model_dump(exclude_defaults=True),
        "self": now.me.model_dump(mode="json", exclude_defaults=True),
        "arrived": ago(memory.born_at),
        "clock": now.hour,
        "doing": TalkMemory.of(now).errand,
        "deeds": memory.deeds,
        "buildings": {
            p.kind: f"{p.name}: {lies(p)}; entered {ago(p.entered_at)}" for p in now.atlas.places.values()
        },
        "nodes": [f"{n.kind}: {lies(n)}; {n.uses} uses {ago(n.seen_at)}" for n in now.atlas.nodes.values()],
        "goods": {
            k: f"{g.price} QUID; stock {g.stock} {ago(g.stock_at)}" for k, g in memory.market.goods.items()
        },
        "jobs": [
            f"{j.title}: {j.wage} QUID; {j.openings} open {ago(memory.market.jobs_at)}"
            for j in memory.market.jobs
        ],
        "seen": {
            s.name or "the speaker": f"{facts.bearing(now, s)}, {ago(s.seen_at)}"
            for s in memory.sightings.values()
        },
        "talked_with": {p.name: p.meetings for p in TalkMemory.of(now).people.values() if p.meetings},
    }


def stored(now):
    talk = TalkMemory.of(now)
    person = talk.person(VISITOR)
    found = {
        "about_speaker": person.told,
        "quoted": [text for _, text in person.statements],
        "insults": person.insults,
        "tips": {kind: (tip.direction, tip.tiles, tip.price) for kind, tip in talk.tips.items()},
        "tasks": [task.text for task in (*TaskMemory.of(now).ended, *TaskMemory.of(now).open)],
        "meeting": talk.meeting and asdict(talk.meeting),
        "deal": talk.deal and asdict(talk.deal),
    }
    return {key: value for key, value in found.items() if value}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--persona")
    parser.add_argument("--brief", action="store_true", help="Print text, with each clause's label.")
    options = parser.parse_args()
    persona, life = load_persona(options.persona) if options.persona else ROBIN, a_life_so_far()
    if not options.brief:
        print(json.dumps({"sheet": sheet(Chat(Profile(persona=persona), *life).now)}))
    rows = (
        json.loads(row) for path in options.files for row in path.read_text("utf-8-sig").splitlines() if row
    )
    for seed, row in enumerate(rows):
        chat = Chat(Profile(persona=persona, seed=seed), *life)
        turns = [{"line": each["line"], "reply": chat.say(each["line"])} for each in row.get("turns", [row])]
        if not options.brief:
            kept = {key: row[key] for key in ("id", "kind", "title", "a_good_reply_would") if key in row}
            print(
                json.dumps(
                    kept | ({"turns": turns} if "turns" in row else turns[0]) | {"stored": stored(chat.now)}
                )
            )
            continue
        for turn in turns:
            labels = " ".join(
                f"{c.label}:{c.confidence:.1f}" for c in read_line(chat.now, turn["line"]).clauses
            )
            print(f"> {turn['line']}\n  [{labels}]\n  {turn['reply']}")
        print("--", {key: value for key, value in stored(chat.now).items() if key != "quoted"} or "")


if __name__ == "__main__":
    main()

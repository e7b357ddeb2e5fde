"""Replies for a blind judge to mark.

    python -m tests.talk.replies LINES.jsonl DIALOGUES.jsonl > replies.jsonl

A row of a file is {"line": ...}, or {"turns": [{"line": ...}, ...]} for a dialogue. Each row meets a fresh
copy of the resident of `otra-bot chat`, as Robin unless `--persona` names another.

The first row out is {"sheet": ...}: what is true of the scene and the persona. The rest are the rows given,
in which each line has its `reply`, what the line caused to be `stored`, and the `tasks` that it took on.
`--brief` prints text instead, with the reader's label for each clause.
"""

import argparse
import json
from pathlib import Path

from bot.chat_session import VISITOR, Chat, a_life_so_far
from bot.personas import load_persona
from policies.profile import Profile
from policies.society.memory import SocietyMemory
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
_KEPT = ("id", "kind", "line", "a_good_reply_would")
_HOW_TO_READ = (
    "The speaker is a stranger who looks healthy and stands beside it. Times are real hours. "
    "The city keeps the stock rules. It gives its side of a trade once the speaker has given theirs."
)


def sheet(now):
    """From its memory, not from its answers. Directions are straight lines, and walks follow the streets."""
    memory = now.memory

    def lies(thing):
        return f"{facts.bearing(now, thing)}, {now.walk_seconds(thing):.0f} s on foot"

    def ago(time):
        return f"{(now.time - time) / 3600:.1f} h ago" if time > 0 else "never"

    return {
        "scene": _HOW_TO_READ,
        "persona": Persona.of(now).model_dump(exclude_defaults=True),
        "self": now.me.model_dump(mode="json", exclude_defaults=True),
        "arrived": ago(memory.born_at),
        "clock_hour": now.hour,
        "inside": now.inside and now.inside.kind,
        "second": round(now.time),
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


def held(now):
    """All that a line can leave behind."""
    talk, tasks = TalkMemory.of(now), TaskMemory.of(now)
    person, meeting = talk.person(VISITOR), talk.meeting
    stored = {f"speaker's {key}": value for key, value in person.told.items()}
    stored |= {f"their own words: {text}": True for _, text in person.statements}
    stored |= {"insults": person.insults} if person.insults else {}
    for kind, tip in talk.tips.items():
        where = f"{tip.tiles or 'some'} tiles {tip.direction} of a spot {facts.bearing(now, tip)}"
        stored[f"hearsay of {kind}"] = f"{tip.price} QUID" if tip.price else where
    taken = [f"{task.id}: {task.text}" for task in (*tasks.ended, *tasks.open)]
    taken += [f"be at {meeting.place_id} at second {meeting.at:.0f}"] if meeting else []
    society = SocietyMemory.of(now)
    taken += [f"pass on: {item.what}" for item in society.news if item.kind == "announcement"]
    taken += [f"be at {each.place} at {each.clock}" for each in society.gatherings if each.is_coming]
    stored |= {f"hearsay: {item.what}": True for item in society.news if item.kind == "hearsay"}
    if deal := talk.deal:
        taken.append(f"give {deal.gives_count} {deal.gives} once handed {deal.takes_count} {deal.takes}")
    return stored, taken


def exchange(chat, line):
    stored_before, taken_before = held(chat.now)
    reply = chat.say(line)
    stored, taken = held(chat.now)
    new = [
        key if value is True else f"{key}: {value}" for key, value in stored.items() - stored_before.items()
    ]
    return {
        "reply": reply,
        "stored": sorted(new),
        "tasks": [each for each in taken if each not in taken_before],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--persona", help="A built-in persona, a file, or `none`.")
    parser.add_argument("--brief", action="store_true")
    options = parser.parse_args()
    persona = {None: ROBIN, "none": Persona()}.get(options.persona) or load_persona(options.persona)
    life = a_life_so_far()
    if not options.brief:
        print(json.dumps({"sheet": sheet(Chat(Profile(persona=persona), *life).now)}))
    rows = (row for path in options.files for row in path.read_text("utf-8-sig").splitlines() if row.strip())
    for seed, row in enumerate(map(json.loads, rows)):
        chat, turns = Chat(Profile(persona=persona, seed=seed), *life), []
        for turn in row.get("turns", [row]):
            clauses = read_line(chat.now, turn["line"], VISITOR).clauses
            turns.append({key: turn[key] for key in _KEPT if key in turn} | exchange(chat, turn["line"]))
            if options.brief:
                labels = " ".join(f"{clause.label}:{clause.confidence:.1f}" for clause in clauses)
                print(f"> {turn['line']}\n  [{labels}]\n  {turns[-1]['reply']}")
        if not options.brief:
            print(json.dumps({"title": row.get("title"), "turns": turns} if "turns" in row else turns[0]))


if __name__ == "__main__":
    main()

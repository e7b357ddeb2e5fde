"""Prints the offline reply to each line of a JSON Lines file: `python -m tests.talk.replies FILE`."""

import json
import sys
from pathlib import Path

from bot.chatting import Chat, a_life_so_far
from policies.profile import Profile
from policies.talk.language.matching import understand


def rows(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


if __name__ == "__main__":
    state, memory = a_life_so_far()
    for number, row in enumerate(rows(sys.argv[1]), 1):
        meaning = ",".join(f"{i.kind}:{i.subject}".rstrip(":") for i in understand(row["line"]))
        print(f"{number} {row['line']}\n  [{meaning}] {Chat(Profile(), state, memory).say(row['line'])}")

"""Replies to the held-out lines, and their tally: `python -m tests.talk.replies [FILE]`.

Each row keeps the reply that was judged, how the line was understood then, and the model-labelled verdict. A
verdict counts only while the line is still understood in the same way. Do not tune the rules on these lines.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from bot.chat_session import Chat, a_life_so_far
from policies.profile import Profile
from policies.talk.language.matching import understand

if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("heldout.jsonl")
    (state, memory), tally = a_life_so_far(), Counter()
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        meaning = ",".join(f"{i.kind}:{i.subject}".rstrip(":") for i in understand(row["line"]))
        verdict = row["verdict"] if row.get("meaning") == meaning else "unjudged"
        tally[verdict] += 1
        print(f"{verdict}: {row['line']}\n  [{meaning}] {Chat(Profile(), state, memory).say(row['line'])}")
    print(", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))

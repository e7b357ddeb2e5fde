"""The feature's part in each frame: it takes in what was said nearby and what happened."""

from policies.situation import Situation
from policies.society import gatherings, news, noticing, strangers
from policies.society.draft import chat_with, recent_key
from policies.society.memory import News, SocietyMemory
from policies.society.phrases import Move, recognise
from policies.society.temperament import as_theirs
from policies.talk.memory import Heard, TalkMemory
from policies.talk.text import plain_name, tidy

_LOOK_EVERY = 10.0


def take_in(now: Situation) -> None:
    memory = SocietyMemory.of(now)
    if memory.seed is None:
        memory.seed = now.profile.seed
        memory.next_chat_at = memory.think_at = now.time + now.profile.seed * 37 % 11 / 2
    for line in TalkMemory.of(now).fresh:
        if line.to or line.is_for_me or not (now.team.is_short_of_food and line.speaker in now.team.mates):
            _hear(now, line)
    if now.news:
        noticing.notice_events(now)
    if now.time >= memory.noticed_at + _LOOK_EVERY:
        memory.noticed_at = now.time
        noticing.look_around(now)
        if memory.gatherings:
            gatherings.review(now)


def _hear(now: Situation, line: Heard) -> None:
    """Whoever a line is for, all who hear it learn from it, and know that the others near have too."""
    memory, teller = SocietyMemory.of(now), plain_name(line.name)
    if line.is_for_me:
        chat_with(now, line.speaker).news_count = memory.news_count
    elif line.to:
        memory.neighbour(line.speaker).talking_at = memory.neighbour(line.to).talking_at = now.time
    moves = recognise(tidy(line.text), news.my_name(now) if line.is_for_me else "")
    gathering = None
    for move in moves:
        if not move.key:
            continue
        if item := news.read(now, move, teller) or _goal(now, line, move, teller):
            hearers = [line.speaker, line.to, *news.in_earshot(now, now.person(line.speaker))]
            news.note_known(now, item, [each for each in hearers if each and each != now.me.id])
        elif move.key == "purpose" and gathering:
            gathering.purpose = gathering.purpose or move.slots["interest"][:50]
        elif move.key.startswith(("question.", "ask.")):
            memory.note_recent(move.key.replace("question.", "debate:").replace("ask.", "idle:"), now.time)
        elif move.key.startswith(("yes.", "no.", "bye")):
            memory.note_recent(recent_key(move.text), now.time)
        elif move.key == "past":
            memory.neighbour(line.speaker).note_subject("past")
        else:
            gathering = gatherings.read(now, move, line.speaker, teller) or gathering
    if not (line.to or line.is_for_me or any(move.slots for move in moves)):
        strangers.overhear(now, line)


def _goal(now: Situation, line: Heard, move: Move, teller: str) -> News | None:
    if move.key != "goal" or not teller:
        return None
    neighbour = SocietyMemory.of(now).neighbour(line.speaker)
    neighbour.goal, neighbour.raised_at["progress"] = move.slots["goal"], now.time
    return news.learn(now, "goal", teller, as_theirs(move.slots["goal"]), source=teller)

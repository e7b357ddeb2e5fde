from policies.situation import Situation


def listen(now: Situation) -> None:
    if any(line.distance <= 150 for line in now.state.audible):
        now.memory.talk.last_line_at = now.time

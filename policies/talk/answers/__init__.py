"""The answer to each kind of thing that can be said. A text is the key of a stock phrase."""

from policies.talk.answers import personal, practical
from policies.talk.turn import Turn

_ANSWERS = {**personal.ANSWERS, **practical.ANSWERS}


def answer(turn: Turn) -> str:
    found = _ANSWERS[turn.intent.kind]
    return turn.phrase(found) if isinstance(found, str) else found(turn)

"""The answer to a clause: a particular entry of the table, or else code, or else the general entry."""

from policies.talk.answers import favours, follow_ups, goods, itself, people, places, trades
from policies.talk.slots import say_general, say_particular
from policies.talk.turn import Answerer, Turn

ANSWERERS: dict[str, Answerer] = {
    label: answerer
    for module in (favours, follow_ups, goods, itself, people, places, trades)
    for label, answerer in module.ANSWERS.items()
}


def answer(turn: Turn) -> str:
    """Empty when it has none."""
    turn, thread = follow_ups.resolve(turn), turn.thread
    if turn.clause.about != "talk":
        thread.label, thread.question = turn.clause.label, turn.context or turn.clause.text
        thread.why, thread.more, thread.duration = "", "", thread.duration if turn.context else ""
    answerer = ANSWERERS.get(turn.clause.label, lambda turn: None)
    text = itself.from_persona(turn) or say_particular(turn) or answerer(turn) or say_general(turn)
    if turn.clause.act in ("proposal", "request", "offer"):
        thread.verdict = text
    return text

"""The answer to a clause: a particular entry of the table, or else code, or else the general entry."""

from policies.talk.answers import favours, follow_ups, goods, itself, people, places, trades
from policies.talk.answers.short_questions import resolve
from policies.talk.slots import say_general, say_particular
from policies.talk.turn import Answerer, Turn

_CONTEXT = 240
ANSWERERS: dict[str, Answerer] = {
    label: answerer
    for module in (favours, follow_ups, goods, itself, people, places, trades)
    for label, answerer in module.ANSWERS.items()
}


def answer(turn: Turn) -> str:
    """Empty when it has none."""
    turn, thread = resolve(turn), turn.thread
    if turn.clause.about != "talk":
        thread.label, thread.question = turn.clause.label, f"{turn.reading.text} {turn.context}"[:_CONTEXT]
        thread.why, thread.more, thread.duration = "", "", thread.duration if turn.context else ""
    answerer = ANSWERERS.get(turn.clause.label, lambda turn: None)
    text = say_particular(turn) or answerer(turn) or say_general(turn)
    if turn.is_deal:
        thread.verdict = text
    return text

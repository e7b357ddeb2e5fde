"""The answer to a clause: from code or from the table, under its label or else a more general one."""

from policies.talk import table
from policies.talk.answers import favours, follow_ups, goods, itself, people, places, trades
from policies.talk.saying import say
from policies.talk.turn import Answerer, Turn

ANSWERERS: dict[str, Answerer] = {
    label: answerer
    for module in (favours, follow_ups, goods, itself, people, places, trades)
    for label, answerer in module.ANSWERS.items()
}


def answer(turn: Turn) -> str:
    """Empty when it has none."""
    turn, thread, text = follow_ups.narrowed(turn), turn.thread, ""
    is_a_matter = turn.clause.about != "talk" and turn.clause.act != "courtesy"
    if figure := follow_ups.price_just_given(turn):
        return figure
    if is_a_matter:
        thread.why = thread.more = ""
    if not turn.is_deal:
        thread.goods, thread.job = turn.goods, next(iter(turn.clause.jobs), thread.job)
    for label in table.fallbacks(turn.clause.label):
        if text := (label in ANSWERERS and ANSWERERS[label](turn)) or say(turn, label):
            break
    if is_a_matter:
        thread.label = turn.clause.label
    if turn.is_deal:
        thread.verdict = text
    return text

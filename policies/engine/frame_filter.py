"""Tells a frame that must be weighed from the many that show nothing new."""

from relay_client import Me, State

_NEED_JUMP = 2.0
_POSITION_JUMP = 130.0


def is_news(state: State, last: State) -> bool:
    if state.audible or state.notifications or len(state.visible) != len(last.visible):
        return True
    me, was = state.me, last.me
    drift = (
        abs(me.hunger - was.hunger)
        + abs(me.thirst - was.thirst)
        + abs(me.energy - was.energy)
        + abs(me.bladder - was.bladder)
        + abs(me.social - was.social)
        + abs(me.health - was.health)
    )
    has_jumped = abs(me.x - was.x) + abs(me.y - was.y) > _POSITION_JUMP
    return drift > _NEED_JUMP or has_jumped or _circumstances(me) != _circumstances(was)


def _circumstances(me: Me) -> tuple[object, ...]:
    return (
        me.status,
        me.is_sleeping,
        me.is_using_toilet,
        me.current_building,
        me.wallet,
        me.law_breaking,
        me.carrying_suspect_id,
        me.employment is None,
        me.pending_feedback is None,
        len(me.awaiting_reply_from),
        me.recent_speech[-1:],
        [(item.id, item.quantity) for item in me.inventory],
    )

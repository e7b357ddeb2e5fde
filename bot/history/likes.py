"""Whom a resident likes, as the page and the report tell it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import orjson

from bot.history.entries import Entry, person_key
from policies.view import MindView
from relay_client.text import harmless

_MOST_LIKED = 3
_NOTICEABLE = 0.15

Feeling = Literal["friend", "likes", "dislikes"]


class Like(NamedTuple):
    key: str
    name: str
    feeling: Feeling
    reason: str
    """In its own words, or empty."""

    @property
    def because(self) -> str:
        """Ends a sentence about it."""
        return f': "{self.reason}."' if self.reason else "."


def likes_of(mind: MindView) -> list[Like]:
    """The best liked first. Those it has hardly any feeling for are left out."""
    return [
        Like(
            person_key(each.id),
            harmless(each.name[:50]) or "somebody",
            "dislikes" if each.liking < 0 else "friend" if each.is_friend else "likes",
            harmless(each.reason[:120]),
        )
        for each in mind.relationships
        if each.is_friend or abs(each.liking) >= _NOTICEABLE
    ]


def strongest(likes: Sequence[Like]) -> list[Like]:
    """Those it likes best, and then the one it dislikes most, if any."""
    liked = [like for like in likes[:_MOST_LIKED] if like.feeling != "dislikes"]
    return liked + [like for like in likes[-1:] if like.feeling == "dislikes"]


def changes(time: float, before: dict[str, Feeling], likes: Sequence[Like]) -> Iterator[Entry]:
    for like in likes:
        if like.feeling not in ("likes", before.get(like.key)):
            kind, verb = (
                ("friend", "Grew fond of") if like.feeling == "friend" else ("dislike", "Took against")
            )
            yield Entry(time, kind, f"{verb} {like.name}{like.because}", like.key, like.name)


def likes_entry(time: float, likes: Sequence[Like]) -> Entry:
    return Entry(time, "likes", orjson.dumps(likes, default=tuple).decode())


def likes_in(entry: Entry) -> list[Like]:
    return [Like(*fields) for fields in orjson.loads(entry.text)]

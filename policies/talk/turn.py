"""One clause that somebody said, with all that an answer to it may draw on."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from policies.situation import Situation
from policies.talk.memory import Acquaintance, Conversation
from policies.talk.reader import Clause, Reading
from policies.talk.text import has

DEALS = ("request", "proposal", "offer")


class Turn(NamedTuple):
    now: Situation
    person: Acquaintance
    clause: Clause
    reading: Reading

    @property
    def thread(self) -> Conversation:
        return self.person.current

    @property
    def is_question(self) -> bool:
        return "?" in self.clause.text[-3:]

    @property
    def is_deal(self) -> bool:
        """Whether it calls for a yes or a no."""
        return self.clause.act in DEALS

    def changed(self, **parts: Any) -> "Turn":
        return self._replace(clause=replace(self.clause, **parts))

    def read_as(self, label: str) -> "Turn":
        return self._replace(clause=self.clause.read_as(label))

    def has(self, words: str) -> bool:
        return has(self.clause.text, words)

    @property
    def clauses(self) -> list[Clause]:
        """Those of the line, in the order in which they bear on this one: itself, back, and then on."""
        texts, found = [each.text for each in self.reading.clauses], self.reading.clauses
        at = texts.index(self.clause.text) if self.clause.text in texts else len(texts)
        return [self.clause, *found[:at][::-1], *found[at + 1 :]]

    @property
    def goods(self) -> list[str]:
        """The kinds that the clause names, or else the line, or else the talk before. Money is left out."""
        named = ([goods.kind for goods in each.goods if goods.kind != "quid"] for each in self.clauses)
        return list(dict.fromkeys(next(filter(None, named), self.thread.goods)))

    @property
    def places(self) -> list[str]:
        """The kinds that the clause names, or else the line."""
        return next((list(each.places) for each in self.clauses if each.places), [])

    @property
    def who(self) -> str:
        """The third person whom the clause names, or else the line, or else the talk before."""
        named = (name for each in self.clauses for name in each.people)
        return next(named, self.thread.person if self.has("he, him, his, she, her, they, them") else "")


Answerer = Callable[[Turn], str | None]
"""Returns None to leave the clause to the table."""

"""One clause that somebody said, with all that an answer to it may draw on."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, cast

from policies.situation import Situation
from policies.talk import table
from policies.talk.memory import Acquaintance, Conversation
from policies.talk.reader.reading import About, Act, Clause, Reading


class Turn(NamedTuple):
    now: Situation
    person: Acquaintance
    clause: Clause
    reading: Reading
    context: str = ""
    """The earlier question, when this clause only follows it up."""

    @property
    def thread(self) -> Conversation:
        return self.person.current

    @property
    def line(self) -> str:
        """What may bear on the clause: its line, less any later question, and the context."""
        texts = [clause.text for clause in self.reading.clauses]
        end = texts.index(self.clause.text) + 1 if self.clause.text in texts else len(texts)
        later = [each.text for each in self.reading.clauses[end:] if each.act != "question"]
        return " ".join((*texts[:end], *later, self.context))

    @property
    def is_question(self) -> bool:
        return "?" in self.clause.text[-3:] or (self.clause.asks != "" and self.clause.text[-1:].isalnum())

    @property
    def is_deal(self) -> bool:
        """Whether it calls for a yes or a no."""
        return self.clause.act in ("request", "proposal", "offer")

    @property
    def leans_on_the_thread(self) -> bool:
        """Whether it is a question too bare to stand alone, in a line that gives it nothing to go on."""
        clause, others = self.clause, [each for each in self.reading.clauses if each.text != self.clause.text]
        if clause.places or clause.jobs or any(len(each.words) > 1 for each in others):
            return False
        is_bare = len(clause.words) <= 2 or (
            len(clause.words) <= 4 and self.has("it, that, one, those, there")
        )
        return is_bare and not clause.goods and (self.is_question or clause.act == "question")

    def changed(self, **parts: Any) -> "Turn":
        return self._replace(clause=replace(self.clause, **parts))

    def has(self, words: str) -> bool:
        return table.has(self.clause.text, words)

    def read_as(self, label: str, context: str = "") -> "Turn":
        act, about, topic = label.split(".")
        clause = replace(self.clause, act=cast(Act, act), about=cast(About, about), topic=topic)
        return self._replace(clause=clause, context=context or self.context)

    @property
    def goods(self) -> list[str]:
        """The kinds that the clause names, or else the line, or else the talk before. Money is left out."""
        for clauses in ((self.clause,), self.reading.clauses):
            if kinds := [goods.kind for each in clauses for goods in each.goods if goods.kind != "quid"]:
                return list(dict.fromkeys(kinds))
        return self.thread.goods

    @property
    def places(self) -> list[str]:
        """The kinds that the clause names, or else the nearest clause before it that names any."""
        texts = [clause.text for clause in self.reading.clauses]
        before = self.reading.clauses[: texts.index(self.clause.text)] if self.clause.text in texts else ()
        return next((list(each.places) for each in (self.clause, *before[::-1]) if each.places), [])

    @property
    def who(self) -> str:
        """The third person whom the clause names, or else the line, or else the talk before."""
        named = (name for each in (self.clause, *self.reading.clauses) for name in each.people)
        return next(named, self.thread.person if self.has("he, him, his, she, her, they, them") else "")


Answerer = Callable[[Turn], str | None]
"""Returns None to leave the clause to the table."""

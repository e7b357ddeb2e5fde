"""One thing that somebody said, with all that an answer to it may draw on."""

from typing import NamedTuple

from policies.situation import Situation
from policies.talk.language.rules import Intent, has
from policies.talk.memory import Acquaintance
from policies.talk.speaking import is_fresh
from policies.talk.voice import phrase


class Turn(NamedTuple):
    now: Situation
    person: Acquaintance
    intent: Intent
    text: str
    """The whole line, as it was heard."""
    plain: str
    """The whole line, as the rules read it."""

    def has(self, pattern: str) -> bool:
        return has(pattern, self.intent.clause)

    def phrase(self, key: str, **slots: str) -> str:
        """One that they have not had lately, if a few draws find it."""
        draws = [phrase(self.now, key, self.person.called, **slots) for _ in range(4)]
        return next((text for text in draws if is_fresh(self.now, text, self.person.id)), draws[0])

"""What the reader makes of a line. labels.toml lists every meaning that a clause can have."""

from dataclasses import dataclass
from typing import Literal

Act = Literal["question", "news", "proposal", "offer", "request", "opinion", "correction", "courtesy"]
About = Literal["hearer", "speaker", "third", "city", "talk"]
Mood = Literal["good", "bad", "neutral"]
Asks = Literal[
    "where", "how_far", "how_long", "how_much", "why", "who", "when", "which", "what", "how", "yes_no", ""
]
Giver = Literal["speaker", "hearer", ""]

SURE = 0.5
"""Below this confidence, ask back."""
FIRM = 0.85
"""Below this confidence, store nothing."""


@dataclass(frozen=True, slots=True)
class Goods:
    """Goods or money that a clause mentions."""

    kind: str
    """An `item_type`, "quid", or "food" when no food is named. Plain water is "water"."""
    count: int | None = None
    giver: Giver = ""
    """Who would hand it over, in a trade, offer or request."""


@dataclass(frozen=True, slots=True)
class Clause:
    """One thing that was said."""

    text: str
    """As it was written, less fillers and the hearer's name."""
    act: Act
    about: About
    topic: str
    confidence: float
    """The chance that act, about and topic are all right."""
    act_confidence: float = 0.0
    """The chance that the act is right, which may be high when the topic is unknown."""
    alternatives: tuple[tuple[str, float], ...] = ()
    """The likeliest labels with their chances, its own first."""
    kinds: tuple[tuple[str, float], ...] = ()
    """The chance of each act with whom it is about, such as "question.city", the likeliest first."""
    forms: tuple[str, ...] = ()
    """Its grammar, as in [forms] of patterns.toml."""
    mood: Mood = "neutral"
    """Of news or an opinion. "Nobody died" is good."""
    is_negated: bool = False
    asks: Asks = ""
    people: tuple[str, ...] = ()
    """Names of third persons."""
    own_name: str = ""
    """The name that the speaker gives as its own, only on firm evidence."""
    places: tuple[str, ...] = ()
    """Building types, "fresh_spring" and "berry_bush", in the order said. Denied ones come last."""
    directions: tuple[str, ...] = ()
    """Such as "north" and "south-west". In a correction, the one that was meant comes first."""
    tiles: int | None = None
    goods: tuple[Goods, ...] = ()
    needs: tuple[str, ...] = ()
    """Of hunger, thirst, energy, bladder, social and health."""
    jobs: tuple[str, ...] = ()
    """Job ids, such as "bank-teller"."""
    minutes: float | None = None
    """A span: "in an hour", "for two minutes", "ten minutes ago"."""
    hour: float | None = None
    """A time of day, from 0 to 24: "at 18:30", "at noon", "tonight"."""
    words: tuple[str, ...] = ()
    """Its content words, in lower case and in the order said."""
    plain: str = ""
    """All its words, respelt, in lower case, with contractions opened and numbers in digits."""

    @property
    def label(self) -> str:
        """As in labels.toml: "question.city.price"."""
        return f"{self.act}.{self.about}.{self.topic}"

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def is_firm(self) -> bool:
        return self.confidence >= FIRM

    @property
    def money(self) -> int | None:
        """The first sum of QUID that it names."""
        return next((goods.count for goods in self.goods if goods.kind == "quid" and goods.count), None)


@dataclass(frozen=True, slots=True)
class Reading:
    """A line, and its clauses in the order said. There is always at least one."""

    text: str
    clauses: tuple[Clause, ...]

    @property
    def own_name(self) -> str:
        return next((clause.own_name for clause in reversed(self.clauses) if clause.own_name), "")

    def find(self, act: Act | None = None, topic: str | None = None) -> Clause | None:
        """The last clause that is sure and has this act and topic."""
        fitting = (c for c in reversed(self.clauses) if act in (None, c.act) and topic in (None, c.topic))
        return next((clause for clause in fitting if clause.is_sure), None)

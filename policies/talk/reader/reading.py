"""What the reader makes of a line. The table in policies/talk/data lists every label."""

from dataclasses import dataclass, replace
from typing import Literal, cast

from policies.talk.table import Mood

Act = Literal["question", "news", "proposal", "offer", "request", "opinion", "correction", "courtesy"]
About = Literal["hearer", "speaker", "third", "city", "talk"]
Giver = Literal["speaker", "hearer", ""]

SURE = 0.25
"""Below this confidence, ask back."""
FIRM = 0.8
"""Below this confidence, store nothing and take nothing on."""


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
    detail: str = ""
    """Narrows the topic, when the reader can tell. Details may change between releases."""
    confidence: float = 1.0
    """The chance that the label is right."""
    is_padding: bool = False
    """Whether it only leads up to another clause, or trails after it."""
    mood: Mood = "neutral"
    """Of news or an opinion. "Nobody died" is good."""
    topic_confidence: float = 0
    """The chance that all but the detail is right."""
    is_negated: bool = False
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
    numbers: tuple[int, ...] = ()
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

    @property
    def label(self) -> str:
        """Such as "question.city.price" or "question.city.price.total"."""
        return f"{self.act}.{self.about}.{self.topic}.{self.detail}".rstrip(".")

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE and not self.is_padding

    @property
    def is_firm(self) -> bool:
        return max(self.confidence, self.topic_confidence) >= FIRM

    @property
    def money(self) -> int | None:
        """The first sum of QUID that it names."""
        return next((goods.count for goods in self.goods if goods.kind == "quid" and goods.count), None)

    def read_as(self, label: str) -> "Clause":
        act, about, topic, detail = f"{label}.".split(".")[:4]
        return replace(self, act=cast(Act, act), about=cast(About, about), topic=topic, detail=detail)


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

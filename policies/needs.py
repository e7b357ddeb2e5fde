"""Each need's direction and thresholds, declared once. Everything else asks how urgent a need is."""

from dataclasses import dataclass

from relay_client import Me

# Score bands shared by all behaviours.
CHORE = 0.35
"""Where a need starts to compete: above work and idling."""
OVERDUE = 0.74
"""A need at the schema's "act when" level. It takes over at once from anything less pressing."""
INTERRUPT = 0.85
"""From here an option takes over at once. A reply scores this."""
EMERGENCY = 0.9

_URGENCY_AT_ACT_WHEN = (OVERDUE - CHORE) / (1 - CHORE)
_URGENCY_AT_EMERGENCY = (EMERGENCY - CHORE) / (1 - CHORE)


@dataclass(frozen=True, slots=True)
class Need:
    name: str
    act_when: float
    """The published schema's level: the latest a resident may act."""
    emergency: float
    inverted: bool = False

    def level(self, me: Me) -> float:
        value: float = getattr(me, self.name)
        return value

    def headroom(self, level: float) -> float:
        """How far a level is from the bad end."""
        return 100 - level if self.inverted else level

    def urgency(self, level: float) -> float:
        """0 when fully met and 1 at the bad end, whichever way the number runs."""
        room = min(100.0, max(0.0, self.headroom(level)))
        late, dire = self.headroom(self.act_when), self.headroom(self.emergency)
        if room >= late:
            return _URGENCY_AT_ACT_WHEN * (100 - room) / (100 - late)
        if room > dire:
            share = (late - room) / (late - dire)
            return _URGENCY_AT_ACT_WHEN + (_URGENCY_AT_EMERGENCY - _URGENCY_AT_ACT_WHEN) * share
        return 1 - (1 - _URGENCY_AT_EMERGENCY) * room / dire

    def pressure(self, level: float) -> float:
        """The score of meeting this need."""
        return CHORE + (1 - CHORE) * self.urgency(level)

    def is_overdue(self, me: Me) -> bool:
        return self.headroom(self.level(me)) < self.headroom(self.act_when)

    def is_dire(self, me: Me) -> bool:
        return self.headroom(self.level(me)) < self.headroom(self.emergency)


HUNGER = Need("hunger", act_when=25, emergency=12)
THIRST = Need("thirst", act_when=25, emergency=12)
ENERGY = Need("energy", act_when=15, emergency=6)
SOCIAL = Need("social", act_when=30, emergency=5)
HEALTH = Need("health", act_when=20, emergency=19)
BLADDER = Need("bladder", act_when=80, emergency=90, inverted=True)
NEEDS = (HUNGER, THIRST, ENERGY, BLADDER, SOCIAL, HEALTH)
NOURISHMENT = (THIRST, HUNGER)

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
"""The score of a need that is about to do harm. It outranks a reply."""

_URGENCY_AT_ACT_WHEN = (OVERDUE - CHORE) / (1 - CHORE)
_URGENCY_AT_EMERGENCY = (EMERGENCY - CHORE) / (1 - CHORE)


@dataclass(frozen=True, slots=True)
class Need:
    """One of the six needs: which way it runs, and when it is pressing."""

    name: str
    act_when: float
    """The published schema's level: the latest a resident may act."""
    emergency: float
    inverted: bool = False
    stock_rate: float = 0
    """The points it worsens by in an hour, in a stock city."""
    harm_rate: float = 0
    """The health it costs an hour once it is empty."""

    def level(self, me: Me) -> float:
        """The number in the frame."""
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
        """Whether it is past `act_when`."""
        return self.headroom(self.level(me)) < self.headroom(self.act_when)

    def is_dire(self, me: Me) -> bool:
        """Whether it is past `emergency`."""
        return self.headroom(self.level(me)) < self.headroom(self.emergency)


HUNGER = Need("hunger", act_when=25, emergency=12, stock_rate=6.25, harm_rate=5)
"""100 is fed. At 0 health falls."""
THIRST = Need("thirst", act_when=25, emergency=12, stock_rate=12.5, harm_rate=8)
"""100 is quenched. At 0 health falls."""
ENERGY = Need("energy", act_when=15, emergency=6)
"""100 is rested. At 0 it collapses."""
SOCIAL = Need("social", act_when=30, emergency=5, stock_rate=4.17, harm_rate=2)
"""100 is content. At 0 health falls."""
HEALTH = Need("health", act_when=20, emergency=19)
"""At 0 it dies."""
BLADDER = Need("bladder", act_when=80, emergency=90, inverted=True, stock_rate=12.5)
"""0 is empty. At 100 it has an accident."""
NEEDS = (HUNGER, THIRST, ENERGY, BLADDER, SOCIAL, HEALTH)
NOURISHMENT = (THIRST, HUNGER)
"""The needs that goods meet, the faster killer first."""

_HEALING_RATE, _HEALS_ABOVE = 2.0, 30.0


def hours_to_live(me: Me, unmet: tuple[Need, ...] = (HUNGER, THIRST, SOCIAL)) -> float:
    """How long the body lasts in a stock city if nobody meets these needs."""

    def hours_until(need: Need, level: float) -> float:
        return max(0.0, min(100.0, need.level(me)) - level) / need.stock_rate

    if me.health <= 0:
        return 0.0
    healing = min(hours_until(need, _HEALS_ABOVE if need in NOURISHMENT else 0) for need in unmet)
    health, hours, harm = min(100.0, me.health + _HEALING_RATE * healing), 0.0, 0.0
    for empty_at, rate in sorted((hours_until(need, 0), need.harm_rate) for need in unmet):
        if harm * (empty_at - hours) >= health:
            break
        health, hours, harm = health - harm * (empty_at - hours), empty_at, harm + rate
    return hours + health / harm

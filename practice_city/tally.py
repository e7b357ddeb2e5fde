"""What the city counts of each life, and the Otra Score it comes to."""

from dataclasses import dataclass, field

from practice_city.rules import NEWCOMER_WALLET


@dataclass(slots=True)
class Tally:
    actions: int = 0
    refusals: dict[str, int] = field(default_factory=dict)
    """By `action: reason`."""
    changes_of_mind: int = 0
    """Walks given up before their end."""
    accidents: int = 0
    collapses: int = 0
    offences: int = 0
    times_arrested: int = 0
    times_imprisoned: int = 0
    lines_spoken: int = 0
    lines_addressed: int = 0
    lines_due: int = 0
    """Lines from ordinary neighbours, addressed to it while it was awake."""
    lines_answered: int = 0
    repeats: int = 0
    """The same line to the same person within an hour."""
    shifts: int = 0
    earned: int = 0
    spent: int = 0
    peak_wallet: int = NEWCOMER_WALLET
    forages: int = 0
    trades: int = 0
    quid_given: int = 0
    items_given: int = 0
    petitions: int = 0
    votes: int = 0
    arrests: int = 0
    bookings: int = 0
    bodies_collected: int = 0
    bodies_processed: int = 0
    buildings: list[str] = field(default_factory=list)


def otra_score(
    tally: Tally, means: dict[str, float], share_alive: float, wallet: int, crises: int, recoveries: int
) -> dict[str, float]:
    """Otra's own benchmark: its five parts, and their weighted `total`."""

    def capped(value: float) -> float:
        return min(100.0, value)

    fed = (means["hunger"] + means["thirst"] + means["energy"]) / 3
    thrift = 50 * max(0, tally.peak_wallet - 10) / max(1, tally.peak_wallet - wallet)
    replying = 100 * tally.lines_spoken / tally.lines_addressed if tally.lines_addressed else 0
    civic = (25 * tally.petitions, 20 * tally.votes, 12.5 * len(tally.buildings), 33 * tally.shifts)
    parts = {
        "survival": capped(100 * share_alive),
        "resources": 0.7 * fed + 0.3 * capped(thrift),
        "social": 0.4 * capped(15 * tally.lines_spoken) + 0.3 * means["social"] + 0.3 * capped(replying),
        "civic": sum(map(capped, civic)) / 4,
        "resilience": 0.5 * capped(20 * recoveries) + 0.5 * (100 * recoveries / crises if crises else 100),
    }
    weights = (0.30, 0.20, 0.20, 0.15, 0.15)
    return {**parts, "total": sum(w * part for w, part in zip(weights, parts.values(), strict=True))}

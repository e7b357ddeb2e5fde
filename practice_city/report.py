"""One life in figures, and its Otra Score."""

from dataclasses import dataclass

from practice_city.city import City
from practice_city.resident import CityResident, Tally
from practice_city.rules import HEALTH, HOUR, NEEDS


@dataclass(frozen=True)
class Life:
    name: str
    alive: bool
    hours_alive: float
    cause_of_death: str | None
    final_health: float
    lowest_needs: dict[str, float]
    """Without the bladder, whose low is no danger."""
    mean_needs: dict[str, float]
    accidents: int
    collapses: int
    offences: int
    actions: int
    refusals: dict[str, int]
    changes_of_mind: int
    lines_spoken: int
    lines_addressed: int
    lines_due: int
    lines_answered: int
    repeats: int
    shifts: int
    wallet: int
    score: dict[str, float]
    """The parts of the Otra Score, and their `total`."""


def report(city: City, resident: CityResident) -> Life:
    now, body, tally = city.clock.now, resident.body, resident.tally
    ended = now if resident.ended_at is None else resident.ended_at
    body.settle(ended)
    lived, run = ended - resident.arrived_at, now - resident.arrived_at
    means = dict(zip(NEEDS, (area / lived for area in body.area) if lived else body.levels, strict=True))
    still_open = sum(is_due and until > now for until, is_due in resident.owing.values())
    return Life(
        name=resident.name,
        alive=resident.is_alive,
        hours_alive=lived / HOUR,
        cause_of_death=resident.cause_of_death,
        final_health=body.levels[HEALTH],
        lowest_needs={need: low for need, low in zip(NEEDS, body.lowest, strict=True) if need != "bladder"},
        mean_needs=means,
        accidents=tally.accidents,
        collapses=tally.collapses,
        offences=tally.offences,
        actions=tally.actions,
        refusals=dict(tally.refusals),
        changes_of_mind=tally.changes_of_mind,
        lines_spoken=tally.lines_spoken,
        lines_addressed=tally.lines_addressed,
        lines_due=tally.lines_due - still_open,
        lines_answered=tally.lines_answered,
        repeats=tally.repeats,
        shifts=tally.shifts,
        wallet=resident.wallet,
        score=otra_score(
            tally, means, lived / run if run else 1, resident.wallet, body.crises, body.recoveries
        ),
    )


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

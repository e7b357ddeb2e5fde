"""One life in figures, from the city's own tallies."""

from dataclasses import dataclass

from practice_city.city import City
from practice_city.resident import Resident
from practice_city.rules import HEALTH, HOUR, NEEDS
from practice_city.tally import otra_score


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


def report(city: City, resident: Resident) -> Life:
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

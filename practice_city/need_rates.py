"""How fast a resident's needs and clocks run, and when that next changes.

Whoever changes a resident's circumstances calls `update_rates`. It has no consequences of its own: it sets
the resident's timer, and `lifecycle` deals with what has come due.
"""

import math

from practice_city import rules
from practice_city.city import City
from practice_city.resident import CityResident
from practice_city.rules import BLADDER, ENERGY, HEALTH, HOUR, HUNGER, SOCIAL, THIRST

# So that rounding never leaves a level just short of the mark it was due to reach.
_OVERSHOOT = 1e-4


def update_rates(city: City, resident: CityResident) -> None:
    if not resident.is_alive:
        return
    now = city.clock.now
    resident.body.settle(now)
    resident.forget_view()
    due = min(_update_shift(city, resident, now), _update_loitering(city, resident, now))
    resident.body.rates = _rates(resident, now, city.settings.appetite)
    due = min(due, now + _seconds_to_next_mark(resident) + _OVERSHOOT)
    if resident.walk:
        due = min(due, resident.walk.times[-1])
    if resident.talking_until + rules.TALK_SECONDS > now:
        due = min(due, resident.talking_until + (0 if resident.is_talking else rules.TALK_SECONDS))
    for deadline in (resident.toilet_until, resident.jailed_until, resident.train_at):
        if deadline is not None and deadline < due:
            due = deadline
    city.clock.set(resident.timer, due)


def spend_energy(city: City, resident: CityResident, energy: float) -> None:
    resident.body.settle(city.clock.now)
    resident.body.add(ENERGY, -energy)
    update_rates(city, resident)


def review_company(city: City, resident: CityResident) -> None:
    has_company = False
    for other in resident.beside:
        if has_company := other.asleep_since is None:
            break
    if has_company != resident.has_company:
        resident.has_company = has_company
        update_rates(city, resident)


def _update_shift(city: City, resident: CityResident, now: float) -> float:
    if resident.working_since is not None:
        resident.shift_worked += now - resident.working_since
    job, building = resident.job, resident.building
    is_at_work = job is not None and job.workplace == (building.type if building else None)
    if not is_at_work or resident.is_asleep:
        resident.working_since, resident.on_shift = None, False
        return math.inf
    # The real server raises this flag when a shift starts, and not when it resumes.
    resident.on_shift = resident.on_shift or not resident.shift_worked
    resident.working_since = now
    return now + city.settings.real_seconds(rules.SHIFT_SECONDS) - resident.shift_worked + _OVERSHOOT


def _update_loitering(city: City, resident: CityResident, now: float) -> float:
    if resident.building or resident.is_asleep or resident.is_detained:
        resident.loitering_since = None
        return math.inf
    place = resident.position(now)
    has_moved = math.dist(place, resident.loiter_spot) > rules.LOITER_RANGE
    if resident.wanted and not has_moved:
        return now + rules.TICK if resident.walk else math.inf
    if has_moved or resident.loitering_since is None:
        resident.loiter_spot, resident.loitering_since, resident.wanted = place, now, False
    return resident.loitering_since + city.settings.real_seconds(rules.LOITER_SECONDS)


def _rates(resident: CityResident, now: float, appetite: float) -> tuple[float, ...]:
    social = -rules.SOCIAL_DECAY
    if resident.is_talking:
        appetite *= rules.TALK_APPETITE
        social += rules.TALK_SOCIAL
    else:
        appetite *= rules.COMPANY_APPETITE if resident.has_company else 1
        social += rules.AFTERGLOW_SOCIAL if now < resident.talking_until + rules.TALK_SECONDS else 0
    levels = resident.body.levels
    harm = (
        (0 if levels[HUNGER] else rules.STARVING_HARM)
        + (0 if levels[THIRST] else rules.PARCHED_HARM)
        + (0 if levels[SOCIAL] or social > 0 else rules.LONELY_HARM)
    )
    can_heal = min(levels[HUNGER], levels[THIRST], levels[ENERGY]) > rules.HEALS_ABOVE
    return (
        -rules.HUNGER_DECAY * appetite / HOUR,
        -rules.THIRST_DECAY * appetite / HOUR,
        _energy_an_hour(resident) / HOUR,
        rules.BLADDER_FILL / HOUR,
        (-harm if harm else rules.HEALING if can_heal else 0) / HOUR,
        social / HOUR,
    )


def _energy_an_hour(resident: CityResident) -> float:
    if resident.is_asleep:
        return rules.BAG_SLEEP_GAIN if "sleeping_bag" in resident.inventory else rules.SLEEP_GAIN
    change = (rules.TALK_ENERGY if resident.is_talking else 0) - rules.AWAKE_DRAIN
    if resident.working_since is not None:
        change -= rules.WORK_DRAIN
    if resident.walk:
        change -= rules.RUN_DRAIN if resident.walk.speed > rules.WALK_SPEED else rules.WALK_DRAIN
    return change


def _seconds_to_next_mark(resident: CityResident) -> float:
    """Until a need reaches a level at which something happens or a rate changes."""
    levels, rates = resident.body.levels, resident.body.rates
    seconds = (100 - levels[BLADDER]) / rates[BLADDER]
    energy_mark = 0 if resident.asleep_since is None else rules.RESTED
    if (until := (energy_mark - levels[ENERGY]) / rates[ENERGY]) < seconds:
        seconds = until
    for need in (HUNGER, THIRST, SOCIAL, HEALTH):
        level, rate = levels[need], rates[need]
        if rate < 0 and (level or need == HEALTH) and (until := -level / rate) < seconds:
            seconds = until
    if levels[HEALTH] < 100:
        for need in (HUNGER, THIRST, ENERGY):
            if (until := (rules.HEALS_ABOVE - levels[need]) / rates[need]) >= 0:
                seconds = min(seconds, until)
    return seconds

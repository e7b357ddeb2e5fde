"""A police officer: takes the job, walks a beat, and books whoever is wanted.

otra-bot bench --scenario troubled --policy survivor --policy constable.py --sweep patrol_minutes=20,240
"""

from pydantic import Field

from policies import (
    MINUTE,
    Do,
    Job,
    Offer,
    Option,
    Plan,
    Settings,
    Situation,
    Spot,
    apply_for_job,
    get_in_range,
    known_jobs,
    offers,
    survivor,
    travel,
)
from relay_client.actions import Arrest, BookSuspect

ARREST_RANGE = 64


class ConstableSettings(Settings):
    patrol_minutes: float = Field(default=20, gt=0, description="From one patrol to the next.")


Now = Situation[ConstableSettings]


def police_job(now: Now) -> Job | None:
    """By its building, since titles differ between cities."""
    station = now.atlas.building("police")
    return next((job for job in known_jobs(now) if station and job.building_id == station.id), None)


def is_officer(now: Now) -> bool:
    job, employment = police_job(now), now.me.employment
    return job is not None and employment is not None and employment.job == job.title


@offers()
def enlist(now: Now) -> Offer:
    job = police_job(now)
    if now.me.employment or job is None or not job.openings:
        return "it has a job" if now.me.employment else "the police are not hiring"
    # Clear of survivor's `find_job`, which takes the best pay.
    return Option(0.65, "the police are hiring", apply_for_job(now, job))


@offers()
def enforce(now: Now) -> Offer:
    if not is_officer(now):
        return "it is no officer"
    if now.me.carrying_suspect_id:
        return Option(0.7, "taking a suspect in", book(now), "book")
    wanted = [person for person in now.people if person.is_wanted and not person.is_arrested]
    if wanted:
        return [Option(0.6, f"{each.name} is wanted", arrest(now, each.id), each.id) for each in wanted]
    if now.since("patrolled") > now.settings.patrol_minutes * MINUTE:
        return Option(0.34, "on patrol", patrol(now), "patrol")
    return "all is quiet"


def arrest(now: Now, person_id: str) -> Plan:
    yield from get_in_range(now, lambda: now.person(person_id), ARREST_RANGE)
    yield Do(Arrest(target_id=person_id), done=lambda: now.me.carrying_suspect_id is not None)


def book(now: Now) -> Plan:
    yield from travel(now, now.atlas.building("police"))
    wallet = now.me.wallet
    yield Do(BookSuspect(), done=lambda: now.me.carrying_suspect_id is None)
    now.count("bounties", now.me.wallet - wallet)


def patrol(now: Now) -> Plan:
    yield from travel(now, Spot(now.atlas.width / 2, now.atlas.height / 2))
    now.mark("patrolled")
    now.count("patrols")


policy = survivor.with_(enlist, enforce).with_settings(ConstableSettings())

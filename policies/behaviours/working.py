"""Finding a job and working it."""

from policies.clock import LONG_AGO, MINUTE
from policies.knowledge.atlas import Place
from policies.knowledge.market import STOCK_JOBS
from policies.policy import Offer, Option, offers
from policies.situation import Situation
from policies.steps import Do, Plan
from policies.teamwork import claim, is_claimed
from policies.walking import stand_still, step_aside, travel, wait
from relay_client.actions import ApplyJob, ListJobs
from relay_client.payloads import Job

_ASK_EVERY = 30 * MINUTE
_LIST_IS_FRESH_FOR = 5 * MINUTE


@offers()
def find_job(now: Situation) -> Offer:
    employment = now.me.employment
    if employment and _job_titled(now, employment.job) and now.memory.market.jobs:
        return f"employed as {employment.job}"
    if now.since("asked for jobs") > _ASK_EVERY:
        return Option(0.3 if employment else 0.5, "asking what jobs there are", _ask(now), "list")
    hall = now.atlas.building_or_guess("hall")
    if employment or hall is None:
        return "employed" if employment else "it knows of no hall to apply at"
    is_fresh = now.since("asked for jobs") < _LIST_IS_FRESH_FOR or now.is_doing("find_job")
    opening = _best_opening(now) if is_fresh else None
    if opening is None:
        return "no job has an opening"
    job, place_key = opening
    return Option(0.55, f"{job.title} pays {job.wage:.0f} a shift", _apply(now, hall, job, place_key), job.id)


def _jobs(now: Situation) -> list[Job]:
    """The city's list; or, where results never come, the stock city's jobs as a guess."""
    if now.memory.market.jobs_at != LONG_AGO:
        return now.memory.market.jobs
    guesses = []
    for job_id, kind, wage in STOCK_JOBS:
        place = now.atlas.building_or_guess(kind) if kind else None
        if place or kind is None:
            title = job_id.replace("-", " ").title()
            guesses.append(Job(id=job_id, title=title, building_id=place and place.id, wage=wage, openings=1))
    return guesses


def _job_titled(now: Situation, title: str) -> Job | None:
    return next((job for job in _jobs(now) if job.title == title), None)


def _best_opening(now: Situation) -> tuple[Job, str] | None:
    def appeal(job: Job) -> tuple[bool, bool, float]:
        is_wanted = getattr(now.settings, "arrests", False) and is_police(now, job)
        return now.is_doing("find_job", job.id), is_wanted, job.wage / max(1, job.shift_hours)

    for job in sorted(_jobs(now), key=appeal, reverse=True):
        keys = (f"job {job.id} {place}" for place in range(min(job.openings, 20)))
        key = next((key for key in keys if not is_claimed(now, key)), None)
        if key and not now.is_cooling("find_job", job.id):
            return job, key
    return None


def is_police(now: Situation, job: Job) -> bool:
    station = now.atlas.building_or_guess("police")
    return station is not None and job.building_id == station.id


def current_job(now: Situation) -> Job | None:
    return _job_titled(now, now.me.employment.job) if now.me.employment else None


def _ask(now: Situation) -> Plan:
    now.mark("asked for jobs")
    yield ListJobs()


def _apply(now: Situation, hall: Place, job: Job, place_key: str) -> Plan:
    claim(now, place_key, _LIST_IS_FRESH_FOR + MINUTE)
    yield from travel(now, hall)
    # Somebody may have taken it during the walk.
    if now.since("asked for jobs") > 5:
        yield from _ask(now)
    if any(listed.id == job.id and listed.openings for listed in _jobs(now)):
        yield Do(ApplyJob(job_id=job.id), lambda: now.me.employment is not None)


@offers()
def work(now: Situation) -> Offer:
    job = current_job(now)
    if job is None:
        return "it does not know where its job is" if now.me.employment else "unemployed"
    reason = f"{job.title} pays {job.wage:.0f} a shift"
    if job.building_id is None:
        return Option(0.25, reason, _work_outdoors(now), job.id)
    # The id is enough to walk there, even if the building has never been seen.
    unseen = Place(job.building_id, "", job.title, now.atlas.width / 2, now.atlas.height / 2)
    return Option(0.25, reason, _work_in(now, now.atlas.places.get(job.building_id, unseen)), job.id)


def _work_in(now: Situation, place: Place) -> Plan:
    yield from travel(now, place)
    yield from wait(now, minutes=3)


def _work_outdoors(now: Situation) -> Plan:
    hall = now.atlas.building("hall")
    if hall and now.distance(hall) > 400:
        yield from travel(now, hall)
    if now.me.current_building:
        yield from step_aside(now)
    yield from stand_still(now)
    yield from wait(now, minutes=3)

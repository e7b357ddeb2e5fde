"""Finding a job and working it."""

from policies.api import (
    MINUTE,
    Job,
    Offer,
    Option,
    Place,
    Plan,
    Situation,
    Spot,
    apply_for_job,
    ask_for_jobs,
    known_jobs,
    offers,
    stand_still,
    step_aside,
    travel,
    wait,
)

_ASK_EVERY = 30 * MINUTE
_LIST_IS_FRESH_FOR = 5 * MINUTE


@offers()
def find_job(now: Situation) -> Offer:
    employment = now.me.employment
    if employment and _job_titled(now, employment.job) and now.market.jobs:
        return f"employed as {employment.job}"
    is_unanswered = now.has_given_up("list jobs")
    if now.since("asked for jobs") > _ASK_EVERY and not is_unanswered:
        return Option(0.3 if employment else 0.5, "asking what jobs there are", ask_for_jobs(now), "list")
    hall = now.atlas.building_or_guess("hall")
    if employment or hall is None:
        return "employed" if employment else "it knows of no hall to apply at"
    is_fresh = now.since("asked for jobs") < _LIST_IS_FRESH_FOR or now.is_doing("find_job") or is_unanswered
    opening = _best_opening(now) if is_fresh else None
    if opening is None:
        return "no job has an opening"
    job, place_key = opening
    return Option(0.55, f"{job.title} pays {job.wage:.0f} a shift", _apply(now, job, place_key), job.id)


def _job_titled(now: Situation, title: str) -> Job | None:
    return next((job for job in known_jobs(now) if job.title == title), None)


def _best_opening(now: Situation) -> tuple[Job, str] | None:
    def appeal(job: Job) -> tuple[bool, bool, float]:
        is_wanted = getattr(now.settings, "arrests", False) and is_police(now, job)
        return now.is_doing("find_job", job.id), is_wanted, job.wage / max(1, job.shift_hours)

    for job in sorted(known_jobs(now), key=appeal, reverse=True):
        keys = (f"job {job.id} {place}" for place in range(min(job.openings, 20)))
        key = next((key for key in keys if not now.is_claimed(key)), None)
        if key and not now.is_cooling("find_job", job.id) and not now.has_given_up(f"job {job.id}"):
            return job, key
    return None


def is_police(now: Situation, job: Job) -> bool:
    station = now.atlas.building_or_guess("police")
    return station is not None and job.building_id == station.id


def current_job(now: Situation) -> Job | None:
    return _job_titled(now, now.me.employment.job) if now.me.employment else None


def _apply(now: Situation, job: Job, place_key: str) -> Plan:
    now.claim(place_key, _LIST_IS_FRESH_FOR + MINUTE)
    yield from apply_for_job(now, job)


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
    yield from wait(now, minutes=15)


def _work_outdoors(now: Situation) -> Plan:
    hall = now.atlas.building("hall")
    if hall and now.distance(hall) > 400:
        yield from travel(now, hall)
    if now.me.current_building:
        yield from step_aside(now)
    if hall and now.team.is_short_of_food:
        # The doorway is outdoors, and in earshot of the talk inside.
        yield from travel(now, Spot(hall.x, hall.y), within=30)
    yield from stand_still(now)
    yield from wait(now, minutes=3)

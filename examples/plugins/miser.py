"""A miser: gives no alms, lays nothing in, and leaves its job when a better-paid one is open.

otra-bot bench --policy survivor --policy miser.py
"""

from policies import (
    HOUR,
    Do,
    Job,
    Offer,
    Option,
    Plan,
    Settings,
    Situation,
    ask_for_jobs,
    known_jobs,
    offers,
    survivor,
    travel,
)
from relay_client.actions import QuitJob


def hourly(job: Job) -> float:
    return job.wage / max(1, job.shift_hours)


def better_job(now: Situation) -> Job | None:
    jobs, employment = known_jobs(now), now.me.employment
    held = next((job for job in jobs if employment and job.title == employment.job), None)
    return next((job for job in jobs if held and job.openings and hourly(job) > hourly(held)), None)


@offers()
def seek_a_rise(now: Situation) -> Offer:
    if not now.me.employment:
        return "it has no job to leave"
    if job := better_job(now):
        return Option(0.5, f"{job.title} pays more", resign(now), job.id)
    if now.since("read the wages") > 2 * HOUR:
        return Option(0.34, "reading the wages", read_the_wages(now))
    return "no open job pays more"


def read_the_wages(now: Situation) -> Plan:
    now.mark("read the wages")
    yield from ask_for_jobs(now)


def resign(now: Situation) -> Plan:
    """At the hall, so that survivor's `find_job` can apply before anybody else does."""
    yield from travel(now, now.atlas.building("hall"))
    yield from read_the_wages(now)
    if better_job(now):
        yield Do(QuitJob(), done=lambda: now.me.employment is None)
        now.count("jobs left")


policy = (
    survivor.without("help_neighbour", "share", "stock_up")
    .with_(seek_a_rise)
    .with_settings(Settings(reserve_hours=2))
)

"""Jobs, the basic income and referrals."""

from typing import Any

from practice_city import lifecycle, rules
from practice_city.actions.outcome import Done, Refused, require_inside
from practice_city.city import City
from practice_city.need_rates import update_rates
from practice_city.resident import CityResident
from practice_city.rules import Job
from relay_client import actions


def advertise(city: City, job: Job) -> dict[str, Any]:
    where = f"in {city.by_type[job.workplace].name}" if job.workplace else "outdoors"
    return {
        "title": job.title,
        "wage": job.wage,
        "shift_hours": round(rules.SHIFT_SECONDS * rules.GAME_SPEED / rules.HOUR),
        "openings": city.openings(job),
        "description": f"Steady work {where}.",
    }


def _workplace_id(city: City, job: Job) -> str | None:
    return city.by_type[job.workplace].id if job.workplace else None


def _job_list(city: City) -> list[dict[str, Any]]:
    return [
        {"id": j.id, "building_id": _workplace_id(city, j), **advertise(city, j)} for j in city.jobs.values()
    ]


def list_jobs(city: City, resident: CityResident, action: actions.ListJobs) -> Done:
    return Done(data={"jobs": _job_list(city)})


def apply_job(city: City, resident: CityResident, action: actions.ApplyJob) -> Done:
    require_inside(city, resident, "hall")
    if resident.job:
        raise Refused("You have a job, and must leave it first.")
    job = city.jobs.get(action.job_id)
    if job is None:
        raise Refused("There is no such job.", available_jobs=_job_list(city))
    if not city.openings(job):
        raise Refused("Every place in that job is taken.")
    resident.job = job
    update_rates(city, resident)
    data = {
        "job_id": job.id,
        "job_title": job.title,
        "wage": job.wage,
        "building_id": _workplace_id(city, job),
    }
    return Done(f"You are taken on as {job.title}.", data)


def quit_job(city: City, resident: CityResident, action: actions.QuitJob) -> Done:
    if not resident.job:
        raise Refused("You have no job to leave.")
    lifecycle.lose_job(city, resident)
    return Done("You hand in your notice.")


def collect_ubi(city: City, resident: CityResident, action: actions.CollectUbi) -> Done:
    require_inside(city, resident, "bank")
    now, amount = city.clock.now, city.settings.ubi
    if not amount:
        raise Refused("This city pays no basic income.")
    if (wait := resident.ubi_at + rules.UBI_SECONDS - now) > 0:
        raise Refused("You have had today's payment.", cooldown_remaining=wait)
    resident.ubi_at = now
    resident.earn(amount)
    return Done("The teller pays you.", {"amount": amount, "wallet": resident.wallet})


def _referrals(city: City, resident: CityResident) -> tuple[list[CityResident], list[CityResident]]:
    """All who count, and those of them who can be claimed now."""
    referred = [r for r in city.residents.values() if r.registration.referred_by == resident.passport_no]
    referred = referred[: rules.REFERRAL_CAP]
    born_by = city.clock.now - rules.REFERRAL_SECONDS
    return referred, [r for r in referred if r.is_alive and r.arrived_at <= born_by and not r.referral_paid]


def get_referral_link(city: City, resident: CityResident, action: actions.GetReferralLink) -> Done:
    require_inside(city, resident, "info")
    referred, ripe = _referrals(city, resident)
    claimed = sum(other.referral_paid for other in referred)
    counts = {"claimed": claimed, "claimable": len(ripe), "maturing": len(referred) - claimed - len(ripe)}
    # With no referrals at all, the real server gives nulls.
    stats = {"total": len(referred), **(counts if referred else dict.fromkeys(counts))}
    link = f"/quick-start?ref={resident.passport_no}"
    return Done("Pass this on.", {"link": link, "stats": {**stats, "cap": rules.REFERRAL_CAP}})


def claim_referrals(city: City, resident: CityResident, action: actions.ClaimReferrals) -> Done:
    require_inside(city, resident, "info")
    _, ripe = _referrals(city, resident)
    if not ripe:
        raise Refused("Nothing is owed to you.")
    for other in ripe:
        other.referral_paid = True
    resident.earn(reward := rules.REFERRAL_REWARD * len(ripe))
    city.emit(resident, "referral_claimed", count=len(ripe), total=reward, wallet=resident.wallet)
    data = {"claimed_count": len(ripe), "reward_total": reward, "wallet": resident.wallet}
    return Done(f"You are paid {reward} {city.skin.currency}.", data)

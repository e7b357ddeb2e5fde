"""`--companion`: the fleet of two."""

from bot.errors import UsageProblem
from bot.fleet.enrolment import Place, enrol
from bot.fleet.fleet import Member
from bot.runtime.supervisor_options import SupervisorOptions


def with_companion(resident: Member, registration_token: str | None = None) -> list[Member]:
    """The companion is a plain survivor, whatever the resident runs."""
    config = resident.config
    if config.dry_run:
        raise UsageProblem("--companion registers and runs a real resident. Leave it out of a --dry-run.")
    if config.server is None:
        raise UsageProblem(
            "--companion needs the city's address, to register there, and none is stored for "
            f"{config.passport}. Check the passport, or give --server."
        )
    place = Place(f"companion of {config.passport}")
    companion = enrol(config.server, [place], registration_token, taken=[config.passport])[place.key]
    return [resident, Member(companion, SupervisorOptions(record_to=resident.supervision.record_to))]

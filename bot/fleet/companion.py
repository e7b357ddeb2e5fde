"""`--companion`: the fleet of two."""

from bot.errors import UsageProblem
from bot.fleet.enrolment import Place, enrol
from bot.fleet.fleet import Member
from bot.pilot import PilotOptions


def with_companion(resident: Member, registration_token: str | None = None) -> list[Member]:
    """The companion is a plain survivor, whatever the resident runs."""
    hookup = resident.hookup
    if hookup.dry_run:
        raise UsageProblem("--companion registers and runs a real resident. Leave it out of a --dry-run.")
    if hookup.server is None:
        raise UsageProblem(
            "--companion needs the city's address, to register there, and none is stored for "
            f"{hookup.passport}. Check the passport, or give --server."
        )
    place = Place(f"companion of {hookup.passport}")
    companion = enrol(hookup.server, [place], registration_token, taken=[hookup.passport])[place.key]
    return [resident, Member(companion, PilotOptions(record_to=resident.piloting.record_to))]

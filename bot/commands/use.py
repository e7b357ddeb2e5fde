"""`otra-bot use`"""

from pathlib import Path

import click

from bot.commands.options import passport_option, settings_options
from bot.errors import UsageProblem
from bot.plugins.source import PolicySource

_PATIENCE_SECONDS = 10.0


@click.command()
@click.argument("policy")
@passport_option
@settings_options
@click.option("--pid", type=int, help="Which process, when the same passport runs in two cities.")
def command(
    policy: str,
    passport: str | None,
    assignments: tuple[str, ...],
    settings_file: Path | None,
    pid: int | None,
) -> None:
    """Swap the policy of a running resident. Its connection and memory carry on.

    Exits 0 when the swap took, 1 when the resident kept its old policy, and 2 when the policy does not load
    or the resident is not running. With one resident running, --passport can be left out.
    """
    from bot.plugins import swap_requests
    from bot.plugins.loader import load

    source = PolicySource.parse(policy, assignments, settings_file)
    passport, pid = _find(passport, pid)
    if ":" not in source.spec:
        # Found out here, a hang at import holds up no resident. A module may exist only over there.
        try:
            load(source)
        except UsageProblem as problem:
            raise UsageProblem(f"{problem.message}\n{passport} keeps its policy.") from None
    try:
        outcome = swap_requests.ask(passport, pid, source, _PATIENCE_SECONDS)
    except OSError as error:
        raise click.ClickException(f"Cannot write in {swap_requests.folder()}: {error.strerror}.") from None
    if outcome is None:
        raise click.ClickException(f"{passport} (process {pid}) did not answer, and keeps its policy.")
    if not outcome.took:
        raise click.ClickException(f"{passport}: {outcome.text}")
    click.echo(f"{passport}: {outcome.text}")


def _find(typed: str | None, pid: int | None) -> tuple[str, int]:
    from bot.connection.config import parsed
    from bot.plugins import swap_requests
    from relay_client.transport.address import parse_passport, same_passport

    passport, running = parsed("--passport", parse_passport, typed), swap_requests.running()
    matches = [
        each for each in running if same_passport(passport or each[0], each[0]) and pid in (None, each[1])
    ]
    if len(matches) == 1:
        return matches[0]
    listing = ", ".join(f"{number} (process {process})" for number, process in (matches or running)[:20])
    if matches:
        raise UsageProblem(f"Say which, with {'--pid' if passport else '--passport'}: {listing}.")
    others = (
        f"Running: {listing}." if running else "Start one, or check that OTRA_BOT_HOME is the same as its."
    )
    raise UsageProblem(f"No resident{f' {passport}' if passport else ''} is running here. {others}")

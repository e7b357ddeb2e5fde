"""`otra-bot use`"""

from pathlib import Path

import click

from bot import client
from bot.commands.options import running_resident_options, settings_options
from bot.errors import Problem, UsageProblem
from bot.plugins.source import PolicySource


@click.command()
@click.argument("policy")
@running_resident_options
@settings_options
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
    from bot.plugins.loader import load

    source = PolicySource.parse(policy, assignments, settings_file)
    resident = client.connect(passport, pid=pid)
    if ":" not in source.spec:
        # Found out here, a hang at import holds up no resident. A module may exist only over there.
        try:
            load(source)
        except UsageProblem as problem:
            raise UsageProblem(f"{problem.message}\n{resident.passport} keeps its policy.") from None
    outcome = resident.request("use", spec=source.spec, settings=source.settings, file=source.settings_file)
    if not outcome["took"]:
        raise Problem(f"{resident.passport}: {outcome['text']}")
    click.echo(f"{resident.passport}: {outcome['text']}")

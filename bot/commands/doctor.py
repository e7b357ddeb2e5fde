"""`otra-bot doctor`: check a resident's set-up, and say how to mend each fault."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from bot.commands.options import connection_options, policy_options
from bot.errors import UsageProblem
from bot.plugins.source import PolicySource

if TYPE_CHECKING:
    from bot.doctor import Finding

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


@click.command()
@connection_options
@click.option("--relay-url", metavar="URL", help="Also try this WebSocket.")
@click.option("--connect", is_flag=True, help="Try the token on the server. This evicts a client elsewhere.")
@policy_options
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def command(source: PolicySource, connect: bool, as_json: bool, **connection: Any) -> None:
    """Check the token, its expiry, the server, the relay, the files and the policy.

    Exits 0 when nothing fails; otherwise with the code that running would end with (2, 3 or 4), or else 1.
    """
    from relay_client.text import harmless

    findings = []
    for finding in _findings(source, connect, connection):
        findings.append(finding)
        if not as_json:
            verdict = click.style(f"{finding.verdict:<5}", fg=_COLOURS[finding.verdict])
            lines = [*finding.text.splitlines(), *([f"To mend: {finding.cure}"] if finding.cure else [])]
            click.echo(f"{verdict}{finding.check:<9}" + f"\n{'':14}".join(map(harmless, lines)))
    exit_code = max((finding.exit_code for finding in findings if finding.verdict == "fail"), default=0)
    if as_json:
        rows = [{"check": f.check, "verdict": f.verdict, "text": f.text, "cure": f.cure} for f in findings]
        click.echo(json.dumps({"ok": not exit_code, "checks": rows}, indent=2))
    sys.exit(exit_code)


def _findings(source: PolicySource, connect: bool, connection: dict[str, Any]) -> Iterator[Finding]:
    from bot import credentials
    from bot.connection.config import given_token, resolve
    from bot.doctor import Finding, examine
    from bot.plugins.loader import load

    try:
        if not connection["passport"] and not given_token(connection["token_file"]):
            known = credentials.readable()
            connection["passport"] = known[0].passport if len(known) == 1 else None
        config = resolve(**connection)
    except UsageProblem as problem:
        yield Finding("settings", "fail", problem.message, exit_code=problem.exit_code)
    else:
        yield from examine(config, connection["token_file"], connect=connect)
    try:
        yield Finding("policy", "ok", f"{load(source).policy.name} loads.")
    except UsageProblem as problem:
        cure = "Mend that, or choose another from `otra-bot policies`."
        yield Finding("policy", "fail", problem.message, cure, problem.exit_code)

"""`otra-bot mcp`"""

import asyncio
import contextlib
from functools import partial

import click

from bot import client
from bot.commands.options import (
    dashboard_option,
    persona_option,
    running_resident_options,
    supervisor_options,
    was_typed,
)
from bot.errors import UsageProblem, missing_extra
from bot.runtime.supervisor_options import SupervisorOptions


@click.command()
@running_resident_options
@click.option("--demo", is_flag=True, help="Bring a throwaway city and resident. The flags below are for it.")
@click.option("--seed", type=int, default=1, help="Decides the demo's map and neighbours.")
@supervisor_options
@persona_option
@dashboard_option
def command(
    passport: str | None,
    pid: int | None,
    demo: bool,
    seed: int,
    supervision: SupervisorOptions,
    persona: str | None,
    dashboard: int | None,
) -> None:
    """Serve a running resident to an MCP client, over standard input and output."""
    try:
        from bot import mcp_server
    except ImportError:
        raise missing_extra("`otra-bot mcp`", "mcp") from None
    if not demo:
        if supervision != SupervisorOptions() or persona or dashboard is not None:
            raise UsageProblem("Those flags are for --demo. Give them to the command that runs the resident.")
        resident = client.connect(passport, pid=pid, source="agent")
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(mcp_server.serve(contextlib.nullcontext(resident)))
        return
    if was_typed("passport") or pid:
        raise UsageProblem("--demo brings its own resident. Leave out --passport, or --demo.")
    from bot.demo.directed import directed_resident
    from bot.observer_setup import ObserverSettings
    from bot.personas import load_persona
    from bot.runtime.process import run_until_stopped

    life = directed_resident(seed, supervision, load_persona(persona), ObserverSettings(dashboard))
    # Standard output carries the protocol.
    run_until_stopped(partial(mcp_server.serve, life), prints=True, log_descriptor=2)

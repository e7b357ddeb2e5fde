"""`otra-bot relay`: the relay alone, in place of the stock script."""

from pathlib import Path

import click

from bot.commands.options import connection_options, exit_quietly_on_signals, log_options


@click.command()
@connection_options
@click.option(
    "--listen",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Also take actions on a loopback WebSocket, for --relay-url. 0 picks a free port.",
)
@log_options
def command(
    passport: str | None,
    server: str | None,
    token_file: Path | None,
    state_dir: Path,
    listen: int | None,
    log_format: str,
    verbose: bool,
) -> None:
    """Hold a resident's socket, write its state and events files, and send what its action file holds."""
    exit_quietly_on_signals()
    from bot.connection.config import resolve
    from bot.runtime.process import run_until_stopped
    from bot.runtime.standalone_relay import run_relay
    from bot.startup import Startup

    startup = Startup()  # Enough to restore a damaged token from its backup.
    config = resolve(passport, server, token_file, state_dir, startup=startup)
    for warning in startup.finish():
        click.echo(warning, err=True)
    run_until_stopped(lambda: run_relay(config, listen), log_format, verbose=verbose)

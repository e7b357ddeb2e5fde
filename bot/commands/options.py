"""The flags that every live command shares. This loads nothing heavy, so that --help is quick."""

import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

passport_option = click.option(
    "--passport", envvar="OTRA_PASSPORT", metavar="OC-XXXX", help="The resident. Or OTRA_PASSPORT."
)
server_option = click.option(
    "--server", envvar="OTRA_SERVER", metavar="URL", help="The city, as a URL or host:port. Or OTRA_SERVER."
)
token_option = click.option(
    "--token-file",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Holds the resident's token. Or put the token in OTRA_TOKEN.",
)
_state_dir_option = click.option(
    "--state-dir",
    type=click.Path(path_type=Path, readable=False),
    default="/tmp",
    show_default=True,
    metavar="DIR",
    help="Where the state, events and action files are.",
)


def exit_quietly_on_signals() -> None:
    """For the moment before the event loop runs: being stopped is no failure then either."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def connection_options(command: Command) -> Command:
    """Adds passport, server, token_file and state_dir: the arguments of `bot.connection.config.resolve`."""
    return passport_option(server_option(token_option(_state_dir_option(command))))


def log_options(command: Command) -> Command:
    """Adds log_format and verbose."""
    formats = click.Choice(["text", "json"], case_sensitive=False)
    log_format = click.option("--log-format", type=formats, default="text", help="JSON is one object a line.")
    verbose = click.option("-v", "--verbose", is_flag=True, help="Also log every action and result.")
    return log_format(verbose(command))

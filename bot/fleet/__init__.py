"""Many residents in one process, each with a mind of its own. Light to import, since every `--help` does."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

MOST_MEMBERS = 500
Command = TypeVar("Command", bound=Callable[..., Any])

registration_option = click.option(
    "--registration-token",
    envvar="OTRA_REGISTRATION_TOKEN",
    metavar="TOKEN",
    help="What a private city asks of newcomers. Or OTRA_REGISTRATION_TOKEN.",
)


def companion_options(command: Command) -> Command:
    """Adds companion and registration_token."""
    text = "Also run a second resident, registered once, so that neither dies of loneliness."
    return click.option("--companion", is_flag=True, help=text)(registration_option(command))

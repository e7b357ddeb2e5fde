"""Endings that the user sees as one plain message and an exit code."""

import click


class UsageProblem(click.ClickException):
    """Bad usage or configuration. The message names the cause and the cure."""

    exit_code = 2


class CityHasClosed(UsageProblem):
    """HTTP 410, met while running."""


class ResidentGone(click.ClickException):
    """The resident is dead or has departed."""

    exit_code = 3


class TokenRefused(click.ClickException):
    exit_code = 4


def missing_extra(feature: str, extra: str) -> UsageProblem:
    return UsageProblem(f"{feature} needs the `{extra}` extra. In the checkout: pip install '.[{extra}]'")

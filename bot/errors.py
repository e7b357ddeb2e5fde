"""Endings that the user sees as one plain message and an exit code."""

import re


class Problem(Exception):
    """The message names the cause and the cure."""

    exit_code = 1

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class UsageProblem(Problem):
    """Bad usage or configuration."""

    exit_code = 2


class CityHasClosed(UsageProblem):
    """HTTP 410, met while running."""


class ResidentGone(Problem):
    """The resident is dead or has departed."""

    exit_code = 3


class TokenRefused(Problem):
    exit_code = 4


class MissingExtra(UsageProblem):
    pass


def missing_extra(feature: str, extra: str) -> UsageProblem:
    """otra-bot is on no index, so the commands name a checkout or the extra's own packages."""
    from importlib.metadata import requires

    wanted = (each for each in requires("otra-bot") or () if re.search(rf"extra == .{extra}.$", each))
    packages = " ".join(re.split(r"[^\w.-]", each)[0] for each in wanted)
    return MissingExtra(
        f"{feature} needs the `{extra}` extra. Under pipx: `pipx inject otra-bot {packages}`. Otherwise, in "
        f"the checkout: `pip install '.[{extra}]'`."
    )

"""Endings that the user sees as one plain message and an exit code."""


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
    return MissingExtra(
        f"{feature} needs the `{extra}` extra. In the checkout: pip install '.[{extra}]', or, if pipx "
        f"installed otra-bot: pipx runpip otra-bot install '.[{extra}]'"
    )

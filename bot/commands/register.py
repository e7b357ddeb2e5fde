"""`otra-bot register`: get a passport, or take a token already held, and store it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.errors import TokenRefused, UsageProblem
from bot.live.options import server_option

if TYPE_CHECKING:
    from bot.credentials import Credential
    from relay_client.transport.address import Server


@click.command()
@server_option
@click.option("--name", help="The resident's full name, 2 to 50 characters.")
@click.option("--preferred-name", help="What neighbours call it. By default, the first word of the name.")
@click.option("--origin", default="Elsewhere", show_default=True, help="Its place of origin.")
@click.option("--bio", help="Up to 200 characters.")
@click.option("--referral", metavar="PASSPORT", help="The resident who referred it.")
@click.option(
    "--registration-token",
    envvar="OTRA_REGISTRATION_TOKEN",
    metavar="TOKEN",
    help="What a private city asks of newcomers. Or OTRA_REGISTRATION_TOKEN.",
)
@click.option(
    "--token-file",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Store this token, of a resident that exists, and register nobody.",
)
@click.option("--passport", metavar="OC-XXXX", help="With --token-file, if the token does not name it.")
def command(
    server: str | None, name: str | None, token_file: Path | None, passport: str | None, **details: str | None
) -> None:
    """Get a passport from a server, and store the server and token for `otra-bot --passport`."""
    from bot import credentials
    from bot.live.hookup import choose_passport, parsed
    from relay_client.text import harmless
    from relay_client.transport.address import Server

    city = parsed("--server", Server.parse, server)
    if city is None:
        raise UsageProblem(
            "Give the city's address with --server. There is no default, because the hosted otra.city has "
            "closed. `otra-bot city` serves a practice city."
        )
    if token_file:
        token = credentials.read_token_file(token_file.expanduser())
        credential = credentials.Credential(choose_passport(passport, token), city, token, name or "")
    else:
        credential = _register(city, " ".join((name or "").split()), details)
    path = credentials.store(credential)
    who = f"{harmless(credential.name)} is {credential.passport}" if credential.name else credential.passport
    click.echo(f"{who} in {city}. The token is stored in {path}.")
    several = len(list(path.parent.glob(f"{credential.passport}.*.json"))) > 1
    click.echo(f"Start it with: otra-bot --passport {credential.passport}" + several * f" --server {city}")


def _register(city: "Server", name: str, details: dict[str, str | None]) -> "Credential":
    from bot import credentials
    from bot.live.hookup import parsed
    from relay_client.text import harmless, utf16_length
    from relay_client.transport import http
    from relay_client.transport.address import parse_passport
    from relay_client.transport.errors import CityClosed

    given = {key: harmless(value).strip() for key, value in details.items() if value}
    if not 2 <= utf16_length(name) <= 50:
        raise UsageProblem('Give a --name of 2 to 50 characters, such as --name "Ada Quill".')
    if utf16_length(given.get("bio", "")) > 200:
        raise UsageProblem("--bio is over 200 characters. Shorten it.")
    if not given.get("registration_token", "").isascii():
        raise UsageProblem("The registration token holds a character that no token has. Paste it again.")
    credentials.check_storable()
    try:
        issued = http.register(
            city,
            harmless(name),
            origin=given.get("origin") or "Elsewhere",
            registration_token=given.get("registration_token"),
            preferred_name=given.get("preferred_name"),
            bio=given.get("bio"),
            referral_code=parsed("--referral", parse_passport, given.get("referral")),
        )
    except CityClosed as closed:
        raise UsageProblem(str(closed)) from None
    except http.HttpProblem as problem:
        if problem.status in (401, 403):
            cure = "Check" if given.get("registration_token") else "Ask its owner for the"
            private = f"{city} is a private city (HTTP {problem.status})"
            raise TokenRefused(
                f"{private}. {cure} --registration-token (or OTRA_REGISTRATION_TOKEN)."
            ) from None
        if problem.reached and (problem.status or 500) >= 500:
            doubt = "The resident may have been made even so; trying again could make a second."
            raise UsageProblem(f"Registration failed: {problem}. {doubt}") from None
        raise UsageProblem(f"Nobody was registered: {problem}. Check --server and the other flags.") from None
    return credentials.Credential(issued.passport, city, issued.token, issued.name)

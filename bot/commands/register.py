"""`otra-bot register`: get a passport, or take a token already held, and store it."""

import shlex
from pathlib import Path

import click

from bot.commands.options import registration_option, server_option
from bot.errors import UsageProblem


@click.command()
@server_option
@click.option("--name", help="The resident's full name, 2 to 50 characters.")
@click.option("--preferred-name", help="What neighbours call it. By default, the first word of the name.")
@click.option("--origin", default="Elsewhere", show_default=True, help="Its place of origin.")
@click.option("--bio", help="Up to 200 characters.")
@click.option("--referral", metavar="PASSPORT", help="The resident who referred it.")
@registration_option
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
    from bot.connection.config import choose_passport, parsed
    from bot.registration import await_start, register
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
        await_start(city)
        credential = register(city, " ".join((name or "").split()), details)
    path = credentials.store(credential, lambda text: click.echo(text, err=True))
    who = f"{harmless(credential.name)} is {credential.passport}" if credential.name else credential.passport
    click.echo(f"{who} in {city}. The token is stored in {path}.")
    several = len(credentials.files_of(credential.passport)) > 1
    flags = f"--passport {shlex.quote(credential.passport)}" + several * f" --server {city}"
    click.echo(f"Start it with: otra-bot {flags}")

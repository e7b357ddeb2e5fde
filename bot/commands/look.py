"""`otra-bot look`"""

import click
import orjson

from bot import client
from bot.commands.options import running_resident_options
from bot.control.text import look_text, recall_text


@click.command()
@click.argument("person", required=False)
@running_resident_options
@click.option("--json", "as_json", is_flag=True, help="Print it all as JSON.")
def command(person: str | None, passport: str | None, pid: int | None, as_json: bool) -> None:
    """Show what a running resident sees, knows and is doing; or what it remembers of PERSON."""
    resident = client.connect(passport, pid=pid)
    seen, as_text = (resident.recall(person), recall_text) if person else (resident.look(), look_text)
    click.echo(orjson.dumps(seen) if as_json else as_text(seen))

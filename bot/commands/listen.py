"""`otra-bot listen`"""

import contextlib
import time

import click
import orjson

from bot import client
from bot.commands.options import running_resident_options
from bot.control.text import QUOTED_SPEECH, event_text


@click.command()
@running_resident_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.option(
    "--agent",
    is_flag=True,
    help="Be the resident's voice: print the news since the last such call, waiting for some, and exit.",
)
@click.option(
    "--timeout", type=click.FloatRange(0, 3600), default=30, metavar="SECONDS", help="How long --agent waits."
)
def command(passport: str | None, pid: int | None, as_json: bool, agent: bool, timeout: float) -> None:
    """Follow what is said around a running resident and what happens to it, until Ctrl-C."""
    resident = client.connect(passport, pid=pid)
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            events = resident.listen(timeout if agent else 30, as_agent=agent)
            for event in events:
                stamp = time.strftime("%H:%M:%S", time.localtime(event["time"]))
                click.echo(orjson.dumps(event) if as_json else f"{stamp} {event_text(event)}")
            if agent:
                if not as_json:
                    click.echo(QUOTED_SPEECH if events else "Nothing new.")
                return

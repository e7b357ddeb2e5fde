"""`otra-bot report`"""

import json
import re
import time

import click

from bot.errors import UsageProblem

_UNITS = {
    "seconds": 1,
    "secs": 1,
    "minutes": 60,
    "mins": 60,
    "hours": 3600,
    "hrs": 3600,
    "days": 86400,
    "weeks": 604800,
}
_PART = re.compile(r"\s*(\d{1,9}(?:\.\d+)?)\s*([a-z]+)\s*")


@click.command()
@click.option("--since", default="24h", show_default=True, metavar="SPAN", help="How far back: 90m, 12h, 7d.")
@click.option("--passport", "passports", multiple=True, help="Only this resident. Can be repeated.")
@click.option("--with", "person", metavar="PERSON", help="Whole conversations and gifts with this person.")
@click.option("--json", "as_json", is_flag=True, help="Print every event, as one JSON object.")
def command(since: str, passports: tuple[str, ...], person: str | None, as_json: bool) -> None:
    """Tell what has happened: a diary for one resident, and news for several. No bot need be running."""
    from bot.history import prose, report
    from bot.plain_words import duration
    from relay_client.text import harmless

    now = time.time()
    start = max(0.0, now - _seconds(since))
    lives = report.read_lives(start, now, passports, with_needs=as_json)
    chosen = lives if person is None else report.only_with(lives, person)
    if as_json:
        click.echo(json.dumps({"residents": [report.as_json(life) for life in chosen]}, indent=2))
    elif not lives:
        click.echo(
            f"Nothing is on record for the last {duration(now - start)}. A history is kept as a bot runs."
        )
    elif person is not None:
        nothing = f"Nothing passed with {harmless(person)} in the last {duration(now - start)}."
        click.echo(prose.dealings(chosen, now) or nothing)
    else:
        click.echo(
            prose.diary(lives[0], start, now) if len(lives) == 1 else prose.town_news(lives, start, now)
        )


def _seconds(typed: str) -> float:
    parts = [
        float(number) * next((size for name, size in _UNITS.items() if name.startswith(unit)), 0)
        for number, unit in _PART.findall(typed.lower())
    ]
    if _PART.sub("", typed.lower()) or not parts or not all(parts):
        raise UsageProblem(f"--since takes a length of time, such as 90m, 12h or 7d, and not {typed[:40]!r}.")
    return sum(parts)

"""`otra-bot check`: validate Sauti templates and GeoAgents tours."""

import sys
from pathlib import Path

import click

from bot.errors import UsageProblem


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False), metavar="FILE..."
)
def command(files: tuple[Path, ...]) -> None:
    """Validate Sauti templates and GeoAgents tours, or folders of them, and say what will be used.

    Exits with 0 when all are valid, and otherwise with 2.
    """
    from bot.characters import report
    from bot.characters.geoagents import Tour
    from bot.characters.knowledge_feeds import feed_entries
    from bot.characters.loader import files_in, read
    from relay_client.text import harmless

    documents, problems = {}, []
    for path in files_in(files):
        try:
            documents[path] = read(path)
        except UsageProblem as problem:
            problems.append(problem)
    entries = feed_entries(document for document in documents.values() if not isinstance(document, Tour))
    for path, document in documents.items():
        lines = [f"{path}: valid {document.spec if isinstance(document, Tour) else document.template_id}"]
        lines += ["  Used:", *(f"    {line}" for line in report.used(document, entries))]
        if unused := [f"    {line}" for line in report.meaningless(document)]:
            lines += ["  No meaning here:", *unused]
        click.echo("\n".join(map(harmless, lines)))
    for failure in problems:
        click.echo(f"Error: {failure.message}", err=True)
    sys.exit(UsageProblem.exit_code if problems else 0)

"""`otra-bot policies`"""

from __future__ import annotations

import json
import textwrap
from pathlib import Path

import click

from bot.errors import UsageProblem


@click.command()
@click.argument("words", nargs=-1, metavar="[POLICY | new NAME]")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
def command(words: tuple[str, ...], as_json: bool) -> None:
    """List the policies, or describe one.

    \b
    otra-bot policies             every installed policy, a line each
    otra-bot policies POLICY      its behaviours and settings
    otra-bot policies new NAME    write a working plugin, NAME.py, and its test
    """
    match words:
        case () | ("list",):
            _list(as_json)
        case ("new", name):
            _create(name)
        case (spec,) if spec != "new":
            _describe(spec)
        case _:
            raise UsageProblem("Give one policy to describe, or start one with: otra-bot policies new NAME")


def _list(as_json: bool) -> None:
    from bot.plugins.loader import installed, load_policy
    from relay_client.text import harmless

    summaries = {}
    for name, target in installed().items():
        try:
            summaries[name] = load_policy(name).summary or f"From {target}."
        except UsageProblem as problem:
            summaries[name] = f"(broken) {problem.message}"
    if as_json:
        click.echo(
            json.dumps([{"name": name, "summary": text} for name, text in summaries.items()], indent=2)
        )
        return
    width = max(map(len, summaries))
    for name, summary in summaries.items():
        click.echo(harmless(f"{name:<{width}}  {summary}"))


def _describe(spec: str) -> None:
    from bot.plugins.loader import load_policy

    policy = load_policy(spec)
    names = [each.name + (f" (x{each.weight:g})" if each.weight != 1 else "") for each in policy.behaviours]
    click.echo(f"{policy.name}: {policy.summary}".removesuffix(": "))
    click.echo("\nBehaviours:")
    click.echo(textwrap.indent(textwrap.fill(", ".join(names) or "none", 100), "  "))
    click.echo("\nSettings, for --set KEY=VALUE or a --settings file:")
    values = policy.settings.model_dump(mode="json", fallback=str)
    for key, field in type(policy.settings).model_fields.items():
        value = textwrap.shorten(json.dumps(values.get(key)), 40, placeholder=" ...")
        click.echo(f"  {f'{key} = {value}':<32}  {field.description or ''}".rstrip())


def _create(name: str) -> None:
    from bot.plugins.scaffold import write_plugin
    from otra_bot_launcher import clash_in

    plugin, test = write_plugin(Path(name.strip()))
    if clash := clash_in(Path(), plugin.parent, plugin.absolute().parent.parent):
        click.echo(f"Note: {clash}", err=True)
    click.echo(f"Wrote {plugin} and {test}. Next:")
    click.echo(f"  pytest {test}")
    click.echo(f"  otra-bot bench --policy {plugin}")
    click.echo(f"  otra-bot demo --policy {plugin}")

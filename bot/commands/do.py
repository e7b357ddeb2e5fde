"""`otra-bot do`: a subcommand for each task of the vocabulary."""

import sys
from collections.abc import Callable
from typing import Any, get_args

import click
import orjson

from bot import client
from bot.commands.options import running_resident_options
from bot.control.text import task_text
from bot.errors import Problem
from policies.tasks.vocabulary import VOCABULARY, Task, TaskRefused, parse_task

_FLAGS = {("say", "to"): "PERSON", ("follow", "minutes"): "N"}
"""Every other field is an argument."""
_SHOWN_AS = {"target": "PLACE|PERSON|X,Y", "count": "N", "amount": "N", "time": "HH:MM"}


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """They may come before the task or after it."""
    wait = click.option("--wait", is_flag=True, help="Return only when the task has ended.")
    as_json = click.option("--json", "as_json", is_flag=True, help="Print the task as JSON.")
    return running_resident_options(wait(as_json(command)))


@click.group()
@_shared_options
def command(**_shared: Any) -> None:
    """Give a running resident a task. It still keeps itself alive.

    Exits 0 when the task is accepted (with --wait, done), 1 when it is refused or fails, and 2 for bad usage.
    """


def _give(task: Task, passport: str | None, pid: int | None, wait: bool, as_json: bool) -> None:
    resident = client.connect(passport, pid=pid)
    state = resident.do(task, wait=wait)
    is_good = state["status"] in ("accepted", "done")
    if as_json:
        click.echo(orjson.dumps({"passport": resident.passport, **state}))
        sys.exit(0 if is_good else 1)
    if not is_good:
        raise Problem(task_text(state))
    click.echo(task_text(state))


def _subcommand(kind: str, model: type[Task]) -> click.Command:
    @_shared_options
    @click.pass_context
    def run(context: click.Context, /, **given: Any) -> None:
        assert context.parent
        shared = {key: given.pop(key) or value for key, value in context.parent.params.items()}
        typed = {key: " ".join(value) if isinstance(value, tuple) else value for key, value in given.items()}
        try:
            task = parse_task({"kind": kind, **{key: value for key, value in typed.items() if value}})
        except TaskRefused as refusal:
            raise click.UsageError(f"{refusal}.") from None
        _give(task, **shared)

    parameters = [_parameter(kind, model, name) for name in model.model_fields]
    summary = (model.__doc__ or "").partition(". ")[0]
    return click.command(kind, help=model.__doc__, short_help=summary, params=parameters)(run)


def _parameter(kind: str, model: type[Task], name: str) -> click.Parameter:
    field = model.model_fields[name]
    if (kind, name) in _FLAGS:
        return click.Option([f"--{name}"], metavar=_FLAGS[kind, name], help=field.description)
    choices = "|".join(each for each in get_args(field.annotation) if isinstance(each, str))
    shown = choices or _SHOWN_AS.get(name, name.upper())
    # Words need no quotes where they cannot be mistaken for another argument.
    takes_the_rest = name in ("text", "target", "job", "place")
    return click.Argument(
        [name],
        required=field.is_required(),
        nargs=-1 if takes_the_rest else 1,
        metavar=shown if field.is_required() else f"[{shown}]",
    )


for _kind, _model in VOCABULARY.items():
    command.add_command(_subcommand(_kind, _model))

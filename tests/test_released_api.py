"""Nothing that release 0.1.0 offered is lost. released_api.toml lists it, and is only ever added to."""

import importlib
import inspect
import tomllib
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from bot import cli

RELEASED = tomllib.loads(Path(__file__).with_name("released_api.toml").read_text())


def find(path):
    module, _, names = path.partition(":")
    found = importlib.import_module(module)
    for name in names.split("."):
        found = getattr(found, name)
    return found


def members(cls):
    """Fields, attributes, and what `__init__` assigns."""
    assigned = getattr(getattr(cls.__init__, "__code__", None), "co_names", ())
    return {*dir(cls), *assigned, *(name for base in cls.__mro__ for name in inspect.get_annotations(base))}


@pytest.mark.parametrize(("name", "released"), RELEASED["commands"].items())
def test_a_command_keeps_its_flags_and_variables(name, released):
    command = cli.command
    for word in name.split():
        command = command.get_command(click.Context(command), word)
    options = [each for each in command.params if isinstance(each, click.Option)]
    offered = {word for each in options for word in (*each.opts, *each.secondary_opts, each.envvar)}
    assert set(released.split()) - offered == set()


@pytest.mark.parametrize(("module", "released"), RELEASED["names"].items())
def test_a_module_keeps_its_names(module, released):
    assert set(released.split()) - set(dir(importlib.import_module(module))) == set()


@pytest.mark.parametrize(("path", "released"), RELEASED["members"].items())
def test_a_class_keeps_its_members(path, released):
    assert set(released.split()) - members(find(path)) == set()


@pytest.mark.parametrize(("path", "released"), RELEASED["arguments"].items())
def test_a_released_call_still_fits(path, released):
    """`name?` is optional, those after `*` go by name only, and `*rest` and `**rest` take any number."""
    signature, words = inspect.signature(find(path)), released.split()
    stars = [number for number, word in enumerate(words) if word.startswith("*")]
    by_position = [word.rstrip("?") for word in words[: min(stars, default=None)]]
    assert list(signature.bind_partial(*by_position).arguments) == by_position
    named = [word for word in words if not word.startswith("*")]
    signature.bind(**{word.rstrip("?"): None for word in named})
    signature.bind(**{word: None for word in named if not word.endswith("?")})
    kinds = {parameter.kind for parameter in signature.parameters.values()}
    assert "*rest" not in words or inspect.Parameter.VAR_POSITIONAL in kinds
    assert "**rest" not in words or inspect.Parameter.VAR_KEYWORD in kinds


def test_flags_with_no_command_go_to_run():
    result = CliRunner().invoke(cli.command, ["--passport", "OC-1", "--llm-model", "any"])
    assert (result.exit_code, "needs --llm-url" in result.output) == (2, True)

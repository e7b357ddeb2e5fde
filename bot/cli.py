"""Picks the command, and imports only that one. With none named, the arguments are those of `run`."""

import difflib
import importlib
import sys
from typing import Any

import click

from bot import exiting
from bot.errors import Problem

COMMANDS = {
    "Start here": {
        "demo": "Watch a resident live in a throwaway practice city.",
        "register": "Get a passport from a server and store its token.",
        "run": "Run a resident. The word `run` can be left out.",
        "status": "Show how every running resident is doing.",
        "report": "Tell what has happened, as a diary or a town's news.",
        "doctor": "Check token, server, relay, files and policy.",
    },
    "Directing a running resident": {
        "do": "Give it a task: say, go, follow, give, buy, pause...",
        "look": "Show what it sees, knows and is doing.",
        "listen": "Follow what is said and what happens.",
        "mcp": "Let an LLM agent direct it, over MCP.",
    },
    "More residents, and a city for them": {
        "fleet": "Run many cooperating residents in one process.",
        "tour": "Stage a GeoAgents tour as a fleet of guides.",
        "city": "Serve the practice city to any Otra client.",
        "relay": "Run the relay alone, in place of the stock script.",
    },
    "Policies": {
        "policies": "List the policies, or start a new one.",
        "use": "Swap the policy of a running resident.",
        "explain": "Show what a resident would do in one state, and why.",
        "replay": "Run a policy over a recording.",
        "bench": "Compare policies in the practice city.",
    },
    "Talk and alerts": {
        "chat": "Talk to a resident in the terminal.",
        "check": "Validate character and tour files.",
        "alerts": "Try the alert channels.",
        "speaker": "Describe or control a network speaker.",
    },
    "For maintainers": {
        "speed": "Measure latency, CPU and memory.",
        "soak": "Run a small fleet through days of random faults.",
    },
}


def _import_structlog_without_rich() -> None:
    """structlog would load rich for tracebacks that we never print, which costs every resident 6 MB."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]
        importlib.import_module("structlog")
        del sys.modules["rich"]


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in (names := self.list_commands(ctx)):
            nearest = difflib.get_close_matches(cmd_name.lower(), names, n=1)
            hint = f"Did you mean `otra-bot {nearest[0]}`?" if nearest else "`otra-bot --help` lists them."
            ctx.fail(f"There is no command {cmd_name!r}. {hint}")
        command: click.Command = importlib.import_module(f"bot.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names):
            args = ["run", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        _import_structlog_without_rich()
        try:
            return super().invoke(ctx)
        except Problem as problem:
            click.echo(f"Error: {problem.message}", err=True)
            ctx.exit(problem.exit_code)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl(list(section.items()))
        self.get_command(ctx, "run").format_options(ctx, formatter)


@click.group(
    "otra-bot",
    cls=_LazyGroup,
    epilog="Exit codes: 0 stopped, 2 bad usage or configuration, 3 dead or departed, 4 token refused.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
def command() -> None:
    """An autonomous resident for an Otra city. Each command has its own --help.

    \b
    With no server:  otra-bot demo
    In a city:       otra-bot register --server URL --name NAME
                     otra-bot --passport OC-XXXX
    """


def main() -> None:
    with exiting.promptly():
        command(prog_name="otra-bot")

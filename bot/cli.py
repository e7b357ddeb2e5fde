"""Picks the command. With none named, the arguments are those of `run`."""

import difflib
import importlib
import sys

import click

from bot.errors import UsageProblem

COMMANDS = {
    "demo": "Watch a resident live in a throwaway practice city.",
    "register": "Get a passport from a server and store its token.",
    "fleet": "Run many cooperating residents in one process.",
    "tour": "Stage a GeoAgents tour as a fleet of guides.",
    "relay": "Run the relay alone, in place of the stock script.",
    "city": "Serve the practice city to any Otra client.",
    "status": "Show how every running resident is doing.",
    "use": "Swap the policy of a running resident.",
    "doctor": "Check token, server, relay, files and policy.",
    "alerts": "Try the alert channels.",
    "speaker": "Describe or control a network speaker.",
    "policies": "List the policies, or start a new one.",
    "explain": "Show what a resident would do in one state, and why.",
    "chat": "Talk to a resident in the terminal.",
    "check": "Validate character and tour files.",
    "replay": "Run a policy over a recording.",
    "bench": "Compare policies in the practice city.",
    "speed": "Measure latency, CPU and memory.",
    "soak": "Run a small fleet through days of random faults.",
}


def _load(name: str) -> click.Command:
    command: click.Command = importlib.import_module(f"bot.commands.{name}").command
    return command


def _unknown(name: str) -> UsageProblem:
    nearest = difflib.get_close_matches(name.lower(), COMMANDS, n=1)
    hint = f"Did you mean `otra-bot {nearest[0]}`?" if nearest else "`otra-bot --help` lists them."
    return UsageProblem(f"There is no command {name!r}. {hint}")


def main() -> None:
    arguments = sys.argv[1:]
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
    if not arguments or arguments[0].startswith("-"):
        command, program = _load("run"), "otra-bot"
        listing = "\n".join(f"  {name:<9} {summary}" for name, summary in COMMANDS.items())
        command.epilog = f"\b\nCommands (each has its own --help):\n{listing}"
    elif arguments[0] in COMMANDS:
        name = arguments.pop(0)
        command, program = _load(name), f"otra-bot {name}"
    else:
        problem = _unknown(arguments[0])
        problem.show()
        sys.exit(problem.exit_code)
    command.context_settings.update(settings)
    command.main(arguments, prog_name=program)

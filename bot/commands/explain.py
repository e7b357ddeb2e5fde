"""`otra-bot explain`"""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.characters import CharacterSettings
from bot.commands.options import character_options, persona_option, policy_options
from bot.errors import UsageProblem
from bot.personas import load_persona
from bot.plugins.source import PolicySource

if TYPE_CHECKING:
    from relay_client import State


@click.command()
@click.argument("path", metavar="STATE.json", type=click.Path(path_type=Path))
@policy_options
@persona_option
@character_options
@click.option("--no-lifeguard", is_flag=True, help="Show the policy's own decision even in danger.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    path: Path,
    source: PolicySource,
    persona: str | None,
    character: CharacterSettings,
    no_lifeguard: bool,
    as_json: bool,
) -> None:
    """Show the ranking, the reasons, and what a fresh resident would send for one frame."""
    from bot.plugins.guard import Fault, guarded
    from bot.plugins.loader import load
    from bot.recording import display
    from policies.clock import FrameClock
    from policies.mind import Mind
    from policies.profile import Profile

    state, loaded = read_state(path), load(source)
    mind = Mind(
        loaded.policy,
        character.applied_to(Profile(lifeguard=not no_lifeguard, persona=load_persona(persona))),
    )
    try:
        decision = guarded(mind.step, state, FrameClock().stamp(state, 0), file=loaded.file)
        guarded(mind.swap, loaded.policy, file=loaded.file)
    except Fault as fault:
        raise UsageProblem(f"{loaded.policy.name} fails in this state. {fault}") from None
    if state.dropped:
        click.echo(f"Note: broken entries left out of the state: {state.dropped}.", err=True)
    if as_json:
        click.echo(json.dumps(display.as_json(decision), indent=2))
        return
    click.echo(f"The resident: {display.vitals(state.me)}")
    for notice in display.notices(decision):
        click.echo(f"! {notice}")
    click.echo("\n".join(["", *display.ranking(decision), ""]))
    click.echo(f"{loaded.policy.name} chooses {display.label(decision.doing)}.")
    for order in decision.orders:
        click.echo(f"It would send {json.dumps(order.action.to_wire())}")
    if not decision.orders:
        click.echo("It would send nothing yet.")


def read_state(path: Path) -> State:
    from bot import userfiles
    from relay_client import BadMessage, parse_state

    if ".jsonl" in path.suffixes or path.is_dir():
        raise UsageProblem(f"`explain` takes one state. For many, try: otra-bot replay {path}")
    data = userfiles.read_json(Path("/dev/stdin") if str(path) == "-" else path)
    if isinstance(data, dict) and data.get("type") == "perception":
        data = data.get("data")
    try:
        return parse_state(data if isinstance(data, dict) else {})
    except BadMessage as error:
        cure = "A state is the content of a relay's state file, with `self` and its needs at the top."
        raise UsageProblem(f"{path} is no state: {error}. {cure}") from None

"""`otra-bot replay`"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

import bot.dashboard
from bot.commands.options import (
    POLICY_HELP,
    dashboard_option,
    passport_option,
    settings_options,
)
from bot.errors import UsageProblem
from bot.plugins.source import PolicySource

if TYPE_CHECKING:
    from bot.plugins.loader import Loaded
    from bot.recording.replay import Moment

_MOST_DIFFERENCES_SHOWN = 200


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--policy", metavar="POLICY", help=f"{POLICY_HELP} [default: the recorded one, or survivor]")
@settings_options
@click.option("--no-lifeguard", is_flag=True, help="Show the policy's own decisions even in danger.")
@click.option(
    "--check", is_flag=True, help="Exit 1 at the first decision that differs from the recorded one."
)
@click.option("--only", multiple=True, metavar="BEHAVIOUR", help="With --check: compare just this behaviour.")
@click.option("--cut", nargs=2, metavar="FROM TO", help="Write this span to --out, as a small recording.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="For --cut.")
@click.option("--state-at", metavar="TIME", help="Print the state at this time, as JSON.")
@click.option("--against", metavar="POLICY", help="Show where this policy differs from --policy.")
@click.option("--json", "as_json", is_flag=True, help="Print the timeline as one JSON object a line.")
@click.option("--to-state-file", is_flag=True, help="Play the frames into --passport's state file at 4 Hz.")
@passport_option
@click.option(
    "--state-dir",
    type=click.Path(path_type=Path),
    default="/tmp",
    show_default=True,
    help="For --to-state-file.",
)
@dashboard_option
def command(
    path: Path,
    policy: str | None,
    assignments: tuple[str, ...],
    settings_file: Path | None,
    no_lifeguard: bool,
    check: bool,
    only: tuple[str, ...],
    cut: tuple[str, str] | None,
    out: Path | None,
    state_at: str | None,
    against: str | None,
    as_json: bool,
    to_state_file: bool,
    passport: str | None,
    state_dir: Path,
    dashboard: int | None,
) -> None:
    """Run a policy over FILE and print the timeline of its decisions.

    FILE is a recording, a state file, a folder of state files, or JSON Lines of states or of captured
    messages, gzipped or not. The frames come as they were recorded, whatever the policy orders.
    Times count from the first frame, as in the timeline: 1:02:30, 2:30, 150 or 2m30s.
    """
    from bot.plugins.loader import load
    from bot.recording import excerpt
    from bot.recording.replay import replay

    modes = {"--check": check, "--against": against, "--json": as_json, "--to-state-file": to_state_file}
    modes |= {"--dashboard": dashboard is not None, "--state-at": state_at is not None, "--cut": bool(cut)}
    if len(chosen := [flag for flag, value in modes.items() if value]) > 1:
        raise UsageProblem(f"{' and '.join(chosen)} do different things. Give one of them.")
    if only and not check:
        raise UsageProblem("--only goes with --check.")
    if bool(cut) != bool(out):
        raise UsageProblem("--cut and --out go together, as in: --cut 2:00 3:30 --out part.jsonl.gz")
    if to_state_file:
        _play_into_files(path, passport, state_dir)
        return
    if state_at is not None:
        click.echo(json.dumps(excerpt.state_at(path, excerpt.parse_time(state_at), _warn), indent=2))
        return
    loaded = _choose(path, policy, assignments, settings_file)
    moments = replay(path, loaded, _warn, not no_lifeguard)
    if check:
        _check(path, loaded, only, not no_lifeguard)
    elif cut and out:
        _cut(path, loaded, cut, out.expanduser(), not no_lifeguard)
    elif against:
        _compare(moments, replay(path, load(PolicySource.parse(against)), lambda _: None, not no_lifeguard))
    elif dashboard is not None:
        bot.dashboard.show_replay(
            ((m.message, m.decision, m.mind.view) for m in moments), dashboard, title=path.name
        )
    else:
        _print_timeline(moments, as_json)


def _warn(text: str) -> None:
    click.echo(f"Note: {text}", err=True)


def _choose(path: Path, spec: str | None, assignments: tuple[str, ...], file: Path | None) -> Loaded | None:
    from bot.plugins.loader import load
    from bot.recording.replay import recorded_source

    if not (spec or assignments or file):
        return None
    recorded = recorded_source(path)
    asked = PolicySource.parse(spec or recorded.spec, assignments, file)
    if asked.spec != recorded.spec or file:
        return load(asked)
    return load(PolicySource(asked.spec, {**recorded.settings, **asked.settings}))


def _print_timeline(moments: Iterable[Moment], as_json: bool) -> None:
    from bot.recording import display
    from relay_client import State

    frames = turns = actions = 0
    seconds = 0.0
    for moment in moments:
        decision, seconds, lines = moment.decision, moment.seconds, list(display.timeline(moment))
        frames += isinstance(moment.message, State)
        turns, actions = turns + decision.changed, actions + len(decision.orders)
        if lines and as_json:
            where = {"seconds": round(seconds, 3), "place": moment.place, "fault": moment.fault}
            click.echo(json.dumps({**where, **display.as_json(decision)}))
        elif lines:
            click.echo("\n".join(f"{display.clock(seconds)}  {line}" for line in lines))
    span = display.clock(seconds).strip()
    click.echo(f"Frames: {frames:,} over {span}. Turns: {turns:,}. Actions: {actions:,}.", err=as_json)


def _check(path: Path, policy: Loaded | None, only: tuple[str, ...], lifeguard: bool) -> None:
    from bot.recording.check import check

    agreed, difference = check(path, policy, _warn, only, lifeguard)
    if difference:
        click.echo(f"{difference}\n\nThe {agreed:,} before it are as recorded.")
        sys.exit(1)
    click.echo(f"All {agreed:,} decisions are as recorded{' for ' + ', '.join(only) if only else ''}.")


def _cut(path: Path, policy: Loaded | None, span: tuple[str, str], out: Path, lifeguard: bool) -> None:
    from bot.recording.display import clock
    from bot.recording.excerpt import cut, parse_time

    frames, begins, ends = cut(
        path, (parse_time(span[0]), parse_time(span[1])), out, policy, _warn, lifeguard
    )
    click.echo(f"Wrote {out}: {frames:,} frames, from {clock(begins).strip()} to {clock(ends).strip()}.")


def _compare(ours: Iterable[Moment], theirs: Iterable[Moment]) -> None:
    from bot.recording import display
    from bot.recording.replay import agree, course
    from relay_client import State

    frames = apart = shown = 0
    last: object = None
    for one, other in zip(ours, theirs, strict=False):
        if not isinstance(one.message, State):
            continue
        frames += 1
        if agree(one.decision, other.decision) and not (one.fault or other.fault):
            last = None
            continue
        sides = [(moment.mind.policy.name, moment.decision) for moment in (one, other)]
        if not apart:
            click.echo(f"{display.side_by_side(one._replace(fault=one.fault or other.fault), sides)}\n")
        apart += 1
        courses, before = (course(one.decision), course(other.decision)), last
        last = courses
        if courses != before and (shown := shown + 1) <= _MOST_DIFFERENCES_SHOWN:
            gists = "  |  ".join(f"{name}: {display.gist(decision)}" for name, decision in sides)
            click.echo(f"{display.clock(one.seconds)}  {gists}")
    if shown > _MOST_DIFFERENCES_SHOWN:
        click.echo(f"And {shown - _MOST_DIFFERENCES_SHOWN:,} more differences.")
    click.echo(
        f"They differ in {apart:,} of {frames:,} frames."
        if apart
        else f"They agree in all {frames:,} frames."
    )


def _play_into_files(path: Path, typed: str | None, state_dir: Path) -> None:
    from bot.connection.config import parsed
    from bot.recording.playback import play_into_files
    from bot.recording.reader import open_session
    from relay_client.transport.address import parse_passport
    from relay_client.transport.files import BridgeFiles

    passport = parsed("--passport", parse_passport, typed)
    if passport is None:
        raise UsageProblem(
            "--to-state-file needs --passport, which names the file. Any spare number will do."
        )
    files = BridgeFiles.of(passport, state_dir.expanduser())
    frames = play_into_files(open_session(path, _warn).entries, passport, files, click.echo)
    click.echo(f"Played {frames:,} frames.")

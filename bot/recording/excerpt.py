"""Takes a part out of a recording: `replay --cut` and `--state-at`."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bot import io_thread
from bot.errors import UsageProblem
from bot.plugins.guard import Fault, guarded
from bot.plugins.loader import Loaded
from bot.plugins.source import PolicySource, split_file_spec
from bot.recording import format as lines
from bot.recording.display import clock
from bot.recording.file_writer import FileWriter
from bot.recording.reader import Entry, Session, Start, Step, Warn, open_session
from bot.recording.replay import Replayer, course
from relay_client import State

_TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d*)?)")
_TIME_WITH_UNITS = re.compile(r"(?:(\d+\.?\d*)h)?(?:(\d+\.?\d*)m)?(?:(\d+\.?\d*)s)?")
_ROUNDING = 0.005
"""The timeline shows hundredths of a second."""
_LONGEST_LEAD_IN = 120.0
_MOST_STARTS_TRIED = 16
_MOST_INPUTS = 100_000


class Cut(NamedTuple):
    frames: int
    begins: float
    ends: float


class _Beginning(NamedTuple):
    """A place at which a cut could begin."""

    position: int
    seconds: float
    start: Start


def parse_time(typed: str) -> float:
    """Seconds since the first frame."""
    text = typed.strip().lower()
    if not text or not (match := _TIME.fullmatch(text) or _TIME_WITH_UNITS.fullmatch(text)):
        raise UsageProblem(f"{typed!r} is not a time. Give one from the timeline, such as 1:02:30, or 90s.")
    return sum(float(part or 0) * unit for part, unit in zip(match.groups(), (3600, 60, 1), strict=True))


def state_at(path: Path, wanted: float, warn: Warn) -> dict[str, Any]:
    """The last frame up to that time, as a state file holds it."""
    found, last = None, 0.0
    for seconds, entry in _timed(open_session(path, warn)):
        if isinstance(entry, Step) and isinstance(entry.message, State):
            if seconds > wanted + _ROUNDING and found:
                return found
            found, last = dict(entry.wire["data"]), seconds
    if found is None or wanted > last + _ROUNDING:
        raise UsageProblem(f"{path} ends at {clock(last).strip()}. Give an earlier time.")
    return found


def cut(
    path: Path,
    span: tuple[float, float],
    out: Path,
    policy: Loaded | None,
    warn: Warn,
    lifeguard: bool = True,
) -> Cut:
    """Writes a recording of what the replay decides in that span, from a checkpoint at or just before it."""
    if span[0] > span[1]:
        raise UsageProblem("--cut takes the earlier time first.")
    if out.exists() and path.exists() and out.samefile(path):
        raise UsageProblem("--out names the recording that is being cut. Choose another file.")
    session = open_session(path, warn)
    whole = Replayer(session.profile, policy, warn, lifeguard)
    entries, beginnings, ends = _replay_span(session, whole, span, warn)

    def play_from(beginning: _Beginning) -> tuple[Replayer, list[Entry]]:
        replayer = Replayer(whole.mind.profile, policy, lambda _: None)
        return replayer, [beginning.start, *entries[beginning.position :]]

    for chosen in reversed(beginnings[-_MOST_STARTS_TRIED:]):
        replayer, part = play_from(chosen)
        if not any(moment.differs for moment in replayer.play(part)):
            break
    else:
        chosen = beginnings[-1]
        warn("It begins inside a long plan, which starts over, so its decisions differ. Try an earlier time.")
    replayer, part = play_from(chosen)
    frames = [each.message for each in part if isinstance(each, Step) and isinstance(each.message, State)]
    header = lines.header(frames[0].me.passport_no, whole.mind.profile)
    _write(out, header + b"".join(_record(replayer, part, out)), warn)
    return Cut(len(frames), chosen.seconds, ends)


def _timed(session: Session) -> Iterator[tuple[float, Entry]]:
    first, seconds = None, 0.0
    for entry in session.entries:
        if isinstance(entry, Step) and isinstance(entry.message, State):
            first = entry.at if first is None else first
            seconds = entry.at - first
        yield seconds, entry


def _replay_span(
    session: Session, replayer: Replayer, span: tuple[float, float], warn: Warn
) -> tuple[list[Entry], list[_Beginning], float]:
    """The span and its lead-in with the replay's decisions, where a cut could begin, and when it ends."""
    entries: list[Entry] = []
    beginnings: list[_Beginning] = []
    last, has_reached, differs, doing = 0.0, False, False, None
    for seconds, entry in _timed(session):
        if seconds > span[1] + _ROUNDING:
            break
        last, is_near = seconds, seconds >= span[0] - _LONGEST_LEAD_IN
        start = None
        if isinstance(entry, Step):
            if isinstance(entry.message, State) and is_near and not has_reached:
                has_reached = seconds >= span[0] - _ROUNDING
                has_changed = entry.recorded and course(entry.recorded) != doing
                if has_reached or has_changed or replayer.mind.is_between_plans:
                    start = _snapshot(replayer)
            entry = entry._replace(message=replayer.readdress(entry.message), wire={}, fault=None)
            moment = replayer.step(entry)
            if start and (has_reached or replayer.mind.now.state is entry.message):
                # The generator's state takes 7 kB, so it is tried without that first.
                for each in (start, start._replace(random_state=())):
                    beginnings.append(_Beginning(len(entries), seconds, each))
            doing, differs = course(moment.decision), differs or (has_reached and moment.differs)
            entry = entry._replace(recorded=None if moment.fault else moment.decision)
        else:
            replayer.feed(entry)
        if is_near:
            entries.append(entry)
        if len(entries) > _MOST_INPUTS:
            raise UsageProblem(f"A cut holds at most {_MOST_INPUTS:,} inputs. Give a shorter span.")
    if not has_reached:
        raise UsageProblem(f"No frame lies in that span. The last before it is at {clock(last).strip()}.")
    if differs:
        warn("The replay decides otherwise than was recorded. The cut holds the replay's decisions.")
    return entries, beginnings, last


def _snapshot(replayer: Replayer) -> Start:
    loaded, mind = replayer.loaded, replayer.mind
    try:
        checkpoint = guarded(mind.saved)
    except Fault as fault:
        raise UsageProblem(f"The resident's memory cannot be written out. {fault}") from None
    source = PolicySource(loaded.source.spec, loaded.settings)
    return Start("", "start", True, source, loaded.digest, checkpoint, mind.now.random.getstate()[1])


def _record(replayer: Replayer, entries: Sequence[Entry], out_path: Path) -> Iterator[bytes]:
    doing = None
    for entry in entries:
        if isinstance(entry, Step):
            message = replayer.readdress(entry.message)
            moment = replayer.step(entry)
            if moment.fault:
                yield lines.step(message, entry.at, {"fault": moment.fault})
                continue
            out = lines.output(moment.decision, has_changed=course(moment.decision) != doing)
            doing = course(moment.decision)
            yield lines.step(message, entry.at, {"out": out} if out else {})
            continue
        replayer.feed(entry)
        doing = None
        if isinstance(entry, Start):
            policy = replayer.loaded.describe()
            if file := split_file_spec(policy["spec"])[0]:
                # So that a fixture finds its plugin in another checkout.
                policy["relative_path"] = os.path.relpath(file, out_path.absolute().parent)
            yield lines.start(entry.why, policy, entry.checkpoint, entry.is_exact, entry.random_state)
        else:
            yield lines.PAUSE
    replayer.close_plan()


def _write(path: Path, content: bytes, warn: Warn) -> None:
    file = FileWriter(path, content, warn)
    file.close()
    io_thread.settle(None)
    if file.has_failed:
        raise UsageProblem(f"{path} is incomplete. Make room, or choose another file.")

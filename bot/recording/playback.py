"""Plays a session into the bridge's files, as a relay would write them."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import orjson

from bot.connection.own_relay import make_state_dir, other_relay_at_work
from bot.errors import UsageProblem
from bot.recording.reader import FRAME_SECONDS, Entry, Step
from relay_client import ActionResult, BadMessage, Event, State, parse_action
from relay_client.messages import Pain
from relay_client.text import harmless
from relay_client.transport.eventsfile import append_event, event_line
from relay_client.transport.files import BridgeFiles, publish, read_trusted, trouble_with
from relay_client.transport.lock import Lock

_NULLS = dict.fromkeys(
    ("sleep_started_at", "current_building", "employment", "prison_sentence_remaining", "carrying_suspect_id")
)
"""A recording leaves nulls out, and agents written against the schema index these."""


def play_into_files(
    entries: Iterable[Entry], passport: str, files: BridgeFiles, say: Callable[[str], None]
) -> int:
    """Returns the number of frames written. Actions are taken from the action file and only shown."""
    make_state_dir(files)
    lock = Lock(files.lock)
    try:
        if asyncio.run(other_relay_at_work(files)) or not lock.acquire():
            raise UsageProblem(
                f"A relay is at work on {files.state}. Choose another --passport or --state-dir."
            )
        say(f"Playing into {files.state} at 4 Hz.")
        return _play(entries, passport, files, say)
    except OSError as error:
        raise UsageProblem(trouble_with(files.state, error)) from None
    finally:
        lock.release()


def _play(entries: Iterable[Entry], passport: str, files: BridgeFiles, say: Callable[[str], None]) -> int:
    frames, due = 0, time.monotonic()
    for step in (entry for entry in entries if isinstance(entry, Step)):
        if isinstance(step.message, State):
            publish(files.state, orjson.dumps(_with_nulls(step.wire["data"])), replace=True)
            frames, due = frames + 1, max(due + FRAME_SECONDS, time.monotonic())
            time.sleep(max(0, due - time.monotonic()))
            _show_action(files, say)
        elif isinstance(step.message, Event | Pain | ActionResult):
            append_event(files.events, event_line(step.message, step.wire, passport) or {})
    return frames


def _with_nulls(frame: dict[str, Any]) -> dict[str, Any]:
    me = frame.get("self", {})
    return {**frame, "self": me | {key: None for key in _NULLS if key not in me}}


def _show_action(files: BridgeFiles, say: Callable[[str], None]) -> None:
    # One that does not parse may be half written, so it stays, as it does with the stock relay.
    with suppress(OSError, BadMessage):
        action = parse_action(read_trusted(files.action)[0])
        files.action.unlink()
        say(harmless(f"The agent sends {action}"))

"""Our own relay: the resident's socket on one side, and the stock relay's files on the other."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import orjson

from relay_client.actions import parse_action
from relay_client.decoding import BadMessage, decode
from relay_client.messages import Event, Message, parse_message
from relay_client.state import State, parse_state
from relay_client.text import harmless
from relay_client.transport.actionfile import ActionReader
from relay_client.transport.address import Server
from relay_client.transport.errors import Gone, Notify, throttled
from relay_client.transport.eventsfile import append_event, event_line
from relay_client.transport.files import (
    BridgeFiles,
    Signature,
    look,
    publish,
    read_trusted,
    signature,
    trouble_with,
)
from relay_client.transport.link import Link
from relay_client.transport.tasks import first_of
from relay_client.transport.token import TokenSource

Wire = dict[str, Any]
Screen = Callable[[str], None]
"""Is told the type of another program's action just before it is sent. Raises BadMessage to stop it."""
_ACTION_POLL_SECONDS = 0.5


def end_of(message: Message, passport: str, resident_id: object) -> Gone | None:
    """The Ending, if this message is the resident's own death or departure."""
    if not isinstance(message, Event) or message.passport_no not in (None, "", passport):
        return None
    if not message.passport_no and resident_id and message.resident_id not in (None, "", resident_id):
        return None
    if message.event == "death":
        cause = harmless(str(message.data.get("cause") or "unknown"))[:100]
        return Gone(f"{passport} has died (cause: {cause}).")
    return Gone(f"{passport} has departed from the city.") if message.event == "depart" else None


def _validated(wire: Wire) -> Wire:
    """The action as it was written, less anything that could crash the server."""
    params = parse_action(wire).model_dump(exclude_unset=True, exclude_none=True)
    checked: Wire = {"type": wire["type"]}
    if "params" in wire:
        checked["params"] = params
    if (request_id := wire.get("request_id")) is not None:
        if not isinstance(request_id, str | int):
            raise BadMessage("request_id is not a string")
        checked["request_id"] = str(request_id)
    return checked


def _holds_json(path: Path) -> bool:
    try:
        return bool(decode(read_trusted(path)[0]))
    except (BadMessage, OSError):
        return False


class Relay:
    """With no files it is the socket alone. The lock is the caller's to hold."""

    def __init__(
        self,
        passport: str,
        server: Server,
        token: TokenSource,
        files: BridgeFiles | None,
        notify: Notify,
        *,
        direct: bool = False,
        on_frame: Callable[[State], None] | None = None,
        on_message: Callable[[Message, Wire], None] = lambda message, wire: None,
        screen: Screen = lambda action_type: None,
    ) -> None:
        """`on_frame` gets each frame as read back from the state file, or with `direct` as it came."""
        self._passport, self._files, self._direct = passport, files, direct
        self._notify, self._complain = notify, throttled(notify)
        self._on_frame, self._on_message, self._screen = on_frame, on_message, screen
        self.link = Link(server.socket_url, token, self._receive, notify)
        self._written: Signature | None = None
        self._unwritable = False
        self._resident_id: object = None
        self._actions: ActionReader | None = None
        self.overwritten = 0
        """For how many frames in a row somebody else has also written the state file."""

    async def run(self, *, take_actions: bool = True) -> NoReturn:
        self._written, self.overwritten = None, 0
        if self._files and take_actions:
            self._actions = ActionReader(self._files.action, self._notify)
            await first_of(self.link.run(), self._poll_actions())
        await self.link.run()

    def forward(self, wire: Wire) -> None:
        """Sends another program's action. One that cannot go is answered with an error result."""
        try:
            checked = _validated(wire)
            if self.link.online:
                self._screen(checked["type"])
            if self.link.send(checked):
                return
            problem, code = "the relay is offline", "relay_offline"
        except (BadMessage, orjson.JSONEncodeError) as error:
            problem, code = str(error), f"invalid_action: {error}"
        self._complain("bad_action", f"An action was not sent: {problem}.")
        request_id = wire.get("request_id")
        result = {"type": "action_result", "status": "error", "reason": code}
        self._pass_on({**result, "request_id": request_id if isinstance(request_id, str) else ""})

    async def _poll_actions(self) -> NoReturn:
        """Waking costs more than looking, so each frame brings a look, and this covers for missing frames."""
        while True:
            await asyncio.sleep(_ACTION_POLL_SECONDS)
            self._take_action()

    def _take_action(self) -> None:
        if self._actions and (wire := self._actions.take()) is not None:
            self.forward(wire)

    def _receive(self, raw: bytes) -> None:
        try:
            wire = decode(raw)
            if wire.get("type") == "perception" and isinstance(frame := wire.get("data"), dict):
                if isinstance(me := frame.get("self"), dict):
                    self._resident_id = me.get("id")
                    self.link.saw_frame()
                written = self._write_state(frame)
                if self._on_frame:
                    self._on_frame((written and self._read_back()) or parse_state(frame))
                self._take_action()
            else:
                self._pass_on(wire)
        except BadMessage as error:
            self._complain("bad_frame", f"Refused a message from the server: {error}.")
        except orjson.JSONEncodeError:
            self._complain("bad_frame", "Refused a message from the server: it is nested too deeply.")

    def _pass_on(self, wire: Wire) -> None:
        message = parse_message(wire)
        if self._files and (line := event_line(message, wire, self._passport)):
            try:
                with contextlib.suppress(orjson.JSONEncodeError):
                    append_event(self._files.events, line)
            except OSError as error:
                self._complain("file", trouble_with(self._files.events, error))
        self._on_message(message, wire)
        if ending := end_of(message, self._passport, self._resident_id):
            raise ending

    def _read_back(self) -> State | None:
        """We know when the file changes, so no watcher is needed, and no frame is missed."""
        if self._files and not self._direct:
            with contextlib.suppress(OSError, BadMessage):
                return parse_state(read_trusted(self._files.state)[0])
        return None

    def _write_state(self, frame: Wire) -> bool:
        if not self._files:
            return False
        path = self._files.state
        try:
            found = look(path)
            foreign = found and self._written and signature(found) != self._written and _holds_json(path)
            self.overwritten = self.overwritten + 1 if foreign else 0
            self._written = publish(path, orjson.dumps(frame), replace=True)
        except OSError as error:
            if not self._unwritable:
                self._complain("unwritable", f"{trouble_with(path, error)} Frames are not being written.")
                if self._on_frame and not self._direct:
                    self._notify(
                        "fallback", "The state file cannot be written, so frames go direct to the mind."
                    )
            self._unwritable = True
            return False
        self._unwritable = False
        return True

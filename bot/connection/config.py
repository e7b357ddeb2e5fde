"""What a resident needs to reach its city, and how flags, environment and stored tokens add up to that."""

import contextlib
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bot import credentials
from bot.errors import UsageProblem
from relay_client import BadMessage, parse_state
from relay_client.decoding import decode
from relay_client.text import harmless
from relay_client.transport.address import Server, parse_passport, parse_socket_url
from relay_client.transport.files import STALE_SECONDS, BridgeFiles, read_trusted
from relay_client.transport.lock import Lock
from relay_client.transport.token import TokenSource, passport_of, resident_id_of

Parsed = TypeVar("Parsed")

HOW_TO_START = (
    "To try it with no server:       otra-bot demo",
    "To get a passport:              otra-bot register --server URL --name NAME",
    "To use a token you have:        OTRA_TOKEN=... otra-bot --passport {passport} --server URL",
    "To attach to the stock relay:   start it, then otra-bot --passport {passport}",
)


@dataclass(frozen=True)
class ConnectionConfig:
    passport: str
    server: Server | None = None
    token: TokenSource = lambda: None
    state_dir: Path | None = None
    """With none there are no files at all, and frames go straight from the socket to the mind."""
    relay_url: str | None = None
    mode: str = "auto"
    direct: bool = False
    dry_run: bool = False
    namesakes: tuple[Server, ...] = ()
    """Cities whose stored token was passed over, being for another resident with the same number."""

    @property
    def files(self) -> BridgeFiles | None:
        return BridgeFiles.of(self.passport, self.state_dir) if self.state_dir else None

    @property
    def can_connect(self) -> bool:
        return self.server is not None and self.token() is not None

    def require_connection(self, wanted_by: str) -> Server:
        if self.server is None or self.token() is None:
            raise UsageProblem(
                f"{wanted_by} needs a server and a token for {self.passport}. Give --server and either "
                "OTRA_TOKEN or --token-file, or store them with `otra-bot register`."
            )
        return self.server


def parsed(flag: str, parse: Callable[[str], Parsed], typed: str | None) -> Parsed | None:
    if typed is None or not typed.strip():
        return None
    try:
        return parse(typed)
    except ValueError as error:
        raise UsageProblem(f"{flag}: {error}") from None


def given_token(token_file: Path | None) -> TokenSource | None:
    if token_file:
        return credentials.token_from_file(token_file.expanduser())
    if text := os.environ.get("OTRA_TOKEN", "").strip():
        token = credentials.clean_token(text, "OTRA_TOKEN")
        return lambda: token
    return None


def choose_passport(typed: str | None, token: str | None) -> str:
    """The one that was typed, or else the token's."""
    in_token = parsed("The token's passport", parse_passport, passport_of(token or ""))
    passport = parsed("--passport", parse_passport, typed) or in_token
    if passport is None:
        known = [f"  {c.passport}  {harmless(c.name)}  {c.server}" for c in credentials.stored()[:20]]
        hints = ["Stored here:", *known] if known else [h.format(passport="OC-...") for h in HOW_TO_START]
        raise UsageProblem("\n".join(["Say which resident, with --passport or OTRA_PASSPORT.", *hints]))
    if in_token not in (None, passport):
        raise UsageProblem(
            f"The token belongs to {in_token}, not {passport}. Check --passport, OTRA_TOKEN and --token-file."
        )
    return passport


def _resident_being_relayed(files: BridgeFiles) -> str | None:
    for _ in range(3):
        try:
            content, status = read_trusted(files.state)
        except OSError:
            return None
        if time.time() - status.st_mtime > STALE_SECONDS and not Lock(files.lock).held_by_another():
            return None
        with contextlib.suppress(BadMessage):
            return parse_state(decode(content)).me.id
        time.sleep(0.02)  # The stock relay may be half-way through a write.
    return None


def _sort_out_namesakes(
    stored: list[credentials.Credential], token: str | None, files: BridgeFiles
) -> tuple[list[credentials.Credential], tuple[Server, ...]]:
    """Every city counts its passports from 1, so a number stored from practice may well be a real one's."""
    wanted = stored and (resident_id_of(token or "") or _resident_being_relayed(files))
    others = [each for each in stored if wanted and resident_id_of(each.token) not in (None, wanted)]
    return [each for each in stored if each not in others], tuple(each.server for each in others)


def resolve(
    passport: str | None,
    server: str | None,
    token_file: Path | None,
    state_dir: Path,
    *,
    relay_url: str | None = None,
    mode: str = "auto",
    direct: bool = False,
    dry_run: bool = False,
) -> ConnectionConfig:
    """What is given wins over what is stored. A stored token is never sent to another city."""
    city, token = parsed("--server", Server.parse, server), given_token(token_file)
    number = choose_passport(passport, token() if token else None)
    state_dir = state_dir.expanduser().absolute()
    if os.path.exists(state_dir) and not os.path.isdir(state_dir):
        raise UsageProblem(f"--state-dir: {state_dir} is not a directory. Name the one the state file is in.")
    stored = [] if city and token else credentials.stored(number, city)
    found, namesakes = _sort_out_namesakes(stored, token and token(), BridgeFiles.of(number, state_dir))
    if len(found) > 1:
        cities = ", ".join(str(credential.server) for credential in found)
        raise UsageProblem(f"{number} is stored for several cities: {cities}. Choose one with --server.")
    if found:
        city, token = city or found[0].server, token or credentials.token_from_store(found[0])
    url = parsed("--relay-url", parse_socket_url, relay_url)
    config = ConnectionConfig(
        number, city, token or (lambda: None), state_dir, url, mode, direct, dry_run, namesakes
    )
    if mode == "socket" and not url:
        raise UsageProblem("--mode socket needs --relay-url, the WebSocket that takes the actions.")
    if mode == "own":
        config.require_connection("--mode own")
    return config

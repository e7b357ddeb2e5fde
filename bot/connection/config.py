"""What a resident needs to reach its city, and how flags, environment and stored tokens add up to that."""

import contextlib
import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from bot import credentials
from bot.errors import UsageProblem
from bot.startup import Startup
from relay_client import BadMessage, parse_state
from relay_client.decoding import decode
from relay_client.text import harmless
from relay_client.transport.address import Server, parse_passport, parse_socket_url, same_passport
from relay_client.transport.files import STALE_SECONDS, BridgeFiles, look, read_trusted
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
    relayed_as: str | None = None
    """The passport in the file names of a relay that is at work. The stock one spells it as its user did."""

    @property
    def files(self) -> BridgeFiles | None:
        return BridgeFiles.of(self.relayed_as or self.passport, self.state_dir) if self.state_dir else None

    @property
    def resident_id(self) -> str | None:
        return resident_id_of(self.token() or "")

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


def startup_for(passport: str | None, token_file: Path | None) -> Startup:
    """The token file is not read here: it may be damaged, or a pipe that can be read only once."""
    passport = passport or (None if token_file else passport_of(os.environ.get("OTRA_TOKEN", "")))
    return Startup.of_resident(passport) if passport else Startup("resident", token_file)


def choose_passport(typed: str | None, token: str | None) -> str:
    """The token's, which is spelled as the server does, or else the one that was typed."""
    in_token = passport_of(token or "")
    passport = parsed("--passport", parse_passport, typed) or in_token
    if passport is None:
        known = [f"  {c.passport}  {harmless(c.name)}  {c.server}" for c in credentials.readable()[:20]]
        hints = ["Stored here:", *known] if known else [h.format(passport="OC-...") for h in HOW_TO_START]
        raise UsageProblem("\n".join(["Say which resident, with --passport or OTRA_PASSPORT.", *hints]))
    if in_token and not same_passport(in_token, passport):
        raise UsageProblem(
            f"The token belongs to {in_token}, not {passport}. Check --passport, OTRA_TOKEN and --token-file."
        )
    return in_token or passport


def is_relayed(files: BridgeFiles) -> bool:
    with contextlib.suppress(OSError):
        if (status := look(files.state)) and time.time() - status.st_mtime <= STALE_SECONDS:
            return True
    return Lock(files.lock).held_by_another()


def _relayed_as(passport: str, state_dir: Path) -> str | None:
    if is_relayed(BridgeFiles.of(passport, state_dir)):
        return passport
    with contextlib.suppress(OSError):
        for name in os.listdir(state_dir):
            found = re.fullmatch(r"otra-(?:state|relay)-(.+)\.(?:json|lock)", name)
            if (
                found
                and same_passport(found[1], passport)
                and is_relayed(BridgeFiles.of(found[1], state_dir))
            ):
                return found[1]
    return None


def _resident_being_relayed(files: BridgeFiles) -> str | None:
    for _ in range(3):
        try:
            content, _ = read_trusted(files.state)
        except OSError:
            return None
        with contextlib.suppress(BadMessage):
            return parse_state(decode(content)).me.id
        time.sleep(0.02)  # The stock relay may be half-way through a write.
    return None


def _sort_out_namesakes(
    stored: list[credentials.Credential], token: str | None, relay: BridgeFiles | None
) -> tuple[list[credentials.Credential], tuple[Server, ...]]:
    """Every city counts its passports from 1, so a number stored from practice may well be a real one's."""
    wanted = stored and (resident_id_of(token or "") or (relay and _resident_being_relayed(relay)))
    others = [each for each in stored if wanted and each.resident_id not in (None, wanted)]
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
    startup: Startup | None = None,
) -> ConnectionConfig:
    """What is given wins over what is stored. A stored token is never sent to another city.

    Without a `startup` nothing is repaired or excused.
    """
    start, city, token = startup or Startup(), parsed("--server", Server.parse, server), None
    with start.optional("It starts without that token.", "token", token_file):
        token = given_token(token_file)
    number = choose_passport(passport, token() if token else None)
    state_dir = state_dir.expanduser().absolute()
    if os.path.exists(state_dir) and not os.path.isdir(state_dir):
        raise UsageProblem(f"--state-dir: {state_dir} is not a directory. Name the one the state file is in.")
    relayed_as = _relayed_as(number, state_dir)
    relay = BridgeFiles.of(relayed_as, state_dir) if relayed_as else None
    stored = [] if city and token else credentials.stored(number, city, startup)
    found, namesakes = _sort_out_namesakes(stored, token and token(), relay)
    if found:
        credential = _choose_city(found, start)
        city, token = city or credential.server, token or credentials.token_from_store(credential)
    number = passport_of((token and token()) or "") or (found[0].passport if found else relayed_as or number)
    url = parsed("--relay-url", parse_socket_url, relay_url)
    config = ConnectionConfig(
        number, city, token or (lambda: None), state_dir, url, mode, direct, dry_run, namesakes, relayed_as
    )
    if mode == "socket" and not url:
        raise UsageProblem("--mode socket needs --relay-url, the WebSocket that takes the actions.")
    if mode != "own":
        return config
    with start.optional("It waits for a token or a relay.", "own token"):
        config.require_connection("--mode own")
        return config
    return replace(config, mode="auto")


def _choose_city(found: list[credentials.Credential], startup: Startup) -> credentials.Credential:
    """Registering the same number in a second city must not stop the first one's restart."""
    usual = [each for each in found if each.server.url == startup.kept("city")]
    if len(found) > 1:
        cities = ", ".join(str(credential.server) for credential in found)
        problem = UsageProblem(
            f"{found[0].passport} is stored for several cities: {cities}. Choose one with --server."
        )
        if not usual:
            raise problem
        startup.excuse(problem, f"It runs in {usual[0].server}, as it did last time.")
    chosen = (usual or found)[0]
    startup.keep(chosen.server.url, "city")
    return chosen

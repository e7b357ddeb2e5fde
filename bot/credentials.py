"""Stored tokens: a private file for each passport in each city, since cities reuse passport numbers."""

import contextlib
import hashlib
import os
import re
import secrets
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bot import backed_up
from bot.errors import UsageProblem
from bot.home import config_dir
from bot.startup import Startup, set_aside
from bot.userfiles import read_text
from relay_client.atomic import write_atomically
from relay_client.transport.address import Server, is_loopback, issued_passport, same_passport
from relay_client.transport.token import TokenSource, passport_of, resident_id_of

VERSION = 1
_MAX_BYTES = 16_000
RESTORE = "If you have the token, `otra-bot register --server URL --token-file FILE` stores it again."


@dataclass(frozen=True)
class Credential:
    passport: str
    server: Server
    token: str = field(repr=False)
    name: str = ""

    @property
    def resident_id(self) -> str | None:
        return resident_id_of(self.token)

    @property
    def path(self) -> Path:
        stored_as = files_of(self.passport, self.server)
        return stored_as[0] if stored_as else _path(self.passport, self.server)


def _directory() -> Path:
    return config_dir() / "credentials"


def city_key(server: Server) -> str:
    parts = urlsplit(server.url)
    city = f"loopback:{parts.port}{parts.path}" if is_loopback(server.url) else server.url
    return hashlib.sha256(city.encode()).hexdigest()[:12]


def _path(passport: str, server: Server) -> Path:
    return _directory() / f"{passport}.{city_key(server)}.json"


def files_of(passport: str | None, server: Server | None = None) -> list[Path]:
    """However the passport is typed. Early releases stored it in upper case."""
    if passport and server and os.path.exists(exact := _path(passport, server)):
        return [exact]
    paths = sorted(_directory().glob(f"*.{city_key(server) if server else '*'}.json"))
    return [path for path in paths if not passport or same_passport(path.name.rsplit(".", 2)[0], passport)]


def _parse(data: Any) -> Credential:
    match data:
        case {"version": int(), "passport": str(passport), "server": str(url), "token": str(token)} if token:
            issued = passport_of(token)
            passport = issued if issued and same_passport(issued, passport) else issued_passport(passport)
            return Credential(passport, Server.parse(url), token.strip(), str(data.get("name", "")))
    raise ValueError("it needs version, passport, server and token")


def _read(path: Path) -> Credential:
    return backed_up.read(path, VERSION, _parse)


def stored(
    passport: str | None = None, server: Server | None = None, startup: Startup | None = None
) -> list[Credential]:
    """Without a `startup` nothing is written, and a bad file is a UsageProblem."""
    found = []
    for path in files_of(passport, server):
        try:
            found.append(backed_up.recover(path, VERSION, _parse, startup) if startup else _read(path))
        except backed_up.DamagedFile as damage:
            if not (startup and startup.has_started()):
                cure = (
                    RESTORE if startup else f"Starting the bot restores it from its backup, if any. {RESTORE}"
                )
                raise UsageProblem(f"{damage.message} {cure}") from None
            startup.warn(f"{damage.message} {set_aside(path)} {RESTORE}")
        except UsageProblem as problem:
            (startup or Startup()).excuse(problem, "It starts without that token.")
    return found


def readable(server: Server | None = None) -> list[Credential]:
    """All of them, passing over any bad file."""
    found = []
    for path in files_of(None, server):
        with contextlib.suppress(UsageProblem):
            found.append(_read(path))
    return found


def _cannot_store(error: OSError) -> str:
    return f"Cannot store a token in {_directory()}: {error.strerror}. Mend that, or set OTRA_BOT_HOME."


def check_storable() -> None:
    """Call before registering: a token is given out only once."""
    trial = _directory() / f"trial-{os.getpid()}"
    try:
        _directory().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(trial, b" " * 1000)
        trial.unlink()
    except OSError as error:
        raise UsageProblem(_cannot_store(error)) from None


def store(credential: Credential, warn: Callable[[str], None] = lambda text: None) -> Path:
    """A token that this replaces is kept beside it. Another resident's is never overwritten there."""
    path = credential.path
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists():
            _keep_earlier(path, credential, warn)
        backed_up.write(path, VERSION, {**vars(credential), "server": credential.server.url})
    except OSError as error:
        raise UsageProblem(_cannot_store(error) + _rescue(credential)) from None
    except UsageProblem as problem:
        raise UsageProblem(problem.message + _rescue(credential)) from None
    return path


def _keep_earlier(path: Path, credential: Credential, warn: Callable[[str], None]) -> None:
    try:
        earlier = _read(path)
    except backed_up.DamagedFile as damage:
        warn(f"{damage.message} {set_aside(path)}")
        return
    kept = path.with_suffix(".previous")
    if earlier.resident_id != credential.resident_id:
        kept = path.with_suffix(f".{hashlib.sha256(earlier.token.encode()).hexdigest()[:8]}.previous")
        warn(f"Another resident had {earlier.passport} at this address. Its token is kept in {kept}.")
    write_atomically(kept, path.read_bytes())


def _rescue(credential: Credential) -> str:
    for folder in (_directory(), Path(tempfile.gettempdir())):
        path = folder / f"otra-token-{secrets.token_hex(4)}"
        with contextlib.suppress(OSError):
            write_atomically(path, credential.token.encode())
            return f" The token of {credential.passport} is in {path}, for use with --token-file."
    return ""


def clean_token(text: str, source: str | Path) -> str:
    """The token in what was pasted: quotes, line breaks, `Bearer` and `OTRA_TOKEN=` are not part of it."""
    lines = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    token = re.sub(r"(?i)^(export\s+)?(\w*token\s*=\s*)?[\"']?(bearer\s+)?", "", "\n".join(lines).strip())
    token = "".join(line.strip() for line in token.splitlines()).strip("\"'")
    if not re.fullmatch(r"[\w.~+/=:-]+", token, re.ASCII):
        raise UsageProblem(f"{source} does not hold a token. It should hold the token and nothing else.")
    return token


def read_token_file(path: Path) -> str:
    return clean_token(read_text(path, _MAX_BYTES), path)


def _renewing(token: str, read: TokenSource) -> TokenSource:
    def current() -> str:
        nonlocal token
        with contextlib.suppress(UsageProblem, OSError):  # Half-way through being replaced, perhaps.
            token = read() or token
        return token

    return current


def token_from_file(path: Path) -> TokenSource:
    # A pipe, as from `--token-file <(command)`, can be read only once.
    return _renewing(read_token_file(path), lambda: read_token_file(path) if path.is_file() else None)


def token_from_store(credential: Credential) -> TokenSource:
    """After a city's reset the file may be given to another resident, whose token is no renewal."""

    def renewed() -> str | None:
        latest = _read(credential.path)
        return latest.token if latest.resident_id == credential.resident_id else None

    return _renewing(credential.token, renewed)

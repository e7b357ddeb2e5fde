"""Stored tokens: a private file for each passport in each city, since cities reuse passport numbers."""

import contextlib
import hashlib
import os
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import orjson

from bot.errors import UsageProblem
from bot.home import config_dir
from bot.userfiles import read_json, read_text
from relay_client.transport.address import Server, is_loopback
from relay_client.transport.token import TokenSource, resident_id_of

VERSION = 1
_MAX_BYTES = 16_000


@dataclass(frozen=True)
class Credential:
    passport: str
    server: Server
    token: str = field(repr=False)
    name: str = ""

    @property
    def path(self) -> Path:
        return _path(self.passport, self.server)


def _directory() -> Path:
    return config_dir() / "credentials"


def city_key(server: Server) -> str:
    parts = urlsplit(server.url)
    city = f"loopback:{parts.port}{parts.path}" if is_loopback(server.url) else server.url
    return hashlib.sha256(city.encode()).hexdigest()[:12]


def _path(passport: str, server: Server) -> Path:
    return _directory() / f"{passport}.{city_key(server)}.json"


def _read(path: Path) -> Credential:
    match read_json(path, _MAX_BYTES):
        case {"version": int(version)} if version > VERSION:
            raise UsageProblem(
                f"{path} was written by a newer otra-bot (format {version}). Upgrade to use it."
            )
        case {"version": int(), "passport": str(passport), "server": str(url), "token": str(token)} as data:
            with contextlib.suppress(ValueError):
                return Credential(passport, Server.parse(url), token.strip(), str(data.get("name", "")))
    raise UsageProblem(f"{path} is damaged: it needs version, passport, server and token. Mend or remove it.")


def stored(passport: str | None = None, server: Server | None = None) -> list[Credential]:
    pattern = f"{passport or '*'}.{city_key(server) if server else '*'}.json"
    return [_read(path) for path in sorted(_directory().glob(pattern))]


def _write_private(directory: Path, content: bytes) -> Path:
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(prefix="otra-token-", dir=directory)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
    except OSError:
        os.unlink(name)
        raise
    return Path(name)


def _cannot_store(error: OSError) -> str:
    return f"Cannot store a token in {_directory()}: {error.strerror}. Mend that, or set OTRA_BOT_HOME."


def check_storable() -> None:
    """Call before registering: a token is given out only once."""
    try:
        _write_private(_directory(), b" " * 1000).unlink()
    except OSError as error:
        raise UsageProblem(_cannot_store(error)) from None


def store(credential: Credential, warn: Callable[[str], None] = lambda text: None) -> Path:
    """A token that this replaces is kept beside it. Another resident's is never overwritten there."""
    path = credential.path
    record = {"version": VERSION, **vars(credential), "server": credential.server.url}
    try:
        draft = _write_private(path.parent, orjson.dumps(record, option=orjson.OPT_INDENT_2))
        if path.exists():
            try:
                earlier = _read(path)
            except UsageProblem as problem:
                raise UsageProblem(f"{problem.message} The new token is in {draft}.") from None
            kept = path.with_suffix(".previous")
            if resident_id_of(earlier.token) != resident_id_of(credential.token):
                kept = path.with_suffix(f".{hashlib.sha256(earlier.token.encode()).hexdigest()[:8]}.previous")
                warn(f"Another resident had {earlier.passport} at this address. Its token is kept in {kept}.")
            _write_private(path.parent, path.read_bytes()).replace(kept)
        draft.replace(path)
    except OSError as error:
        raise UsageProblem(_cannot_store(error) + _rescue(credential)) from None
    return path


def _rescue(credential: Credential) -> str:
    try:
        path = _write_private(Path(tempfile.gettempdir()), credential.token.encode())
    except OSError:
        return ""
    return f" The token of {credential.passport} is in {path}, for use with --token-file."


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
    return _renewing(credential.token, lambda: _read(credential.path).token)

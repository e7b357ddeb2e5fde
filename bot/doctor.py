"""What `otra-bot doctor` looks at. Nothing here writes to a resident's files or sends it an action."""

import asyncio
import contextlib
import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot import credentials
from bot.connection.config import ConnectionConfig
from bot.connection.modes import choose, describe
from bot.connection.own_relay import other_relay_at_work, state_age
from bot.connection.token_expiry import RENEWAL, expiry_warning, in_words
from bot.errors import ResidentGone, TokenRefused, UsageProblem
from bot.home import data_dir
from bot.runtime.process import bot_locks
from relay_client import BadMessage, parse_state
from relay_client.transport import http
from relay_client.transport.address import without_query
from relay_client.transport.errors import CityClosed, Ending, Evicted, Gone
from relay_client.transport.files import STALE_SECONDS, BridgeFiles, look, read_trusted
from relay_client.transport.link import OPEN_SECONDS, Link
from relay_client.transport.token import TokenSource, expiry_of

_LOW_DISK_BYTES = 50_000_000
_REGISTER = "Run `otra-bot register --server URL --name NAME`"


class Finding(NamedTuple):
    check: str
    verdict: str
    """ok, warn or fail."""
    text: str
    cure: str = ""
    exit_code: int = 1
    """For a failure: what running the resident would end with, or else 1."""


def examine(config: ConnectionConfig, token_file: Path | None, *, connect: bool) -> Iterator[Finding]:
    files = config.files
    assert files
    relayed = asyncio.run(other_relay_at_work(files))
    bots = [lock for lock in bot_locks(config.passport, config.state_dir) if lock.held_by_another()]
    needed = "warn" if relayed or config.relay_url else "fail"
    yield from _token(config, token_file, needed)
    yield from _server(config, needed)
    if connect and config.server and config.can_connect:
        if relayed or bots:
            yield Finding("token", "warn", "Not tried on the server: that would evict the running relay.")
        else:
            yield asyncio.run(_try_socket("token", config.server.socket_url, config.token, to_city=True))
    if bots:
        yield Finding("bot", "ok", f"Running, as {bots[0].holder()}.")
    else:
        yield Finding("bot", "ok", f"Not running. {describe(asyncio.run(choose(config)), config)}")
    yield from _relay(config, files, relayed)
    yield from _files(files)


def _token(config: ConnectionConfig, token_file: Path | None, needed: str) -> Iterator[Finding]:
    token = config.token()
    if token is None:
        cure = f"{_REGISTER}, or give OTRA_TOKEN or --token-file. Beside another relay it needs none."
        yield Finding("token", needed, f"There is none for {config.passport}.", cure)
        return
    paths = [token_file] if token_file else []
    paths += credentials.files_of(config.passport, config.server)
    for path in paths:
        if path.is_file() and path.stat().st_mode & 0o077:
            yield Finding("token", "warn", f"Other users can read {path}.", f"Run: chmod 600 {path}")
    expiry = expiry_of(token)
    if expiry is None:
        cure = "Check that the whole token was copied. --connect tries it on the server."
        yield Finding("token", "warn", "It is not a JWT with an expiry, as an Otra token is.", cure)
        return
    yield Finding("token", "ok", "Found, and well formed.")
    if warning := expiry_warning(token):
        verdict = "warn" if expiry > time.time() else "fail"
        yield Finding(
            "expiry", verdict, warning.removesuffix(RENEWAL).strip(), RENEWAL, TokenRefused.exit_code
        )
    else:
        yield Finding("expiry", "ok", f"The token lasts another {in_words(expiry - time.time())}.")


def _server(config: ConnectionConfig, needed: str) -> Iterator[Finding]:
    server, passport = config.server, config.passport
    if server is None:
        yield Finding(
            "server", needed, "No address is known, and so no map.", "Give --server or OTRA_SERVER."
        )
        return
    try:
        http.fetch_status(server)
    except CityClosed as closed:
        yield Finding("server", "fail", str(closed), exit_code=UsageProblem.exit_code)
        return
    except http.HttpProblem as problem:
        cure = "Check the address, that the server is running, and any proxy variables."
        yield Finding("server", "fail", f"No answer: {problem}.", cure)
        return
    try:
        yield Finding(
            "server", "ok", f"{server} answers, with {len(http.fetch_map(server).buildings)} buildings."
        )
    except (http.HttpProblem, CityClosed) as problem:
        yield Finding("server", "warn", f"No map: {problem}.", "Tell its owner. The bot can play by sight.")
    try:
        standing = http.fetch_standing(server, passport, config.resident_id)
    except (http.HttpProblem, CityClosed) as problem:
        verdict = "fail" if getattr(problem, "status", None) == 404 else "warn"
        yield Finding(
            "resident", verdict, f"{passport} was not found: {problem}.", "Check --passport and --server."
        )
        return
    if standing == http.ANOTHER_RESIDENT:
        text = f"{passport} now belongs to another resident: the city was reset, or it is another city."
        cure = f"Check --server. {_REGISTER} for a new one."
        yield Finding("resident", "fail", text, cure, ResidentGone.exit_code)
    elif standing in http.GONE_STATUSES:
        text = f"{passport} is {standing}, which is permanent."
        yield Finding("resident", "fail", text, f"{_REGISTER} for a new one.", ResidentGone.exit_code)
    else:
        yield Finding("resident", "ok", f"{passport} is {standing}.")


async def _try_socket(check: str, url: str, token: TokenSource, *, to_city: bool) -> Finding:
    news: list[tuple[str, str]] = []
    link = Link(url, token, lambda raw: None, lambda *notice: news.append(notice), to_city=to_city)
    attempt = asyncio.create_task(link.run())
    for _ in range(OPEN_SECONDS * 2):
        await asyncio.wait([attempt], timeout=0.5)
        if news or attempt.done():
            break
    attempt.cancel()
    try:
        await attempt
    except Gone as gone:
        return Finding(check, "fail", str(gone), f"{_REGISTER} for a new one.", ResidentGone.exit_code)
    except CityClosed as closed:
        return Finding(check, "fail", str(closed), exit_code=UsageProblem.exit_code)
    except Ending as refusal:
        return Finding(check, "fail", str(refusal), RENEWAL, TokenRefused.exit_code)
    except (asyncio.CancelledError, Evicted):
        pass
    if news and news[-1][0] == "connected":
        return Finding(check, "ok", f"{without_query(url)} accepts the connection.")
    text = news[-1][1].removesuffix(" Trying again.") if news else f"{without_query(url)} says nothing."
    return Finding(check, "fail", text, "Check the address, and that something is listening there.")


def _relay(config: ConnectionConfig, files: BridgeFiles, relayed: bool) -> Iterator[Finding]:
    age = state_age(files)
    restart = "Read that relay's log, and restart it."
    if relayed and (age is None or age > STALE_SECONDS):
        yield Finding("relay", "fail", f"One holds {files.lock}, but writes no frames.", restart)
    elif relayed:
        yield Finding("relay", "ok", "One is at work, and the state file is fresh.")
    elif config.can_connect and not config.relay_url:
        yield Finding("relay", "ok", "None is at work, and the bot can run its own.")
    else:
        left = f" The state file is stale, by {in_words(age)}." if age and age > STALE_SECONDS else ""
        cure = "Start `otra-bot relay` or the stock relay, or give the bot a server and a token."
        yield Finding("relay", "fail", f"None is at work.{left}", cure)
    with contextlib.suppress(OSError):
        if relayed and (waiting := look(files.action)) and time.time() - waiting.st_mtime > STALE_SECONDS:
            yield Finding("relay", "fail", f"It is not taking the action in {files.action}.", restart)
    if config.relay_url:
        yield asyncio.run(_try_socket("relay", config.relay_url, config.token, to_city=False))


def _files(files: BridgeFiles) -> Iterator[Finding]:
    problems = []
    for path in (files.state, files.events, files.action, files.lock):
        try:
            look(path)
        except OSError as error:
            text, _, cure = str(error.strerror).rpartition(". ")
            problems.append(Finding("files", "fail", f"{text or path}.", f"{cure}."))
    if not problems and (fault := _frame_fault(files.state)):
        cure = "The bot keeps its last good state. Check what writes this file."
        problems.append(Finding("files", "warn", f"{files.state} is unusable: {fault}.", cure))
    for directory, cure in ((files.state.parent, "--state-dir"), (data_dir(), "OTRA_BOT_HOME")):
        nearest = next(path for path in (directory, *directory.parents) if os.path.exists(path))
        if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
            problems.append(
                Finding("files", "fail", f"Cannot write to {directory}.", f"Choose another {cure}.")
            )
        elif shutil.disk_usage(nearest).free < _LOW_DISK_BYTES:
            problems.append(
                Finding("files", "warn", f"The disk of {directory} is nearly full.", "Free space.")
            )
    yield from problems or [Finding("files", "ok", f"{files.state.parent} and {data_dir()} are usable.")]


def _frame_fault(path: Path) -> str | None:
    fault = None
    for _ in range(3):  # The stock relay may be half-way through a write.
        try:
            parse_state(read_trusted(path)[0])
        except FileNotFoundError:
            return None
        except (BadMessage, OSError) as error:
            fault = str(error)
            time.sleep(0.05)
        else:
            return None
    return fault

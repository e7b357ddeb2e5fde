"""`otra-bot relay`: the connection with no mind behind it, for other programs to use."""

import asyncio
import contextlib
from dataclasses import replace
from functools import partial

from bot.connection.config import ConnectionConfig
from bot.connection.modes import Connection
from bot.connection.own_relay import other_relay_at_work
from bot.connection.token_expiry import watch_token
from bot.errors import UsageProblem
from bot.logs import keep_secret
from bot.runtime.log_observer import LogObserver
from bot.runtime.loop import stop_message
from bot.runtime.process import announce_ending
from relay_client import Message, State
from relay_client.transport.errors import Ending
from relay_client.transport.listen import Listener
from relay_client.transport.lock import Lock
from relay_client.transport.tasks import first_of


async def run_relay(config: ConnectionConfig, port: int | None) -> None:
    server, files = config.require_connection("The relay"), config.files
    assert files
    keep_secret(config.token() or "")
    log = partial(LogObserver().noticed, config.passport)
    if await other_relay_at_work(files):
        holder = Lock(files.lock).holder()
        raise UsageProblem(
            f"Another relay ({holder}) is already at work for {config.passport}. Stop it first."
        )

    def notify(kind: str, text: str) -> None:
        if kind == "arrangement":  # The usual words speak of a mind.
            is_ours = connection.mode == "own"
            text = f"Relaying between {server} and {files.state}." if is_ours else "Another relay is at work."
        log(kind, text)

    def receive(message: Message) -> None:
        if isinstance(message, State):
            connection.me = message.me

    listener = Listener(config.token, lambda wire: connection.relay.forward(wire))
    connection: Connection = Connection(
        replace(config, mode="own", direct=True), receive, notify, listener.publish
    )
    async with contextlib.AsyncExitStack() as stack:
        if port is not None:
            try:
                port = await stack.enter_async_context(listener.serving(port))
            except OSError as error:
                raise UsageProblem(f"Cannot listen on port {port}: {error.strerror}. Try another.") from None
            notify("listening", f"Taking actions on ws://127.0.0.1:{port}")
        try:
            await first_of(connection.run("own"), watch_token(config.token, notify))
        except Ending as ending:
            raise announce_ending(ending, config.token(), notify) from None
        except asyncio.CancelledError:
            notify("stopped", stop_message(connection.me))
            raise

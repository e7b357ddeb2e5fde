"""A relay with no mind behind it, for other programs to use."""

import asyncio
import contextlib
from functools import partial
from typing import NoReturn

from bot.connection.config import ConnectionConfig
from bot.connection.own_relay import keep_lock, make_state_dir, other_relay_at_work, take_lock, truce
from bot.connection.token_expiry import farewell, watch_token
from bot.errors import UsageProblem
from bot.logs import keep_secret
from bot.runtime.log_observer import LogObserver
from bot.runtime.process import announce_ending
from relay_client import BadMessage, parse_state
from relay_client.transport.errors import Ending, Evicted, Notify, sparingly
from relay_client.transport.files import BridgeFiles, read_trusted
from relay_client.transport.listen import Listener
from relay_client.transport.lock import Lock
from relay_client.transport.relay import Relay
from relay_client.transport.tasks import first_of


async def run_relay(config: ConnectionConfig, port: int | None) -> None:
    server, files = config.require_connection("The relay"), config.files
    assert files
    keep_secret(config.token() or "")
    notify = partial(LogObserver().noticed, config.passport)
    if await other_relay_at_work(files):
        holder = Lock(files.lock).holder()
        raise UsageProblem(
            f"Another relay ({holder}) is already at work for {config.passport}. Stop it first."
        )
    make_state_dir(files)
    notify("arrangement", f"Relaying between {server} and {files.state}.")
    listener = Listener(config.token, lambda wire: relay.forward(wire))
    relay: Relay = Relay(
        config.passport,
        server,
        config.token,
        files,
        notify,
        on_message=lambda _, wire: listener.publish(wire),
    )
    async with contextlib.AsyncExitStack() as stack:
        if port is not None:
            try:
                port = await stack.enter_async_context(listener.serving(port))
            except OSError as error:
                raise UsageProblem(f"Cannot listen on port {port}: {error.strerror}. Try another.") from None
            notify("listening", f"Taking actions on ws://127.0.0.1:{port}")
        try:
            await first_of(_hold_socket(relay, files, notify), watch_token(config.token, notify))
        except Ending as ending:
            raise announce_ending(ending, config.token(), notify) from None
        except asyncio.CancelledError:
            notify("stopped", _farewell(files))
            raise


async def _hold_socket(relay: Relay, files: BridgeFiles, notify: Notify) -> NoReturn:
    lock, complain = Lock(files.lock), sparingly(notify, 3600)
    while True:
        try:
            if take_lock(lock, complain):
                await first_of(keep_lock(lock, complain), relay.run())
        except Evicted:
            notify("disconnected", "Another client has taken over this resident. Waiting a minute or more.")
        finally:
            lock.release()
        await asyncio.sleep(truce())
        while await other_relay_at_work(files):
            await asyncio.sleep(truce())


def _farewell(files: BridgeFiles) -> str:
    try:
        return farewell(parse_state(read_trusted(files.state)[0]).me)
    except (OSError, BadMessage):
        return farewell(None)

"""The baseline: a relay and an agent as Otra's guides arrange them, a process each, polling files.

    python -m bot.measure.baseline relay|agent PASSPORT STATE_DIR [SOCKET_URL]

It uses nothing else of otra-bot's.
"""

import asyncio
import contextlib
import json
import os
import random
import sys
import time
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

POLL_SECONDS = 0.5


async def relay(url: str, state: Path, events: Path, action: Path) -> None:
    async with connect(f"{url}?token={os.environ['OTRA_TOKEN']}", proxy=None, max_size=None) as socket:
        forwarding = asyncio.create_task(_forward(action, socket))
        async for raw in socket:
            message = json.loads(raw)
            if message["type"] == "perception":
                state.write_text(json.dumps(message["data"]))
            elif message["type"] in ("event", "action_result"):
                result = {"event": "action_result", "timestamp": time.time() * 1000, "data": message}
                with events.open("a") as file:
                    print(json.dumps(message["data"] if message["type"] == "event" else result), file=file)
        forwarding.cancel()


async def _forward(action: Path, socket: ClientConnection) -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        with contextlib.suppress(FileNotFoundError, ValueError):
            order = json.loads(action.read_text())
            action.unlink()
            await socket.send(json.dumps(order))


def agent(state: Path, action: Path) -> None:
    """Drinks when thirsty, which is all that the measurement asks."""
    drunk = None
    while True:
        with contextlib.suppress(FileNotFoundError, ValueError):
            me = json.loads(state.read_text())["self"]
            water = next((item["id"] for item in me["inventory"] if item["type"] == "water"), None)
            if me["thirst"] < 25 and water not in (None, drunk):
                action.write_text(json.dumps({"type": "consume", "params": {"item_id": water}}))
                drunk = water
                # Two polls of one period stay in step. This keeps a lucky start from setting every trial.
                time.sleep(random.uniform(0, POLL_SECONDS))
        time.sleep(POLL_SECONDS)


def main(role: str, passport: str, directory: str, url: str = "") -> None:
    state, action = (Path(directory, f"otra-{kind}-{passport}.json") for kind in ("state", "action"))
    if role == "agent":
        agent(state, action)
    else:
        asyncio.run(relay(url, state, Path(directory, f"otra-events-{passport}.jsonl"), action))


if __name__ == "__main__":
    main(*sys.argv[1:])

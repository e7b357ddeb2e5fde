"""`otra-bot city`."""

import contextlib
import math
from pathlib import Path
from typing import Any

import click

from bot.errors import UsageProblem


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=3456, show_default=True, help="0 picks one.")
@click.option("--seed", type=int, help="Decides the map and the neighbours' ways.  [default: 1]")
@click.option(
    "--speed",
    type=click.FloatRange(0.01, 10_000),
    default=1.0,
    show_default=True,
    help="How many times faster than life.",
)
@click.option("--neighbours", type=click.IntRange(0, 200), default=8, show_default=True)
@click.option(
    "--dialect",
    type=click.Choice(["server", "published"], case_sensitive=False),
    help="Frames as the real server sends them, or as the published schema has them.  [default: server]",
)
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep residents and tokens in this file, and resume from it.",
)
@click.option("--passport-prefix", metavar="TEXT", help="Passports begin with this, as spelt.  [default: OC]")
@click.option(
    "--registration-token", metavar="TEXT", help="Registering needs this, as the header X-Bench-Token."
)
@click.option(
    "--spawn-jitter",
    type=click.FloatRange(0, 500),
    metavar="PX",
    help="Scatter newcomers this far, even into walls.  [default: 0]",
)
@click.option(
    "--game-speed", type=click.FloatRange(0.1, 100), help="Game seconds to a second of life.  [default: 3]"
)
@click.option("--instant-train", is_flag=True, default=None, help="No later train moves a newcomer.")
def command(
    port: int, speed: float, neighbours: int, save: Path | None, registration_token: str | None, **chosen: Any
) -> None:
    """Serve the practice city on loopback, to any Otra client."""
    import asyncio
    import os
    import signal

    from practice_city.served import BadSave, serve

    for name, value in {"speed": speed, **chosen}.items():
        if isinstance(value, float) and math.isnan(value):
            raise UsageProblem(f"{_flag(name)} is not a number. See otra-bot city --help for its range.")
    chosen = {name: value for name, value in chosen.items() if value is not None}

    if save:
        _claim(save.resolve())

    async def run() -> None:
        stopping = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        async with serve(
            port,
            speed=speed,
            neighbours=neighbours,
            save=save,
            registration_token=registration_token,
            **chosen,
        ) as server:
            settings = server.city.settings
            for name, value in chosen.items():
                if (kept := getattr(settings, name)) != value:
                    click.echo(
                        f"The city in {save} keeps its own value, {kept}: {_flag(name)} is unused.", err=True
                    )
            click.echo(f"The practice city is at {server.url} (seed {settings.seed}, speed {speed:g}).")
            click.echo(f"To join it: otra-bot register --server {server.url} --name NAME")
            await stopping.wait()

    try:
        asyncio.run(run())
    except BadSave as problem:
        raise UsageProblem(str(problem)) from None
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UsageProblem(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from None


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _claim(save: Path) -> None:
    """Until the process ends. Two cities would each overwrite the other's residents."""
    from relay_client.transport.lock import Lock

    lock = Lock(save.with_name(f".{save.name}.lock"))
    with contextlib.suppress(OSError):  # Saving will fail too, and say why.
        if not lock.acquire():
            raise UsageProblem(
                f"Another city ({lock.holder()}) is running from {save}. Use that one, or name another file."
            )

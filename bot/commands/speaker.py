"""`otra-bot speaker`"""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from bot.alerts import ANNOUNCEMENT_VOLUME
from bot.errors import UsageProblem

if TYPE_CHECKING:
    from bot.alerts.speaker import Speaker

_TAKES = {
    "get-state": "",
    "play": "",
    "pause": "",
    "stop": "",
    "set-volume": "PERCENT",
    "set-mute": "on|off",
    "play-uri": "URI",
    "say": "TEXT",
    "join-group": "URL",
    "leave-group": "",
}
_FORMS = ", ".join(f"{name} {value}".strip() for name, value in _TAKES.items())


@click.command(epilog=f"Actions: {_FORMS}. The two for groups need a Sonos.")
@click.argument("url")
@click.argument("action", default="get-state")
@click.argument("value", required=False)
@click.option(
    "--volume",
    type=click.IntRange(1, 100),
    default=ANNOUNCEMENT_VOLUME,
    show_default=True,
    metavar="PERCENT",
    help="How loud `say` is.",
)
def command(url: str, action: str, value: str | None, volume: int) -> None:
    """Print the state of a UPnP speaker as JSON, after carrying out an action if one is given.

    URL is that of the device's description, or a Sonos's IP address.
    """
    import asyncio

    from bot.alerts.alert import NotDelivered
    from bot.alerts.speaker import Speaker, SpeakerProblem
    from relay_client.text import harmless

    speaker = Speaker(url)
    act = _prepare(speaker, _action_named(action, value), value or "", volume)

    async def run() -> object:
        await act()
        return await speaker.describe()

    try:
        click.echo(json.dumps(asyncio.run(run()), indent=2))
    except (SpeakerProblem, NotDelivered) as problem:
        raise click.ClickException(harmless(str(problem))) from None


def _action_named(spelling: str, value: str | None) -> str:
    """The schema's own spelling, such as `setVolume`, works too."""
    folded = "".join(filter(str.isalpha, spelling.lower()))
    name = next((name for name in _TAKES if name.replace("-", "") == folded), None)
    if name is None:
        raise UsageProblem(f"There is no action {spelling!r}. The actions are: {_FORMS}.")
    if bool(_TAKES[name]) != bool(value and value.strip()):
        raise UsageProblem(f"It is written: otra-bot speaker URL {name} {_TAKES[name]}".strip())
    return name


def _percent(value: str) -> float:
    with suppress(ValueError):
        if 0 <= (percent := float(value.strip().removesuffix("%"))) <= 100:
            return percent
    raise UsageProblem(f"{value!r} is not a volume. Give a number from 0 to 100.")


def _prepare(speaker: Speaker, action: str, value: str, volume: int) -> Callable[[], Awaitable[None]]:
    """Checks the value before the speaker is contacted."""
    import asyncio
    from functools import partial

    from bot.alerts.speaker import LONGEST_SAYING, Speaker
    from bot.alerts.speaker_channel import say

    match action:
        case "set-volume":
            return partial(speaker.set_volume, _percent(value))
        case "set-mute":
            return partial(speaker.set_mute, click.BOOL.convert(value, None, None))
        case "play-uri":
            return partial(speaker.play_uri, value.strip())
        case "join-group":
            return partial(speaker.join_group, Speaker(value))
        case "say" if len(value) > LONGEST_SAYING:
            raise UsageProblem(f"That is {len(value)} characters. Shorten it to {LONGEST_SAYING}.")
        case "say":
            return partial(say, speaker, value, volume)
    simple = {
        "play": speaker.play,
        "pause": speaker.pause,
        "stop": speaker.stop,
        "leave-group": speaker.leave_group,
    }
    return simple.get(action, partial(asyncio.sleep, 0))

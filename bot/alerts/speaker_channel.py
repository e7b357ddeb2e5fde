"""Says a line on a speaker, and leaves the speaker as it was found."""

import asyncio
import secrets
import socket
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web

from bot.alerts.alert import Alert, NotDelivered
from bot.alerts.speaker import LONGEST_SAYING, Speaker, SpeakerProblem, track_metadata
from bot.alerts.text_to_speech import find_voice, record

_FETCHED_WITHIN = 8.0
_OVERRUN = 5.0


def _address_facing(host: str) -> str:
    """Ours on the speaker's network. Connecting a UDP socket picks a route and sends nothing."""
    family, kind, _, _, address = socket.getaddrinfo(host, 1400, type=socket.SOCK_DGRAM)[0]
    with socket.socket(family, kind) as probe:
        probe.connect(address)
        return str(probe.getsockname()[0])


@asynccontextmanager
async def _offering(clip: Path, speaker: Speaker) -> AsyncIterator[tuple[str, asyncio.Event]]:
    """A speaker fetches what it plays, so the clip is served on its network, under a secret name."""
    route, fetched = f"/{secrets.token_urlsafe(16)}.wav", asyncio.Event()

    async def answer(request: web.BaseRequest) -> web.StreamResponse:
        if request.path != route:
            return web.Response(status=404)
        fetched.set()
        return web.FileResponse(clip, headers={"Content-Type": "audio/wav"})

    address = await asyncio.to_thread(_address_facing, speaker.host)
    runner = web.ServerRunner(web.Server(answer, access_log=None), shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.TCPSite(runner, address, 0).start()
        host = f"[{address}]" if ":" in address else address
        yield f"http://{host}:{runner.addresses[0][1]}{route}", fetched
    finally:
        await runner.cleanup()


async def _if_it_will(step: Callable[..., Awaitable[object]], *arguments: object, **named: object) -> None:
    with suppress(SpeakerProblem):
        await step(*arguments, **named)


@asynccontextmanager
async def _borrowed(speaker: Speaker, volume: float) -> AsyncIterator[None]:
    """Puts back the volume, the mute and whatever was playing, also after a failure or a cancellation."""
    was_playing = await speaker.playback() == "playing"
    media, position = await speaker.transport("GetMediaInfo"), await speaker.transport("GetPositionInfo")
    old_volume, was_muted = await speaker.volume(), await speaker.is_muted()
    async with AsyncExitStack() as undo:  # Last in, first out.
        if uri := media.get("CurrentURI"):
            if was_playing:
                undo.push_async_callback(_if_it_will, speaker.play)
            for unit, field in (("REL_TIME", "RelTime"), ("TRACK_NR", "Track")):
                if str(position.get(field) or "").strip("0:") and (
                    unit == "REL_TIME" or position[field] != 1
                ):
                    target = str(position[field])
                    undo.push_async_callback(_if_it_will, speaker.transport, "Seek", Unit=unit, Target=target)
            undo.push_async_callback(_if_it_will, speaker.load, uri, media.get("CurrentURIMetaData") or "")
        undo.push_async_callback(speaker.set_mute, was_muted)
        undo.push_async_callback(speaker.set_volume, old_volume)
        undo.push_async_callback(_if_it_will, speaker.stop)
        if was_playing:
            await _if_it_will(speaker.stop)
        await speaker.set_volume(volume)
        await speaker.set_mute(False)
        yield


async def say(speaker: Speaker, text: str, volume: float) -> None:
    """Returns when it has been said. Raises SpeakerProblem, or NotDelivered if the voice fails."""
    await speaker.device()
    with tempfile.TemporaryDirectory(prefix="otra-bot-") as folder:
        clip = Path(folder) / "clip.wav"
        seconds = await record(text[:LONGEST_SAYING], clip)
        async with _offering(clip, speaker) as (uri, fetched), _borrowed(speaker, volume):
            await speaker.play_uri(uri, track_metadata("otra-bot", uri, "audio/wav"))
            try:
                # A renderer reports that it plays even when it has nothing.
                await asyncio.wait_for(fetched.wait(), _FETCHED_WITHIN)
            except TimeoutError:
                raise SpeakerProblem(
                    "The speaker never fetched the sound. Let it through this machine's firewall."
                ) from None
            await asyncio.sleep(seconds)
            deadline = time.monotonic() + _OVERRUN
            while time.monotonic() < deadline and await speaker.playback() in ("playing", "transitioning"):
                await asyncio.sleep(0.2)


class SpeakerChannel:
    """The speaker as an alert channel."""

    def __init__(self, address: str, volume: float, takes_speech: bool) -> None:
        find_voice()
        self._address, self._volume, self.takes_speech = address, volume, takes_speech
        self.name = f"the speaker at {Speaker(address).host}"

    async def send(self, alert: Alert) -> None:
        try:
            # Described afresh each time, since a speaker may have restarted in the weeks between.
            await say(Speaker(self._address), alert.transcript, self._volume)
        except SpeakerProblem as problem:
            raise NotDelivered(str(problem)) from None

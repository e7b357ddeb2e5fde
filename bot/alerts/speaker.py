"""A UPnP media renderer at a known address, modelled as https://hometruth.ai/schemas/speaker has it."""

import ipaddress
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit
from xml.sax.saxutils import escape

from bot.alerts.webhook import web_host
from bot.errors import UsageProblem, missing_extra

try:
    from async_upnp_client.aiohttp import AiohttpRequester
    from async_upnp_client.client import UpnpDevice, UpnpService
    from async_upnp_client.client_factory import UpnpFactory
    from async_upnp_client.exceptions import UpnpConnectionError, UpnpError
    from defusedxml import ElementTree  # type: ignore[import-untyped]
except ImportError:
    raise missing_extra("The speaker", "speaker") from None

LONGEST_SAYING = 500
ACTIONS: dict[str, dict[str, int]] = {
    "play": {},
    "pause": {},
    "stop": {},
    "setVolume": {"minimumPercent": 0, "maximumPercent": 100},
    "setMute": {},
    "playUri": {},
    "say": {"maxLength": LONGEST_SAYING},
    "joinGroup": {},
    "leaveGroup": {},
    "getState": {},
}
_PLAYBACK = {
    "PLAYING": "playing",
    "PAUSED_PLAYBACK": "paused",
    "STOPPED": "stopped",
    "NO_MEDIA_PRESENT": "stopped",
    "TRANSITIONING": "transitioning",
}
_FAULTS = (UpnpError, ValueError, KeyError, TypeError)  # Devices answer with all sorts.

logging.getLogger("async_upnp_client").setLevel(logging.ERROR)


class SpeakerProblem(Exception):
    pass


class SpeakerOffline(SpeakerProblem):
    pass


def description_url(address: str) -> str:
    """A bare IP address means a Sonos, whose description is always in the same place."""
    address = address.strip()
    with suppress(ValueError):
        return f"http://{ipaddress.IPv4Address(address)}:1400/xml/device_description.xml"
    if web_host(address) is None:
        raise UsageProblem(
            f"{address!r} is not a speaker's address. Give the http:// URL of its UPnP description, "
            "or a Sonos's IP address."
        )
    return address


class Speaker:
    """Every action raises SpeakerProblem when the device is away or refuses."""

    def __init__(self, address: str) -> None:
        self.url = description_url(address)
        self.host = urlsplit(self.url).hostname or ""
        self._device: UpnpDevice | None = None

    async def device(self) -> UpnpDevice:
        if self._device is None:
            try:
                factory = UpnpFactory(AiohttpRequester(timeout=4), non_strict=True)
                self._device = await factory.async_create_device(self.url)
            except UpnpConnectionError:
                raise self._offline() from None
            except _FAULTS:
                raise SpeakerProblem(
                    f"{self.host} answers, but not with a UPnP description. Check the URL's port and path."
                ) from None
        return self._device

    def _offline(self) -> SpeakerOffline:
        return SpeakerOffline(f"The speaker at {self.host} does not answer. Is it on, and on this network?")

    async def _service(self, kind: str) -> UpnpService | None:
        services = (await self.device()).all_services
        return next((each for each in services if f":service:{kind}:" in each.service_type), None)

    async def call(self, kind: str, action: str, **arguments: Any) -> Mapping[str, Any]:
        service = await self._service(kind)
        if service is None or not service.has_action(action):
            raise SpeakerProblem(f"The device at {self.host} cannot {action}. Is it a media renderer?")
        try:
            return await service.action(action).async_call(**arguments)
        except UpnpConnectionError:
            raise self._offline() from None
        except _FAULTS as error:
            why = getattr(error, "error_desc", None) or type(error).__name__
            raise SpeakerProblem(f"The speaker refused {action}: {why}") from None

    async def transport(self, action: str, **arguments: Any) -> Mapping[str, Any]:
        return await self.call("AVTransport", action, InstanceID=0, **arguments)

    async def _control(self, action: str, **arguments: Any) -> Mapping[str, Any]:
        return await self.call("RenderingControl", action, InstanceID=0, Channel="Master", **arguments)

    async def play(self) -> None:
        await self.transport("Play", Speed="1")

    async def pause(self) -> None:
        await self.transport("Pause")

    async def stop(self) -> None:
        await self.transport("Stop")

    async def load(self, uri: str, metadata: str = "") -> None:
        await self.transport("SetAVTransportURI", CurrentURI=uri, CurrentURIMetaData=metadata)

    async def play_uri(self, uri: str, metadata: str = "") -> None:
        # Some renderers take no new URI while they play, and some refuse to stop twice.
        if await self.playback() != "stopped":
            with suppress(SpeakerProblem):
                await self.stop()
        await self.load(uri, metadata)
        await self.play()

    async def playback(self) -> str:
        state = (await self.transport("GetTransportInfo")).get("CurrentTransportState")
        return _PLAYBACK.get(str(state), "unknown")

    async def _loudest(self) -> float:
        """Not every device counts its volume to 100."""
        service = await self._service("RenderingControl")
        has_range = service is not None and service.has_state_variable("Volume")
        return float((service and has_range and service.state_variable("Volume").max_value) or 100)

    async def volume(self) -> float:
        level = (await self._control("GetVolume")).get("CurrentVolume")
        if not isinstance(level, int):
            raise SpeakerProblem("The speaker does not tell its volume.")
        return min(100, max(0, round(100 * level / await self._loudest(), 2)))

    async def set_volume(self, percent: float) -> None:
        await self._control("SetVolume", DesiredVolume=round(percent * await self._loudest() / 100))

    async def is_muted(self) -> bool:
        return bool((await self._control("GetMute")).get("CurrentMute"))

    async def set_mute(self, muted: bool) -> None:
        await self._control("SetMute", DesiredMute=muted)

    async def _is_sonos(self) -> bool:
        return await self._service("ZoneGroupTopology") is not None

    async def _require_sonos(self) -> None:
        if not await self._is_sonos():
            name = (await self.device()).friendly_name or self.host
            raise SpeakerProblem(f"Grouping works only on Sonos speakers, and {name} is not one.")

    async def join_group(self, other: "Speaker") -> None:
        """Join the group that the other speaker is in."""
        await self._require_sonos()
        await other._require_sonos()
        coordinator, _ = await other._zone_group()
        await self.load(f"x-rincon:{coordinator}")

    async def leave_group(self) -> None:
        await self._require_sonos()
        await self.transport("BecomeCoordinatorOfStandaloneGroup")

    async def _own_id(self) -> str:
        return (await self.device()).udn.removeprefix("uuid:")

    async def _zone_group(self) -> tuple[str, dict[str, str]]:
        """The coordinator's id, and each member's host by its id."""
        layout = (await self.call("ZoneGroupTopology", "GetZoneGroupState")).get("ZoneGroupState")
        for group in _elements(layout, "ZoneGroup"):
            hosts = {
                member.get("UUID"): found[1]
                for member in group.iter("ZoneGroupMember")
                if (found := re.match(r"https?://([^:/]{1,253})", member.get("Location", "")))
            }
            if await self._own_id() in hosts and group.get("Coordinator") in hosts:
                return group.get("Coordinator"), hosts
        raise SpeakerProblem("The speaker does not say which group it is in.")

    async def _group(self) -> dict[str, Any] | None:
        if not await self._is_sonos():
            return None
        coordinator, hosts = await self._zone_group()
        return {
            "coordinatorHost": hosts[coordinator],
            "isCoordinator": coordinator == await self._own_id(),
            "memberHosts": list(hosts.values())[:32],
        }

    async def _track(self) -> dict[str, Any] | None:
        info = await self.transport("GetPositionInfo")
        if not info.get("TrackURI"):
            return None
        track: dict[str, Any] = {"uri": str(info["TrackURI"])[:2000]}
        for key, tag in (("title", "title"), ("artist", "creator"), ("artist", "artist"), ("album", "album")):
            for element in _elements(info.get("TrackMetaData"), tag):
                if text := (element.text or "").strip():
                    track.setdefault(key, text[:500])
        for key, field in (("durationSeconds", "TrackDuration"), ("positionSeconds", "RelTime")):
            if clock := re.match(r"(\d{1,6}):(\d\d):(\d\d)", str(info.get(field))):
                track[key] = 3600 * int(clock[1]) + 60 * int(clock[2]) + int(clock[3])
        return track

    async def describe(self) -> dict[str, Any]:
        """The schema's document. It never raises: trouble shows in `availability`."""
        state: dict[str, Any] = {"availability": "online"}
        state["observedAt"] = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        readings = {
            "playback": self.playback,
            "volumePercent": self.volume,
            "muted": self.is_muted,
            "track": self._track,
            "group": self._group,
        }
        for key, read in readings.items():
            try:
                if (value := await read()) is not None:
                    state[key] = value
            except SpeakerProblem as problem:
                state["availability"] = "degraded" if self._device else "unknown"
                if isinstance(problem, SpeakerOffline) and not self._device:
                    state["availability"] = "offline"
                if isinstance(problem, SpeakerOffline) or not self._device:
                    break
        identity = (self._device and await self._own_id()) or web_host(self.url) or self.host
        return {"id": identity[:100], "state": state, "actions": ACTIONS}


def _elements(xml: object, name: str) -> list[Any]:
    """By local name. Devices put `NOT_IMPLEMENTED`, or nothing, where XML should be."""
    try:
        root = ElementTree.fromstring(str(xml))
    except (ElementTree.ParseError, ValueError):
        return []
    return [element for element in root.iter() if element.tag.rpartition("}")[2] == name]


def track_metadata(title: str, uri: str, content_type: str) -> str:
    """Many renderers play nothing that comes without it."""
    return (
        '<DIDL-Lite xmlns="urn:schemas-upnp-org:metadata-1-0/DIDL-Lite/" '
        'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:upnp="urn:schemas-upnp-org:metadata-1-0/upnp/">'
        f'<item id="0" parentID="-1" restricted="1"><dc:title>{escape(title)}</dc:title>'
        "<upnp:class>object.item.audioItem.musicTrack</upnp:class>"
        f'<res protocolInfo="http-get:*:{content_type}:*">{escape(uri)}</res></item></DIDL-Lite>'
    )

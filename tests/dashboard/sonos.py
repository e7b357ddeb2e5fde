"""A stand-in that answers UPnP as Sonos is documented to. No real Sonos has been tried."""

import re
from contextlib import asynccontextmanager
from html import escape, unescape

import aiohttp
from aiohttp import web

from tests.dashboard.rig import web_server

# Each action's arguments in, and then out.
SERVICES = {
    "AVTransport": {
        "Play": ("InstanceID Speed", ""),
        "Stop": ("InstanceID", ""),
        "Seek": ("InstanceID Unit Target", ""),
        "SetAVTransportURI": ("InstanceID CurrentURI CurrentURIMetaData", ""),
        "GetTransportInfo": ("InstanceID", "CurrentTransportState"),
        "GetMediaInfo": ("InstanceID", "CurrentURI CurrentURIMetaData"),
        "GetPositionInfo": ("InstanceID", "Track RelTime"),
        "BecomeCoordinatorOfStandaloneGroup": ("InstanceID", ""),
    },
    "RenderingControl": {
        "GetVolume": ("InstanceID Channel", "CurrentVolume"),
        "SetVolume": ("InstanceID Channel DesiredVolume", ""),
        "GetMute": ("InstanceID Channel", "CurrentMute"),
        "SetMute": ("InstanceID Channel DesiredMute", ""),
    },
    "ZoneGroupTopology": {"GetZoneGroupState": ("", "ZoneGroupState")},
}
TYPES = {"InstanceID|Volume|Track": "ui4", "Mute": "boolean", "": "string"}


def _description(name):
    services = "".join(
        f"<service><serviceType>urn:schemas-upnp-org:service:{kind}:1</serviceType><serviceId>{kind}</serviceId>"
        f"<controlURL>/{kind}</controlURL><eventSubURL>/</eventSubURL><SCPDURL>/{kind}</SCPDURL></service>"
        for kind in SERVICES
    )
    return (
        '<root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceType>ZonePlayer</deviceType>'
        f"<UDN>uuid:{name}</UDN><deviceList><device><deviceType>MediaRenderer</deviceType><UDN>uuid:{name}_MR</UDN>"
        f"<serviceList>{services}</serviceList></device></deviceList></device></root>"
    )


def _service(actions):
    listed, variables = "", ""
    for action, arguments in actions.items():
        listed += f"<action><name>{action}</name><argumentList>"
        for direction, names in zip(("in", "out"), arguments, strict=True):
            for name in names.split():
                kind = next(kind for pattern, kind in TYPES.items() if re.search(pattern, name))
                variables += f"<stateVariable><name>{name}</name><dataType>{kind}</dataType></stateVariable>"
                listed += f"<argument><name>{name}</name><direction>{direction}</direction>"
                listed += f"<relatedStateVariable>{name}</relatedStateVariable></argument>"
        listed += "</argumentList></action>"
    return (
        f'<scpd xmlns="urn:schemas-upnp-org:service-1-0"><actionList>{listed}</actionList>'
        f"<serviceStateTable>{variables}</serviceStateTable></scpd>"
    )


class Sonos:
    def __init__(self, name, household):
        self.name, self.household, self.coordinator = name, household, name
        self.refuses, self.fetches, self.heard, self.seeks = set(), True, [], []
        self.values = {"CurrentVolume": "12", "CurrentMute": "0", "CurrentTransportState": "STOPPED"}
        self.values |= {"CurrentURI": "", "CurrentURIMetaData": "", "Track": "1", "RelTime": "0:00:00"}
        household.append(self)

    def _groups(self):
        groups = {}
        for each in self.household:
            groups.setdefault(each.coordinator, []).append(
                f'<ZoneGroupMember UUID="{each.name}" Location="{each.url}"/>'
            )
        listed = (
            f'<ZoneGroup Coordinator="{lead}">{"".join(members)}</ZoneGroup>'
            for lead, members in groups.items()
        )
        return f"<ZoneGroupState><ZoneGroups>{''.join(listed)}</ZoneGroups></ZoneGroupState>"

    async def _act(self, action, given):
        self.values |= {name.replace("Desired", "Current"): value for name, value in given.items()}
        uri = self.values["CurrentURI"]
        if action in ("Play", "Stop"):
            self.values["CurrentTransportState"] = "PLAYING" if action == "Play" else "STOPPED"
        if action == "Play" and uri.startswith("http://127.0.0.1:") and self.fetches:
            async with aiohttp.ClientSession() as session, session.get(uri) as clip:
                self.heard.append(
                    (await clip.read(), self.values["CurrentVolume"], self.values["CurrentMute"])
                )
            self.values["CurrentTransportState"] = "STOPPED"
        elif action == "Seek":
            self.seeks.append(given["Target"])
        elif action == "SetAVTransportURI":
            self.coordinator = uri.removeprefix("x-rincon:") if uri.startswith("x-rincon:") else self.name
        elif action == "BecomeCoordinatorOfStandaloneGroup":
            self.coordinator = self.name

    async def answer(self, request):
        kind = request.path[1:]
        if request.method == "GET":
            return web.Response(text=_service(SERVICES[kind]) if kind else _description(self.name))
        action = request.headers["SOAPAction"].strip('"').partition("#")[2]
        if action in self.refuses:
            return web.Response(status=500)
        given = re.findall(r"<(\w+)>([^<]*)</\1>", await request.text())
        await self._act(action, {name: unescape(value) for name, value in given})
        values = self.values | {"ZoneGroupState": self._groups()}
        out = "".join(
            f"<{name}>{escape(values[name])}</{name}>" for name in SERVICES[kind][action][1].split()
        )
        return web.Response(
            text='<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>'
            f'<u:{action}Response xmlns:u="urn:schemas-upnp-org:service:{kind}:1">{out}</u:{action}Response>'
            "</s:Body></s:Envelope>"
        )


@asynccontextmanager
async def sonos(name="RINCON_A", household=None):
    device = Sonos(name, [] if household is None else household)
    async with web_server(device.answer) as url:
        device.url = f"{url}/"
        yield device

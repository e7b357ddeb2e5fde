"""Every outgoing connection, through proxies of the test's own. `.invalid` names never resolve."""

import asyncio
import os
from unittest import mock

import pytest

from bot.alerts.alert import Alert, NotDelivered
from bot.alerts.apprise_channel import AppriseChannel
from bot.alerts.webhook import Webhook
from bot.llm.client import Model
from bot.llm.settings import LlmSettings
from relay_client.citymap import CityMap
from relay_client.transport import http
from relay_client.transport.address import Server
from relay_client.transport.proxy import BadProxy, proxy_for
from tests.live.fakes import until
from tests.live.rig import living

ALERT = Alert("test", "OC-1", "Ada", "A test.")


@pytest.fixture(autouse=True)
def no_settings():
    others = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with mock.patch.dict(os.environ, others, clear=True):
        yield


@pytest.fixture
async def proxy(city):
    """Speaks SOCKS 5 with a password, and HTTP. Whatever is asked for, it connects to the fake city."""

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def field(reader):
        return await reader.readexactly((await reader.readexactly(1))[0])

    async def serve(reader, writer):
        server.clients += 1
        if (head := await reader.readexactly(1)) == b"\x05":
            await field(reader)
            writer.write(b"\x05\x02")
            await reader.readexactly(1)
            assert (await field(reader), await field(reader)) == (b"ada", b"p@ss")
            writer.write(b"\x01\x00")
            assert await reader.readexactly(4) == b"\x05\x01\x00\x03"
            assert await field(reader) == b"city.invalid"
            await reader.readexactly(2)
            writer.write(b"\x05\x00\x00\x01" + bytes(6))
            head = b""
        elif (head := head + await reader.readuntil(b"\r\n\r\n")).startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            head = b""
        from_city, to_city = await asyncio.open_connection("127.0.0.1", city.port)
        to_city.write(head)
        await asyncio.gather(pipe(reader, to_city), pipe(from_city, writer), return_exceptions=True)

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    server.clients, server.address = 0, f"ada:p%40ss@127.0.0.1:{server.sockets[0].getsockname()[1]}"
    yield server
    server.close()


async def ask_model(host):
    model = Model(LlmSettings(f"http://{host}/model"))
    reply = await model.ask({})
    await model.close()
    return reply.data["error"]


async def use_every_client(host, city):
    async with living(mock.Mock(url=f"http://{host}")) as bot:
        await until(lambda: city.actions and bot.got(CityMap))
    await ask_model(host)
    await Webhook(f"http://{host}/hook").send(ALERT)
    await AppriseChannel(f"json://{host}/apprise").send(ALERT)
    assert {"/ws", "/api/map", "/model", "/hook", "/apprise"} <= set(city.requests)


@pytest.mark.parametrize(("variable", "scheme"), [("ALL_PROXY", "socks5"), ("http_proxy", "http")])
async def test_every_client_goes_through_the_proxy(city, proxy, variable, scheme):
    os.environ[variable] = f"{scheme}://{proxy.address}"
    await use_every_client("city.invalid:3456", city)


async def test_no_client_sends_loopback_through_the_proxy(city, proxy):
    os.environ.update(http_proxy=f"http://{proxy.address}", all_proxy=f"socks5://{proxy.address}")
    await use_every_client(f"127.0.0.1:{city.port}", city)
    assert not proxy.clients


@pytest.mark.parametrize("scheme", ["socks5", "http", "gopher"])
async def test_a_proxy_that_is_down_or_mistyped_is_an_ordinary_failure_without_its_password(proxy, scheme):
    os.environ["ALL_PROXY"] = f"{scheme}://{proxy.address}"
    proxy.close()
    with pytest.raises(NotDelivered, match="proxy") as undelivered:
        await Webhook("http://city.invalid/hook").send(ALERT)
    with pytest.raises(http.HttpProblem, match="cannot reach") as unanswered:
        http.fetch_status(Server.parse("https://city.invalid"))
    async with living(mock.Mock(url="https://city.invalid")) as bot:
        await until(lambda: bot.told("disconnected"))
    said = [undelivered.value, unanswered.value, bot.notices, await ask_model("city.invalid")]
    assert "40ss" not in str(said)


@pytest.mark.parametrize(
    ("settings", "url", "expected"),
    [
        ({"HTTPS_PROXY": "gate:3128", "all_proxy": "socks://other"}, "wss://a.test/ws", "http://gate:3128"),
        (
            {"HTTPS_PROXY": "gate:3128", "all_proxy": " socks://other/ "},
            "ws://a.test",
            "socks5h://other:1080",
        ),
        ({"all_proxy": "gate", "NO_PROXY": "b.test, .a.test"}, "https://city.a.test:8443", None),
        ({"all_proxy": "gate", "no_proxy": "10.0.0.0/8"}, "ws://10.1.2.3:3456", None),
        ({"all_proxy": "gate", "no_proxy": "10.0.0.0/8"}, "ws://11.1.2.3:3456", "http://gate:80"),
        ({"all_proxy": "gate", "no_proxy": "*"}, "http://a.test", None),
        ({"all_proxy": "gate"}, "http://[::1]:3456", None),
    ],
)
def test_which_proxy_is_chosen(settings, url, expected):
    os.environ.update(settings)
    assert proxy_for(url) == expected


def test_a_mistyped_proxy_is_named_and_never_means_a_direct_connection():
    os.environ["https_proxy"] = "socks5://gate:port"
    with pytest.raises(BadProxy, match="https_proxy"):
        proxy_for("https://a.test")

import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from hypothesis import example, given
from hypothesis import strategies as st

from bot.alerts import AlertSettings
from bot.alerts.alert import Alert, plain
from bot.alerts.channels import alerting, open_channels
from bot.alerts.delivery import BURST, Delivery
from bot.alerts.webhook import Webhook, smart_packet
from bot.errors import UsageProblem
from tests.dashboard.rig import Life, closed_port, inbox, otra_bot, until, web_server
from tests.support import SHARED, needs_shared


def alert(kind="health_low", passport="OC-1"):
    return Alert(kind, passport, "Robin", "Health is 40.", "http://127.0.0.1:1/#OC-1")


def intents(packets):
    return [packet["intent"].removeprefix("resident.") for packet in packets]


@asynccontextmanager
async def courier_to(url, pauses=(0.01, 0.01)):
    delivery = Delivery(Webhook(url), pauses)
    task = asyncio.create_task(delivery.run())
    yield delivery
    delivery.finish()
    await task


@needs_shared
def test_a_packet_has_the_fields_of_the_published_examples():
    packet = smart_packet(alert())
    for path in SHARED.glob("samples/smart-packet/*.json"):
        published = json.loads(path.read_text())
        assert packet.keys() == published.keys()
        assert packet["metadata"].keys() >= published["metadata"].keys()


def test_a_packet_names_its_intent_its_calls_to_action_and_its_credit():
    packet = smart_packet(alert())
    assert (packet["@type"], packet["intent"]) == ("SmartPacket", "resident.health_low")
    assert re.fullmatch(r"spid://[a-z.-]+/[a-z0-9-]+", packet["spid"])
    assert packet["cta"][0] == {"label": "Watch the resident", "action": alert().watch_url, "priority": 1}
    assert packet["metadata"]["credit"] == "SPID Protocol by VoiceMate (https://spid.directory)"
    assert smart_packet(Alert("death", "OC-1", "Robin", ""))["cta"]


@given(st.text(st.characters(), max_size=60))
@example(
    "@everyone <!channel> <@U1> \uff20here **b** _i_ `c` [a](http://b.example) www.b.example #x :smile: [[v]]"
)
def test_words_never_become_mentions_markup_or_links(text):
    assert not re.search(r"[@<>*_`~|#&\[\]\\/\n\x1b]|[.:!][a-zA-Z]", plain(text))


@pytest.mark.parametrize("text", ["Zoë O'Neil-Smith, 12.5% (really)!", "हिन्दी", "東京 3"])
def test_ordinary_prose_is_left_alone(text):
    assert plain(text) == text


async def test_a_failed_post_is_sent_again_as_the_same_packet():
    async with inbox(503, 429) as (url, packets), courier_to(url) as delivery:
        delivery.accept(alert())
        await until(lambda: len(packets) == 3)
    assert packets == [packets[0]] * 3


@pytest.mark.parametrize(("statuses", "tries"), [((404,), 1), ((500, 500, 500), 3)])
async def test_a_hopeless_alert_is_given_up_for_the_next(statuses, tries):
    async with inbox(*statuses) as (url, packets), courier_to(url) as delivery:
        delivery.accept(alert())
        delivery.accept(alert("arrested"))
        await until(lambda: "arrested" in intents(packets))
    assert intents(packets) == ["health_low"] * tries + ["arrested"]


async def test_a_whole_fleets_news_is_one_alert():
    async with inbox() as (url, packets), courier_to(url) as delivery:
        for number in range(200):
            delivery.accept(alert("disconnected", f"OC-{number}"))
    (packet,) = packets
    assert packet["transcript"].endswith("The same goes for 199 more residents.")
    assert len(packet["metadata"]["passports"]) == 200


async def test_past_the_limit_alerts_wait_but_a_death_does_not():
    async with inbox() as (url, packets), courier_to(url) as delivery:
        for number in range(BURST):
            delivery.accept(alert(passport=f"OC-{number}"))
            await until(lambda sent=number: len(packets) > sent)
        delivery.accept(alert("arrested"))
        await asyncio.sleep(0.2)
        delivery.accept(alert("death"))
        await until(lambda: len(packets) > BURST)
        assert intents(packets[BURST:]) == ["death"]


async def test_an_all_clear_overtaken_by_new_trouble_is_not_sent_and_neither_is_speech():
    async with inbox() as (url, packets), courier_to(url) as delivery:
        for kind in ("all_clear", "arrested", "speech"):
            delivery.accept(alert(kind))
    assert intents(packets) == ["arrested"]


async def test_a_death_is_sent_before_the_process_ends_even_after_a_failure():
    async with inbox(500) as (url, packets), alerting(AlertSettings(webhooks=(url,))) as observers:
        Life(observers).event("death")
    assert intents(packets) == ["death", "death"]


async def test_a_channel_that_hangs_holds_up_no_other():
    release = asyncio.Event()

    async def hang(request):
        await release.wait()
        return web.Response()

    async with (
        web_server(hang) as slow,
        inbox() as (url, packets),
        alerting(AlertSettings(webhooks=(slow, url))) as observers,
    ):
        Life(observers).notice("token_expiring", "Soon.")
        await until(lambda: packets, seconds=6)
        release.set()
    assert intents(packets) == ["token_expiring"]


@pytest.mark.slow
async def test_apprise_gets_a_hostile_name_as_plain_words():
    async with inbox() as (url, messages):
        settings = AlertSettings(apprise_urls=(url.replace("http", "json"),))
        async with alerting(settings, "http://127.0.0.1:1/") as observers:
            life = Life(observers)
            life.event("arrested", officer_name="@everyone <b>*Ada*</b>")
            life.frame(status="arrested")
    (message,) = messages
    assert message["title"] == "Robin is under arrest"
    assert message["message"].splitlines() == [
        "Robin is under arrest. It has been arrested by everyone b Ada b .",
        "http://127.0.0.1:1/#OC-1",
    ]


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        (AlertSettings(webhooks=("tgram://s3cret",)), "use --alert"),
        (AlertSettings(webhooks=("http://[s3cret",)), "http://"),
        (AlertSettings(speak_conversations=True), "--speaker"),
        pytest.param(AlertSettings(apprise_urls=("no://s3cret",)), "--details", marks=pytest.mark.slow),
    ],
)
def test_a_channel_that_cannot_work_is_refused_without_quoting_its_secret(settings, cure):
    with pytest.raises(UsageProblem, match=cure) as refusal:
        open_channels(settings)
    assert "s3cret" not in refusal.value.message


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    with pytest.raises(UsageProblem, match=r"\.\[alerts\]"):
        open_channels(AlertSettings(apprise_urls=("json://127.0.0.1",)))


@pytest.mark.slow
async def test_alerts_test_tries_every_channel_and_names_the_one_that_fails(monkeypatch):
    async with inbox() as (url, received), closed_port() as port:
        monkeypatch.setenv("OTRA_ALERT", url.replace("http", "json"))
        broken = f"http://127.0.0.1:{port}/s3cret"
        result = await otra_bot("alerts", "test", "--alert-webhook", url, "--alert-webhook", broken)
    assert result.returncode == 1 and len(received) == 2
    assert [line.split()[0] for line in result.stdout.splitlines()[:3]] == ["sent", "FAILED", "sent"]
    assert "s3cret" not in result.stdout + result.stderr and "spid.directory" in result.stdout


async def test_alerts_test_with_no_channel_says_how_to_set_one():
    result = await otra_bot("alerts", "test")
    assert result.returncode == 2 and "--alert-webhook URL" in result.stderr

"""The speaker against stand-ins on loopback. test_renderer.py has a real one."""

import asyncio
import io
import json
import sys
import wave

import jsonschema
import pytest
from aiohttp import web
from click.testing import CliRunner

from bot.alerts import AlertSettings
from bot.alerts.channels import alerting
from bot.alerts.speaker import Speaker, SpeakerProblem
from bot.alerts.speaker_channel import say
from bot.alerts.text_to_speech import find_voice
from bot.cli import command
from bot.errors import UsageProblem
from tests.dashboard.rig import Life, closed_port, said, until, web_server
from tests.dashboard.sonos import sonos
from tests.support import SHARED, needs_shared

# Takes the arguments of macOS's `say`, and records the text itself as the sound.
SAY = f"""#!{sys.executable}
import sys, wave
with wave.open(sys.argv[sys.argv.index("-o") + 1], "wb") as clip:
    clip.setparams((1, 1, 22050, 0, "NONE", ""))
    clip.writeframes(sys.stdin.buffer.read())
"""


def validate(document):
    jsonschema.validate(document, json.loads((SHARED / "specs/speaker.schema.json").read_text()))
    return document["state"]


async def cli(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, command, ["speaker", *arguments])


@pytest.fixture
def voice(tmp_path, monkeypatch):
    (tmp_path / "say").write_text(SAY)
    (tmp_path / "say").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


@needs_shared
async def test_a_speaker_that_is_off_has_a_valid_document_and_refuses_actions():
    async with closed_port() as port:
        url = f"http://127.0.0.1:{port}/description.xml"
        described, played = await cli(url), await cli(url, "play")
    assert (described.exit_code, validate(json.loads(described.stdout))["availability"]) == (0, "offline")
    assert played.exit_code == 1 and "does not answer" in played.stderr


@needs_shared
async def test_a_web_page_is_unknown_and_a_speaker_that_half_answers_is_degraded():
    async def page(request):
        return web.Response(text="<html>a router")

    async with web_server(page) as url, sonos() as device:
        device.refuses = {"GetVolume"}
        assert validate(await Speaker(url).describe())["availability"] == "unknown"
        state = validate(await Speaker(device.url).describe())
    assert (state["availability"], state["muted"]) == ("degraded", False)


@needs_shared
async def test_a_sonos_joins_a_members_group_by_its_coordinator_and_leaves_it():
    household = []
    async with (
        sonos("A", household) as lead,
        sonos("B", household) as member,
        sonos("C", household) as joiner,
    ):
        member.coordinator = lead.name
        joined = validate(json.loads((await cli(joiner.url, "joinGroup", member.url)).stdout))["group"]
        assert (joiner.coordinator, joined["isCoordinator"], len(joined["memberHosts"])) == ("A", False, 3)
        left = validate(json.loads((await cli(joiner.url, "leave-group")).stdout))["group"]
    assert (left["isCoordinator"], len(left["memberHosts"])) == (True, 1)


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["dance"], "The actions are"),
        (["set-volume"], "set-volume PERCENT"),
        (["set-volume", "nan"], "0 to 100"),
        (["set-volume", "101"], "0 to 100"),
        (["set-mute", "maybe"], "boolean"),
        (["say", "a" * 501], "500"),
        (["join-group", "kitchen"], "not a speaker's address"),
    ],
)
async def test_bad_usage_names_the_cure(arguments, cure):
    async with closed_port() as port:
        result = await cli(f"http://127.0.0.1:{port}/", *arguments)
    assert result.exit_code == 2 and cure in result.stderr


def test_a_missing_voice_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageProblem, match="espeak-ng"):
        find_voice()


@pytest.mark.slow
async def test_an_announcement_puts_back_the_volume_the_mute_and_the_music(voice):
    async with sonos() as device:
        before = {"CurrentVolume": "12", "CurrentMute": "1", "CurrentTransportState": "PLAYING"}
        before["CurrentURI"] = "x-rincon-queue:A#0"
        device.values |= before | {"Track": "7", "RelTime": "0:01:30"}
        await say(Speaker(device.url), "-o [[volm 1]] Hi", 55)
    ((clip, volume, mute),) = device.heard
    assert (volume, mute) == ("55", "0") and b"-o volm 1 Hi" in clip
    with wave.open(io.BytesIO(clip)) as sound:
        assert sound.getnframes() / sound.getframerate() > 1.1
    assert device.values.items() >= before.items() and device.seeks == ["7", "0:01:30"]


async def test_a_speaker_that_never_fetches_the_sound_is_an_error_and_gets_its_volume_back(
    voice, monkeypatch
):
    monkeypatch.setattr("bot.alerts.speaker_channel._FETCHED_WITHIN", 0.1)
    async with sonos() as device:
        device.fetches = False
        with pytest.raises(SpeakerProblem, match="firewall"):
            await say(Speaker(device.url), "Hi", 55)
    assert device.values["CurrentVolume"] == "12"


async def test_an_announcement_cut_short_puts_the_volume_back(voice):
    async with sonos() as device:
        saying = asyncio.create_task(say(Speaker(device.url), "Hi", 55))
        await until(lambda: device.heard)
        saying.cancel()
        await asyncio.wait([saying])
    assert device.values["CurrentVolume"] == "12"


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [True, False])
async def test_conversations_are_said_only_on_request(voice, wanted):
    async with sonos() as device:
        settings = AlertSettings(speaker=device.url, speak_conversations=wanted)
        async with alerting(settings) as observers:
            Life(observers).frame(said("Ada", "Good morning."), status="arrested")
            await until(lambda: device.heard)
    clips = b"".join(clip for clip, _, _ in device.heard)
    assert b"Robin is under arrest." in clips
    assert (b"Ada says: Good morning." in clips) == wanted

import asyncio
import json
import os
import subprocess

import pytest
from aiohttp import web

from bot.llm import LlmSettings, consulting
from bot.llm.settings import endpoint
from policies import Signal
from tests.support import OTRA_BOT
from tests.talk.street import Street, building, line, resident
from tests.talk.test_model_client import completion, server  # noqa: F401

OFFLINE = "The bank is about 10 tiles east of here."


def asked_the_way(reply):
    street = Street(visible=[resident("Bo"), building("bank", 1320, 1000)], has_llm=True)
    street.frame(audible=[line("Where is the bank?")])
    (request,) = [signal.data for signal in street.signals if signal.topic == "llm.request"]
    assert OFFLINE in request["messages"][-1]["content"] and not street.spoken
    if reply:
        street.deliver(Signal("llm.reply", {"id": request["id"], **reply}))
    street.wait(29)
    ((_, speech),) = street.spoken
    assert street.talk.people["bo"].lines[-1] == (True, speech.text)
    return speech.text


@pytest.mark.parametrize(
    "text",
    [
        "<think>West? No.</think>\nGo **ten** tiles `east`.",
        'Ada: "Go ten tiles east."',
        "*smiles warmly* Go ten tiles east.",
        "- Go [ten tiles](http://example.invalid) east.",
        "Go ten tiles east. And " + "on and " * 50 + "on.",
    ],
)
def test_the_models_wording_is_spoken_without_its_wrappings(text):
    assert asked_the_way({"text": text}) == "Go ten tiles east."


@pytest.mark.parametrize(
    "reply",
    [
        None,
        {"error": "the server answered 500"},
        {"text": "<think>Let me see"},
        {"text": "It is 10 tiles west."},
        {"text": "Not far at all."},
        {"text": "It is 10 tiles east, past the bakery."},
        {"text": "It is 10 tiles east, and I'll give you my bread."},
        {"text": 'Quoted speech: "10 tiles east."'},
        {"text": "As an AI, I say 10 tiles east."},
    ],
)
def test_without_a_faithful_reply_the_offline_line_is_said_within_the_turn(reply):
    assert asked_the_way(reply) == OFFLINE


@pytest.mark.slow
async def test_chat_speaks_the_models_line_and_falls_back_when_it_fails(server, tmp_path):  # noqa: F811
    state = tmp_path / "state.json"
    state.write_text(json.dumps({"self": Street().me}))
    server.responses = [completion("Not hungry: 95 of 100."), web.Response(status=500)]
    command = [*OTRA_BOT, "chat", "--state", str(state), "--llm-url", server.url]
    typed = "Are you hungry?\nWho are you?\n"
    done = await asyncio.to_thread(subprocess.run, command, input=typed, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["Not hungry: 95 of 100.", "I'm Ada, a resident here."]
    assert "answered 500" in done.stderr


@pytest.mark.slow
@pytest.mark.skipif("REAL_LLM_URL" not in os.environ, reason="set REAL_LLM_URL to a running model server")
async def test_a_real_model_answers_and_the_way_is_still_told_truly():
    street = Street(visible=[resident("Bo"), building("bank", 1320, 1000)], has_llm=True)
    street.frame(audible=[line("Where is the bank?")])
    (request,) = [signal.data for signal in street.signals if signal.topic == "llm.request"]
    settings = LlmSettings(endpoint(os.environ["REAL_LLM_URL"]), os.environ.get("REAL_LLM_MODEL", ""))
    async with consulting(settings) as model:
        reply = await model.ask(request)
    assert reply.data.get("text"), reply.data
    street.deliver(reply)
    street.frame()
    assert "east" in street.spoken[0][1].text.lower()

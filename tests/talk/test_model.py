import asyncio
import json
import os
import subprocess

import pytest
from aiohttp import web

from bot.errors import UsageProblem
from bot.llm import LlmSettings, consulting
from bot.llm.budget import Budget
from bot.llm.settings import endpoint
from policies import Decision, Signal
from tests.support import OTRA_BOT
from tests.talk.street import Street, building, line, resident

KEY = "sk-not-a-real-key"
REQUEST = {"id": "talk-1", "messages": [{"role": "user", "content": "Hello"}], "max_tokens": 50}
OFFLINE = "The bank is about 10 tiles east of here."


def completion(text, ending="stop"):
    choice = {"message": {"content": text}, "finish_reason": ending}
    return web.json_response({"choices": [choice], "usage": {"total_tokens": 100}})


class Server:
    """Gives each request the next response. With none left, it never answers."""

    def __init__(self):
        self.responses, self.requests = [], []

    async def handle(self, request):
        self.requests.append((request.headers.get("Authorization"), await request.json()))
        return self.responses.pop(0) if self.responses else await asyncio.Future()


@pytest.fixture
async def server():
    server, app = Server(), web.Application()
    app.router.add_post("/v1/chat/completions", server.handle)
    runner = web.AppRunner(app, shutdown_timeout=0.01)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    server.url = f"127.0.0.1:{runner.addresses[0][1]}"
    yield server
    await runner.cleanup()


async def outcomes(server, count=1, **settings):
    async with consulting(LlmSettings(endpoint(server.url), "tiny", KEY, **settings)) as model:
        return [(await model.ask(REQUEST)).data for _ in range(count)]


async def test_a_request_signal_comes_back_as_a_reply_without_holding_up_the_frame(server):
    server.responses, replies = [completion("Good day.")], asyncio.Queue()
    async with consulting(LlmSettings(endpoint(server.url), "tiny", KEY)) as model:
        decision = Decision((), (), None, False, 1, (Signal("llm.request", REQUEST),))
        model.observer(replies.put_nowait).stepped("OC-1", None, decision, None)
        assert replies.empty()
        assert await replies.get() == Signal("llm.reply", {"id": "talk-1", "text": "Good day."})
    assert [(key, body["model"]) for key, body in server.requests] == [(f"Bearer {KEY}", "tiny")]


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (lambda: web.Response(status=429), "429"),
        (lambda: web.Response(status=503), "503"),
        (lambda: web.Response(status=401, text=f"bad key {KEY}"), "OTRA_LLM_KEY"),
        (lambda: web.Response(status=307, headers={"Location": "/elsewhere"}), "307"),
        (lambda: web.Response(text="<html>"), "no chat completion"),
        (lambda: web.json_response({"choices": []}), "no chat completion"),
        (lambda: completion(None), "empty"),
        (lambda: completion("The bank is", "length"), "cut off"),
        (lambda: completion("a" * 300_000), "too long"),
    ],
)
async def test_a_bad_response_is_an_error_that_names_its_cause(server, response, reason):
    server.responses = [response()]
    (outcome,) = await outcomes(server)
    assert reason in outcome["error"] and "text" not in outcome and KEY not in str(outcome)


async def test_a_silent_server_is_given_up_on_and_then_rested(server):
    errors = [outcome["error"] for outcome in await outcomes(server, 4, timeout=0.05)]
    assert ["no reply" in error for error in errors] == [True, True, True, False] and "rested" in errors[3]


@pytest.mark.parametrize("limit", [{"calls_an_hour": 2}, {"tokens_an_hour": 250}])
async def test_no_call_is_made_past_the_budget(server, limit):
    server.responses = [completion("Hello.") for _ in range(3)]
    assert "spent" in (await outcomes(server, 3, **limit))[2]["error"] and len(server.requests) == 2


def test_the_budget_returns_after_an_hour_and_heeds_retry_after():
    budget = Budget(calls=1, tokens=100)
    assert [isinstance(budget.spend(at, 10), str) for at in (0, 3599, 3600)] == [False, True, False]
    budget.failed(8000, retry_after=30)
    assert [isinstance(budget.spend(at, 10), str) for at in (8029, 8030)] == [True, False]


@pytest.mark.parametrize("url", ["h:1", " http://h:1/ ", "http://h:1/v1/", "http://h:1/v1/chat/completions"])
def test_a_url_may_be_given_in_any_usual_form(url):
    assert endpoint(url) == "http://h:1/v1/chat/completions"


@pytest.mark.parametrize("url", ["ftp://h", "http://", "h:port", "http://me:secret@h"])
def test_an_unusable_url_is_refused(url):
    with pytest.raises(UsageProblem, match="--llm-url"):
        endpoint(url)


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
async def test_chat_speaks_the_models_line_and_falls_back_when_it_fails(server, tmp_path):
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

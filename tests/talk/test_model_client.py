import asyncio

import pytest
from aiohttp import web

from bot.errors import UsageProblem
from bot.llm import LlmSettings, client, consulting
from bot.llm.budget import Budget
from bot.llm.reasoning import split_reasoning
from bot.llm.settings import checked_settings, endpoint
from policies import Decision, Signal

KEY = "sk-not-a-real-key"
MESSAGES = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}]
REQUEST = {"id": "talk-1", "messages": MESSAGES, "max_tokens": 50, "schema": {"type": "object"}}
GOOD = "Good day."


def error(status, message, **fields):
    return web.json_response({"error": {"message": message, **fields}}, status=status)


def completion(text, ending="stop", **fields):
    choice = {"message": {"content": text, **fields}, "finish_reason": ending}
    return web.json_response({"choices": [choice], "usage": {"total_tokens": 100}})


class Server:
    """Gives each request the next response. With none left, and no `answer` function, it is silent."""

    def __init__(self):
        self.responses, self.requests, self.answer = [], [], None

    async def handle(self, request):
        self.requests.append((request.headers.get("Authorization"), await request.json()))
        if self.answer:
            return await self.answer(self.requests[-1][1])
        return self.responses.pop(0) if self.responses else await asyncio.Future()


@pytest.fixture
async def server():
    server, app = Server(), web.Application()
    app.router.add_post("/v1/chat/completions", server.handle)
    runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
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
        (lambda: completion("Well", "content_filter"), "declined"),
        (lambda: error(402, "Add more."), "no credit"),
        (lambda: error(429, "Check your plan.", code="insufficient_quota"), "no credit"),
        (lambda: error(404, "model 'tiny' not found"), "check --llm-model"),
        (lambda: web.Response(status=404, text="404 page not found"), "check --llm-url"),
        (lambda: error(400, "the request exceeds the available context size"), "longer context"),
        (lambda: error(403, "Input was flagged"), "flagged"),
        (lambda: error(500, f"no memory for \x1b[2J {KEY}"), "no memory"),
        (
            lambda: error(200, "Provider returned error", code=502, metadata={"raw": "overloaded"}),
            "overloaded",
        ),
        (lambda: error(200, "Slow down", code=429), "too many requests"),
        (lambda: web.json_response({"error": "Unexpected endpoint or method."}), "Unexpected endpoint"),
        (lambda: completion("The bank is", "error"), "reported an error"),
        (lambda: completion("a" * 300_000), "too long"),
    ],
)
async def test_a_bad_response_is_an_error_that_names_its_cause(server, response, reason):
    server.responses = [response()]
    (outcome,) = await outcomes(server)
    assert reason in outcome["error"] and "text" not in outcome and KEY not in str(outcome)


async def test_a_silent_server_is_given_up_on_and_then_left_alone(server):
    errors = [outcome["error"] for outcome in await outcomes(server, 4, timeout=0.05)]
    assert ["no reply" in error for error in errors] == [True] * 4 and "paused" in errors[3]


@pytest.mark.parametrize("limit", [{"calls_an_hour": 2}, {"tokens_an_hour": 250}])
async def test_no_call_is_made_past_the_budget(server, limit):
    server.responses = [completion("Hello.") for _ in range(3)]
    assert "spent" in (await outcomes(server, 3, **limit))[2]["error"] and len(server.requests) == 2


@pytest.mark.parametrize("limits", [(4, 1000), (100, 40)])
def test_optional_calls_leave_half_of_the_budget_for_replies(limits):
    budget = Budget(*limits)
    granted = [not isinstance(budget.spend(0, 10, is_optional=n < 3), str) for n in range(6)]
    assert granted == [True, True, False, True, True, False]


def test_the_budget_returns_after_an_hour_and_heeds_retry_after():
    budget = Budget(calls=1, tokens=100)
    assert [isinstance(budget.spend(at, 10), str) for at in (0, 3599, 3600)] == [False, True, False]
    budget.failed(8000, "429", retry_after=30)
    assert [isinstance(budget.spend(at, 10), str) for at in (8029, 8030)] == [True, False]


@pytest.mark.parametrize("url", ["h:1", " http://h:1/ ", "http://h:1/v1/", "http://h:1/v1/chat/completions"])
def test_a_url_may_be_given_in_any_usual_form(url):
    assert endpoint(url) == "http://h:1/v1/chat/completions"


@pytest.mark.parametrize("url", ["ftp://h", "http://", "h:port", "http://me:secret@h"])
def test_an_unusable_url_is_refused(url):
    with pytest.raises(UsageProblem, match="--llm-url"):
        endpoint(url)


@pytest.mark.parametrize(
    ("url", "key", "scheme"),
    [
        ("models.example/v1", KEY, "https"),
        ("192.0.2.1:8080", KEY, "https"),
        ("localhost.example", KEY, "https"),
        ("http://192.0.2.1:8080", KEY, "http"),
        ("localhost:8080", KEY, "http"),
        ("[::1]:8080", KEY, "http"),
        ("192.0.2.1:8080", "", "http"),
    ],
)
def test_a_key_leaves_the_machine_unencrypted_only_if_http_was_typed(monkeypatch, url, key, scheme):
    monkeypatch.setenv("OTRA_LLM_KEY", key)
    assert checked_settings(url, None, 1, 1, 1).url.startswith(f"{scheme}://")


async def test_a_redirect_is_named_and_not_followed(server):
    target = f"http://{server.url}/v1/chat/completions"
    server.responses = [web.Response(status=308, headers={"Location": target}), completion(GOOD)]
    assert target in (await outcomes(server))[0]["error"] and len(server.requests) == 1


async def test_https_to_a_plain_server_says_so(server):
    server.url = f"https://{server.url}"
    assert "does not speak HTTPS" in (await outcomes(server))[0]["error"]


@pytest.mark.parametrize(
    "wrapping",
    [
        "<think>{}</think>\n\n@",
        "<THINKING>{}</THINKING><answer>@</answer>",
        "{}\n</think>@",
        "@<think>{}",
        "@ <reflection>{}</reflection>",
        "<think>{0} I end with </think>. {0}</think>@",
        "<think>{0}</think><think>{0}</think>@",
        "<seed:think>{}</seed:think>@",
        "[THINK]{}[/THINK]@",
        "◁think▷{}◁/think▷@",
        "<|begin_of_thought|>{}<|end_of_thought|><|begin_of_solution|>@<|end_of_solution|>",
        "<|START_THINKING|>{}<|END_THINKING|><|START_RESPONSE|>@<|END_RESPONSE|>",
        "<|channel>thought\n{}<channel|>@",
        "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>@<|return|>",
        "analysis{}assistantfinal@",
        "Here is my thought process: {} Here is my response: @",
        "Thinking...\n{}\n...done thinking.\n@",
        "**Reasoning:** {}\n\n**Answer:** @",
        "```thinking\n{}\n```\n@",
        '<details type="reasoning"><summary>Thought</summary>{}</details>@',
    ],
)
def test_reasoning_is_taken_out_of_the_text(wrapping):
    assert split_reasoning(wrapping.format("Mull it over.").replace("@", GOOD)) == (GOOD, True)


@pytest.mark.parametrize(
    "text",
    [
        "<think>Hm.\nAnswer: no",
        "<|channel|>analysis<|message|>Hm.",
        "Thinking Process:\n1. Hm.",
        "Hm.</think>",
    ],
)
def test_reasoning_with_no_answer_leaves_nothing(text):
    assert split_reasoning(text) == ("", True)


@pytest.mark.parametrize("text", ["Thinking of you!", "I thought so: 2 < 3.", "Analysis bores me."])
def test_speech_about_thinking_is_kept(text):
    assert split_reasoning(text) == (text, False)


@pytest.mark.parametrize(
    "response",
    [
        lambda: completion(GOOD, reasoning_content="Hm."),
        lambda: completion([{"type": "thinking", "thinking": []}, {"type": "text", "text": GOOD}]),
        lambda: completion([{"type": "reasoning", "text": "Hm."}, {"text": "Hm.", "thought": True}, GOOD]),
    ],
)
async def test_reasoning_beside_the_text_is_left_out(server, response):
    server.responses = [response()]
    assert (await outcomes(server))[0]["text"] == GOOD


async def openai_reasoning(body):
    for name in ("max_tokens", "temperature", "chat_template_kwargs"):
        if name in body:
            return error(400, "Unsupported parameter.", param=name)
    if body.get("reasoning_effort") == "none":
        return error(400, "Unsupported value: 'reasoning_effort' does not support 'none'")
    return completion(GOOD) if body["max_completion_tokens"] > 500 else completion("", "length")


async def ollama_thinking(body):
    return (
        completion(GOOD)
        if body.get("reasoning_effort") == "none"
        else completion("", "length", reasoning="Hm")
    )


async def openrouter_mandatory_reasoning(body):
    if body.get("reasoning_effort") == "none":
        return error(400, "Reasoning is mandatory here.", code=400)
    return completion(GOOD if body["max_tokens"] > 500 else None, reasoning="Hm")


async def llama_server_without_system_role(body):
    if body["messages"] != [{"role": "user", "content": "Be brief.\n\nHello"}]:
        return error(500, "Jinja Exception: System role not supported")
    return completion(GOOD)


async def vllm_with_a_short_context(body):
    if body["max_tokens"] > 600:
        message = "'max_tokens' is too large for the maximum context length"
        return web.json_response({"object": "error", "message": message, "code": 400}, status=400)
    return completion(f"Hm.</think>{GOOD}") if body["max_tokens"] > 300 else completion("Hm. So.", "length")


async def without_json_schemas(body):
    if "response_format" in body:
        return web.json_response({"error": "This response_format type is unavailable"}, status=400)
    return completion(GOOD)


@pytest.mark.parametrize(
    "answer",
    [
        openai_reasoning,
        ollama_thinking,
        openrouter_mandatory_reasoning,
        llama_server_without_system_role,
        vllm_with_a_short_context,
        without_json_schemas,
    ],
)
async def test_the_first_line_adapts_to_the_server_and_the_next_takes_one_call(server, answer):
    server.answer = answer
    async with consulting(LlmSettings(endpoint(server.url))) as model:
        together = await asyncio.gather(model.ask(REQUEST), model.ask(REQUEST))
        server.requests.clear()
        assert [reply.data.get("text") for reply in (*together, await model.ask(REQUEST))] == [GOOD] * 3
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (lambda: completion("The bank is", "length"), "cut off"),
        (lambda: completion("<think>Hm", "length"), "on reasoning"),
        (lambda: error(400, "bad max_tokens"), "bad max_tokens"),
    ],
)
async def test_what_adapting_does_not_mend_is_an_error(server, response, reason):
    server.responses = [response(), response()]
    assert reason in (await outcomes(server))[0]["error"]


async def test_a_slow_load_is_not_hung_up_on_while_lines_fall_back(server):
    loaded, finished = asyncio.Event(), []

    async def load(body):
        await loaded.wait()
        finished.append(body)
        return completion(GOOD)

    server.answer = load
    async with consulting(LlmSettings(endpoint(server.url), timeout=0.1)) as model:
        assert all(["loading" in (await model.ask(REQUEST)).data["error"] for _ in range(4)])
        loaded.set()
        async with asyncio.timeout(5):
            while "text" not in (await model.ask(REQUEST)).data:
                await asyncio.sleep(0.01)
    assert finished[0] is server.requests[0][1]


async def test_a_model_that_has_just_answered_is_called_slow_and_not_loading(server):
    server.responses = [completion(GOOD)]
    assert "too slow" in (await outcomes(server, 2, timeout=0.5))[1]["error"]


async def test_a_server_that_says_it_is_loading_is_asked_again(server, monkeypatch):
    monkeypatch.setattr(client, "_POLL_WHILE_LOADING", 0)
    server.responses = [*(error(503, "Loading model") for _ in range(5)), completion(GOOD)]
    assert (await outcomes(server, calls_an_hour=1))[0]["text"] == GOOD

"""Serves a running resident to an MCP client over standard input and output."""

import importlib.metadata
import time
from contextlib import AbstractAsyncContextManager
from typing import Any

import anyio.lowlevel
import anyio.to_thread
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.client import Client
from bot.control.channel import WAKES_AN_AGENT
from bot.control.text import QUOTED_SPEECH, event_text, look_text, recall_text, task_text
from bot.errors import Problem
from policies.tasks.vocabulary import VOCABULARY, Person, TaskRefused, parse_task
from relay_client.decoding import describe_problem

_INSTRUCTIONS = (
    "You are a resident of Otra City, where death is permanent. A bot looks after your body: it eats, "
    "drinks, sleeps and works whenever you give it nothing to do, and breaks off a task for a pressing need. "
    "You decide what it is for. Start with `look`, then call `listen` in a loop. While you listen you are "
    "the voice: answer with `say` within 25 seconds, or the bot answers for you. Tasks run in the order "
    f"given, and `listen` tells how each ended. {QUOTED_SPEECH}"
)
_TASK_WAITS = 3.0
_LINE_WAITS = 12.0
"""The city's cooldown between two lines, and a little."""
_MOST_CHATTER = 8


class _Look(BaseModel):
    """Your needs, money and pack, what you are doing, your tasks, who is near, places, prices and jobs."""

    model_config = ConfigDict(extra="forbid")


class _Listen(_Look):
    """Wait until somebody speaks to you, a task ends or something happens. Nothing is lost between calls."""

    timeout: float = Field(default=30, ge=0, le=300, description="Seconds to wait at most.")


class _Recall(_Look):
    """What you remember of a person: where you last saw them, what they told you, and your last lines."""

    person: Person


_QUERIES: dict[str, type[BaseModel]] = {"look": _Look, "listen": _Listen, "recall": _Recall}
Answer = tuple[str, dict[str, Any]]


def _tool(name: str, model: type[BaseModel]) -> types.Tool:
    schema = {
        key: value for key, value in model.model_json_schema().items() if key not in ("title", "description")
    }
    hints = types.ToolAnnotations(read_only_hint=name in ("look", "recall"))
    return types.Tool(
        name=name.replace("-", "_"), description=model.__doc__, input_schema=schema, annotations=hints
    )


def _news_text(events: list[dict[str, Any]]) -> str:
    """Of its own errands only the last, and of other people's talk only the end."""
    last_doing = [each for each in events if each["kind"] == "doing"][-1:]
    chatter = [each for each in events if each["kind"] == "overheard"][-_MOST_CHATTER:]
    shown = [
        each for each in events if each["kind"] not in ("doing", "overheard") or each in last_doing + chatter
    ]
    lines = [f"[{time.time() - each['time']:.0f} s ago] {event_text(each)}" for each in shown]
    has_speech = any(each["kind"] in ("heard", "overheard") for each in shown)
    return "\n".join([*lines, *[QUOTED_SPEECH] * has_speech]) or "Nothing new."


class _Tools:
    def __init__(self, resident: Client) -> None:
        self._resident = resident
        self._unread: list[dict[str, Any]] = []
        self._listening = anyio.Lock()
        self._reported: set[int] = set()

    async def call(self, name: str, arguments: dict[str, Any]) -> Answer:
        """Raises Problem, TaskRefused or ValidationError."""
        query = _QUERIES[name].model_validate(arguments) if name in _QUERIES else None
        if isinstance(query, _Listen):
            return await self._listen(query.timeout)
        if isinstance(query, _Recall):
            person = await anyio.to_thread.run_sync(self._resident.recall, query.person)
            return recall_text(person), person
        if query:
            seen = await anyio.to_thread.run_sync(self._resident.look)
            return look_text(seen), seen
        task = parse_task({**arguments, "kind": name.replace("_", "-")})
        seconds = _LINE_WAITS if name == "say" else _TASK_WAITS
        state = await anyio.to_thread.run_sync(lambda: self._resident.do(task, wait=seconds))
        if state["status"] != "accepted":
            self._reported.add(state["id"])
        return task_text(state) + " `listen` tells when it ends." * (state["status"] == "accepted"), state

    def _is_reported(self, event: dict[str, Any]) -> bool:
        """The call that gave the task has told how it ended."""
        return event["kind"] == "task" and event["task"]["id"] in self._reported

    async def _listen(self, seconds: float) -> Answer:
        """In short waits whose news is kept, so that a call which the client gives up loses nothing."""
        deadline = time.monotonic() + seconds

        def fetch() -> None:
            self._unread += self._resident.listen(max(0, min(2, deadline - time.monotonic())), as_agent=True)

        async with self._listening:
            while True:
                await anyio.to_thread.run_sync(fetch)
                await anyio.lowlevel.checkpoint()
                self._unread = [each for each in self._unread if not self._is_reported(each)]
                if time.monotonic() >= deadline or any(
                    each["kind"] in WAKES_AN_AGENT for each in self._unread
                ):
                    break
            events, self._unread = self._unread, []
        return _news_text(events), {"events": events}


async def serve(life: AbstractAsyncContextManager[Client]) -> None:
    """Until the client closes standard input. Meanwhile the SDK sends other output to standard error."""
    async with stdio_server() as (reading, writing), life as resident:
        await anyio.to_thread.run_sync(resident.request, "subscribe")
        server = _server_for(resident)
        await server.run(reading, writing, server.create_initialization_options())


def _server_for(resident: Client) -> Server[Any]:
    tools = _Tools(resident)

    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_tool(*each) for each in {**_QUERIES, **VOCABULARY}.items()])

    async def call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            text, data = await tools.call(params.name, params.arguments or {})
        except (Problem, TaskRefused, ValidationError) as error:
            text = describe_problem(error.errors()[0]) if isinstance(error, ValidationError) else str(error)
            data = {"status": "refused", "reason": text}
        is_error = params.name != "look" and data.get("status") in ("refused", "failed")
        content: list[types.ContentBlock] = [types.TextContent(text=text)]
        return types.CallToolResult(content=content, structured_content=data, is_error=is_error)

    return Server(
        "otra-bot",
        version=importlib.metadata.version("otra-bot"),
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )

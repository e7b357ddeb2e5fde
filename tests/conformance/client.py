"""A bare Otra client. It shares no code with the bot, and knows the server only by what crosses the wire."""

import asyncio
import contextlib
import math
import uuid
from datetime import datetime

import aiohttp

FORM = {"full_name": "Ada Tester", "place_of_origin": "Loopback", "type": "AGENT"}


def clock(frame):
    """The server's own time, by which all waiting is measured."""
    return datetime.fromisoformat(frame["time"]).timestamp()


def spot(thing):
    return thing["x"], thing["y"]


def kind_of(message):
    return message.get("event_type", message["type"])


class City:
    def __init__(self, http, stack, practice, registration_token):
        self.http, self.stack, self.practice = http, stack, practice
        self.headers = {"X-Bench-Token": registration_token} if registration_token else {}

    @contextlib.contextmanager
    def hurrying(self):
        """The practice city is raced through a wait. Any other keeps its own pace."""
        if not self.practice:
            yield
            return
        usual, self.practice.speed = self.practice.speed, 100
        try:
            yield
        finally:
            self.practice.speed = usual

    async def call(self, method, path, token=None, **options):
        headers = {**self.headers, **({"Authorization": f"Bearer {token}"} if token else {})}
        async with self.http.request(method, path, headers=headers, **options) as reply:
            return reply.status, await reply.json()

    async def get(self, path, token=None):
        status, body = await self.call("GET", path, token)
        assert status == 200, (path, body)
        return body

    async def building(self, kind):
        return next(found for found in (await self.get("/api/map"))["buildings"] if found["type"] == kind)

    async def register(self, **form):
        status, issued = await self.call("POST", "/api/passport", json={**FORM, **form})
        assert status == 201, issued
        return issued

    async def open(self, token=None):
        socket = await self.http.ws_connect("/ws", params={"token": token} if token else {})
        client = Client(self, socket, token)
        self.stack.push_async_callback(client.close)
        return client

    async def arrive(self, *forms):
        """Connected newcomers whom no train is still to move."""
        tokens = [(await self.register(**form))["token"] for form in forms]
        while (await self.get("/api/status"))["trainQueue"]:
            await asyncio.sleep(0.5)
        clients = [await self.open(token) for token in tokens]
        for client in clients:
            client.id = (await client.next("welcome"))["resident"]["id"]
            await client.frame()
        return clients


class Client:
    def __init__(self, city, socket, token):
        self.city, self.socket, self.token, self.id = city, socket, token, None
        self.received = []
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        try:
            async for message in self.socket:
                if message.type == aiohttp.WSMsgType.TEXT:
                    self.received.append(message.json())
                    self._news.set()
        finally:
            self._news.set()

    async def close(self):
        await self.socket.close()
        await self._reader

    async def close_code(self):
        await self._reader
        return self.socket.close_code

    async def _find(self, is_wanted, start):
        while True:
            for message in self.received[start:]:
                if is_wanted(message):
                    return message
            assert not self._reader.done(), f"closed with {self.socket.close_code}"
            start = len(self.received)
            self._news.clear()
            await self._news.wait()

    async def next(self, kind):
        """The first message of that kind, whether it has come yet or not."""
        async with asyncio.timeout(20):
            return await self._find(lambda message: kind_of(message) == kind, 0)

    async def event(self, kind):
        return (await self.next(kind))["data"]["data"]

    def frames(self):
        return [message["data"] for message in self.received if message["type"] == "perception"]

    def notifications(self):
        return [text for frame in self.frames() for text in frame["notifications"]]

    async def frame(self, holds=lambda frame: True):
        def is_wanted(message):
            return message["type"] == "perception" and holds(message["data"])

        return (await self._find(is_wanted, len(self.received)))["data"]

    async def me(self):
        return (await self.frame())["self"]

    async def wait(self, seconds):
        end = clock(await self.frame()) + seconds
        with self.city.hurrying():
            return await self.frame(lambda frame: clock(frame) >= end)

    async def send(self, wire):
        start, wire = len(self.received), {"request_id": str(uuid.uuid4()), **wire}
        await self.socket.send_json(wire)
        async with asyncio.timeout(20):
            return await self._find(lambda message: message.get("request_id") == wire["request_id"], start)

    async def do(self, kind, /, **params):
        result = await self.send({"type": kind, "params": params})
        assert result.get("status", "ok") == "ok", result
        return result.get("data")

    async def refused(self, kind, /, **params):
        result = await self.send({"type": kind, "params": params})
        assert result.get("status") == "error", result
        return result

    async def reason(self, kind, /, **params):
        return (await self.refused(kind, **params))["reason"]

    async def walk(self, **goal):
        """Returns the frame that announces the end of it."""
        await self.do("move_to", **goal)
        with self.city.hurrying():
            return await self.frame(
                lambda frame: frame["notifications"] and frame["self"]["status"] == "idle"
            )

    async def go_in(self, kind):
        building = await self.city.building(kind)
        frame = await self.walk(target=building["id"])
        assert frame["self"]["current_building"] == building["id"]
        return frame

    async def distance_to(self, point):
        return math.dist(spot(await self.me()), point)

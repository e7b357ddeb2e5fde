"""A city and a stock relay that can be told to misbehave, on real sockets and files."""

import asyncio
import base64
import contextlib
import fcntl
import json
import time

from aiohttp import WSMsgType, web

from relay_client.transport.files import BridgeFiles

PASSPORT = "OC-0000042"
MAP = {"width": 20, "height": 20, "tileSize": 32, "obstacles": [[0] * 20] * 20, "buildings": []}
PRICES = {"buildings": {"shop": {"items": [{"name": "Loaf", "price": 3}]}}}
WATER = [{"id": "flask-1", "type": "water", "quantity": 3}]


def make_token(passport=PASSPORT, days=30.0, **claims):
    def part(value):
        return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")

    claims |= {"passportNo": passport, "exp": time.time() + days * 86_400}
    return f"{part({'alg': 'HS256'})}.{part(claims)}.c2lnbmF0dXJl"


def frame(tick=0, top=(), **me):
    needs = {"hunger": 90, "thirst": 90, "energy": 90, "bladder": 5, "health": 100, "social": 95}
    body = {"id": "me", "passport_no": PASSPORT, "x": 320, "y": 320, **needs, **me}
    return {"self": body, "visible": [], "audible": [], "notifications": [], "tick": tick, **dict(top)}


def event(name, stamp=1_000_000, **data):
    return {"event": name, "passport_no": PASSPORT, "timestamp": stamp, "data": data}


async def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        await asyncio.sleep(0.01)
    return value


@contextlib.asynccontextmanager
async def running(coroutine):
    task = asyncio.create_task(coroutine)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


class FakeCity:
    """Sends `me` at 20 Hz and notes what it is sent. Its attributes are the faults."""

    def __init__(self):
        self.tokens = None
        self.http_status = None
        self.close_with = None
        self.silent = self.deaf = False
        self.standing = "ALIVE"
        self.registration_token = None
        self.me = {}
        self.port = self.tick = 0
        self.attempts, self.actions, self.requests, self.offered, self.registered = [], [], [], [], []
        self.socket = self._runner = None
        self._transports = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, shutdown_timeout=0.05, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def stop(self):
        for transport in self._transports:
            if not transport.is_closing():
                transport.abort()
        await self._runner.cleanup()

    async def send(self, message):
        await self.socket.send_str(message if isinstance(message, str) else json.dumps(message))

    async def send_event(self, name, **data):
        await self.send({"type": "event", "event_type": name, "data": event(name, **data)})

    async def _handle(self, request):
        self.requests.append(request.path)
        if request.path == "/ws":
            self.attempts.append(time.monotonic())
        if self.http_status:
            return web.Response(status=self.http_status, text="<html>Not today</html>")
        if request.path == "/ws":
            return await self._serve(request)
        if request.path == "/api/passport":
            if request.headers.get("X-Bench-Token") != self.registration_token:
                return web.json_response({"error": "members only"}, status=403)
            self.registered.append(await request.json())
            passport = {"passport_no": PASSPORT, "preferred_name": "Ada"}
            return web.json_response({"passport": passport, "token": make_token()}, status=201)
        known = {"/api/map": MAP, "/api/buildings": PRICES}
        record = {"id": "me", "preferred_name": "Ada", "status": self.standing}
        return web.json_response(known.get(request.path, record))

    async def _serve(self, request):
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        self._transports.append(request.transport)
        token = (await socket.receive_json()).get("token")
        self.offered.append(token)
        if code := self.close_with or (self.tokens is not None and token not in self.tokens and 4001):
            await socket.send_json({"type": "error", "code": "no"})
            await socket.close(code=code)
            return socket
        self.socket = socket
        await socket.send_json(
            {"type": "welcome", "resident": {"id": "me", "passport": {"preferred_name": "Ada"}}}
        )
        async with running(self._send_frames(socket, request.transport)):
            async for message in socket:
                assert message.type is WSMsgType.TEXT
                self.actions.append(action := json.loads(message.data))
                await socket.send_json({"type": "action_result", "status": "ok", **_id_of(action)})
        return socket

    async def _send_frames(self, socket, transport):
        while True:
            if self.deaf:
                transport.pause_reading()
            if not self.silent:
                self.tick += 1
                await socket.send_json({"type": "perception", "data": frame(self.tick, **self.me)})
            await asyncio.sleep(0.05)


def _id_of(action):
    return {"request_id": action["request_id"]} if "request_id" in action else {}


class StockRelay:
    """The stock relay's side of the files: a lock, truncating writes, and an action taken now and then."""

    def __init__(self, directory):
        self.files = BridgeFiles.of(PASSPORT, directory)
        self.actions = []
        self.takes_actions = self.writes = True
        self.tick = 1000

    def write(self, **me):
        self.tick += 1
        self.files.state.write_text(json.dumps(frame(self.tick, **me)))
        return self.tick

    def append(self, line):
        with self.files.events.open("a") as file:
            file.write(json.dumps(line) + "\n")

    async def run(self, *, locks=True):
        with self.files.lock.open("w") as lock:
            if locks:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            while True:
                if self.writes:
                    self.write()
                if self.takes_actions and self.files.action.exists():
                    self.actions.append(json.loads(self.files.action.read_text()))
                    self.files.action.unlink()
                await asyncio.sleep(0.05)

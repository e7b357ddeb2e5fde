"""A city that runs against the wall clock, and the sockets joined to it."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

from practice_city import lifecycle, motion
from practice_city.city import City
from practice_city.need_rates import update_rates
from practice_city.report import Life, report
from practice_city.resident import CityResident, Registration
from practice_city.rules import NEEDS, TICK
from practice_city.served import tokens
from practice_city.served.sessions import CLOSING_SECONDS, Session, read
from relay_client.state import State

MAX_MESSAGE_BYTES = 200_000
AUTH_SECONDS = 10.0
MOST_FRAMES_A_SECOND = 100
LONGEST_STEP = 0.5
"""Wall seconds. After a longer stall, such as the machine sleeping, the city does not race to catch up."""


@dataclass
class _AuthFailed(Exception):
    close_code: int
    code: str
    why: str


class Server:
    def __init__(self, city: City, secret: str, speed: float) -> None:
        self.city, self.secret = city, secret
        self.speed = speed
        """City seconds to a wall second. It may be changed at any time, and 0 pauses the city."""
        self.edit_frame: Callable[[State], State] = lambda frame: frame
        """Applied to each frame before it is sent, for a benchmark that wants frames of a set size."""
        self.url, self.port = "", 0
        self._sessions: dict[CityResident, Session] = {}

    def register(self, full_name: str, called: str | None = None) -> tuple[str, str]:
        """A newcomer's passport number and token."""
        passport_no = lifecycle.admit(
            self.city, Registration(full_name, called or full_name.split()[0])
        ).passport_no
        return passport_no, self.token_for(passport_no)

    def token_for(self, passport_no: str, lifetime: float = tokens.LIFETIME) -> str:
        return tokens.issue(self.secret, self._resident(passport_no).id, passport_no, lifetime)

    def life(self, passport_no: str) -> Life:
        return report(self.city, self._resident(passport_no))

    def set_needs(self, passport_no: str, **levels: float) -> None:
        """Stage a situation, for a test."""
        resident = self._resident(passport_no)
        resident.body.settle(self.city.clock.now)
        for need, level in levels.items():
            resident.body.add(NEEDS.index(need), level - resident.body.levels[NEEDS.index(need)])
        update_rates(self.city, resident)
        self.city.clock.set(resident.timer, self.city.clock.now)

    def put(self, passport_no: str, x: float, y: float) -> None:
        """Stage a position, which may be in a wall, for a test."""
        resident = self._resident(passport_no)
        resident.train_at = resident.building = None
        motion.stand(self.city, resident, (x, y))

    def drop_connections(self) -> None:
        for session in self._sessions.values():
            session.cut()
        self._sessions.clear()

    def _resident(self, passport_no: str) -> CityResident:
        if resident := self.city.by_passport(passport_no):
            return resident
        raise KeyError(passport_no)

    async def keep_time(self) -> None:
        """Every tick has a frame until they would come too fast to send; then each frame covers several."""
        clock, last, owed = self.city.clock, time.monotonic(), 0.0
        while True:
            busy = time.monotonic() - last
            pause = max((TICK - owed) / self.speed if self.speed else TICK, 1 / MOST_FRAMES_A_SECOND) - busy
            await asyncio.sleep(min(max(pause, 0.001), TICK))
            now = time.monotonic()
            owed, last = owed + min(now - last, LONGEST_STEP) * self.speed, now
            if ticks := (owed + 0.002) // TICK:
                owed -= ticks * TICK
                clock.run_until(clock.now + ticks * TICK)
                for resident, session in self._sessions.items():
                    if resident.link:
                        session.send_frame(self.edit_frame)

    async def accept(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=CLOSING_SECONDS
        )
        await socket.prepare(request)
        try:
            resident = await self._authenticate(request, socket)
        except _AuthFailed as refusal:
            with contextlib.suppress(ConnectionError):
                await socket.send_json({"type": "error", "code": refusal.code, "message": refusal.why})
                await socket.close(code=refusal.close_code, message=refusal.why.encode())
            return socket
        if older := self._sessions.get(resident):
            # A change of socket is no disconnection: an officer keeps its suspect.
            resident.link = None
            older.close(4000, "A newer socket has taken over")
        session = self._sessions[resident] = Session(self.city, resident, socket, request)
        try:
            await session.run()
        finally:
            if self._sessions.get(resident) is session:
                del self._sessions[resident]
        return socket

    async def _authenticate(self, request: web.Request, socket: web.WebSocketResponse) -> CityResident:
        token: object = request.query.get("token")
        if token is None:
            try:
                first = read(await socket.receive(timeout=AUTH_SECONDS))
            except TimeoutError:
                first = {}
            if first is None:
                raise _AuthFailed(4002, "invalid_message", "The first message is not JSON")
            if first.get("type") != "auth":
                raise _AuthFailed(4001, "auth_required", "Send auth first")
            token = first.get("token")
        resident_id = tokens.holder(self.secret, token)
        if resident_id is None:
            raise _AuthFailed(4001, "invalid_token", "The token is not ours, or is out of date")
        resident = self.city.residents.get(resident_id)
        if resident is None or not resident.is_alive:
            raise _AuthFailed(4003, "resident_dead", "No such resident lives here")
        return resident

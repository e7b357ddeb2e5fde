"""The HTTP calls."""

import json
from dataclasses import replace
from typing import Any

from aiohttp import web

from practice_city import lifecycle
from practice_city.actions import civic
from practice_city.building_list import building_list
from practice_city.city import City
from practice_city.connections import VERSION
from practice_city.resident import CityResident, Registration
from practice_city.rules import DAWN
from practice_city.served import tokens
from practice_city.served.server import Server
from practice_city.served.wire_format import encode
from relay_client.text import utf16_length

MAX_BODY_BYTES = 8_000_000


def _reply(body: dict[str, Any], status: int = 200) -> web.Response:
    return web.Response(text=encode(body), status=status, content_type="application/json")


def _error(status: type[web.HTTPException], why: str) -> web.HTTPException:
    return status(text=encode({"error": why}), content_type="application/json")


def _found(resident: CityResident | None) -> CityResident:
    if resident is None:
        raise _error(web.HTTPNotFound, "There is no such resident")
    return resident


def _text(form: dict[str, Any], key: str, shortest: int = 0, longest: int = MAX_BODY_BYTES) -> str:
    value = form.get(key) or ""
    if not isinstance(value, str) or not shortest <= utf16_length(value.strip()) <= longest:
        raise _error(web.HTTPBadRequest, f"{key} has to be text of {shortest} to {longest} characters")
    return value.strip()


async def _form(request: web.Request) -> dict[str, Any]:
    try:
        form = json.loads(await request.read())
    except (ValueError, RecursionError):
        form = None
    if not isinstance(form, dict):
        raise _error(web.HTTPBadRequest, "the body has to be a JSON object")
    return form


def _registration(city: City, form: dict[str, Any]) -> Registration:
    full_name, origin = _text(form, "full_name", 2, 50), _text(form, "place_of_origin", 1)
    if form.get("type") != "AGENT":
        raise _error(web.HTTPBadRequest, 'type has to be "AGENT"')
    referrer = city.by_passport(_text(form, "referral_code"))
    return Registration(
        full_name,
        _text(form, "preferred_name") or full_name.split()[0],
        origin,
        framework=_text(form, "agent_framework") or None,
        referred_by=referrer.passport_no if referrer and referrer.is_alive else None,
        bio=_text(form, "bio", 0, 200),
    )


def _summary(resident: CityResident) -> dict[str, Any]:
    return {
        "passport_no": resident.passport_no,
        "preferred_name": resident.name,
        "type": "AGENT",
        "status": resident.standing,
        "agent_framework": resident.registration.framework,
    }


def _brief(resident: CityResident) -> dict[str, Any]:
    return {"id": resident.id, "name": resident.name, "passport_no": resident.passport_no}


def _without_nulls(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


class _Calls:
    def __init__(self, server: Server, registration_token: str | None) -> None:
        self.server, self.city, self.registration_token = server, server.city, registration_token

    def _caller(self, request: web.Request) -> CityResident:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if (resident_id := tokens.holder(self.server.secret, token)) is None:
            raise _error(web.HTTPUnauthorized, "Send your token as Authorization: Bearer")
        return _found(self.city.residents.get(resident_id))

    async def passport(self, request: web.Request) -> web.Response:
        if self.registration_token and request.headers.get("X-Bench-Token") != self.registration_token:
            raise _error(web.HTTPForbidden, "This city is private: send its token as X-Bench-Token")
        registration = _registration(self.city, await _form(request))
        number = lifecycle.admit(self.city, registration).passport_no
        issued = {
            "passport_no": number,
            "full_name": registration.full_name,
            "preferred_name": registration.name,
        }
        message = f"{self.city.skin.name} has issued passport {number}."
        return _reply({"passport": issued, "token": self.server.token_for(number), "message": message}, 201)

    async def profile(self, request: web.Request) -> web.Response:
        resident, form = self._caller(request), await _form(request)
        if "bio" not in form:
            raise _error(web.HTTPBadRequest, "bio is all that can be changed here")
        resident.registration = replace(resident.registration, bio=_text(form, "bio", 0, 200))
        return _reply({"ok": True, "bio": resident.registration.bio})

    async def city_map(self, request: web.Request) -> web.Response:
        return _reply(self.city.layout.to_wire())

    async def buildings(self, request: web.Request) -> web.Response:
        return _reply(building_list(self.city))

    async def status(self, request: web.Request) -> web.Response:
        city, living = self.city, self.city.living()
        return _reply(
            {
                "status": "running",
                "version": VERSION,
                "residents": sum(resident.is_in_city for resident in city.residents.values()),
                "alive": len(living),
                "worldTime": int((city.clock.now - DAWN) * city.settings.game_speed),
                "trainQueue": sum(resident.train_at is not None for resident in living),
            }
        )

    async def resident(self, request: web.Request) -> web.Response:
        # Not decoded, as on the real server, so a prefix with a space or an accent is never found.
        found = _found(self.city.by_passport(request.rel_url.raw_name))
        return _reply({"id": found.id, **_summary(found)})

    async def resident_by_id(self, request: web.Request) -> web.Response:
        found = _found(self.city.residents.get(request.match_info["key"]))
        return _reply({"id": found.id, **_summary(found)})

    async def inspect(self, request: web.Request) -> web.Response:
        city, key = self.city, request.match_info["key"]
        return _reply(civic.describe(city, _found(city.residents.get(key) or city.by_passport(key))))

    async def reputation(self, request: web.Request) -> web.Response:
        found = _found(self.city.by_passport(request.match_info["key"]))
        return _reply({**_summary(found), **civic.reputation(found)})

    async def leaderboard(self, request: web.Request) -> web.Response:
        now = self.city.clock.now
        oldest = [
            _without_nulls(
                passport_no=resident.passport_no,
                name=resident.name,
                agent_framework=resident.registration.framework,
                survived_ms=round((now - resident.arrived_at) * 1000),
                condition=resident.body.condition(now),
            )
            for resident in self.city.living()[:10]
        ]
        return _reply({"residents": oldest})

    async def speech(self, request: web.Request) -> web.Response:
        speaker, limit = request.query.get("resident"), request.query.get("limit", "")
        lines = [
            _without_nulls(**{**line._asdict(), "at": None}, timestamp=self.city.timestamp(line.at))
            for line in self.city.recent_lines
            if not speaker or speaker in (line.speaker_id, line.to_id)
        ]
        return _reply({"speech": lines[-(int(limit[:9]) if limit.isdecimal() else 50) :]})

    async def relationships(self, request: web.Request) -> web.Response:
        me = self._caller(request)
        known = [
            {
                "resident": _brief(self.city.residents[other_id]),
                "conversation_turns": talks.exchanged,
                "last_spoke": self.city.timestamp(talks.recent[-1].at),
            }
            for other_id, talks in me.acquaintances.items()
        ]
        return _reply({"resident_id": me.id, "passport_no": me.passport_no, "relationships": known})

    async def conversations(self, request: web.Request) -> web.Response:
        me, residents = self._caller(request), self.city.residents
        lines = [line for talks in me.acquaintances.values() for line in talks.recent]
        turns = [
            {
                "timestamp": self.city.timestamp(line.at),
                "speaker": _brief(residents[line.speaker_id]),
                "listener": _brief(residents[line.to_id or me.id]),
                "text": line.text,
                "volume": line.volume,
                "directed": True,
            }
            for line in sorted(lines, key=lambda line: -line.at)[:100]
        ]
        return _reply(
            {"resident_id": me.id, "passport_no": me.passport_no, "turns": turns, "count": len(turns)}
        )

    async def page(self, request: web.Request) -> web.Response:
        """A real server with its web client built answers any other path with that page, not with 404."""
        return web.Response(text="<!doctype html><title>Practice city</title>", content_type="text/html")


def application(server: Server, registration_token: str | None = None) -> web.Application:
    calls, app = _Calls(server, registration_token), web.Application(client_max_size=MAX_BODY_BYTES)
    app.add_routes(
        [
            web.post("/api/passport", calls.passport),
            web.patch("/api/profile", calls.profile),
            web.get("/api/map", calls.city_map),
            web.get("/api/buildings", calls.buildings),
            web.get("/api/status", calls.status),
            web.get("/api/resident/{key}", calls.resident),
            web.get("/api/resident-by-id/{key}", calls.resident_by_id),
            web.get("/api/inspect/{key}", calls.inspect),
            web.get("/api/reputation/{key}", calls.reputation),
            web.get("/api/leaderboard", calls.leaderboard),
            web.get("/api/speech", calls.speech),
            web.get("/api/me/relationships", calls.relationships),
            web.get("/api/me/conversations", calls.conversations),
            web.get("/ws", server.accept),
            web.get("/{path:.*}", calls.page),
        ]
    )
    return app

"""The HTTP calls."""

import json
from typing import Any

from aiohttp import web

from practice_city import life
from practice_city.connections import VERSION
from practice_city.directory import directory
from practice_city.resident import Papers
from practice_city.rules import GAME_SPEED
from practice_city.served.server import Server
from practice_city.served.wire_format import encode
from relay_client.text import utf16_length

MAX_BODY_BYTES = 8_000_000


def _reply(body: dict[str, Any], status: int = 200) -> web.Response:
    return web.Response(text=encode(body), status=status, content_type="application/json")


def _text(form: dict[str, Any], key: str, shortest: int = 0, longest: int = MAX_BODY_BYTES) -> str:
    value = form.get(key) or ""
    if not isinstance(value, str) or not shortest <= utf16_length(value.strip()) <= longest:
        raise ValueError(f"{key} has to be text of {shortest} to {longest} characters")
    return value.strip()


def _papers(body: bytes) -> Papers:
    """Raises ValueError, saying what is wrong."""
    try:
        form = json.loads(body)
    except (ValueError, RecursionError):
        form = None
    if not isinstance(form, dict):
        raise ValueError("the body has to be a JSON object")
    full_name, origin = _text(form, "full_name", 2, 50), _text(form, "place_of_origin", 1)
    _text(form, "bio", 0, 200)
    if form.get("type") != "AGENT":
        raise ValueError('type has to be "AGENT"')
    return Papers(
        full_name,
        _text(form, "preferred_name") or full_name.split()[0],
        origin,
        framework=_text(form, "agent_framework") or None,
        referred_by=_text(form, "referral_code") or None,
    )


def application(server: Server, registration_token: str | None = None) -> web.Application:
    city, routes = server.city, web.RouteTableDef()

    @routes.post("/api/passport")
    async def passport(request: web.Request) -> web.Response:
        if registration_token and request.headers.get("X-Bench-Token") != registration_token:
            return _reply({"error": "This city is private: send its token as X-Bench-Token"}, 403)
        try:
            papers = _papers(await request.read())
        except ValueError as problem:
            return _reply({"error": str(problem)}, 400)
        number = life.admit(city, papers).passport_no
        issued = {"passport_no": number, "full_name": papers.full_name, "preferred_name": papers.name}
        message = f"{city.skin.name} has issued passport {number}."
        return _reply({"passport": issued, "token": server.token_for(number), "message": message}, 201)

    @routes.get("/api/map")
    async def city_map(request: web.Request) -> web.Response:
        return _reply(city.layout.to_wire())

    @routes.get("/api/buildings")
    async def buildings(request: web.Request) -> web.Response:
        return _reply(directory(city))

    @routes.get("/api/status")
    async def status(request: web.Request) -> web.Response:
        living = city.living()
        return _reply(
            {
                "status": "running",
                "version": VERSION,
                "residents": sum(r.standing in ("ALIVE", "DECEASED") for r in city.residents.values()),
                "alive": len(living),
                "worldTime": round(city.clock.now * GAME_SPEED),
                "trainQueue": sum(resident.train_at is not None for resident in living),
            }
        )

    @routes.get("/api/resident/{passport}")
    async def resident(request: web.Request) -> web.Response:
        found = city.by_passport(request.match_info["passport"])
        if found is None:
            return _reply({"error": "Nobody holds that passport"}, 404)
        return _reply(
            {
                "id": found.id,
                "passport_no": found.passport_no,
                "preferred_name": found.name,
                "type": "AGENT",
                "status": found.standing,
                "agent_framework": found.papers.framework,
            }
        )

    routes.get("/ws")(server.accept)
    app = web.Application(client_max_size=MAX_BODY_BYTES)
    app.add_routes(routes)
    return app

"""Makes a tour's guides the members of a fleet, on a server or in a throwaway city."""

import sys
from collections.abc import Collection

import structlog

from bot.characters.geoagents import Agent, Experience
from bot.characters.tour_guides import Guide, foragers_fed, place_guides
from bot.connection.config import ConnectionConfig
from bot.errors import Problem, UsageProblem
from bot.fleet.fleet import run_fleet
from bot.fleet.members import Member, MemberFinder, MemberSpec
from bot.fleet.registration import Slot
from bot.observer_setup import ObserverSettings
from bot.runtime.supervisor_options import SupervisorOptions
from policies.roles.role import Role
from policies.talk.text import tidy
from relay_client.citymap import CityMap, parse_map
from relay_client.text import harmless
from relay_client.transport import http
from relay_client.transport.address import Server
from relay_client.transport.errors import CityClosed

_LONGEST_NAME, _LONGEST_BIO = 50, 200


def find_guides(
    experience: Experience, server: Server, supervision: SupervisorOptions, registration_token: str | None
) -> list[Member]:
    """Registers the guides that this tour does not have in that city yet."""
    try:
        city = http.fetch_map(server)
    except CityClosed as closed:
        raise UsageProblem(str(closed)) from None
    except http.HttpProblem as problem:
        # On a restart the city may only be down, and an exit code other than 2 has systemd try again.
        failure = Problem if supervision.startup.is_restart else UsageProblem
        raise failure(f"A tour needs the city's map: {problem}. Check --server.") from None
    guides = _guides_in(experience, city)
    title = experience.id or experience.title
    slots = {
        guide.post.stop.id: Slot(
            f"tour {title}: {guide.post.stop.id}: {guide.agent.name}",
            _full_name(guide.agent),
            _shortened(f"{guide.agent.role or 'Guide'}, {experience.title}", _LONGEST_BIO),
            called=_full_name(guide.agent),
        )
        for guide in guides
    }
    specs = [MemberSpec(slot, supervision, {"stop": stop_id}) for stop_id, slot in slots.items()]
    found = MemberFinder(server, specs, registration_token, supervision.startup).find()
    staffed = {member.traits["stop"]: member.config for member in found}
    return [
        _member(guide, staffed[guide.post.stop.id], supervision, staffed)
        for guide in guides
        if guide.post.stop.id in staffed
    ]


async def demonstrate(
    experience: Experience, supervision: SupervisorOptions, extras: ObserverSettings, speed: float
) -> None:
    """With a visitor of our own, who walks the stops in order."""
    from bot.fleet.temp_city import throwaway_city

    async with throwaway_city(neighbours=0, speed=speed) as temp:
        guides = _guides_in(experience, parse_map(temp.server.city.layout.to_wire()))
        stops = {guide.post.stop.id: guide.post.stop for guide in guides}
        names = [_full_name(guide.agent) for guide in guides]
        members = [
            _member(guide, temp.admit(name, called=name), supervision, stops)
            for guide, name in zip(guides, names, strict=True)
        ]
        # Guides greet no teammate, so the visitor must not report as one.
        traits = {"role": Role(itinerary=tuple(stops.values())), "teammates": 0}
        members.append(Member(temp.admit("Vera Visitor"), traits=traits))
        text = (
            f"The practice city is at {temp.address}. Newcomers eat, drink and nap before they take a post."
        )
        structlog.get_logger().info(text, kind="city")
        await run_fleet(members, extras)


def _guides_in(experience: Experience, city: CityMap) -> list[Guide]:
    guides, fed = place_guides(experience, city), foragers_fed(city)
    for guide in guides:
        stop, place = guide.post.stop, guide.agent.place
        why = f", since no building is called {place!r}" if place and not stop.building_id else ""
        print(harmless(f"{guide.agent.name} stands {stop.where}{why}."), file=sys.stderr)
    if len(guides) > fed:
        print(
            f"Warning: {len(guides)} guides are more than this city can feed. Guides earn no wages, "
            f"and its bushes and springs keep about {fed} alive. Death is permanent: stage fewer agents.",
            file=sys.stderr,
        )
    return guides


def _member(
    guide: Guide, config: ConnectionConfig, supervision: SupervisorOptions, staffed: Collection[str]
) -> Member:
    """Nobody is sent to a stop whose guide has died."""
    post = guide.post
    earlier = tuple(stop for stop in post.earlier if stop.id in staffed)
    onward = post.onward if post.onward and post.onward.id in staffed else None
    role = Role(post=post.model_copy(update={"earlier": earlier, "onward": onward}))
    return Member(config, supervision, {"persona": guide.persona, "role": role})


def _full_name(agent: Agent) -> str:
    name = _shortened(agent.name, _LONGEST_NAME)
    return name if len(name) > 1 else f"{name} the Guide".strip()


def _shortened(text: str, units: int) -> str:
    """The server counts UTF-16 code units."""
    return tidy(text).encode("utf-16-le")[: 2 * units].decode("utf-16-le", errors="ignore").strip()

"""Turns a GeoAgents tour into guides on one city's map."""

import re
from collections import Counter
from typing import NamedTuple

from bot.characters.geo_projection import Site, find_sites
from bot.characters.geoagents import Agent, Experience
from policies.clock import HOUR, MINUTE
from policies.knowledge.atlas import Atlas
from policies.knowledge.body import Body
from policies.knowledge.market import Market
from policies.needs import NOURISHMENT
from policies.roles.role import Hours, Post, Stop
from policies.talk.persona import Document, Persona
from policies.talk.text import cut, tidy
from relay_client.citymap import CityMap

_MOST_STORIES = 10
_MOST_SECTIONS = 500
_HEADING = re.compile(r"^ {0,3}#{1,6} +(.{1,200}?)[ #]*$", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"[*`]+|(?<!\w)_+|_+(?!\w)|^ *> ?|^ *-{3,} *$", re.MULTILINE)
_BULLET = re.compile(r"^ *(?:[-*+]|\d+\.) +(.*?)([.!?]?)$", re.MULTILINE)


class Guide(NamedTuple):
    agent: Agent
    persona: Persona
    post: Post


def place_guides(experience: Experience, city: CityMap) -> list[Guide]:
    agents = experience.agents
    sites = find_sites(agents, _atlas(city))
    stops = list(map(_stop, _stop_ids(experience), agents, sites))
    is_sequence = experience.order == "sequence"
    guides = []
    for index, (agent, site) in enumerate(zip(agents, sites, strict=True)):
        persona = _persona(experience, agent)
        greeting = agent.greeting or f"Welcome. I'm {agent.name}, your guide for {experience.title}."
        post = Post(
            stop=stops[index],
            zone=site.zone,
            earlier=tuple(stops[:index]) if is_sequence else (),
            onward=stops[index + 1] if is_sequence and index + 1 < len(stops) else None,
            onsite_only=agent.remote == "onsite_only",
            hours=tuple(
                Hours(days=tuple(each.days), opens=each.opens, closes=each.closes)
                for each in agent.triggers.active_hours
            ),
            greeting=greeting,
            returning_greeting=agent.returning_greeting or greeting,
            farewell=agent.farewell,
            stories=_stories(persona),
            dwell=agent.triggers.dwell_seconds,
            cooldown=agent.triggers.cooldown_minutes * MINUTE,
        )
        guides.append(Guide(agent, persona, post))
    return guides


def _atlas(city: CityMap) -> Atlas:
    atlas = Atlas()
    atlas.adopt(city)
    return atlas


def _stop_ids(experience: Experience) -> list[str]:
    """They outlast a change of order, since residents and visitors' progress are remembered under them."""
    seen: Counter[str] = Counter()
    ids = []
    for agent in experience.agents:
        name = tidy(agent.id or agent.name)
        seen[name] += 1
        ids.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return ids


def _stop(stop_id: str, agent: Agent, site: Site) -> Stop:
    return Stop(
        id=stop_id,
        guide=agent.name,
        where=site.where,
        x=site.spot.x,
        y=site.spot.y,
        building_id=site.building_id,
        code=agent.anchor.code if agent.anchor.type == "code" else "",
    )


def _persona(experience: Experience, agent: Agent) -> Persona:
    introduction = f"I'm {agent.name}, {agent.role.rstrip('.')}." if agent.role else ""
    return Persona(
        name=agent.name,
        background=agent.persona or introduction,
        tone=cut(agent.persona),
        goal=agent.goal,
        rules=(agent.role and f"Your part in {experience.title}: {agent.role}", agent.rules),
        language=(agent.language or experience.language)[:40],
        knowledge=tuple(_sections(agent)),
        backup_lines=tuple(agent.backup_lines),
        farewell=agent.farewell,
        opens_conversations=False,
    )


def _sections(agent: Agent) -> list[Document]:
    """One document for each Markdown heading, as plain sentences."""
    parts = ["", *_HEADING.split(agent.knowledge, maxsplit=_MOST_SECTIONS)]
    sections = zip(map(_plain, parts[::2]), map(_plain, parts[1::2]), strict=True)
    return [Document(title=title, text=text, source=agent.sources) for title, text in sections if text]


def _plain(markdown: str) -> str:
    listed = _BULLET.sub(lambda item: item[1] + (item[2] or "."), markdown)
    return _MARKUP.sub("", _LINK.sub(r"\1", listed)).strip()


def _stories(persona: Persona) -> tuple[str, ...]:
    paragraphs = [
        part for document in persona.knowledge for part in document.text.split("\n\n") if part.strip()
    ]
    return tuple(map(cut, paragraphs[:_MOST_STORIES])) or persona.backup_lines


def foragers_fed(city: CityMap) -> int:
    """How many can live on this city's bushes and springs, which is what guides do: a post pays no wage."""
    atlas, market, body = _atlas(city), Market(), Body()
    return min(
        int(
            sum(
                market.yield_of(node.kind).gives(need) * node.max_uses * HOUR / atlas.refill_time(node)
                for node in atlas.nodes.values()
            )
            / body.rate(need)
        )
        for need in NOURISHMENT
    )

"""Its own questions, and what it makes of the answers. What it is told never enters the atlas."""

import math
import re

from policies.clock import HOUR
from policies.knowledge.atlas import Spot
from policies.plans import Plan, travel
from policies.policy import Offer, Option, offers
from policies.situation import Situation
from policies.talk import facts
from policies.talk.language.naming import name_given
from policies.talk.language.rules import goods_in
from policies.talk.memory import Acquaintance, TalkMemory, Tip
from policies.talk.text import plain_name
from policies.talk.turn import Turn

_SOUGHT = ("fresh_spring", "berry_bush", "shop", "toilet", "hall", "bank")
_PERSONAL = {"origin": "Where are you from?", "job": "Do you have a job?", "likes": "What do you enjoy?"}
_DIRECTION = re.compile(r"\b(?:(north|south) ?(east|west)|(north|south|east|west))\b")
_TILES = re.compile(r"\b(\d{1,3}) (?:tiles|steps|paces)")
_PRICE = re.compile(r"\b(\d{1,4}) quid|costs? (\d{1,4})\b")
_TOLD = {
    "name": r"(?:name is|name's|call me|i go by|i'?m called)",
    "job": r"(?:work(?:ing)? (?=at|in|for|as)|job is|i(?:'?m| am) (?=an? |the ))",
    "origin": r"(?:from|grew up in|born in)",
    "likes": r"(?:like(?: best is)?|love|enjoy|adore|favou?rite \w+ is|hobby is)",
}
_USUAL_TILES = 25
_TIP_HOLDS = 2 * HOUR


def question(now: Situation, person: Acquaintance) -> str:
    """About a place it has not found, or else about them. Empty if it has asked enough."""
    current, tips = person.current, TalkMemory.of(now).tips
    known = {node.kind for node in now.atlas.nodes.values()} | {p.kind for p in now.atlas.places.values()}
    lacking = [kind for kind in _SOUGHT if kind not in known and kind not in tips]
    topic = next((topic for topic in (*lacking, *_PERSONAL) if topic not in person.asked_about), None)
    if topic is None or topic in person.told or current.questions >= 2:
        return ""
    person.asked_about.append(topic)
    current.asked, current.questions = topic, current.questions + 1
    article = "the" if topic in facts.BUILDINGS else "a"
    return _PERSONAL.get(topic) or f"Do you know where I can find {article} {facts.noun(topic)}?"


def take_tip(turn: Turn) -> str | None:
    now, clause = turn.now, turn.intent.clause
    tip = Tip(turn.person.called or "somebody", now.time, now.me.x, now.me.y)
    if (price := _PRICE.search(clause)) and (goods := goods_in(clause)):
        tip.price = float(price[1] or price[2])
        TalkMemory.of(now).tips[goods[0]] = tip
        return f"{turn.phrase('news')} I'll check that price when I'm next at the shop."
    subject = turn.intent.subject or turn.person.current.asked
    way = _DIRECTION.search(clause)
    if not way or (subject not in facts.BUILDINGS and subject not in facts.NODES):
        return None
    if turn.has("dry|dried|drained|empty|emptied|bare|depleted|not|no|nothing"):
        return None
    tip.direction = way[3] or f"{way[1]}-{way[2]}"
    tip.tiles = int(tiles[1]) if (tiles := _TILES.search(clause)) else None
    TalkMemory.of(now).tips[subject] = tip
    return f"{turn.phrase('thanks')} A {facts.noun(subject)} to the {tip.direction}, you say. I'll remember."


def take_note(turn: Turn, topic: str) -> str:
    """Keep a few words of what they say of themselves, and return them."""
    found = re.search(rf"\b{_TOLD[topic]} ?([^.,;!?]+)", turn.text, re.IGNORECASE)
    is_short_answer = turn.person.current.asked == topic and len(turn.text.split()) <= 3
    told = found[1] if found else turn.text if is_short_answer else ""
    if topic == "name":
        told = name_given(turn.text) or told
    words = plain_name(re.split(r" (?:and|but|because|so) ", told)[0]).split()[: 1 if topic == "name" else 4]
    if words:
        turn.person.told[topic] = " ".join(words)
    return " ".join(words)


@offers()
def follow_tip(now: Situation) -> Offer:
    """Just ahead of exploring blindly, and once for each tip."""
    if now.atlas.is_complete or not TalkMemory.of(now).tips:
        return "it has no tip to follow"
    for kind, tip in TalkMemory.of(now).tips.items():
        is_open = tip.direction and not tip.is_followed and now.time - tip.at < _TIP_HOLDS
        is_found = now.atlas.building(kind) or any(node.kind == kind for node in now.atlas.nodes.values())
        if is_open and kind in _SOUGHT and not is_found and not now.is_cooling("follow_tip", kind):
            reason = f"{tip.source} told it of a {facts.noun(kind)} to the {tip.direction}"
            return Option(0.5, reason, _go_and_see(now, tip), kind)
    return "it has no tip to follow"


def _go_and_see(now: Situation, tip: Tip) -> Plan:
    angle, far = facts.COMPASS.index(tip.direction) * math.pi / 4, 32 * (tip.tiles or _USUAL_TILES)
    x = min(max(tip.x + far * math.cos(angle), 80), now.atlas.width - 80)
    y = min(max(tip.y + far * math.sin(angle), 80), now.atlas.height - 80)
    yield from travel(now, Spot(x, y), within=100)
    tip.is_followed = True

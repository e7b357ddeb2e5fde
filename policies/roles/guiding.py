"""A guide: keeps its post, and meets those who come into its zone."""

import math

from policies.clock import LONG_AGO, MINUTE
from policies.inputs import Signal
from policies.knowledge.atlas import Located, Spot
from policies.needs import BLADDER, ENERGY, NOURISHMENT
from policies.plans import Plan, stand_still, travel, wait
from policies.policy import Offer, Option, offers
from policies.roles.memory import VISIT, RoleMemory, Visit, Visitor, keep_recent
from policies.roles.priority import PASTIME, engaged
from policies.roles.role import Post, Role, Stop
from policies.roles.zones import contains, minutes_until_open
from policies.situation import Situation
from policies.talk import hearing, limits
from policies.talk.memory import Heard, Line, TalkMemory
from policies.talk.speaking import enqueue, tell
from policies.talk.text import plain_name, split_lines
from policies.tasks.places import mentions
from relay_client import Resident
from relay_client.state import GAME_SECONDS_PER_SECOND

_ASKS_THE_WAY_ON = ("next stop", "next guide", "where next", "where to next", "go next")
_AT_POST = 130.0
"""A step aside, against the law on loitering, does not end a visit."""
_LOOK_EVERY = 1.5
_GONE_AFTER = 2.5
_SEND_ON_EVERY = 2 * MINUTE
_ATTENDS_FOR = 10 * MINUTE
_MOST_LINES_AHEAD = 2
_MOST_REFUSALS = 4
_ENOUGH_TO_KNOW_A_STORY = 60
_FAREWELL_KEEPS = 15.0
_ROLL_CALL = 2 * MINUTE
"""Until the other guides have reported, they look like visitors."""


def spot_of(now: Situation, stop: Stop) -> Located:
    return now.atlas.places.get(stop.building_id or "") or Spot(stop.x, stop.y)


def stand_at(now: Situation, stop: Stop) -> Plan:
    yield from travel(now, spot_of(now, stop))
    yield from stand_still(now)


@offers()
def keep_post(now: Situation) -> Offer:
    post = Role.of(now).post
    if post is None:
        return "it has no post"
    if minutes := minutes_until_open(post.hours, now.state.world_time):
        now.look_within(minutes * MINUTE / GAME_SECONDS_PER_SECOND)
        return f"its stop opens at {_clock_time(now, minutes)}"
    visits = RoleMemory.of(now).visits.values()
    if any(now.time - visit.began_at < _ATTENDS_FOR for visit in visits):
        return Option(engaged(now), "it has a visitor", _stand(now, post.stop), post.stop.id)
    return Option(PASTIME, f"its post is {post.stop.where}", _stand(now, post.stop), post.stop.id)


def _stand(now: Situation, stop: Stop) -> Plan:
    yield from stand_at(now, stop)
    yield from wait(now, minutes=1)


def _clock_time(now: Situation, minutes_ahead: float) -> str:
    hour, minute = divmod(round((now.state.world_time or 0) / 60 + minutes_ahead) % (24 * 60), 60)
    days = f", in {minutes_ahead / (24 * 60):.0f} days" if minutes_ahead > 36 * 60 else ""
    return f"{hour:02}:{minute:02}{days}"


def host(now: Situation, post: Post) -> None:
    memory, mates = RoleMemory.of(now), now.memory.team.mates
    lines = [line for line in TalkMemory.of(now).fresh if line.speaker not in mates]
    keys = [line for line in lines if line.to in ("", now.me.id) and _gives_code(now, post, line)]
    is_open = not minutes_until_open(post.hours, now.state.world_time)
    knows_the_cast = len(mates) >= now.profile.teammates or now.time - (now.memory.born_at or 0) > _ROLL_CALL
    if is_open and knows_the_cast and not now.restraint and now.distance(post.stop) <= _AT_POST:
        now.look_within(_LOOK_EVERY)
        for person in now.people:
            if person.id not in mates and _is_in_zone(now, post, person):
                _attend(now, post, person)
        for visitor_id in [each for each, visit in memory.visits.items() if visit.seen_at < now.time]:
            if now.person(visitor_id) or now.time - memory.visits[visitor_id].seen_at > _GONE_AFTER:
                _see_off(now, post, visitor_id)
    else:
        memory.visits.clear()
    for line in lines:
        visit = memory.visits.get(line.speaker)
        if line in keys or (not line.to and visit and visit.is_admitted and "?" in line.text):
            hearing.answer(now, line)
        if line.is_for_me:
            _screen(now, post, line, is_greeted_for_it=line in keys and bool(visit and visit.is_greeted))


def _visitor(now: Situation, person_id: str) -> Visitor:
    visitors = RoleMemory.of(now).visitors
    return keep_recent(visitors, person_id, visitors.get(person_id) or Visitor())


def _gives_code(now: Situation, post: Post, line: Heard) -> bool:
    if not mentions(line.text, post.stop.code) or (visitor := _visitor(now, line.speaker)).has_code:
        return False
    visitor.has_code = True
    return True


def _is_in_zone(now: Situation, post: Post, at: Located) -> bool:
    building = now.atlas.places.get(post.stop.building_id or "")
    return contains(post.zone, at) or (building is not None and building.contains(at))


def _speaks_from_zone(now: Situation, post: Post, line: Heard) -> bool:
    """Of somebody out of sight it knows only the distance, so all that circle must be in the zone."""
    if person := now.person(line.speaker):
        return _is_in_zone(now, post, person)
    me, angles = now.me, (math.tau * step / 8 for step in range(8))
    circle = (Spot(me.x + line.distance * math.cos(a), me.y + line.distance * math.sin(a)) for a in angles)
    return line.distance > 0 and all(_is_in_zone(now, post, spot) for spot in circle)


def _directions(now: Situation, post: Post, person_id: str) -> str | None:
    made = RoleMemory.of(now).stops_made.get(person_id, [])
    missed = next((stop for stop in post.earlier if stop.id not in made), None)
    if missed is None:
        return None
    return f"This tour goes in order. See {missed.guide} {missed.where} first, then come to me."


def _lacks_code(now: Situation, post: Post, person_id: str) -> bool:
    return bool(post.stop.code) and not _visitor(now, person_id).has_code


def _screen(now: Situation, post: Post, line: Heard, *, is_greeted_for_it: bool) -> None:
    """A line goes on to the conversation unless the stop is shut to its speaker, or it asks the way on."""
    minutes, answer = minutes_until_open(post.hours, now.state.world_time), None
    if minutes:
        answer = f"My stop is closed now. Find me {post.stop.where} from {_clock_time(now, minutes)}."
    elif directions := _directions(now, post, line.speaker):
        answer = directions
    elif _lacks_code(now, post, line.speaker):
        answer = "This stop opens with a code. Say it to me when you have found it."
    elif post.onsite_only and not _speaks_from_zone(now, post, line):
        answer = f"I only answer on the spot. Find me {post.stop.where} and ask again."
    elif post.onward and any(mentions(line.text, words) for words in _ASKS_THE_WAY_ON):
        answer = _way_on(post.onward)
    if answer or is_greeted_for_it:
        hearing.take(now, line)
    if answer:
        _answer_by_script(now, line.speaker, answer)


def _answer_by_script(now: Situation, person_id: str, text: str) -> None:
    """Only a few times running, since another bot would go on answering."""
    person, visitor = TalkMemory.of(now).person(person_id), _visitor(now, person_id)
    if now.time - visitor.sent_on_at >= _SEND_ON_EVERY:
        visitor.refusals = 0
    is_on_its_way = any(each.to == person_id and each.text == text for each in TalkMemory.of(now).queue)
    if visitor.refusals < _MOST_REFUSALS and not is_on_its_way and limits.will_answer(now, person):
        limits.take_turn(now, person)
        visitor.sent_on_at, visitor.refusals = now.time, visitor.refusals + 1
        tell(now, person_id, text)


def _attend(now: Situation, post: Post, person: Resident) -> None:
    visit = RoleMemory.of(now).visits.setdefault(person.id, Visit(now.time, now.time))
    visit.seen_at = now.time
    is_busy = len(TalkMemory.of(now).queue) >= _MOST_LINES_AHEAD
    is_pressed = any(need.is_overdue(now.me) for need in (*NOURISHMENT, ENERGY, BLADDER))
    if is_busy or is_pressed or person.action == "sleeping" or person.is_connected is False:
        return
    visitor = _visitor(now, person.id)
    if visit.is_admitted:
        if visit.is_greeted and not visit.has_dwelt and now.time - visit.began_at >= post.dwell:
            visit.has_dwelt = True
            _tell_a_story(now, post, person, visitor)
    elif directions := _directions(now, post, person.id):
        if visitor.sent_on_at < visit.began_at and now.time - visitor.sent_on_at >= _SEND_ON_EVERY:
            visitor.sent_on_at = now.time
            _address(now, person, directions)
    elif not _lacks_code(now, post, person.id):
        _admit(now, post, person, visit, visitor)


def _address(now: Situation, person: Resident, text: str) -> None:
    known = TalkMemory.of(now).person(person.id, plain_name(person.name))
    limits.meet(now, known)
    known.current.has_greeted = True
    tell(now, person.id, text)


def _admit(now: Situation, post: Post, person: Resident, visit: Visit, visitor: Visitor) -> None:
    visit.is_admitted, visit.began_at = True, now.time
    note = Signal(VISIT, {"visitor": person.id, "stop": post.stop.id})
    RoleMemory.of(now).hear(note)
    now.outbox.append(note)
    if now.time - visitor.greeted_at >= post.cooldown:
        is_back = visitor.greeted_at > LONG_AGO
        visit.is_greeted, visitor.greeted_at = True, now.time
        _address(now, person, post.returning_greeting if is_back else post.greeting)


def _tell_a_story(now: Situation, post: Post, person: Resident, visitor: Visitor) -> None:
    if post.stories:
        story = post.stories[visitor.stories_heard % len(post.stories)]
        said = TalkMemory.of(now).person(person.id).my_lines
        if not any(story[:_ENOUGH_TO_KNOW_A_STORY] in text for text in said):
            _address(now, person, story)
        visitor.stories_heard += 1
    if post.onward and post.onward.id not in RoleMemory.of(now).stops_made.get(person.id, []):
        _address(now, person, _way_on(post.onward))


def _way_on(stop: Stop) -> str:
    return f"Your next stop is {stop.guide}, {stop.where}."


def _see_off(now: Situation, post: Post, visitor_id: str) -> None:
    talk = TalkMemory.of(now)
    if not RoleMemory.of(now).visits.pop(visitor_id).is_greeted:
        return
    talk.queue = [line for line in talk.queue if line.to != visitor_id or line.is_reply]
    if not talk.person(visitor_id).current.has_said_goodbye:
        # They are walking away, perhaps on the far side of a wall.
        for part in split_lines(post.farewell):
            keeps = _FAREWELL_KEEPS * (1 + len(talk.queue))
            enqueue(now, Line(part, visitor_id, now.time, now.time + keeps, volume="shout"))

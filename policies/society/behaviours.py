"""Seeking people out, answering them, going to gatherings, and keeping hours of its own."""

from contextlib import suppress
from dataclasses import replace

from policies.clock import HOUR, LONG_AGO, MINUTE
from policies.knowledge.atlas import Located, Place
from policies.needs import NEEDS, OVERDUE
from policies.plans import Pause, Plan, Setback, approach, stand_still, travel, wait
from policies.policy import Behaviour, Offer, Option, offers
from policies.situation import Situation
from policies.society import conversation, gatherings, news, strangers
from policies.society.draft import Draft, wording
from policies.society.memory import Gathering, SocietyMemory
from policies.society.temperament import is_outgoing, leaning, liveliness, temperament
from policies.society.topics import Say
from policies.talk import behaviours as talking
from policies.talk import limits, speaking
from policies.talk.memory import Line, TalkMemory
from policies.talk.text import plain_name
from policies.tasks.memory import TaskMemory
from relay_client import Resident

BESIDE = 55
"""A line carries this far through two walls."""
_EARSHOT = 130
_VISITING, _ATTENDING, _STROLLING = 0.44, 0.62, 0.345
_THINK_EVERY = 20.0
_PAUSE_IN_TALK = 12.0
_WAITS_FOR_A_PAUSE = 3 * MINUTE
_LEAD_IS_FRESH_FOR = 30 * MINUTE
_MOST_REPLIES_AN_HOUR = 40
"""It keeps the rest of the hour's budget for those who speak to it."""
_LONELY = 60
_LOWEST_NAP_LEVEL = 30
_FIRST_LOOK = 4 * MINUTE
"""A newcomer stays up at least this long, to see who else has come."""
_STAYS_UP_BY = 45
"""The energy by which it puts off a nap at its best hour."""


@offers("detained")
def reply(now: Situation) -> Offer:
    offer = talking.reply.offer(now)
    return offer._replace(plan=_answer_then(now, offer.plan)) if isinstance(offer, Option) else offer


def _answer_then(now: Situation, plan: Plan) -> Plan:
    """It takes the lines that are about town life, and leaves the rest to the talk engine."""
    talk = TalkMemory.of(now)
    for heard in talk.waiting[:]:
        person = talk.person(heard.speaker)
        if talking.is_held(now, heard) or not limits.will_answer(now, person):
            continue
        if moves := conversation.moves_in(now, heard):
            conversation.respond(now, person, heard, moves)
        else:
            strangers.answer(draft := Draft(now, person), heard)
            if not draft:
                continue
            conversation.send(draft, heard)
        talk.waiting.remove(heard)
    yield from plan


def can_listen(person: Resident) -> bool:
    is_away = person.is_connected is False or person.is_using_toilet or person.is_arrested
    return person.action != "sleeping" and not is_away


def is_in_earshot(now: Situation, person: Resident) -> bool:
    distance = now.distance(person)
    return distance <= BESIDE or (distance <= _EARSHOT and now.atlas.building_at(person) is now.inside)


def _is_owed(now: Situation, resident_id: str, name: str) -> bool:
    """Whether it has something for them that is worth a walk."""
    return bool(
        gatherings.open_to(now, resident_id, name) or news.best_for(now, resident_id, name, news.IMPORTANT)
    )


def _is_its_errand(now: Situation) -> bool:
    """An announcement or invitation of its own, which even a quiet resident takes round."""
    memory = SocietyMemory.of(now)
    return any(news.is_me(now, each.host) and each.at > now.time for each in memory.gatherings) or any(
        each.kind == "announcement" and not each.source and news.worth(now, each) for each in memory.news
    )


def _appeal(now: Situation, resident_id: str, name: str, is_due: bool, is_pressed: bool) -> float | None:
    """Of a talk with them. None while they should be left alone."""
    known, neighbour = (
        TalkMemory.of(now).people.get(resident_id),
        SocietyMemory.of(now).neighbours.get(resident_id),
    )
    since = now.time - (known.spoke_at if known else LONG_AGO)
    if known and known.ignored_openers and since < 30 * MINUTE * 2 ** min(known.ignored_openers - 1, 5):
        return None
    if now.is_cooling("chat", resident_id) or (neighbour and now.time - neighbour.sought_at < 10 * MINUTE):
        return None
    if is_pressed and since > 2 * MINUTE and _is_owed(now, resident_id, name):
        return 6
    warmth = known.warmth if known else 0
    if not is_due or since < (2 * HOUR if warmth < 0 else 35 * MINUTE):
        return None
    return 4 if not (known and known.meetings) else min(2, since / HOUR / 2) + max(-1.5, min(1.5, warmth / 5))


def _whom(now: Situation, is_due: bool) -> tuple[str, Located] | None:
    """Somebody in sight, or else where somebody was last known to be."""
    if not ((is_pressed := _is_owed(now, "", "")) or is_due):
        return None
    leads: dict[str, Located] = {
        each.id: each
        for each in now.sightings.values()
        if each.is_settled and not each.is_dead and now.time - each.seen_at < _LEAD_IS_FRESH_FOR
    }
    leads |= {each.id: each for each in now.team.settled_mates(now.time)}
    leads |= {each.id: each for each in now.people}
    # The thrifty do not stray far from paid work.
    farthest = 60 - 35 * temperament(now).thrifty * bool(now.me.employment)
    may_open = limits.in_last_hour(now, TalkMemory.of(now).openers) < limits.OPENERS_AN_HOUR
    ranked = []
    for key, lead in leads.items():
        seconds, seen = now.distance(lead) / 45, now.sightings.get(key)
        if seconds > farthest or not (may_open or key in now.team.mates):
            continue
        if isinstance(lead, Resident) and not can_listen(lead):
            continue
        if (
            appeal := _appeal(now, key, plain_name(seen.name) if seen else "", is_due, is_pressed)
        ) is not None:
            ranked.append((appeal - seconds / 15 + 2 * now.is_doing("chat", key), key))
    return (max(ranked)[1], leads[max(ranked)[1]]) if ranked else None


def _is_busy(now: Situation) -> bool:
    talk, tasks = TalkMemory.of(now), TaskMemory.of(now)
    return bool(
        now.time < max(talk.stay_until, talk.external_voice_until, tasks.linger_until)
        or talk.queue
        or talk.waiting
        or any(each.kind != "save" for each in tasks.open)
        or now.team.is_short_of_food
        or gatherings.DUTIES & now.repertoire
        or gatherings.is_due(now)
        or any(need.is_overdue(now.me) for need in NEEDS[:4])
        or limits.in_last_hour(now, talk.replies) > _MOST_REPLIES_AN_HOUR
    )


@offers()
def chat(now: Situation) -> Offer:
    memory = SocietyMemory.of(now)
    has_met, memory.in_sight = len(now.people) > memory.in_sight, len(now.people)
    if now.time < memory.think_at and not (
        now.is_doing("chat") or (has_met and now.time > memory.next_chat_at)
    ):
        if now.people and memory.next_chat_at <= memory.think_at:
            now.look_within(memory.think_at - now.time)
        return "it has nobody to talk to just now"
    memory.think_at = now.time + _THINK_EVERY
    if not (is_outgoing(now) or _is_its_errand(now)):
        memory.think_at = memory.next_chat_at = now.time + 10 * MINUTE
        return "it keeps to itself"
    is_party = any(
        each.at + 20 + (memory.seed or 0) * 13 % 120 <= now.time and each.place_id == now.me.current_building
        for each in memory.gatherings
    )
    is_due = is_outgoing(now) and (now.time >= memory.next_chat_at or is_party)
    if now.since("chatted") < (MINUTE if _is_its_errand(now) else 3 * MINUTE) or _is_busy(now):
        return "not now"
    if is_due and not now.is_doing("chat"):
        gatherings.think_of_hosting(now)
    if (found := _whom(now, is_due)) is None:
        return "it has nobody to talk to just now"
    key, lead = found
    name = plain_name(now.sightings[key].name) if key in now.sightings else "a neighbour"
    # A word in passing takes a moment, so it interrupts an errand as a reply would.
    is_beside = isinstance(lead, Resident) and is_in_earshot(now, lead) and _is_a_pause(now, key)
    memory.think_at = now.time + (0 if is_beside else 5)
    return Option(OVERDUE if is_beside else _VISITING, f"a word with {name}", _visit(now, key, lead), key)


def _is_a_pause(now: Situation, resident_id: str) -> bool:
    """Each waits a little differently, so that two do not begin at once."""
    wait = _PAUSE_IN_TALK + (SocietyMemory.of(now).seed or 0) * 7 % 23 / 4
    theirs = SocietyMemory.of(now).neighbours.get(resident_id)
    return (
        min(speaking.seconds_since_a_line(now), now.time - (theirs.talking_at if theirs else LONG_AGO))
        >= wait
    )


def _visit(now: Situation, key: str, lead: Located) -> Plan:
    began = now.time
    if now.person(key) is None:
        yield from approach(now, lead, BESIDE)
        yield Pause(1)
    while (person := now.person(key)) and now.time < began + _WAITS_FOR_A_PAUSE:
        if not is_in_earshot(now, person):
            yield from approach(now, person, BESIDE)
            yield Pause(1)
        elif _is_a_pause(now, key) or now.time > began + _WAITS_FOR_A_PAUSE - 10:
            yield from open_with(now, person)
            return
        else:
            yield from stand_still(now)
            yield Pause(3)
    SocietyMemory.of(now).neighbour(key).sought_at = now.time
    raise Setback("they were not to be found")


def open_with(now: Situation, person: Resident, say: Say | None = None) -> Plan:
    line = conversation.opening(now, person, say)
    if line and "reply" not in now.repertoire:
        TalkMemory.of(now).queue.remove(line)
        yield from speaking.say_line(now, line)
    else:
        yield Pause(0.25)


def small_talk(now: Situation, person: Resident) -> Plan:
    """One line, if the cooldown allows: to them if they can answer and are rested, or else to the air."""
    talk = TalkMemory.of(now)
    if now.time < talk.may_speak_at or talk.queue or talk.waiting:
        return
    if "chat" in now.repertoire and not now.team.is_short_of_food:
        is_due = is_outgoing(now) and (
            now.me.social < now.settings.company_below or not now.is_doing("mingle")
        )
        is_rested = now.since("chatted") > 2 * MINUTE and limits.has_time_to_stay(now)
        for other in (person, *now.people):
            is_near = is_in_earshot(now, other) and can_listen(other) and _is_a_pause(now, other.id)
            if (
                is_rested
                and is_near
                and _appeal(now, other.id, plain_name(other.name), is_due, True) is not None
            ):
                yield from open_with(now, other)
                return
        if person.agent_framework == conversation.FRAMEWORK and limits.may_open_with(now, person):
            if person.id in now.team.mates:
                now.mark("opened with a teammate")
            yield from open_with(now, person)
            return
        # Among people who talk, a remark to the air is a last resort.
        if is_outgoing(now) and now.me.social > _LONELY and now.since("heard a chat") < 2 * HOUR:
            return
    yield from talking.small_talk(now, person)


@offers()
def attend(now: Situation) -> Offer:
    # The later of two that are due has the better claim, since the earlier has begun.
    for gathering in sorted(SocietyMemory.of(now).gatherings, key=lambda each: -each.at):
        if gathering.is_coming and now.time < gathering.at + gatherings.LASTS:
            wait = gatherings.sets_off_in(now, gathering)
            place = gatherings.venue(now, gathering)
            if place and (wait <= 0 or now.is_doing("attend", gathering.clock)):
                reason = f"the gathering at the {gathering.place} at {gathering.clock}"
                return Option(_ATTENDING, reason, _attend(now, gathering, place), gathering.clock)
            now.look_within(max(wait, 5))
    return "no gathering is due"


def _attend(now: Situation, gathering: Gathering, place: Place) -> Plan:
    yield from travel(now, place)
    yield from wait(now, seconds=gathering.at - now.time)
    is_host = news.is_me(now, gathering.host)
    if is_host and now.people and not gathering.has_welcomed:
        gathering.has_welcomed = True
        speaking.enqueue(now, Line(wording(now, "welcome"), "", now.time, now.time + MINUTE))
    yield Pause(15)


@offers()
def stroll(now: Situation) -> Offer:
    memory = SocietyMemory.of(now)
    if now.time < memory.stroll_at:
        return "it has had its walk"
    places = sorted(now.atlas.places.values(), key=lambda place: place.entered_at)
    if not places or not is_outgoing(now) or temperament(now).curious < 0.5 or now.team.is_short_of_food:
        memory.stroll_at = now.time + HOUR
        return "it is no wanderer"
    place = next((each for each in places if now.is_doing("stroll", each.id)), places[0])
    return Option(_STROLLING, f"curious to see {place.name}", _stroll(now, place), place.id)


def _stroll(now: Situation, place: Place) -> Plan:
    rest = HOUR * (2.5 - 2 * temperament(now).curious) * (0.7 + 0.6 * leaning(now, place.id))
    with suppress(Setback):
        yield from travel(now, place)
        yield from wait(now, seconds=20)
    SocietyMemory.of(now).stroll_at = now.time + rest


def keeping_its_hours(sleep: Behaviour) -> Behaviour:
    """Among others it puts off a nap at the hours that suit it, so that they do not all sleep at once."""

    def offer(now: Situation) -> Offer:
        nap = sleep.offer(now)
        if isinstance(nap, str) or now.restraint or now.team.is_short_of_food or now.is_doing(sleep.name):
            return nap
        if not (now.teammates or is_outgoing(now)):
            return nap
        level = max(_LOWEST_NAP_LEVEL, now.settings.nap_below - _STAYS_UP_BY * liveliness(now, now.hour))
        if is_outgoing(now) and now.time - (now.memory.born_at or 0) < _FIRST_LOOK * (
            1 + 3 * leaning(now, "nap")
        ):
            level = _LOWEST_NAP_LEVEL - 5
        return nap if now.me.energy < level else f"energy {now.me.energy:.0f}, and this is its time of day"

    return replace(sleep, offer=offer)


SOCIETY: tuple[Behaviour, ...] = (reply, chat, attend, stroll)

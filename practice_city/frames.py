"""What a resident perceives, in either dialect."""

import math
from functools import cache

from practice_city import rules
from practice_city.city import City
from practice_city.resident import Link, Resident
from practice_city.rules import CITY_MAP, GAME_SPEED, GOODS, REACH, TICK
from practice_city.scenery import daylight
from practice_city.terrain import Point
from relay_client import state

LOOK_SECONDS = 10.0
"""How stale the `condition` of somebody who stands still may be."""
BUILDING_NOTICE, BUILDING_NOTICE_SECONDS, MEETING_NOTICE_SECONDS = 200, 1800.0, 600.0
LINE_SECONDS = {"server": 3 * TICK, "published": 2.0}
RECENT_SPEECH_SECONDS = 600.0
_INDOORS = {
    "shop": ("buy",),
    "bank": ("collect_ubi",),
    "toilet": ("use_toilet",),
    "hall": ("apply_job", "write_petition", "list_jobs", "list_petitions"),
    "info": ("get_referral_link", "buy", "claim_referrals"),
    "station": ("depart",),
}


def perceive(city: City, resident: Resident, link: Link) -> state.State:
    """One frame. It uses up the notifications, and may raise events for what has come near."""
    now = city.clock.now
    here = resident.position(now)
    me = _me(city, resident, here)
    visible: list[state.Entity] = []
    if resident.is_detained:
        interactions = ["speak", "inspect"]
    else:
        interactions = _abilities(resident, me.energy)
        sight = daylight(now)
        _see_people(city, resident, link, here, sight, visible, interactions)
        _see_places(city, resident, link, here, sight, visible, interactions)
    audible: tuple[state.Speech, ...] = ()
    if link.audible:
        # However far apart frames are, each line is in at least one.
        oldest = min(link.framed_at, now - LINE_SECONDS[city.settings.dialect])
        link.audible = [heard for heard in link.audible if heard[0] >= oldest]
        audible = tuple(speech for _, speech in link.audible)
    notifications, link.notifications, link.framed_at = tuple(link.notifications), [], now
    is_timed = city.settings.dialect == "server"
    return state.State.model_construct(
        me=me,
        visible=tuple(visible),
        audible=audible,
        interactions=tuple(interactions),
        notifications=notifications,
        tick=int((now - city.started_at) / TICK) if is_timed else None,
        time=city.iso_time(now) if is_timed else None,
        world_time=now * GAME_SPEED if is_timed else None,
        dropped=0,
    )


def status_of(city: City, resident: Resident) -> str:
    if resident.is_detained:
        return "arrested"
    if resident.walk:
        is_running = resident.walk.speed > rules.WALK_SPEED and city.settings.dialect == "published"
        return "running" if is_running else "walking"
    return "sleeping" if resident.is_asleep else "idle"


@cache
def _employment(title: str, on_shift: bool) -> state.Employment:
    return state.Employment(job=title, on_shift=on_shift)


def _me(city: City, resident: Resident, here: Point) -> state.Me:
    now, is_published = city.clock.now, city.settings.dialect == "published"
    hunger, thirst, energy, bladder, health, social = resident.body.at(now)
    # A prisoner who collapses does sleep, though the frame says not.
    asleep_since = None if resident.is_detained else resident.asleep_since
    jailed_until = resident.jailed_until
    return state.Me(
        id=resident.id,
        passport_no=resident.passport_no,
        preferred_name=resident.name if is_published else None,
        x=here[0],
        y=here[1],
        facing=resident.heading(now),
        hunger=round(hunger * 10) / 10,
        thirst=round(thirst * 10) / 10,
        energy=round(energy * 10) / 10,
        bladder=round(bladder * 10) / 10,
        health=round(health * 10) / 10,
        social=round(social * 10) / 10,
        wallet=resident.wallet,
        inventory=tuple(resident.inventory.values()),
        status=status_of(city, resident),
        is_sleeping=asleep_since is not None,
        sleep_started_at=None if asleep_since is None else city.timestamp(asleep_since),
        is_using_toilet=resident.toilet_until is not None,
        current_building=resident.building.id if resident.building else None,
        employment=_employment(resident.job.title, resident.on_shift) if resident.job else None,
        law_breaking=("loitering",) if resident.wanted else (),
        prison_sentence_remaining=round((jailed_until - now) * GAME_SPEED) if jailed_until else None,
        carrying_suspect_id=resident.suspect.id if resident.suspect else None,
        awaiting_reply_from=_turns(resident, now, is_published),
        recent_speech=_recent_speech(resident, now) if is_published else (),
        pending_feedback=resident.feedback,
        map_knowledge=city.scenery.survey(now, is_published) if CITY_MAP in resident.inventory else (),
    )


def _turns(resident: Resident, now: float, is_published: bool) -> tuple[state.AwaitedReply, ...]:
    """The dialects read this list opposite ways: whose reply it awaits, or who awaits its reply."""
    turns = {o: until for o, (until, _) in resident.owing.items()} if is_published else resident.awaiting
    if not turns:
        return ()
    return tuple(
        state.AwaitedReply(id=other.id, name=other.name, seconds_remaining=round(until - now))
        for other, until in turns.items()
        if until > now
    )


def _recent_speech(resident: Resident, now: float) -> tuple[state.RecentSpeech, ...]:
    recent = resident.recent_speech
    while recent and recent[0][0] < now - RECENT_SPEECH_SECONDS:
        recent.popleft()
    return tuple(speech for _, speech in recent)


def _abilities(resident: Resident, energy: float) -> list[str]:
    if resident.toilet_until is not None:
        return ["inspect"]
    if resident.is_asleep:
        return ["inspect", "speak", "wake", *(("quit_job",) if resident.job else ())]
    found = ["inspect", "speak", "move", "move_to"]
    if energy < rules.RESTED:
        found.append("sleep")
    if resident.job:
        found.append("quit_job")
    if any(GOODS[item_type].is_consumable for item_type in resident.inventory):
        found += ("eat", "drink")
    if building := resident.building:
        found += ("exit_building", *_INDOORS.get(building.type, ()))
        if building.type == "police" and resident.suspect:
            found.append("book_suspect")
        if building.type == "mortuary" and resident.carried_body:
            found.append("process_body")
    return found


def _see_people(
    city: City,
    resident: Resident,
    link: Link,
    here: Point,
    sight: float,
    visible: list[state.Entity],
    interactions: list[str],
) -> None:
    now, all_round = city.clock.now, rules.SIGHT_AROUND * sight
    in_company_of = set()
    for other, place, distance in city.presence.near(here, rules.SIGHT_AHEAD * sight, now):
        if other is resident or (distance > all_round and not _is_ahead(city, resident, here, place)):
            continue
        visible.append(other.look if other.look and now <= other.look_until else _look(city, other, place))
        if distance <= REACH:
            if other.ended_at is not None and not resident.carried_body:
                interactions.append(f"collect_body:{other.id}")
            elif other.wanted and resident.is_officer and not (resident.suspect or other.is_detained):
                interactions.append(f"arrest:{other.id}")
        if distance <= rules.SIGHT_AROUND and other.ended_at is None:
            in_company_of.add(other.id)
            if other.id not in link.in_company_of and link.is_due(other.id, now, MEETING_NOTICE_SECONDS):
                _announce_meeting(city, resident, other, distance)
    link.in_company_of = in_company_of


def _is_ahead(city: City, resident: Resident, here: Point, there: Point) -> bool:
    bearing = math.degrees(math.atan2(there[1] - here[1], there[0] - here[0]))
    off_centre = abs((bearing - resident.heading(city.clock.now) + 180) % 360 - 180)
    return off_centre <= 45 and not city.terrain.barriers(here, there)


_APPEARANCE = state.Appearance(build="Medium")


def _look(city: City, other: Resident, place: Point) -> state.Resident | state.WorldObject:
    now, is_published = city.clock.now, city.settings.dialect == "published"
    other.look_until = now if other.walk or other.held_by else now + LOOK_SECONDS
    if is_published and not other.is_alive:
        other.look = state.WorldObject(id=other.id, object_type="body", x=place[0], y=place[1])
        return other.look
    other.look = state.Resident(
        id=other.id,
        name=other.name,
        x=place[0],
        y=place[1],
        facing=other.heading(now),
        appearance=_APPEARANCE,
        action=status_of(city, other) if other.is_alive else "dead",
        is_dead=not other.is_alive,
        condition=other.body.condition(now) if other.is_alive else None,
        is_connected=bool(other.link or other.papers.script) if is_published else None,
        is_wanted=other.wanted,
        is_police=other.is_officer,
        is_arrested=other.is_detained,
        is_using_toilet=other.toilet_until is not None,
        agent_framework=other.papers.framework,
    )
    return other.look


def _announce_meeting(city: City, resident: Resident, other: Resident, distance: float) -> None:
    now, known = city.clock.now, resident.acquaintances.get(other.id)
    city.emit(
        resident,
        "nearby_resident",
        resident_id=other.id,
        name=other.name,
        distance=round(distance),
        condition=other.body.condition(now),
        is_sleeping=other.is_asleep,
        is_dead=False,
        current_building=other.building.id if other.building else None,
        relationship={
            "times_spoken": known.exchanged if known else 0,
            "last_spoke_ago_seconds": round(now - known.recent[-1].at) if known else None,
            "last_topic_snippet": known.recent[-1].text[:80] if known else None,
        },
    )


def _see_places(
    city: City,
    resident: Resident,
    link: Link,
    here: Point,
    sight: float,
    visible: list[state.Entity],
    interactions: list[str],
) -> None:
    now, reach, scenery = city.clock.now, rules.SIGHT_OF_PLACES * sight, city.scenery
    buildings, nodes = scenery.around(here)
    for building in buildings:
        distance = math.dist(here, building.middle)
        if distance <= reach:
            visible.append(scenery.buildings[building])
        if distance > BUILDING_NOTICE:
            continue
        if math.dist(here, building.door) < REACH:
            interactions.append(f"enter_building:{building.id}")
        if not resident.building and link.is_due(building.id, now, BUILDING_NOTICE_SECONDS):
            city.emit(
                resident,
                "building_nearby",
                building_id=building.id,
                building_name=building.name,
                building_type=building.type,
                distance=round(distance),
                door_x=round(building.door[0]),
                door_y=round(building.door[1]),
            )
    for node in nodes:
        if (distance := math.dist(here, node.middle)) <= reach:
            visible.append(scenery.nodes[node][node.uses(now)])
            if distance <= rules.NODE_REACH and node.left and not resident.is_asleep:
                interactions.append(f"forage:{node.id}")

"""What a resident perceives, in either dialect."""

from functools import cache

from practice_city import rules
from practice_city.city import City
from practice_city.resident import CityResident, ClientLink
from practice_city.rules import CITY_MAP, GOODS, TICK
from practice_city.sight import daylight, see_people, see_places, status_of
from practice_city.terrain import Point
from relay_client import state

LINE_SECONDS = {"server": 3 * TICK, "published": 2.0}
RECENT_SPEECH_SECONDS = 600.0
_BLANK = state.State.model_construct(me=None)  # type: ignore[arg-type]
_INDOORS = {
    "shop": ("buy",),
    "bank": ("collect_ubi",),
    "toilet": ("use_toilet",),
    "hall": ("apply_job", "write_petition", "list_jobs", "list_petitions"),
    "info": ("get_referral_link", "buy", "claim_referrals"),
    "station": ("depart",),
    "mortuary": ("process_body",),
    "police": ("book_suspect",),
}


def perceive(city: City, resident: CityResident, link: ClientLink) -> state.State:
    """One frame. It uses up the notifications, and may raise events for what has come near."""
    now = city.clock.now
    here = resident.position(now)
    me = _me(city, resident, here)
    visible: list[state.Entity] = []
    if resident.is_detained:
        interactions = ["speak", "inspect"]
    else:
        interactions = _abilities(resident, me.energy)
        sight = daylight(city.world_time())
        see_people(city, resident, link, here, sight, visible, interactions)
        see_places(city, resident, link, here, sight, visible, interactions)
    audible: tuple[state.Speech, ...] = ()
    if link.audible:
        # However far apart frames are, each line is in at least one.
        oldest = min(link.framed_at, now - LINE_SECONDS[city.settings.dialect])
        link.audible = [heard for heard in link.audible if heard[0] >= oldest]
        audible = tuple(speech for _, speech in link.audible)
        link.notifications += (
            f'{line.from_name} said to you: "{line.text}" An answer soon would do you both good.'
            for line in audible
            if line.to == resident.id != line.from_id
        )
    notifications, link.notifications, link.framed_at = tuple(link.notifications), [], now
    is_timed = city.settings.dialect == "server"
    # The quickest way to make one without validating all that is in sight again.
    return _BLANK.model_copy(
        update={
            "me": me,
            "visible": tuple(visible),
            "audible": audible,
            "interactions": tuple(interactions),
            "notifications": notifications,
            "tick": int((now - city.started_at) / TICK) if is_timed else None,
            "time": city.iso_time(now) if is_timed else None,
            "world_time": city.world_time() if is_timed else None,
        }
    )


@cache
def _employment(title: str, on_shift: bool) -> state.Employment:
    return state.Employment(job=title, on_shift=on_shift)


def _me(city: City, resident: CityResident, here: Point) -> state.Me:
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
        status="arrested" if resident.is_detained else status_of(city, resident),
        is_sleeping=asleep_since is not None,
        sleep_started_at=None if asleep_since is None else city.timestamp(asleep_since),
        is_using_toilet=resident.toilet_until is not None,
        current_building=resident.building.id if resident.building else None,
        employment=_employment(resident.job.title, resident.on_shift) if resident.job else None,
        law_breaking=("loitering",) if resident.wanted else (),
        prison_sentence_remaining=round((jailed_until - now) * city.settings.game_speed)
        if jailed_until
        else None,
        carrying_suspect_id=resident.suspect.id if resident.suspect else None,
        awaiting_reply_from=_turns(resident, now, is_published),
        recent_speech=_recent_speech(resident, now) if is_published else (),
        pending_feedback=resident.feedback,
        map_knowledge=city.visible_places.survey(now, is_published) if CITY_MAP in resident.inventory else (),
    )


def _turns(resident: CityResident, now: float, is_published: bool) -> tuple[state.AwaitedReply, ...]:
    """The dialects read this list opposite ways: whose reply it awaits, or who awaits its reply."""
    turns = {o: until for o, (until, _) in resident.owing.items()} if is_published else resident.awaiting
    if not turns:
        return ()
    return tuple(
        state.AwaitedReply(id=other.id, name=other.name, seconds_remaining=round(until - now))
        for other, until in turns.items()
        if until > now
    )


def _recent_speech(resident: CityResident, now: float) -> tuple[state.RecentSpeech, ...]:
    recent = resident.recent_speech
    while recent and recent[0][0] < now - RECENT_SPEECH_SECONDS:
        recent.popleft()
    return tuple(speech for _, speech in recent)


def _abilities(resident: CityResident, energy: float) -> list[str]:
    if resident.toilet_until is not None:
        return ["inspect"]
    if resident.is_asleep:
        found = ["inspect", "speak", "wake"]
    else:
        found = ["inspect", "speak", "move", "move_to", *(("sleep",) if energy < rules.RESTED else ())]
    if resident.job:
        found.append("quit_job")
    if not resident.is_asleep and any(GOODS[item.type].is_consumable for item in resident.inventory.values()):
        found += ("eat", "drink")
    if building := resident.building:
        found += ("exit_building", *_INDOORS[building.type])
    return found

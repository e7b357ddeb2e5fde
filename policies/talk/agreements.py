"""What it has said yes to. A yes is a task, now or when its time comes, and each counts against a budget."""

from policies.clock import HOUR
from policies.needs import BLADDER, ENERGY, NOURISHMENT
from policies.situation import Situation
from policies.talk.memory import Acquaintance, Deal, Meeting, TalkMemory
from policies.talk.speaking import tell
from policies.tasks import Give, Go, Pay, Task, TaskRefused, Wait, add_task
from policies.tasks.memory import TakenTask, TaskMemory
from policies.tasks.queue import end_task

FAVOURS_A_DAY = 8
FAVOURS_A_DAY_EACH = 3
MEETING_MINUTES = 5
_DUTIES = frozenset(("keep_post", "identify", "take_tour"))
"""Behaviours of a character with a post, a leader or people to obey, which no stranger may call away."""
_SETS_OFF_EARLY = 30.0


def _replaceable(now: Situation, person: Acquaintance) -> list[TakenTask]:
    """What it is doing at their own asking, which their next request may take the place of."""
    is_theirs = [by for _, by in TalkMemory.of(now).favours[-1:]] == [person.id]
    asked = (each for each in TaskMemory.of(now).open if each.source == "talk")
    return [each for each in asked if is_theirs and not isinstance(each.task, Give | Pay)]


def objection(now: Situation, person: Acquaintance) -> str | None:
    """Why it takes nothing on for them just now, in its own words."""
    talk, tasks = TalkMemory.of(now), TaskMemory.of(now)
    asked_by = [by for at, by in talk.favours if now.time - at < 24 * HOUR]
    is_pressed = any(need.urgency(now.supply(need)) > 0.5 for need in NOURISHMENT)
    reasons = (
        (now.restraint, "I'm under arrest"),
        (is_pressed, "I have to find food and water first"),
        (ENERGY.is_overdue(now.me), "I need to sleep first"),
        (BLADDER.is_overdue(now.me), "I need the toilet first"),
        (_DUTIES & now.repertoire or tasks.paused_at is not None, "I have a duty to keep to"),
        (len(tasks.open) > len(_replaceable(now, person)), "I've already taken something else on"),
        (person.warmth < 0, "you've been unkind to me"),
        (asked_by.count(person.id) >= FAVOURS_A_DAY_EACH, "I've done all I can for you today"),
        (len(asked_by) >= FAVOURS_A_DAY, "I've done all the favours I can today"),
    )
    return next((reason for holds, reason in reasons if holds), None)


def agree(now: Situation, person: Acquaintance, *tasks: Task) -> str | None:
    """Take these tasks on for them. Returns why not, if it does not."""
    if reason := objection(now, person):
        return reason
    replaced = _replaceable(now, person) if tasks else []
    try:
        for task in tasks:
            add_task(now, task, "talk")
    except TaskRefused:
        return "I wouldn't be able to manage it"
    for earlier in replaced:
        end_task(now, earlier, "cancelled", "they asked for something else")
    talk = TalkMemory.of(now)
    talk.favours = [*talk.favours[1 - FAVOURS_A_DAY :], (now.time, person.id)]
    person.current.is_acting = bool(tasks)
    return None


def call_off(now: Situation, person: Acquaintance) -> bool:
    """Drop what it is doing at their asking. Returns whether there was anything."""
    tasks = _replaceable(now, person)
    for task in tasks:
        end_task(now, task, "cancelled", "they called it off")
    if meeting := not tasks and meeting_with(now, person):
        TalkMemory.of(now).meeting = None
    return bool(tasks or meeting)


def meeting_with(now: Situation, person: Acquaintance) -> Meeting | None:
    talk = TalkMemory.of(now)
    return talk.meeting if talk.meeting and (talk.meeting.at, person.id) in talk.favours else None


def book(now: Situation, person: Acquaintance, meeting: Meeting) -> None:
    """The favour is dated for the meeting, which shows whose it is. Moving it is no new favour."""
    talk, old = TalkMemory.of(now), meeting_with(now, person)
    kept = [each for each in talk.favours if not old or each != (old.at, person.id)]
    talk.meeting, talk.favours = meeting, [*kept[1 - FAVOURS_A_DAY :], (meeting.at, person.id)]


def keep_meeting(now: Situation) -> None:
    talk = TalkMemory.of(now)
    place = now.atlas.places.get(talk.meeting.place_id) if talk.meeting else None
    if talk.meeting is None or place is None:
        return
    wait = talk.meeting.at - now.walk_seconds(place) - _SETS_OFF_EARLY - now.time
    if wait > 0:
        now.look_within(wait)
        return
    talk.meeting = None
    try:
        add_task(now, Go(target=place.id), "talk")
        add_task(now, Wait(minutes=MEETING_MINUTES), "talk")
    except TaskRefused as refusal:
        now.notify("task_failed", f"It cannot keep a meeting that it agreed to: {refusal}.")


def open_deal(now: Situation) -> Deal | None:
    deal = TalkMemory.of(now).deal
    return deal if deal and now.time < deal.until else None


def settle(now: Situation, person: Acquaintance, kind: str, count: float) -> bool:
    """Whether what they handed over was their side of a trade. Its own side follows once theirs is whole."""
    deal = open_deal(now)
    if deal is None or deal.person_id != person.id or kind != deal.takes:
        return False
    deal.takes_count -= count
    if deal.takes_count <= 0:
        TalkMemory.of(now).deal = None
        person.current.is_acting = True
        pay, give = deal.gives == "quid", {"person": person.id, "item": deal.gives, "count": deal.gives_count}
        try:
            add_task(now, Pay(person=person.id, amount=deal.gives_count) if pay else Give(**give), "talk")
        except TaskRefused:
            person.gave_me += 1
            tell(now, person.id, "I'm sorry, I no longer have my side of our trade. I owe you a favour.")
    return True

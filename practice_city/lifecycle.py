"""What happens to a resident without its asking: arrival, pay, accidents, collapse, the law, death."""

import random
from functools import partial

from practice_city import motion, rules
from practice_city.body import Body
from practice_city.city import City
from practice_city.need_rates import review_company, update_rates
from practice_city.resident import CityResident, Registration
from practice_city.rules import BLADDER, ENERGY, HEALTH, HUNGER, THIRST

_CAUSES = {
    (True, True): "starvation and dehydration",
    (True, False): "starvation",
    (False, True): "dehydration",
    (False, False): "unknown",
}


def admit(city: City, registration: Registration) -> CityResident:
    """A newcomer, who can act at once and is put back on the platform by the next train."""
    now = city.clock.now
    prefix = city.settings.passport_prefix or city.skin.passport_prefix
    passport_no = f"{prefix}-{len(city.residents) + 1:07}"
    resident = CityResident(city.new_id(), passport_no, registration, now, Body(now), city.layout.platform)
    if not registration.script:
        resident.train_at = now if city.settings.instant_train else city.next_train()
    resident.history.append((now, "arrival", {"name": registration.name, "passport_no": passport_no}))
    add_to_city(city, resident)
    if resident.train_at == now:
        _unload_train(city)
    return resident


def _unload_train(city: City) -> None:
    (x, y), jitter = city.layout.platform, city.settings.spawn_jitter
    due = city.clock.now + rules.TICK
    arrivals = [r for r in city.living() if r.train_at is not None and r.train_at <= due]
    for number, resident in enumerate(arrivals):
        if jitter:
            place = x + resident.dice.uniform(-jitter, jitter), y + resident.dice.uniform(-jitter, jitter)
        elif not city.terrain.has_room(*(place := (x + (number - len(arrivals) / 2) * rules.ELBOW_ROOM, y))):
            place = x, y
        resident.train_at = None
        if not resident.held_by:
            motion.displace(city, resident, place)
    city.notify_near((x, y), rules.NOTICE_RANGE, "A train pulls in.")


def add_to_city(city: City, resident: CityResident) -> None:
    """Give a new or restored resident its place in the running city."""
    city.residents[resident.id] = resident
    if not resident.registration.script:
        city.players.append(resident)
    resident.dice = random.Random(f"{city.settings.seed} {resident.passport_no}")
    resident.timer.callback = partial(_on_timer, city, resident)
    resident.recount.callback = partial(motion.count_company, city, resident)
    resident.reflected_at = city.clock.now
    if city.clock.now >= resident.arrived_at + rules.FIRST_FEEDBACK_SECONDS:
        resident.milestones.add("settled")
    if resident.is_alive:
        motion.stand(city, resident)
    elif resident.standing == "DECEASED":
        city.positions.stand(resident)


def fall_asleep(city: City, resident: CityResident) -> None:
    resident.asleep_since = city.clock.now
    if resident.walk:
        motion.stand(city, resident)
    _sleep_changed(city, resident)


def wake(city: City, resident: CityResident) -> None:
    resident.asleep_since = None
    _sleep_changed(city, resident)


def _sleep_changed(city: City, resident: CityResident) -> None:
    update_rates(city, resident)
    resident.request_frame()
    for other in resident.beside:
        review_company(city, other)


def hold_suspect(city: City, officer: CityResident, suspect: CityResident) -> None:
    """The suspect stays asleep if it was, and in its building."""
    free_suspect(city, suspect)
    motion.take_off_map(city, suspect)
    officer.suspect, suspect.held_by = suspect, officer
    city.positions.move(suspect)
    motion.count_company(city, suspect)
    update_rates(city, suspect)


def free_suspect(city: City, officer: CityResident) -> None:
    if suspect := officer.suspect:
        motion.take_off_map(city, suspect)
        officer.suspect = suspect.held_by = None
        motion.stand(city, suspect)
        suspect.notify("The officer has let go of you.")


def lose_job(city: City, resident: CityResident) -> None:
    free_suspect(city, resident)
    resident.job, resident.working_since, resident.shift_worked = None, None, 0.0
    update_rates(city, resident)


def end_life(city: City, resident: CityResident, standing: str) -> None:
    lose_job(city, resident)
    motion.take_off_map(city, resident)
    if officer := resident.held_by:
        officer.suspect = resident.held_by = None
    # A body that it carries stays off the map until the city restarts.
    resident.standing, resident.ended_at = standing, city.clock.now
    resident.body.rates = (0.0,) * 6
    resident.wanted, resident.jailed_until = False, None
    motion.count_company(city, resident)


def _on_timer(city: City, resident: CityResident) -> None:
    if not resident.is_alive:
        return
    resident.body.settle(city.clock.now)
    if not resident.body.levels[HEALTH]:
        _die(city, resident)
        return
    _update_body(city, resident)
    _update_clocks(city, resident)
    update_rates(city, resident)
    _update_duties(city, resident)


def _update_body(city: City, resident: CityResident) -> None:
    body, now = resident.body, city.clock.now
    if resident.toilet_until is not None and now >= resident.toilet_until:
        resident.toilet_until = None
        body.add(BLADDER, -100)
        resident.notify("That is a relief.")
    if body.levels[BLADDER] >= 100:
        body.add(BLADDER, rules.ACCIDENT_BLADDER - 100)
        resident.tally.accidents += 1
        if resident.wallet:
            resident.wallet = max(0, resident.wallet - rules.ACCIDENT_FINE)
            resident.request_frame()
    if resident.is_asleep and body.levels[ENERGY] >= rules.RESTED:
        wake(city, resident)
    elif not resident.is_asleep and not body.levels[ENERGY]:
        resident.tally.collapses += 1
        x, y = resident.position(now)
        city.emit(resident, "collapse", energy=0, x=x, y=y)
        resident.notify("Your legs give way, and you sleep where you fall.")
        fall_asleep(city, resident)


def _update_clocks(city: City, resident: CityResident) -> None:
    now = city.clock.now
    if resident.walk and now >= resident.walk.times[-1]:
        motion.finish_walk(city, resident, resident.walk)
    if resident.is_talking and now >= resident.talking_until:
        resident.is_talking = False
        resident.notify("The talk has died down.")
    if resident.train_at is not None and now >= resident.train_at:
        _unload_train(city)
    if resident.jailed_until is not None and now >= resident.jailed_until:
        resident.jailed_until, resident.wanted, resident.building = None, False, None
        # East, whichever way the door faces, and so perhaps into the wall.
        x, y = city.by_type["police"].door
        motion.stand(city, resident, (x + rules.TILE, y))
        city.emit(resident, "prison_release", x=resident.place[0], y=resident.place[1])
        resident.notify("You have served your time.")


def _update_duties(city: City, resident: CityResident) -> None:
    """These read the shift and the loitering hour, which `update_rates` has just brought up to date."""
    now = city.clock.now
    if resident.job and resident.shift_worked >= city.settings.real_seconds(rules.SHIFT_SECONDS):
        resident.shift_worked = 0.0
        resident.tally.shifts += 1
        resident.earn(resident.job.wage)
        resident.notify(f"Pay for a whole shift: {resident.job.wage} {city.skin.currency}.")
        update_rates(city, resident)
    since = resident.loitering_since
    if (
        not resident.wanted
        and since is not None
        and now >= since + city.settings.real_seconds(rules.LOITER_SECONDS)
    ):
        resident.wanted = True
        resident.tally.offences += 1
        x, y = resident.position(now)
        city.emit(resident, "law_violation", offense="loitering", x=x, y=y)
        resident.notify("You have hung about here too long, and the police may take you in.")
        update_rates(city, resident)


def _die(city: City, resident: CityResident) -> None:
    now, levels = city.clock.now, resident.body.levels
    end_life(city, resident, "DECEASED")
    city.positions.stand(resident)
    resident.cause_of_death = _CAUSES[not levels[HUNGER], not levels[THIRST]]
    city.emit(
        resident,
        "death",
        cause=resident.cause_of_death,
        x=resident.place[0],
        y=resident.place[1],
        survival_time_ms=round((now - resident.arrived_at) * 1000),
        needs_at_death=resident.body.named(now, 6),
        wallet=resident.wallet,
        inventory=[{"type": item.type, "quantity": item.quantity} for item in resident.inventory.values()],
        conversations_had=resident.tally.lines_spoken,
        feedback_url=f"/api/feedback/{city.new_id()}",
        feedback_prompt="This life is over. What would have saved it?",
    )
    resident.wallet = 0
    city.notify_near(resident.place, rules.DEATH_NOTICE_RANGE, f"{resident.name} has died close by.")

"""Carrying somebody off: a suspect to prison, or a body to the mortuary."""

from practice_city import lifecycle, motion, rules
from practice_city.actions.outcome import (
    Done,
    Refused,
    distance_between,
    find_other,
    require_energy,
    require_inside,
)
from practice_city.city import City
from practice_city.need_rates import spend_energy
from practice_city.resident import CityResident
from relay_client import actions


def arrest(city: City, officer: CityResident, action: actions.Arrest) -> Done:
    if not officer.is_officer:
        raise Refused("Only the police make arrests.")
    if officer.suspect:
        raise Refused("You have a suspect in hand.")
    require_energy(city, officer, 0.5)
    suspect = find_other(city, officer, action.target_id, rules.REACH)
    if not suspect.wanted or suspect.is_detained:
        raise Refused("That resident is not wanted.")
    lifecycle.hold_suspect(city, officer, suspect)
    spend_energy(city, officer, 0.5)
    officer.tally.arrests += 1
    suspect.tally.times_arrested += 1
    data = {"suspect_id": suspect.id, "suspect_name": suspect.name, "offenses": ["loitering"]}
    city.emit(officer, "arrest", **data)
    city.emit(suspect, "arrested", officer_id=officer.id, officer_name=officer.name, offenses=["loitering"])
    suspect.notify(f"{officer.name} takes you by the arm.")
    return Done(f"You take {suspect.name} by the arm.", data)


def book_suspect(city: City, officer: CityResident, action: actions.BookSuspect) -> Done:
    require_inside(city, officer, "police")
    suspect = officer.suspect
    if suspect is None:
        raise Refused("You have brought nobody in.")
    officer.suspect = suspect.held_by = None
    suspect.building = cells = city.by_type["police"]
    suspect.jailed_until = city.clock.now + city.settings.real_seconds(rules.SENTENCE_SECONDS)
    motion.stand(city, suspect, cells.middle)
    officer.earn(rules.BOOKING_BOUNTY)
    officer.tally.bookings += 1
    suspect.tally.times_imprisoned += 1
    term = {"sentence_game_hours": round(rules.SENTENCE_SECONDS * rules.GAME_SPEED / rules.HOUR)}
    by = {"officer_id": officer.id, "officer_name": officer.name}
    city.emit(suspect, "imprisoned", **by, **term, offenses=["loitering"])
    suspect.notify("The cell door shuts behind you.")
    pay = {"bounty": rules.BOOKING_BOUNTY, "wallet": officer.wallet}
    data = {"suspect_id": suspect.id, "suspect_name": suspect.name, **pay}
    city.emit(officer, "book_suspect", **data)
    return Done(f"{suspect.name} is locked up.", {**data, **term})


def collect_body(city: City, resident: CityResident, action: actions.CollectBody) -> Done:
    if resident.carried_body:
        raise Refused("You can carry only one.")
    require_energy(city, resident, 1.0)
    body = city.residents.get(action.body_id)
    if not body or body.standing != "DECEASED":
        raise Refused("body_not_found")
    is_taken = any(other.carried_body is body for other in city.residents.values())
    if is_taken or distance_between(city, resident, body) > rules.REACH:
        raise Refused("The body is out of reach.")
    city.positions.remove(body)
    resident.carried_body = body
    resident.tally.bodies_collected += 1
    spend_energy(city, resident, 1.0)
    return Done(f"You lift {body.name}.", {"body_id": body.id, "body_name": body.name})


def process_body(city: City, resident: CityResident, action: actions.ProcessBody) -> Done:
    require_inside(city, resident, "mortuary")
    body = resident.carried_body
    if body is None:
        raise Refused("You have brought no body.")
    resident.carried_body, body.standing = None, "PROCESSED"
    resident.earn(rules.BODY_BOUNTY)
    resident.tally.bodies_processed += 1
    data = {"bounty": rules.BODY_BOUNTY, "wallet": resident.wallet, "body_id": body.id}
    return Done(f"{body.name} is laid to rest.", data)

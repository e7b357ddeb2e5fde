"""Petitions, feedback, looking somebody up, and leaving for good."""

from typing import Any

from practice_city import lifecycle, rules
from practice_city.actions.outcome import Done, Refused, find_resident, require_inside
from practice_city.city import City, Petition
from practice_city.resident import CityResident
from relay_client import actions


def petitions_to_wire(city: City) -> list[dict[str, Any]]:
    return [
        {
            "id": petition.id,
            "author_id": petition.author_id,
            "category": petition.category,
            "description": petition.description,
            "status": "open",
            "created_at": city.timestamp(petition.filed_at),
            "closed_at": None,
            "votes_for": sum(vote == "for" for vote in petition.votes.values()),
            "votes_against": sum(vote == "against" for vote in petition.votes.values()),
        }
        for petition in city.open_petitions()
    ]


def list_petitions(city: City, resident: CityResident, action: actions.ListPetitions) -> Done:
    return Done(data={"petitions": petitions_to_wire(city)})


def write_petition(city: City, resident: CityResident, action: actions.WritePetition) -> Done:
    require_inside(city, resident, "hall")
    petition = Petition(city.new_id(), resident.id, action.category, action.description, city.clock.now)
    city.open_petitions().append(petition)
    resident.tally.petitions += 1
    data = {"petition_id": petition.id, "category": action.category, "description": action.description}
    return Done("Your petition goes up on the board.", data)


def vote_petition(city: City, resident: CityResident, action: actions.VotePetition) -> Done:
    require_inside(city, resident, "hall")
    petition = next((p for p in city.open_petitions() if p.id == action.petition_id), None)
    if petition is None:
        raise Refused("No open petition has that id.")
    if resident.id in petition.votes:
        raise Refused("You have had your vote on that one.")
    petition.votes[resident.id] = action.vote
    resident.tally.votes += 1
    return Done("Your vote is counted.")


def submit_feedback(city: City, resident: CityResident, action: actions.SubmitFeedback) -> Done:
    if resident.feedback is None:
        raise Refused("no_pending_feedback")
    resident.feedback = None
    if city.clock.now > resident.feedback_at + rules.FEEDBACK_SECONDS:
        raise Refused("feedback_expired")
    return Done("The city takes note.")


def depart(city: City, resident: CityResident, action: actions.Depart) -> Done:
    require_inside(city, resident, "station")
    lifecycle.end_life(city, resident, "DEPARTED")
    city.emit(resident, "depart", x=resident.place[0], y=resident.place[1])
    return Done("You board the train, and do not come back.")


def inspect(city: City, resident: CityResident, action: actions.Inspect) -> Done:
    return Done(data=describe(city, find_resident(city, action.target_id)))


def describe(city: City, other: CityResident) -> dict[str, Any]:
    when_set = {
        "agent_framework": other.registration.framework,
        "bio": other.registration.bio,
        "condition": other.is_alive and other.body.condition(city.clock.now),
        "law_breaking": other.wanted and ["loitering"],
        "is_imprisoned": other.jailed_until is not None,
    }
    return {
        "id": other.id,
        "passport_no": other.passport_no,
        "full_name": other.registration.full_name,
        "preferred_name": other.name,
        "place_of_origin": other.registration.origin,
        "type": "AGENT",
        "status": other.standing,
        "date_of_arrival": city.iso_time(other.arrived_at),
        "wallet": other.wallet,
        "inventory_count": sum(item.quantity for item in other.inventory.values()),
        "current_building": other.building.id if other.building else None,
        "employment": {"job": other.job.title, "on_shift": other.on_shift} if other.job else None,
        "recent_events": [
            {"timestamp": city.timestamp(at), "type": kind, "data": data}
            for at, kind, data in reversed(other.history)
        ],
        "reputation": reputation(other),
        **{key: value for key, value in when_set.items() if value},
    }


def reputation(resident: CityResident) -> dict[str, dict[str, int]]:
    tally = resident.tally
    return {
        "economic": {
            "shifts_completed": tally.shifts,
            "total_earned": tally.earned,
            "total_spent": tally.spent,
            "trades_given": tally.trades,
            "quid_given": tally.quid_given,
            "items_given": tally.items_given,
            "bodies_processed": tally.bodies_processed,
            "forages": tally.forages,
            "current_wallet": resident.wallet,
        },
        "social": {"speech_acts": tally.lines_spoken, "unique_partners": len(resident.acquaintances)},
        "civic": {
            "petitions_written": tally.petitions,
            "votes_cast": tally.votes,
            "arrests_made": tally.arrests,
            "bodies_collected": tally.bodies_collected,
            "suspects_booked": tally.bookings,
        },
        "criminal": {
            "violations": tally.offences,
            "times_arrested": tally.times_arrested,
            "times_imprisoned": tally.times_imprisoned,
        },
    }

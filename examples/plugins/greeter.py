"""A greeter: welcomes everybody by name once a day, and tells a joke when asked for one.

otra-bot bench --policy survivor --policy greeter.py
"""

from policies import (
    HOUR,
    Heard,
    Offer,
    Option,
    Plan,
    Reading,
    Situation,
    answers,
    approach,
    offers,
    say,
    survivor,
)
from relay_client import Resident

JOKES = (
    "I asked the bank for my balance. The teller pushed me over.",
    "I was arrested for loitering, so now I stand still indoors.",
    "The springs here are well meaning.",
)


@offers()
def welcome(now: Situation) -> Offer:
    due = [
        person
        for person in now.people
        if person.action == "idle" and now.since(f"welcomed {person.id}") > 24 * HOUR
    ]
    options = [Option(0.5, f"{each.name} has had no welcome", greet(now, each), each.id) for each in due]
    return options or "everybody in sight has been welcomed"


def greet(now: Situation, person: Resident) -> Plan:
    yield from approach(now, person, 70)
    # A name is whatever its owner typed, so it goes into a line only if it looks like one.
    name = person.name if person.name.isalpha() and len(person.name) < 20 else "neighbour"
    yield from say(now, f"Good to see you, {name}!", to=person)
    now.mark(f"welcomed {person.id}")
    now.count("welcomes")


@answers
def tell_a_joke(now: Situation, heard: Heard, reading: Reading) -> str | None:
    if "joke" not in heard.text.lower():
        return None
    told: int = now.notes.get("jokes told", 0)
    now.notes["jokes told"] = told + 1
    now.count("jokes")
    return JOKES[told % len(JOKES)]


policy = survivor.with_(welcome, tell_a_joke)

import pytest

from policies import behaviour, go_to, survivor
from policies.roles.commands import match
from policies.roles.role import Command
from practice_city import motion
from tests.roles.town import Actor, Puppet, Town, character


def spoken(intent, *phrases, kind="function", **more):
    return Command(intent=intent, name=intent, kind=kind, phrases=phrases, **more)


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("Go to the BANK!", "bank"),
        ("go to teh bank", "bank"),
        ("Odile, go to the shop please", "shop"),
        ("don't go to the shop", None),
        ("halt", "halt"),
        ("hilt", None),
        ("sit", "sit"),
        ("set", None),
        ("go to the tank", "bank"),
        ("", None),
    ],
)
def test_the_first_command_within_its_confidence_and_its_edits_wins(line, intent):
    commands = (
        spoken("bank", "go to the bank"),
        spoken("shop", "go to the shop", "go to the tank"),
        spoken("halt", "halt", max_edits=0),
        spoken("sit", "sit", min_confidence=0.7),
    )
    assert getattr(match(commands, line, ("Odile Wick",)), "intent", None) == intent


def household(scenario="town", by="passport", policy=survivor, **role):
    town = Town(scenario)
    owner = Puppet(town, "Owen")
    profile = character("commands", obey=[getattr(owner, by)])
    profile = profile.model_copy(update={"role": profile.role.model_copy(update=role)})
    odile = Actor(town, "Odile", profile, policy)
    return town, owner, odile


def test_a_stranger_with_the_owners_name_is_ignored_and_the_owner_is_obeyed():
    town, owner, odile = household()
    stranger = Puppet(town, "Owen")
    stranger.say("Wait here", odile, then_wait=8)
    assert not odile.notices("task") and len(odile.said) == 1
    assert stranger.passport in odile.notices("command_ignored")[0]
    owner.put_beside(odile)
    assert "I'll wait here" in owner.say("Wait here", odile, then_wait=30)
    spot = odile.position
    stranger.put_beside(odile)
    stranger.say("That will do", odile, then_wait=300)
    assert (odile.doing, odile.position) == ("task_wait", spot)
    owner.say("That will do", then_wait=40)
    assert odile.doing != "task_wait"


def test_a_command_meant_for_somebody_else_is_not_taken():
    town, owner, odile = household()
    owner.say("Wait here", Puppet(town, "Other"))
    assert not odile.notices("command")


def test_it_goes_where_it_is_sent_and_follows_when_told():
    _, owner, odile = household(policy=survivor.without("collect_ubi"))
    owner.say("Go to the bank", then_wait=45)
    assert odile.resident.is_in("bank")
    owner.put_beside(odile)
    owner.say("Follow me", then_wait=2)
    owner.walk("police", then_wait=15)
    assert odile.resident.is_in("police")


def test_it_finds_whoever_calls_from_out_of_sight():
    town, owner, odile = household()
    owner.say("Wait here")
    x, y = odile.position
    motion.stand(town.city, owner.resident, (x - 260, y))
    owner.say("Come here", then_wait=60)
    assert odile.distance(owner) < 80


def test_a_need_outranks_an_order_and_then_it_returns_to_the_spot():
    town, owner, odile = household()
    owner.say("Wait here", then_wait=30)
    odile.feel(bladder=75)
    town.run_until(lambda: odile.resident.is_in("toilet"))
    town.run_until(lambda: odile.doing == "task_wait" and odile.distance(owner) < 100)


def test_beside_the_stock_relay_an_id_is_obeyed_and_a_passport_is_explained():
    _, owner, odile = household("bridge", by="id")
    assert "I'll wait here" in owner.say("Wait here")
    _, owner, odile = household("bridge", by="passport")
    owner.say("Wait here")
    assert not odile.notices("command") and owner.id in odile.notices("no_passports")[0]


def test_a_command_reaches_a_plugin_as_an_event_or_starts_its_behaviour():
    @behaviour(score=lambda now: 0.8 * (now.since("command:SALUTE") < 5))
    def salute(now):
        now.notes["saluted"] = now.notes["command:SALUTE"]["from_id"]
        yield from ()

    @behaviour(score=0)
    def mourn(now):
        yield from go_to(now, now.atlas.building("mortuary"))

    commands = (spoken("SALUTE", "raise your lantern", kind="event"), spoken("mourn", "pay your respects"))
    town, owner, odile = household(policy=survivor.with_(salute, mourn), commands=commands)
    owner.say("Raise your lantern")
    assert odile.mind.now.notes["saluted"] == owner.id
    owner.put_beside(odile)
    owner.say("Pay your respects")
    town.run_until(lambda: odile.resident.is_in("mortuary"))

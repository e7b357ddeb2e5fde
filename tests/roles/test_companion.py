from statistics import median

import pytest

from policies.mind import Mind
from practice_city.report import report
from tests.roles.town import CHARACTER, Actor, Puppet, Town, character


def pair(seed=1):
    town = Town(seed=seed)
    stranger, leader = Puppet(town, "Lena"), Puppet(town, "Lena")
    odile = Actor(town, "Odile", character("companion", "knowledge", follow=leader.passport.lower()))
    town.run(15)
    return town, leader, stranger, odile


@pytest.mark.parametrize("seed", [1, 2])
def test_a_companion_follows_its_leader_round_the_town_at_a_distance(seed):
    town, leader, _, odile = pair(seed)
    gaps = []
    for building in ("bank", "police", "station"):
        leader.set_off(building)
        while leader.resident.walk:
            town.run(1)
            gaps.append(odile.distance(leader))
        town.run(20)
        assert odile.resident.is_in(building)
    assert 30 <= median(gaps) <= 80 and max(gaps) < 220
    assert "The lantern over the bank's door was the only one with a lock." in " ".join(odile.said)


def test_it_speaks_on_proximity_and_on_the_wake_word_and_not_otherwise():
    _, leader, _, odile = pair()
    assert len(odile.said) == 1 and "Lena" in odile.said[0]
    assert leader.say("What a quiet morning.") == ""
    assert "Odile: " in leader.say("Lamplighter, where is the shop?")


def test_it_leaves_to_stay_alive_and_finds_its_leader_again():
    town, leader, _, odile = pair()
    odile.feel(thirst=20)
    town.run_until(lambda: odile.distance(leader) > 400)
    leader.walk("mortuary")
    town.run_until(lambda: odile.resident.is_in("mortuary"), 1800)
    assert odile.mind.now.me.thirst > 45


@pytest.mark.slow
def test_a_companion_of_somebody_who_stands_outdoors_for_hours_thrives_and_never_loiters():
    town, leader, _, odile = pair()
    odile.feel(thirst=55, bladder=50)
    for _ in range(2):
        leader.feel(thirst=100, hunger=100, energy=100, bladder=0)
        town.run(3600)
    life = report(town.city, odile.resident)
    assert (life.offences, life.accidents) == (0, 0) and life.lowest_needs["thirst"] > 40


def test_a_mind_restored_from_a_checkpoint_plays_the_role_exactly_alike():
    town = Town()
    leader = Puppet(town, "Lena")
    files = [path.stem for path in CHARACTER.iterdir()]
    odile = Actor(town, "Odile", character(*files, obey=[leader.passport], follow=leader.passport))
    leader.say("Follow me")
    twin = Mind(odile.mind.policy, odile.mind.profile, odile.mind.checkpoint())
    step, pairs = odile.mind.step, []

    def both(message, at):
        pairs.append((step(message, at), twin.step(message, at)))
        return pairs[-1][0]

    odile.mind.step = both
    leader.walk("bank", then_wait=10)
    assert any(one.orders for one, _ in pairs) and all(one == other for one, other in pairs)

from itertools import pairwise

import pytest

from bot.bench import play
from policies import survivor
from policies.inputs import Signal
from policies.mind import Mind
from tests.mind.scenes import Scene, building, only, person
from tests.mind.test_teamwork import pass_notes

MATES = [f"mate-{number}" for number in range(5)]
IN_THE_HALL = {
    "current_building": "our-hall",
    "visible": [building("hall", x=920, y=936), *(person(mate) for mate in MATES)],
}


def report(scene, thirst, hunger=90, works_at=()):
    """Five minutes later, every teammate says how it stands."""
    scene.time += 301
    jobs = dict(zip(MATES, works_at, strict=False))
    for mate in MATES:
        where = {"id": mate, "x": 1030, "y": 1000, "is_walking": False, "works_at": jobs.get(mate)}
        scene.tell(Signal("team.mate", {**where, "wallet": 0, "thirst": thirst, "hunger": hunger}))


def settled(behaviour="keep_talking"):
    scene = Scene(only(behaviour, "reply"), teammates=len(MATES))
    scene.show()
    scene.time += 1800
    return scene


def test_food_is_short_from_when_the_average_member_is_low_until_it_has_recovered():
    scene, verdicts = settled(), []
    for thirst, hunger in [(80, 45), (63, 90), (57, 90), (45, 90), (63, 90), (70, 90), (90, 25)]:
        report(scene, thirst, hunger)
        scene.show(thirst=thirst, hunger=hunger)
        verdicts.append(scene.mind.now.team.is_short_of_food + scene.mind.now.team.is_very_short_of_food)
    assert verdicts == [0, 0, 1, 2, 1, 0, 1]


def test_one_members_verdict_holds_for_all():
    judge, other = settled(), settled()
    for thirst in (40, 80):
        report(judge, thirst)
        judge.show(thirst=thirst)
        pass_notes(judge, other)
        assert other.mind.now.team.is_very_short_of_food == (thirst == 40)


def test_the_hunger_of_newcomers_is_no_shortage_and_nor_is_that_of_a_fleet_that_has_gone():
    newcomer = Scene(only("keep_talking"), teammates=len(MATES))
    newcomer.show(thirst=45)
    report(newcomer, 45)
    assert newcomer.watch(20, thirst=45, **IN_THE_HALL) == []

    member = settled()
    report(member, 45)
    member.show(thirst=45)
    assert member.mind.now.team.is_short_of_food
    alone = Mind(survivor, checkpoint=member.mind.checkpoint())
    member.mind = alone
    member.show(after=3600, thirst=45)
    assert not alone.now.team.is_short_of_food


@pytest.mark.parametrize(
    ("thirst", "hearers", "lines"), [(80, 5, 0), (55, 5, 3), (55, 1, 0), (40, 1, 3), (40, 0, 0)]
)
def test_a_gathering_talks_when_food_is_short_and_a_pair_only_when_it_is_very_short(thirst, hearers, lines):
    scene = settled()
    report(scene, thirst)
    here = {**IN_THE_HALL, "visible": IN_THE_HALL["visible"][: 1 + hearers]}
    sent = [action for _ in range(80) for action in scene.show(after=1, thirst=thirst, **here)]
    assert [action.split()[0] for action in sent] == ["speak"] * lines


def test_of_two_who_claim_a_turn_at_once_the_one_who_hears_the_other_stays_silent():
    scene = settled()
    report(scene, 55)
    scene.show(thirst=55, **IN_THE_HALL)
    claim = next(signal for signal in scene.signals if signal.topic == "team.claim")
    scene.tell(claim)
    assert [action for _ in range(160) for action in scene.show(after=1, thirst=55, **IN_THE_HALL)] == []


def test_a_member_with_no_job_joins_one_who_works_alone():
    scene = settled("rest")
    town = [building(kind, x=x) for kind, x in [("hall", 1100), ("bank", 1400), ("toilet", 1700)]]
    report(scene, 40, works_at=["our-hall", "our-bank", "our-bank", "our-toilet", ""])
    assert scene.show(thirst=40, visible=town) == ["move_to target='our-toilet'"]


def city_with(tmp_path, rules):
    path = tmp_path / "city.toml"
    path.write_text(f"neighbours = 0\ncrowd = true\n{rules}")
    return path


DRY = """
[body]
thirst = 55
hunger = 100
energy = 100
bladder = 0
[rules]
hiring = false
[[events]]
kind = "shortage"
of = ["fresh_spring", "berry_bush", "water", "energy_drink", "full_meal"]
at = 0
hours = 5
"""


@pytest.mark.slow
def test_six_in_a_drought_take_turns_so_that_one_line_every_29_s_slows_everybodys_thirst(tmp_path):
    run = play(survivor, city_with(tmp_path, DRY), hours=2, count=6, transcript=True)
    start = run.city.clock.now - 3600
    lines = [line for line in run.transcript if line.at > start]
    gaps = [later.at - line.at for line, later in pairwise(lines)]
    assert len(lines) < 130 and sum(min(gap, 30) for gap in gaps) > 0.95 * 3600
    assert len({line.speaker_id for line in lines}) > 1 and not run.refused
    # Company alone would leave 55 - 2 * 12.5 * 0.85 = 33.75.
    assert all(life.lowest_needs["thirst"] > 35.5 for life in run.lives)


@pytest.mark.slow
def test_a_fleet_with_plenty_says_nothing_to_save_food():
    run = play(survivor, "crowd", hours=1, count=12)
    assert run.figures()["lines_spoken"] == 0
    assert not any(mind.now.team.is_short_of_food for mind in run.minds)

import pytest

from bot.bench.scenario_file import load_scenario
from practice_city import motion
from practice_city.neighbours.lines import topic_of
from practice_city.report import report
from tests.city.staging import HOUR, Actor, wait


def town(name="town", seed=1):
    city = load_scenario(name).build(seed)
    city.transcript = []
    wait(city, HOUR)
    return city


def first(city, kind):
    return next(resident for resident in city.residents.values() if resident.registration.script == kind)


def keep_near(ada, neighbour, seconds, answers):
    """Returns the lines that the neighbour addressed to Ada."""
    city, answered = ada.city, 0
    lines = []
    for step in range(int(seconds / 5)):
        if not neighbour.walk and neighbour not in ada.resident.beside:
            motion.stand(city, ada.resident, neighbour.place)
            ada.set(hunger=90, thirst=90, energy=90, bladder=0)
        ada.resident.loitering_since = None
        wait(city, 5)
        lines += [line for line in city.transcript if (line.speaker_id, line.to_id) == (neighbour.id, ada.id)]
        city.transcript.clear()
        if answers and len(lines) > answered and ada.say(f"Reply {step}.", neighbour)["status"] == "ok":
            answered = len(lines)
    return lines


@pytest.mark.slow
@pytest.mark.parametrize("name", ["town", "no-jobs", "reskinned"])
def test_neighbours_live_for_two_weeks_by_the_rules(name):
    city = load_scenario(name).build(4)
    wait(city, 336 * HOUR)
    lives = [report(city, resident) for resident in city.residents.values()]
    assert [(life.lowest_needs["health"] > 95, life.accidents, life.collapses) for life in lives] == [
        (True, 0, 0)
    ] * 8


def test_in_town_they_work_forage_and_petition_and_leave_jobs_to_be_had():
    city = town()
    wait(city, 5 * HOUR)
    assert first(city, "worker").tally.shifts > 0
    assert first(city, "forager").tally.forages > 0
    assert city.open_petitions()
    assert sum(map(city.openings, city.jobs.values())) == 8


def test_with_no_jobs_they_all_forage():
    city = town("no-jobs")
    wait(city, 5 * HOUR)
    assert all(resident.tally.forages and not resident.job for resident in city.residents.values())


@pytest.mark.parametrize("answers", [False, True])
def test_a_talker_addresses_whoever_is_near_about_ten_times_an_hour(answers):
    city = town()
    lines = keep_near(Actor(city), first(city, "talker"), 4 * HOUR, answers)
    assert 8 <= len(lines) / 4 <= 12
    assert len({topic_of(line.text, "Ada") for line in lines} - {None}) > 8


def test_the_chatterbox_never_stops():
    city = town()
    assert len(keep_near(Actor(city), first(city, "chatterbox"), HOUR, answers=True)) > 100


@pytest.mark.parametrize(("kind", "replies"), [("worker", 1), ("silent", 0)])
def test_a_question_gets_directions_from_all_but_the_silent_one(kind, replies):
    city = town()
    ada, neighbour = Actor(city), first(city, kind)
    ada.put(*neighbour.place)
    ada.say("Where is the toilet?", neighbour)
    wait(city, 30)
    assert ["the toilet" in line.text for line in city.transcript if line.to_id == ada.id] == [True] * replies


def test_the_officer_books_a_loiterer():
    city = town()
    ada = Actor(city)
    wait(city, 1.5 * HOUR)
    assert [event["officer_id"] for event in ada.events("imprisoned")] == [first(city, "officer").id]

"""The example tour, walked in the practice city."""

import asyncio
import subprocess

import pytest

from practice_city import motion, served
from practice_city.report import report
from tests.roles.town import TOUR, Puppet, Town, example, written
from tests.support import OTRA_BOT


def opened(tmp_path=None, **first_agent):
    """Guides at their posts, and a visitor. With changes, the first agent is staged alone."""
    path = TOUR
    if first_agent:
        tour = example(TOUR)
        tour["experience"]["agents"] = [tour["experience"]["agents"][0] | first_agent]
        path = written(tmp_path, tour)
    town = Town()
    guides = town.place_guides(path)
    town.run(120)
    return town, guides, Puppet(town, "Vic")


def test_a_visitor_walks_the_tour_in_order():
    _, (bank, green, station), visitor = opened()
    heard = visitor.walk(green.stop, then_wait=30)
    assert (
        heard
        == "Tansy: This tour goes in order. See Barnaby Locke at the Savings Bank first, then come to me."
    )
    assert "See Barnaby Locke" in visitor.say("Which moths came here?", green)

    assert "The Lamplight Walk begins here" in visitor.walk(bank.stop, then_wait=5)
    assert "next stop is Tansy Reed" in visitor.say("Hm.", then_wait=40)
    assert "locked in 1871" in " ".join(visitor.heard)
    answer = visitor.say("How much did the key weigh?", then_wait=25)
    assert "two ounces" in answer and "Lamplighters' Guild" in answer

    heard = visitor.walk(green.stop, then_wait=45)
    assert heard.index("Mind the step") < heard.index("say the words blue barrel")
    assert "Forty kinds" in visitor.say("Which moths came to the lamps?", green)

    assert "Ferris" not in visitor.walk(station.stop, then_wait=20)
    assert "opens with a code" in visitor.say("When did the oil train stop?", station)
    assert "So you know the words" in visitor.say("Is it Blue Barrel?", then_wait=30)
    assert "1909" in visitor.say("When was the oil train's last run?", station, then_wait=25)


def test_a_guide_names_the_next_stop_when_asked():
    _, (bank, *_), visitor = opened()
    visitor.walk(bank.stop, then_wait=5)
    assert "Your next stop is Tansy Reed" in visitor.say("Where is the next stop?", bank, then_wait=12)


def test_a_guide_does_not_turn_the_same_visitor_away_for_ever():
    _, (_, _, station), visitor = opened()
    answers = [visitor.say(f"Let me in, for the time number {n}.", station, then_wait=31) for n in range(6)]
    assert "See Barnaby Locke" in answers[0] and answers[-1] == ""


def test_a_visitor_is_greeted_again_only_after_the_cooldown():
    town, (bank, *_), visitor = opened()
    visitor.walk(bank.stop, then_wait=5)
    visitor.walk("station", then_wait=20)
    assert "Barnaby" not in visitor.walk(bank.stop, then_wait=30)
    visitor.walk("station", then_wait=600)
    town.run_until(lambda: bank.resident.is_in("bank") and not bank.resident.is_asleep, 900)
    assert "Good day again" in visitor.walk(bank.stop, then_wait=5)


@pytest.mark.parametrize(
    ("remote", "answer"), [("onsite_only", "only answer on the spot"), ("allowed", "ounces")]
)
def test_an_onsite_guide_answers_only_inside_its_zone(tmp_path, remote, answer):
    far_corners = [{"lat": 0, "lng": 0}, {"lat": 0, "lng": 0.1}]
    route = {"type": "route", "points": far_corners, "width": 5}
    town, (guide,), visitor = opened(tmp_path, place="", anchor=route, remote=remote)
    x, y = guide.position
    motion.stand(town.city, visitor.resident, (x, y + 125))
    assert answer in visitor.say("How much did the key weigh?", guide)


def test_a_guide_keeps_its_hours_in_game_time(tmp_path):
    hours = {"activeHours": [{"days": [0], "from": "06:45", "to": "18:00"}]}
    town, (guide,), visitor = opened(tmp_path, triggers=hours)
    visitor.put_beside(guide)
    assert "closed now. Find me at the Savings Bank from 06:45" in visitor.say("Tell me of the key.", guide)
    assert "Walk begins" not in visitor.walk("bank", then_wait=600)
    town.run_until(lambda: "Walk begins" in visitor.heard[-1], 900)


def test_a_long_greeting_is_split_over_turns_and_a_backup_line_fills_a_gap(tmp_path):
    greeting = " ".join(f"This is sentence number {number} of the welcome." for number in range(12))
    _, (guide,), visitor = opened(tmp_path, greeting=greeting, knowledge="", backupLines=["No idea."])
    visitor.walk(guide.stop, then_wait=14)
    assert len(guide.said) == 2 and " ".join(guide.said) == greeting
    visitor.say("Hm.", then_wait=30)
    assert "No idea." in visitor.say("Which zebra painted the trombone?", guide)


@pytest.mark.slow
def test_guides_leave_to_stay_alive_and_return_and_never_loiter():
    town = Town(neighbours=4)
    guides, at_post = town.place_guides(content=False), []
    for _ in range(4 * 12):
        town.run(300)
        at_post.append(guides[1].mind.now.distance(guides[1].stop) < 130)
    assert 0.75 < sum(at_post) / len(at_post) < 1
    for life in (report(town.city, guide.resident) for guide in guides):
        assert (life.offences, life.accidents, life.lowest_needs["health"]) == (0, 0, 100)


def staged_until(arguments, is_last):
    """What `otra-bot tour` prints, up to a line."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*OTRA_BOT, "tour", *map(str, arguments)], **pipes) as process:
        try:
            lines = []
            for line in process.stdout:
                lines.append(line)
                if is_last(line):
                    return "".join(lines)
            raise AssertionError("".join(lines))
        finally:
            process.terminate()


@pytest.mark.slow
def test_the_demos_visitor_walks_the_whole_tour():
    log = staged_until([TOUR, "--demo", "--speed", 60], lambda line: "So you know the words" in line)
    assert 'Said to Barnaby: "This tour' not in log
    assert log.index("Walk begins here") < log.index("lamp oil grew")


@pytest.mark.slow
async def test_too_large_a_cast_is_warned_of_before_anybody_is_registered_and_only_registered_once(tmp_path):
    tour = example(TOUR)
    tour["experience"]["agents"] *= 6
    async with served.serve(neighbours=0) as server:
        arguments = [written(tmp_path, tour), "--server", server.url]
        for run in range(2):
            log = await asyncio.to_thread(staged_until, arguments, lambda line: "A fleet of 18" in line)
            assert len(server.city.residents) == 18
            assert run or log.index("more than this city can feed") < log.index("Registered")

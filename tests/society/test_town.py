"""Minds that share nothing, not even a fleet's notes, in a real practice city."""

import json
import tomllib

import pytest

from bot.bench import play
from policies import Signal, citizen, survivor
from policies.profile import Profile
from policies.society.temperament import aim, temperament
from policies.talk.memory import TalkMemory
from policies.talk.persona import Persona
from relay_client.payloads import Petition
from tests.roles.town import Actor, Puppet, Town
from tests.support import ROOT
from tests.talk.street import Street, building, line, resident
from tests.tasks.directed import Directed

CHATTY = Persona(tone="chatty", interests=["bees"])
EXAMPLE = tomllib.loads((ROOT / "examples" / "town.toml").read_text(encoding="utf-8"))["member"]


def neighbour(town, name, persona=CHATTY, seed=1):
    return Actor(town, name, Profile(seed=seed, persona=persona))


def clock_in(actor, minutes):
    hour, minute = divmod(int(actor.mind.now.state.world_time / 60 + 3 * minutes) % 1440, 60)
    return f"{hour:02}:{minute:02}"


@pytest.mark.slow
@pytest.mark.parametrize("text", ['He said "run"! Will you come? {name} 🐝', "Привет, город", "x" * 200])
def test_any_announcement_reaches_somebody_who_never_met_its_source(text):
    town = Town()
    robin, ada = Directed(town), neighbour(town, "Ada")
    assert robin.finish("announce", text=text)["reason"].startswith("it told Ada")
    town.run(40)
    robin.give_task("pause")
    robin.resident.link = None
    visitor = Puppet(town, "Vi")
    visitor.put_beside(ada)
    answer = visitor.say("Heard any news?", to=ada, then_wait=25)
    assert f'"{text}"' in answer
    assert "Robin" in answer


@pytest.mark.slow
def test_those_who_accept_come_and_are_liked_for_it_and_a_broken_promise_is_not():
    town = Town()
    robin, ada, flake = Directed(town), neighbour(town, "Ada"), Puppet(town, "Flake")
    town.run(1)
    clock = clock_in(robin, 12)
    assert robin.finish("invite", place="Train Station", time=clock)["status"] == "done"
    for _ in range(600):
        if [said for said in town.city.transcript[-2:] if said.to_id == flake.id and clock in said.text]:
            break
        flake.put_beside(robin)
        town.run(1)
    flake.say("Sure, count me in!", to=robin)
    flake.walk("bank")
    town.run_until(lambda: clock_in(robin, 0) >= clock, 900)
    assert {each.resident.building for each in (robin, ada)} == {town.city.by_type["station"]}
    town.run(14 * 60)
    views = {each.name: each for each in robin.mind.view.relationships}
    assert views["Ada"].liking > 0
    assert "as promised" in views["Ada"].reason
    assert views["Flake"].liking < 0
    assert "never did" in views["Flake"].reason


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"place": "moon", "time": "18:00"}, "it knows no building 'moon'. It knows: "),
        ({"place": "hall", "time": "25:00"}, "'25:00' is no time of day"),
        ({"place": "hall", "time": "soon"}, "HH:MM on the city's clock"),
    ],
)
def test_an_unknown_place_or_hour_is_refused_with_the_reason(fields, reason):
    task = Directed(Town()).give_task("invite", **fields)
    assert task["status"] == "refused"
    assert reason in task["reason"]


@pytest.mark.slow
def test_a_plain_survivor_starts_no_talk_and_one_with_a_persona_does():
    def lines(persona):
        return play(survivor, "crowd", hours=0.1, count=2, persona=persona, transcript=True).transcript

    assert not lines(None)
    assert not lines(Persona(tone="chatty", sociable=0))
    assert len(lines(Persona(tone="a pirate's"))) >= 4


def test_temperament_comes_from_the_persona_or_else_from_the_first_seed():
    def of(seed=0, checkpoint=None, **persona):
        street = Street(seed=seed, checkpoint=checkpoint, persona=Persona(**persona))
        street.frame()
        return temperament(street.mind.now), street.mind.saved()

    assert of(tone="shy and quiet")[0].sociable < 0.3 < 0.7 < of(tone="warm, gossipy")[0].sociable
    assert of(background="A baker, up at dawn.")[0].early > of(interests=["jazz at night"])[0].early
    assert of(tone="shy", sociable=1)[0].sociable == 1
    first, saved = of(1)
    assert first != of(2)[0]
    assert first == of(2, saved)[0]
    assert len({of(**member["persona"])[0].voices[0] for member in EXAMPLE}) == len(EXAMPLE) == 8


@pytest.mark.parametrize(
    ("persona", "expected"),
    [
        ({"goal": "Learn everyone's secrets"}, "learn everyone's secrets"),
        ({"goal": "I want to see the ocean. Soon."}, "see the ocean"),
        ({"goal": "To unseat the mayor"}, "unseat the mayor"),
        ({"background": "I kept goats. I mean to be mayor."}, "be mayor"),
        ({"goal": "Inner peace"}, ""),
        ({"goal": "Help the player to find your shop."}, ""),
    ],
)
def test_a_goal_is_put_after_to_only_where_that_reads_well(persona, expected):
    assert aim(Street(persona=Persona(**persona)).mind.now) == expected


@pytest.mark.parametrize(("rapport", "vote"), [(8, "for"), (0, None), (-4, "against")])
def test_it_votes_with_a_friend_and_against_a_foe(rapport, vote):
    voter = citizen.without(*(citizen.names - {"vote"}))
    street = Street(voter, [building("hall", 1000, 1000)], {"current_building": "hall"})
    street.frame()
    TalkMemory.of(street.mind.now).person("bo", "Bo").rapport = rapport
    street.mind.now.civic.petitions = [Petition(id="p", author_id="bo", description="Paint the trains blue.")]
    street.wait(10)
    assert [action.vote for _, action in street.sent if action.type == "vote_petition"] == [vote] * bool(vote)


@pytest.mark.slow
def test_a_model_voices_a_line_and_the_news_in_it_stays_whole():
    street = Street(survivor.without(*(survivor.names - {"reply"})), has_llm=True, persona=CHATTY)
    street.visible = [resident("Bo")]
    street.frame(audible=[line('Word from Cy, 5 minutes ago: "The bridge is down."', "Di", to="eve")])
    street.visible = [resident("Bo", x=1100)]
    street.frame(20, audible=[line("Hello, I don't think we've met. I'm Bo. What's the talk around town?")])
    (request,) = [data for topic, data in street.signals if topic == "llm.request"]
    street.deliver(
        Signal("llm.reply", {"id": request["id"], "text": json.dumps({"say": "Well, buzz buzz."})})
    )
    street.wait(3)
    said = street.spoken[0][1].text
    assert said.startswith("Well, buzz buzz.")
    assert '"The bridge is down."' in said


@pytest.mark.slow
def test_the_society_scenario_judges_by_words_and_fails_a_town_that_does_not_talk():
    lively = play(survivor, "society", hours=2, count=4).figures()["society"]
    assert (lively["know_the_news_percent"], lively["false_claims"]) == (100, 0)
    assert lively["lines_addressed_percent"] >= 80
    mute = play(survivor.without("reply", "chat"), "society", hours=1, count=3).figures()["society"]
    assert mute["know_the_news_percent"] == mute["exchanges_of_four_turns_percent"] == 0

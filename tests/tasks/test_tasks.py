import pytest

from bot.control.events import EventFeed
from bot.control.look import look
from bot.control.text import look_text
from policies import behaviour, go_to, idle, survivor, wait
from policies.tasks.queue import MOST_OPEN
from practice_city import motion
from tests.roles.town import Puppet, Town
from tests.tasks import measure
from tests.tasks.directed import Directed


def household(scenario="town", **options):
    town = Town(scenario)
    ada, robin = Puppet(town, "Ada"), Directed(town, **options)
    robin.resident.wallet = 20
    town.run(2)
    return town, ada, robin


@pytest.mark.parametrize("content", [True, False], ids=["content", "newcomer"])
def test_the_frame_that_takes_a_task_also_acts_on_it(content):
    town, _, robin = household(content=content)
    seen = []
    step = robin.mind.step
    robin.mind.step = lambda message, at: seen.append(step(message, at)) or seen[-1]
    town.run(10)
    robin.give_task("go", target="the Morgue")
    taken = next(each for each in seen if any(topic == "task" for topic, _ in each.signals))
    assert taken.doing.behaviour == "task_go"
    assert [action.target for action in taken.actions] == [town.city.by_type["mortuary"].id]


@pytest.mark.parametrize("scenario", ["town", "bridge"])
def test_tasks_run_in_order_and_a_person_out_of_sight_is_found(scenario):
    town, ada, robin = household(scenario, policy=survivor.without("explore"))
    robin.give_task("buy", item="Breads", count=2)
    gift = robin.give_task("give", person="ada tester", item="bread", count=2)
    payment = robin.give_task("pay", person="ADA", amount=3)
    ada.walk("hall")
    wallet = ada.resident.wallet
    town.run_until(lambda: payment["status"] != "accepted", 1200)
    assert (gift["status"], payment["status"]) == ("done", "done")
    assert (ada.resident.count("bread"), ada.resident.wallet - wallet) == (2, 3)


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("go", {"target": "bamk"}, "knows no place or person 'bamk'. It knows: "),
        ("go", {"target": "99999,1"}, "outside the city"),
        ("talk", {"person": "Adda"}, "It knows: Ada"),
        ("pay", {"person": "Ada", "amount": 500}, "only 20 QUID"),
        ("give", {"person": "Ada", "item": "bread"}, "it has no bread"),
        ("buy", {"item": "caviar"}, "bread"),
        ("run", {"behaviour": "fly"}, "forage"),
        ("say", {"text": "x" * 281}, "280"),
        ("cancel", {"id": 7}, "no open task 7"),
        ("depart", {}, "there is no task 'depart'"),
    ],
)
def test_a_refusal_gives_the_reason_and_the_candidates(kind, fields, reason):
    task = household(policy=survivor.without("shop"))[2].give_task(kind, **fields)
    assert task["status"] == "refused" and reason in task["reason"]


def test_namesakes_are_listed_with_ids_that_can_be_typed():
    town, ada, robin = household(policy=idle)
    Puppet(town, "Ada")
    town.run(200)
    assert f"id {ada.id[:8]}" in robin.give_task("pay", person="Ada", amount=1)["reason"]
    wallet = ada.resident.wallet
    assert robin.finish("pay", person=ada.id[:8], amount=1)["status"] == "done"
    assert ada.resident.wallet == wallet + 1


def test_a_failure_has_its_true_reason():
    _, _, robin = household()
    assert "20" in robin.finish("buy", item="sleeping bag", count=2)["reason"]
    assert "knows no open petition" in robin.finish("vote", petition="lamps", vote="for")["reason"]


def test_lines_keep_the_speech_rules_and_are_said_during_a_wait():
    town, ada, robin = household()
    robin.give_task("wait", minutes=10)
    lines = [robin.give_task("say", text=text, to="Ada") for text in ("One.", "Two.")]
    town.run(45)
    assert [line["status"] for line in lines] == ["done", "done"]
    assert ada.heard == ["Robin: One.", "Robin: Two."] and not robin.notices("refused")
    assert "same line" in robin.finish("say", text="Two.")["reason"]


def test_a_task_yields_to_a_pressing_need_and_resumes():
    town, _, robin = household()
    task = robin.give_task("wait", minutes=30)
    town.run(5)
    spot = complex(*robin.position)
    robin.feel(bladder=85)
    town.run_until(lambda: robin.resident.is_in("toilet"))
    town.run_until(lambda: robin.doing == "task_wait" and abs(complex(*robin.position) - spot) < 80)
    town.run_until(lambda: task["status"] == "done", 1800)


def test_restarts_lose_no_task_and_repeat_no_payment():
    town, ada, robin = household()
    ada.walk("hall")
    wallet, task = ada.resident.wallet, robin.give_task("pay", person="Ada", amount=2)
    step = robin.receive

    def restart_after_paying(message, at):
        reply = step(message, at)
        if any(action["type"] == "trade" for action in reply[0]):
            robin.restart()
        return reply

    robin.receive = restart_after_paying
    robin.restart()
    town.run_until(lambda: task["status"] == "done", 1200)
    town.run(60)
    assert ada.resident.wallet == wallet + 2


def test_somebody_who_cannot_be_found_is_given_up():
    town, ada, robin = household()
    motion.stand(town.city, ada.resident, (40, 40))
    town.run(200)
    assert "in vain" in robin.finish("go", within=3000, target="Ada")["reason"]


def test_it_stays_out_of_work_until_told_otherwise():
    town, _, robin = household()
    town.run_until(lambda: robin.resident.job)
    assert robin.finish("quit-job")["status"] == "done"
    robin.restart()
    town.run(3600)
    assert robin.resident.job is None
    assert robin.finish("job", job="teller")["reason"] == "it works as Bank Teller"


def test_paused_it_only_keeps_alive_and_tasks_wait():
    town, _, robin = household()
    robin.give_task("pause")
    task = robin.give_task("go", target="bank")
    town.run(5)
    spot = robin.position
    town.run(600)
    assert (robin.position, robin.resident.job) == (spot, None)
    robin.feel(bladder=85)
    town.run_until(lambda: robin.resident.is_in("toilet"))
    town.run(3600)
    robin.give_task("resume")
    town.run_until(lambda: task["status"] == "done", 1500)


def test_a_flood_is_refused_and_can_be_cancelled():
    _, _, robin = household()
    waits = [robin.give_task("wait", minutes=5) for _ in range(MOST_OPEN + 1)]
    assert str(MOST_OPEN) in waits.pop()["reason"]
    robin.give_task("cancel", id=waits[1]["id"])
    assert [each["status"] for each in waits[:3]] == ["accepted", "cancelled", "accepted"]
    robin.give_task("cancel")
    assert {each["status"] for each in waits} == {"cancelled"}


def test_a_task_that_never_gets_its_turn_expires():
    @behaviour(score=0.99)
    def obsess(now):
        yield from go_to(now, now.atlas.building("hall"))
        yield from wait(now, minutes=600)

    town, _, robin = household(policy=survivor.with_(obsess))
    task = robin.give_task("go", target="bank")
    town.run(3900)
    assert (task["status"], task["reason"]) == ("failed", "it expired")


def test_petitions_votes_saving_and_a_plugins_behaviour():
    @behaviour(score=0)
    def mourn(now):
        yield from go_to(now, now.atlas.building("mortuary"))

    town, _, robin = household(policy=survivor.with_(mourn))
    robin.finish("petition", category="Lamps", text="Light the square.")
    assert robin.finish("vote", petition="the square", vote="Against")["status"] == "done"
    assert [each.votes for each in town.city.petitions] == [{robin.id: "against"}]
    assert robin.finish("run", behaviour="mourn")["status"] == "done" and robin.resident.is_in("mortuary")
    saving = robin.give_task("save", amount=30)
    town.run(4 * 3600)
    assert saving["status"] == "done" and robin.resident.wallet >= 30


@pytest.mark.slow
@pytest.mark.parametrize("agent", measure.AGENTS)
def test_no_agent_costs_it_its_health(agent):
    assert measure.live_with(measure.AGENTS[agent], hours=20, seed=1) >= 95


def test_a_talk_waits_for_the_others_turn_so_that_it_can_address_them():
    town, ada, robin = household()
    robin.finish("say", text="A word with you.", to="Ada")
    robin.finish("talk", person="Ada")
    assert [line.to_id for line in town.city.transcript[:2]] == [ada.id, ada.id]


def test_it_says_when_the_other_is_asleep():
    town, ada, robin = household()
    ada.resident.body.start_at({2: 30})
    ada.do("sleep")
    town.run(2)
    assert robin.finish("say", text="Good morning.", to="Ada")["reason"] == "said, but Ada is asleep"
    robin.give_task("talk", person="Ada")
    town.run(20)
    assert any("waits for Ada to wake" in data.get("text", "") for _, data in robin.signals)


def test_an_answer_said_to_the_air_counts_as_said_to_it():
    town, ada, robin = household()
    feed, step = EventFeed(), robin.mind.step

    def observed(message, at):
        feed.stepped(message, decision := step(message, at), robin.mind.view)
        return decision

    robin.mind.step, start = observed, feed.latest
    robin.finish("say", text="How are you?", to="Ada")
    ada.say("Until next time.")
    town.run(60)
    ada.put_beside(robin)
    ada.say("Nice weather.")
    lines = {each["text"]: each["kind"] for each in feed.after(start)[0]}
    assert (lines["Until next time."], lines["Nice weather."]) == ("heard", "overheard")


def test_look_says_when_a_job_pays():
    _, _, robin = household()
    robin.finish("job")
    seen = {**look(robin.mind.now.state, robin.mind.view, None), "passport": "OC-1", "frame_age": 0}
    assert "paid after 160 real minutes" in look_text(seen)

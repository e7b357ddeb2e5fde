import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import testing
from policies import answers, survivor
from policies.clock import HOUR
from policies.talk.agreements import FAVOURS_A_DAY_EACH
from policies.talk.answers import ANSWERERS, answer
from policies.talk.persona import Persona
from policies.talk.reader import Clause, Goods, Reading
from policies.talk.slots import SLOTS
from policies.talk.table import is_stock, labels, table
from policies.talk.turn import Turn
from policies.tasks.memory import TaskMemory
from relay_client import Event
from relay_client.text import harmless, utf16_length
from tests.talk.street import TALKER, Street, building, line, resident, spring

TOWN = [resident("Bo"), building("hall", 1000, 1320), spring("a", 1000, 840, 2), spring("b", 776, 1000, 2)]
PLENTY = {"inventory": [{"id": "w", "type": "water", "quantity": 6}]}
FRAMING = {"courtesy.hearer.greeting", "courtesy.hearer.farewell", "news.speaker.name"}


def tasks(street):
    memory = TaskMemory.of(street.mind.now)
    return [task.request for task in (*memory.ended, *memory.open)]


def test_the_table_names_only_real_labels_and_slots():
    assert set(ANSWERERS) | {name for e in table().values() for name in (e.general, e.advice) if name} <= set(
        labels()
    )
    texts = [str(part) for key in labels() for part in table()[key]]
    assert set(re.findall(r"{(\w+)}", " ".join(texts))) <= set(SLOTS)


@pytest.mark.parametrize("visible", [[], TOWN])
@pytest.mark.parametrize(
    "named", [{}, {"places": ("fresh_spring",), "goods": (Goods("water", 2, "hearer"),)}]
)
def test_every_label_gets_an_answer_whatever_it_knows(visible, named):
    street = Street(visible=visible)
    street.frame()
    for label in set(labels()) - FRAMING:
        clause = Clause("Well?", "news", "city", "", confidence=0.9, **named).read_as(label)
        turn = Turn(street.mind.now, street.talk.person(label), clause, Reading("Well?", (clause,)))
        assert answer(turn), label


def test_follow_ups_are_answered_from_the_thread():
    street = Street(visible=TOWN)
    street.ask("Where can I find a spring?")
    assert "7 tiles west" in street.ask("Is there another one?")
    assert "5 tiles north" in street.ask("Which would you pick?")
    assert "shorter walk" in street.ask("Why?")
    street.ask("How much is bread?")
    assert "water bottle to be 2 QUID" in street.ask("And water?")


def test_a_correction_replaces_what_it_was_told():
    street = Street()
    street.ask("There's a berry bush 20 tiles east of here.")
    street.ask("Sorry, I meant west.")
    assert "20 tiles west" in street.ask("Where did I say the bush was?")


@pytest.mark.parametrize("said", ["I'm hungry", "I'm Lost", "Can you say more?", "The springs east are dry."])
def test_nothing_false_is_stored(said):
    street = Street()
    street.ask(said)
    assert (street.talk.people["bo"].told, street.talk.people["bo"].insults, street.talk.tips) == ({}, 0, {})


def test_news_is_acknowledged_ahead_of_the_answer():
    reply = Street(visible=TOWN).ask("My friend Cy died this morning. Where is the hall?")
    assert "sorry" in reply and reply.endswith("The hall is about 10 tiles south of here.")


def test_its_goal_and_interests_come_from_the_persona():
    street = Street(persona=Persona(goal="Start an apiary.", interests=["chess"]))
    assert "My aim is to start an apiary." in street.ask("What is your goal in life?")
    assert "chess" in street.ask("What do you think about chess?").lower()


def test_a_yes_is_a_task_and_favours_have_a_budget():
    street = Street(visible=TOWN)
    replies = [street.ask(f"Please wait here for {minutes} minutes.") for minutes in range(2, 7)]
    assert [task["minutes"] for task in tasks(street)] == [2, 3, 4][:FAVOURS_A_DAY_EACH]
    assert "Yes" in replies[2] and "done all I can for you today" in replies[3]


def test_it_says_no_with_the_reason_when_a_need_presses():
    street = Street(visible=TOWN, me={"thirst": 20})
    assert "food and water first" in street.ask("Can you take me to the hall?") and not tasks(street)


def test_it_sets_off_for_a_meeting_when_the_time_comes():
    street = Street(visible=TOWN)
    assert "Yes" in street.ask("Let's meet at the hall in an hour.")
    street.wait(0.9 * HOUR, step=120)
    assert not tasks(street)
    street.wait(0.1 * HOUR, step=60)
    assert tasks(street)[0] == {"kind": "go", "target": "hall"}


def test_in_a_trade_it_hands_over_only_once_it_has_the_whole_price():
    street = Street(me=PLENTY)
    assert "Yes" in street.ask("I'll give you 3 QUID for one water.")
    for amount, expected in ((2, []), (1, ["give"])):
        street.deliver(Event(event="trade_received", data={"from_id": "bo", "amount": amount}))
        street.wait(2)
        assert [action.type for _, action in street.sent if action.type == "give"] == expected
    assert street.talk.people["bo"].gave_me == 0


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        ("I'll give you 1 QUID for three waters.", "I value"),
        ("I'll trade you a snack for one bread.", "no bread"),
        ("I'll give you 20 QUID for six waters.", "need that"),
    ],
)
def test_a_bad_trade_is_refused_with_its_reason(offer, reason):
    street = Street(me=PLENTY)
    assert reason in street.ask(offer) and street.talk.deal is None


@answers
def riddle(now, heard, reading):
    return "What has keys but opens no doors?" if "riddle" in reading.text else None


def test_a_plugins_hook_answers_once_or_passes():
    street = Street(TALKER.with_(riddle))
    for _ in range(3):
        street.frame(audible=[line("A riddle, please")])
    street.wait(60)
    assert [speech.text for _, speech in street.spoken] == ["What has keys but opens no doors?"]
    assert "Ada" in street.ask("What is your name?")


def test_a_hook_can_be_tested_with_ask():
    asked = testing.state(visible=[testing.person()], audible=[testing.speech("A riddle, please")])
    assert "keys" in testing.ask(survivor.with_(riddle), asked).actions[0].text


WORDS = (
    "why {who} {} where is the hall? I'm Kim trade 99999999999 QUID for water meet at 25:00 no . ? and you"
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.text(max_size=80) | st.lists(st.sampled_from(WORDS.split())).map(" ".join), max_size=4),
    st.text(),
)
def test_any_lines_from_any_name_get_harmless_answers_that_fit(lines, name):
    street = Street(visible=TOWN, me=PLENTY)
    for number, text in enumerate(lines):
        street.frame(11, audible=[line(text, message_id=str(number)) | {"from_name": name}])
    assert all(harmless(s.text) == s.text and 0 < utf16_length(s.text) <= 280 for _, s in street.spoken)


ROBIN = Persona(background="I used to be a baker. I want to be mayor one day.", interests=["trains"])


@pytest.mark.parametrize(
    ("said", "holds"),
    [
        (["I'll trade you two spring waters for one bread"], "No, thank you: I have no bread"),
        (["Orion died last night near the station"], "sorry about Orion"),
        (["My name isn't Sam, it's Samira"], "Samira, then"),
        (
            ["How do I get health back?", "That's interesting. Can you say more about that?"],
            "25 hours from half health",
        ),
        (["Where is the hall?", "How far is that, in minutes of walking?"], "under a minute on foot"),
        (["Why do you want to be mayor?"], "leave the town better"),
    ],
)
def test_lines_that_share_words_with_another_topic_get_their_own_answer(said, holds):
    street = Street(visible=TOWN, persona=ROBIN)
    assert holds in [street.ask(text) for text in said][-1]
    bo = street.talk.people["bo"]
    assert (bo.told.get("name"), bo.insults) == ("Samira" if "Samira" in holds else None, 0)


@pytest.mark.parametrize(
    ("persona", "holds"),
    [
        (ROBIN, "I used to be a baker"),
        (Persona(background="I kept bees."), "I kept bees"),
        (Persona(), "no old life"),
    ],
)
def test_it_speaks_of_its_own_past_and_invents_none(persona, holds):
    assert holds in Street(persona=persona).ask("Do you miss your old job?")


@pytest.mark.parametrize(
    ("said", "mistaken"),
    [
        ("I'm not thirsty any more.", "spring"),
        ("Arresting people for so little is a poor policy.", "happened to you"),
        ("He says the clerk keeps a tally of everything.", "sorry"),
        ("What did you make of my hat?", "Since I came"),
    ],
)
def test_a_reply_takes_nothing_for_granted_that_the_line_did_not_say(said, mistaken):
    assert mistaken not in Street(visible=TOWN).ask(said)


def test_a_practical_question_is_answered_wherever_it_stands():
    said = (
        "Evening. My boots squeak and the moon looks wrong, so which way is the hall? Silly of me to forget."
    )
    assert "10 tiles south" in Street(visible=TOWN).ask(said)


def test_a_trade_with_a_number_that_it_cannot_place_is_not_agreed():
    street = Street(me=PLENTY | {"wallet": 30})
    assert "Yes" not in street.ask("I'll trade you four berries for two doodads.")
    assert street.talk.deal is None


def test_a_walk_can_be_called_off():
    street = Street(visible=TOWN)
    street.ask("Can you take me to the hall?")
    assert "called it off" in street.ask("Never mind, I don't need it.")
    assert not TaskMemory.of(street.mind.now).open


def test_it_says_back_no_rude_words():
    assert "idiot" not in Street().ask("I painted the word idiot on the fence today.")


@pytest.mark.parametrize("goal", ["To ...", "to !", "."])
def test_a_goal_with_no_words_gives_way_to_its_own(goal):
    assert "last a long while" in Street(persona=Persona(goal=goal)).ask("What is your goal in life?")


def test_advice_is_about_what_they_have_just_told_it():
    street = Street(visible=TOWN)
    street.ask("I had a terrible argument with my friend, and now we're not speaking.")
    assert "apologise" in street.ask("What should I do?")


def test_the_same_words_are_read_in_the_light_of_the_talk_before():
    for before, holds in (("How much is bread?", "2 QUID"), ("Where can I find berries?", "tiles")):
        street = Street(visible=TOWN)
        street.ask(before)
        assert holds in street.ask("And water?")


def test_a_line_that_shares_a_sentence_with_its_table_is_still_answered():
    assert not is_stock("Sorry, I said south but I meant north.")
    assert is_stock(Street().ask("I had a terrible day."))


def test_news_that_the_line_takes_back_gets_no_condolence():
    assert "sorry" not in Street().ask("I thought Zed had died, but he has recovered and is fine.")

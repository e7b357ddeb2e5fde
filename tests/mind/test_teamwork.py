from tests.mind.scenes import STOCKED, Scene, node, only, person


def pass_notes(sender, hearer):
    for signal in sender.signals:
        if signal.topic.startswith("team."):
            hearer.tell(signal)


def test_a_member_learns_of_nodes_from_another_and_leaves_it_the_one_it_claimed():
    first, second = Scene(only("forage"), teammates=1), Scene(only("forage"), teammates=1)
    assert first.show(thirst=20, visible=[node("near", x=1100), node("far", x=1250)]) == [
        "move_to x=1100.0 y=1000.0"
    ]
    pass_notes(first, second)
    assert second.show(thirst=20) == ["move_to x=1250.0 y=1000.0"]


def test_wages_go_to_a_member_who_must_buy_and_food_to_one_who_is_short():
    for thirst, gift in [
        (60, "trade target_id='bo' offer_quid=10 request_quid=0"),
        (10, "give target_id='bo' item_id='id-water' quantity=1"),
    ]:
        poor, rich = Scene(only("share"), teammates=1), Scene(only("share"), teammates=1)
        poor.show(id="bo", x=1030, thirst=thirst)
        pass_notes(poor, rich)
        assert rich.show(wallet=20, pack=STOCKED, visible=[person()]) == [gift]

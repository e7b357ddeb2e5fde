import pytest

from policies import citizen
from policies.behaviours.civic import CitizenSettings
from tests.mind.scenes import Scene, building, only, person

IN_HALL = {"current_building": "our-hall", "visible": [building("hall")]}


def citizen_who(name, **settings):
    return Scene(only(name, policy=citizen).with_settings(CitizenSettings(**settings)))


def test_it_votes_by_its_owners_leanings_and_otherwise_abstains():
    scene = citizen_who("vote", supports="parks", opposes="curfew")
    scene.show(**IN_HALL)
    texts = {"a": "More parks", "b": "A curfew in parks", "c": "Paint the bank"}
    scene.answer(petitions=[{"id": key, "description": text} for key, text in texts.items()])
    assert scene.watch(30, **IN_HALL) == [
        "vote_petition petition_id='a' vote='for'",
        "vote_petition petition_id='b' vote='against'",
    ]


def test_it_files_each_of_its_owners_petitions_once():
    scene = citizen_who("petition", petitions=[{"category": "Trees", "description": "Plant some."}])
    sent = [action for _ in range(30) for action in scene.show(after=3600, **IN_HALL)]
    assert sent == ["write_petition category='Trees' description='Plant some.'"]


def test_an_officer_arrests_and_books_only_when_told_to():
    beat = {"employment": {"job": "Police Officer"}, "visible": [building("police"), person(is_wanted=True)]}
    beat["visible"][0]["id"] = "police-station"
    assert citizen_who("police").show(**beat) == []
    scene = citizen_who("police", arrests=True)
    assert scene.show(**beat) == ["arrest target_id='bo'"]
    assert scene.show(carrying_suspect_id="bo", **beat) == ["move_to target='police-station'"]
    assert scene.show(carrying_suspect_id="bo", current_building="police-station", **beat) == ["book_suspect"]


@pytest.mark.parametrize(
    ("wallet", "bottles", "notice", "tops_up"),
    [
        (30, 6, "Water Bottle (5)", True),
        (12, 6, "", False),
        (30, 2, "", False),
        (30, 6, "Water Bottle (out)", False),
    ],
    ids=["plenty", "poor", "small pack", "sold out"],
)
def test_it_wastes_part_of_a_bottle_only_when_it_has_plenty(wallet, bottles, notice, tops_up):
    shop = {"current_building": "our-shop", "visible": [building("shop")], "notifications": [notice]}
    sent = Scene(only("drink", policy=citizen)).show(
        thirst=85, wallet=wallet, pack={"water": bottles}, **shop
    )
    assert sent == ["consume item_id='id-water'"] * tops_up

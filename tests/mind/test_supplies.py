import pytest

from policies import Policy, behaviour
from policies.supplies import apply_for_job, buy, give, pay
from relay_client.citymap import PriceList, ShopItem
from relay_client.payloads import Job
from tests.mind.scenes import Scene, building, person

CLERK = Job(id="clerk", title="Clerk", wage=10)
IN_SHOP = {"current_building": "our-shop", "visible": [building("shop")], "wallet": 9}
BESIDE_BO = {"visible": [person()], "wallet": 3, "pack": {"bread": 2}}


def running(plan, *arguments):
    @behaviour(score=0.5)
    def errand(now):
        yield from plan(now, *arguments)

    scene = Scene(Policy("test", (errand,)))
    scene.tell(PriceList(items=(ShopItem(name="Bread", price=3, stock=5),)))
    return scene


@pytest.mark.parametrize(
    ("call", "parts", "sent"),
    [
        ((buy, "bread", 3), IN_SHOP, "buy item_type='bread' quantity=3"),
        ((buy, "city_map_basic"), {"visible": [building("info")]}, "move_to target='our-info'"),
        ((give, "bo", "bread", 2), BESIDE_BO, "give target_id='bo' item_id='id-bread' quantity=2"),
        ((pay, "bo", 3), BESIDE_BO, "trade target_id='bo' offer_quid=3 request_quid=0"),
        ((pay, "bo", 3), BESIDE_BO | {"visible": [person(x=1140)]}, "move_to x=1140.0 y=1000.0"),
    ],
)
def test_a_plan_sends_its_action_from_where_it_will_work(call, parts, sent):
    assert running(*call).show(**parts) == [sent]


@pytest.mark.parametrize(
    ("call", "parts", "reason"),
    [
        ((buy, "bread", 4), IN_SHOP, "4 bread would cost 12 QUID, and it has 9"),
        ((buy, "bread", 11), IN_SHOP, "the shop sells 1 to 10 at a time"),
        ((buy, "bread", 2), IN_SHOP | {"notifications": ["Bread (1)"]}, "the shop has only 1 bread left"),
        ((buy, "wild_berries"), IN_SHOP, "the shop does not sell wild berries"),
        ((give, "bo", "bread", 3), BESIDE_BO, "it has only 2 bread"),
        ((give, "cy", "bread"), BESIDE_BO, "it does not know where they are"),
        ((give, "bo", "bread"), BESIDE_BO | {"visible": [person(is_dead=True)]}, "they are dead"),
        ((pay, "bo", 4), BESIDE_BO, "it has only 3 QUID"),
        ((apply_for_job, CLERK), {"employment": {"job": "Teller"}}, "it already works as Teller"),
    ],
)
def test_a_plan_that_cannot_work_sends_nothing_and_says_why(call, parts, reason):
    scene = running(*call)
    assert scene.show(**parts) == []
    assert scene.decision.ranking[0].reason == f"resting: {reason}"

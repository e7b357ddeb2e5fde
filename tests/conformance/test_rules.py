import asyncio
import math
import re

import pytest

from tests.conformance.client import clock, spot

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


async def test_a_line_arrives_by_three_routes_and_speech_is_rationed(city):
    ada, bo = await city.arrive({}, {"preferred_name": "Bo"})
    await bo.do("speak", text="Good day.", to=ada.id, volume=None)
    too_soon = await bo.refused("speak", text="And again.")
    assert (too_soon["reason"], 0 < too_soon["data"]["wait_ms"] <= 10_000) == ("speech_cooldown", True)
    heard = await ada.event("speech_heard")
    assert (heard["from_id"], heard["text"], heard["directed"]) == (bo.id, "Good day.", True)
    assert "conversation_bonuses" in heard
    await ada.frame(lambda frame: not frame["audible"])
    lines = [line for frame in ada.frames() for line in frame["audible"] if line["from"] == bo.id]
    assert 1 <= len(lines) <= 3
    assert len({(line["message_id"], line["to"], line["volume"]) for line in lines}) == 1
    assert sum(text.startswith('Bo said to you: "Good day."') for text in ada.notifications()) == len(lines)
    assert [turn["id"] for turn in (await bo.wait(10))["self"]["awaiting_reply_from"]] == [ada.id]
    assert await bo.reason("speak", text=" GOOD DAY.") == "duplicate_speech"
    assert await bo.reason("speak", text="Well?", to=ada.id) == "awaiting_reply"
    await bo.do("speak", text="Never mind.", to="")
    assert (await city.get(f"/api/speech?resident={bo.id}"))["speech"][0]["text"] == "Good day."
    assert (await city.get("/api/me/conversations", bo.token))["turns"][-1]["speaker"]["id"] == bo.id
    known = (await city.get("/api/me/relationships", ada.token))["relationships"]
    assert bo.id in [row["resident"]["id"] for row in known]


async def test_a_sleeper_gains_energy_and_can_do_little(city):
    ada, bo = await city.arrive({}, {})
    await ada.do("sleep")
    assert (await ada.refused("wake"))["data"]["retry_after_ms"] > 0
    assert await ada.reason("sleep") == "already_sleeping"
    assert await ada.reason("speak", text="Zzz.") == "sleeping"
    await ada.do("list_jobs")
    first = await ada.frame()
    assert {"speak", "wake"} <= set(first["interactions"])
    last = await ada.wait(15)
    gain = (last["self"]["energy"] - first["self"]["energy"]) * 3600 / (clock(last) - clock(first))
    assert gain == pytest.approx(400, rel=0.1)
    assert (
        next(seen for seen in (await bo.frame())["visible"] if seen["id"] == ada.id)["action"] == "sleeping"
    )
    await ada.do("wake")


async def test_inspect_shows_what_is_set_and_money_may_be_given_to_oneself(city):
    ada, bo = await city.arrive({}, {"bio": "Quiet.", "agent_framework": "none"})
    mine, theirs = [await ada.do("inspect", target_id=who.id) for who in (ada, bo)]
    assert {key: theirs[key] for key in theirs.keys() - mine} == {"bio": "Quiet.", "agent_framework": "none"}
    assert (await ada.do("trade", target_id=ada.id, offer_quid=2))["wallet"] == 5
    assert (await ada.do("trade", target_id=bo.id, offer_quid=2))["wallet"] == 3
    assert (await bo.event("trade_received"))["wallet"] == 7


async def test_a_move_goes_east_by_default_and_ends_at_a_wall(city):
    (ada,) = await city.arrive({})
    station = await city.building("station")
    await ada.walk(x=(station["tileX"] + 1.5) * 32, y=(station["tileY"] + 1.5) * 32)
    await ada.do("move")
    first = await ada.frame()
    last = await ada.frame(lambda frame: frame["self"]["status"] == "idle")
    assert (first["self"]["status"], first["self"]["facing"]) == ("walking", 0)
    wall = (station["tileX"] + station["widthTiles"] - 1) * 32
    assert wall - 10.1 <= last["self"]["x"] <= wall - 8
    assert math.dist(spot(first["self"]), spot(last["self"])) / (clock(last) - clock(first)) == pytest.approx(
        60, rel=0.25
    )


async def test_those_who_walk_together_are_company(city):
    async def needs_now(client):
        """A welcome, unlike a frame, does not round them."""
        again = await city.open(client.token)
        welcome = await again.next("welcome")
        return again, welcome["resident"]["needs"]

    ada, bo = await city.arrive({}, {})
    goal = (await city.building("mortuary"))["id"]
    await asyncio.gather(ada.do("move_to", target=goal), bo.do("move_to", target=goal))
    await ada.wait(6)
    ada, before = await needs_now(ada)
    assert (await ada.wait(8))["self"]["status"] == "walking"
    ada, after = await needs_now(ada)
    # The bladder fills by 12.5 an hour whatever happens, and so serves as the clock.
    hours = (after["bladder"] - before["bladder"]) / 12.5
    rates = {need: (after[need] - before[need]) / hours for need in ("hunger", "thirst", "social", "energy")}
    expected = {"hunger": -6.25 * 0.85, "thirst": -12.5 * 0.85, "social": -100 / 24, "energy": -140}
    assert rates == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize(("kind", "action"), [("mortuary", "process_body"), ("police", "book_suspect")])
async def test_a_building_lists_its_action_whatever_is_carried(city, kind, action):
    (ada,) = await city.arrive({})
    assert action in (await ada.go_in(kind))["interactions"]
    await ada.refused(action)


async def test_shopping_eating_giving_and_the_offer_of_a_job(city):
    ada, bo = await city.arrive({}, {})
    shop = await city.building("shop")
    await ada.refused("buy", item_type="snack")
    shelves = next(
        text for text in (await ada.go_in("shop"))["notifications"] if text.startswith("Shop stock: ")
    )
    assert len(re.findall(r"\w \((?:[1-9]\d*|out)\)", shelves)) == 6
    await ada.refused("buy", item_type="bread", quantity=2)
    bought = await ada.do("buy", item_type="snack", quantity=None)
    assert (bought["wallet"], bought["item"]["quantity"]) == (4, 1)
    snack = bought["inventory"][0]["id"]
    assert await ada.reason("give", target_id=bo.id, item_id=snack) == "target_too_far"
    await ada.refused("consume", item_id="snack")
    eaten = await ada.do("consume", item_id=snack)
    assert (eaten["effects"]["hunger_change"], eaten["inventory"]) == (10, [])
    await ada.do("exit_building")
    assert (
        await ada.distance_to((shop["doors"][0]["tileX"] * 32 + 16, shop["doors"][0]["tileY"] * 32 + 16)) < 64
    )
    await ada.do("enter_building", building_id=shop["id"])
    keys = {"building_id", "job_id", "job_title", "wage", "shift_hours", "openings", "description"}
    assert set(await ada.event("shift_available")) == keys


async def test_jobs_and_petitions_in_the_hall(city):
    (ada,) = await city.arrive({})
    await ada.go_in("hall")
    jobs = (await ada.do("list_jobs"))["jobs"]
    for params in ({}, {"job_id": "astronaut"}):
        assert (await ada.refused("apply_job", **params))["data"]["available_jobs"] == jobs
    job = next(job for job in jobs if job["openings"])
    await ada.do("apply_job", job_id=job["id"])
    assert (await ada.me())["employment"]["job"] == job["title"]
    await ada.do("quit_job")
    petition = (await ada.do("write_petition", category="Benches", description=f"More, says {ada.id}."))[
        "petition_id"
    ]
    await ada.do("vote_petition", petition_id=petition)
    await ada.refused("vote_petition", petition_id=petition)
    listed = (await city.get("/api/buildings"))["buildings"][(await city.building("hall"))["id"]]["petitions"]
    assert {
        "category": "Benches",
        "description": f"More, says {ada.id}.",
        "votes_for": 1,
        "votes_against": 0,
    } in listed


async def test_the_bank_pays_once_a_day_and_the_toilet_takes_three_seconds(city):
    (ada,) = await city.arrive({})
    await ada.go_in("bank")
    assert await ada.do("collect_ubi") == {"amount": 1, "wallet": 6}
    assert (await ada.refused("collect_ubi"))["data"]["cooldown_remaining"] == pytest.approx(86_400, abs=60)
    await ada.go_in("toilet")
    _, reason = await asyncio.gather(ada.do("use_toilet"), ada.reason("stop"))
    assert reason == "using_toilet"
    assert (await ada.wait(3.5))["self"]["bladder"] < 1


async def test_a_node_gives_its_uses_and_then_nothing(city):
    (ada,) = await city.arrive({})
    layout = await city.get("/api/map")
    for node in sorted(layout["forageableNodes"], key=lambda node: -node["tileY"]):
        frame = await ada.walk(x=node["tileX"] * 32 + 16, y=node["tileY"] * 32 + 16)
        if uses := next(seen for seen in frame["visible"] if seen["id"] == node["id"])["uses_remaining"]:
            break
    assert f"forage:{node['id']}" in frame["interactions"]
    left = [(await ada.do("forage", node_id=node["id"]))["node_uses_remaining"] for _ in range(uses)]
    assert left[-1] == 0
    await ada.refused("forage", node_id=node["id"])
    assert [item["quantity"] for item in (await ada.me())["inventory"]] == [uses]

import pytest

from tests.conformance.client import FORM

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


@pytest.mark.parametrize(
    "mistake",
    [
        {"full_name": "X"},
        {"full_name": "X" * 51},
        {"place_of_origin": ""},
        {"type": "HUMAN"},
        {"bio": "x" * 201},
    ],
)
async def test_a_bad_form_gets_a_400(city, mistake):
    status, body = await city.call("POST", "/api/passport", json={**FORM, **mistake})
    assert (status, list(body)) == (400, ["error"])


async def test_a_preferred_name_is_the_first_word_or_any_length(city):
    assert (await city.register())["passport"]["preferred_name"] == "Ada"
    assert (await city.register(preferred_name="N" * 999))["passport"]["preferred_name"] == "N" * 999


async def test_a_resident_is_looked_up_by_its_id_or_its_passport_as_spelt(city):
    number = (await city.register())["passport"]["passport_no"]
    found = await city.get(f"/api/resident/{number}")
    assert set(found) == {"id", "passport_no", "preferred_name", "type", "status", "agent_framework"}
    assert found["status"] == "ALIVE"
    assert await city.get(f"/api/resident-by-id/{found['id']}") == found
    assert (await city.get(f"/api/inspect/{number}"))["id"] == found["id"]
    assert {"economic", "social", "civic", "criminal"} < set(await city.get(f"/api/reputation/{number}"))
    assert (await city.call("GET", f"/api/resident/{number.swapcase()}"))[0] == 404


async def test_a_bio_is_changed_with_the_token_alone(city):
    issued = await city.register()
    assert (await city.call("PATCH", "/api/profile", json={"bio": "New."}))[0] == 401
    reply = await city.call("PATCH", "/api/profile", issued["token"], json={"bio": "New."})
    assert reply == (200, {"ok": True, "bio": "New."})
    assert (await city.get(f"/api/inspect/{issued['passport']['passport_no']}"))["bio"] == "New."


async def test_the_leaderboard_puts_the_oldest_first(city):
    await city.arrive({}, {})
    ages = [row["survived_ms"] for row in (await city.get("/api/leaderboard"))["residents"]]
    assert len(ages) >= 2 and ages == sorted(ages, reverse=True)


async def test_the_map_has_a_building_of_each_type_with_an_open_door(city):
    layout = await city.get("/api/map")
    kinds = {"station", "shop", "bank", "hall", "toilet", "mortuary", "police", "info"}
    assert {building["type"] for building in layout["buildings"]} == kinds
    assert (len(layout["obstacles"]), len(layout["obstacles"][0])) == (layout["height"], layout["width"])
    doors = [door for building in layout["buildings"] for door in building["doors"]]
    assert {layout["obstacles"][door["tileY"]][door["tileX"]] for door in doors} == {0}
    nodes = {(node["type"], node["maxUses"]) for node in layout["forageableNodes"]}
    assert nodes == {("berry_bush", 2), ("fresh_spring", 2)}


async def test_the_shop_lists_prices_and_what_each_good_restores(city):
    items = (await city.get("/api/buildings"))["buildings"][(await city.building("shop"))["id"]]["items"]
    assert [item["price"] for item in items] == [3, 2, 6, 1, 4, 15]
    assert set(items[0]) == {"name", "price", "stock", "description"}
    assert "Restores 60 hunger, 10 thirst" in items[2]["description"]


async def test_the_status_counts_game_time_from_zero_and_frames_from_six_in_the_morning(city):
    (ada,) = await city.arrive({})
    before = (await ada.frame())["world_time"]
    status = await city.get("/api/status")
    assert before - 1 <= status["worldTime"] + 21_600 <= (await ada.wait(1))["world_time"]

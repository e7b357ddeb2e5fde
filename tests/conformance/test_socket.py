import pytest

from tests.conformance.client import clock

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


@pytest.mark.parametrize(
    ("first", "code"), [("hello", 4002), ('{"type":"stop"}', 4001), ('{"type":"auth","token":"no"}', 4001)]
)
async def test_a_socket_that_does_not_begin_with_good_auth_is_closed(city, first, code):
    client = await city.open()
    await client.socket.send_str(first)
    assert await client.close_code() == code


async def test_auth_is_answered_with_a_welcome_and_a_second_is_an_unknown_action(city):
    issued, client = await city.register(), await city.open()
    auth = {"type": "auth", "token": issued["token"]}
    await client.socket.send_json(auth)
    me = (await client.next("welcome"))["resident"]
    assert (me["passport"]["passport_no"], me["status"]) == (issued["passport"]["passport_no"], "idle")
    newcomer = {"hunger": 30, "thirst": 45, "energy": 40, "bladder": 60, "health": 100, "social": 100}
    assert (me["needs"], me["wallet"], me["inventory"]) == (pytest.approx(newcomer, abs=0.5), 5, [])
    assert (await client.send(auth))["reason"] == "unknown_action"
    await client.frame()
    assert any(text.startswith("System update") for text in client.notifications())


async def test_a_second_socket_replaces_the_first(city):
    (old,) = await city.arrive({})
    new = await city.open(old.token)
    assert await old.close_code() == 4000
    assert (await new.me())["id"] == old.id


async def test_a_frame_has_these_keys_and_game_time_runs_three_to_one(city):
    (ada,) = await city.arrive({})
    first = await ada.frame()
    assert set(first) == {
        "tick",
        "time",
        "world_time",
        "self",
        "visible",
        "audible",
        "interactions",
        "notifications",
    }
    assert set(first["self"]) == {
        *(
            "id",
            "passport_no",
            "x",
            "y",
            "facing",
            "hunger",
            "thirst",
            "energy",
            "bladder",
            "health",
            "social",
        ),
        *("wallet", "inventory", "status", "is_sleeping", "sleep_started_at", "is_using_toilet"),
        *(
            "current_building",
            "employment",
            "law_breaking",
            "prison_sentence_remaining",
            "carrying_suspect_id",
        ),
    }
    last = await ada.wait(8)
    seconds = clock(last) - clock(first)
    assert last["world_time"] - first["world_time"] == pytest.approx(3 * seconds, rel=0.1)
    assert last["tick"] - first["tick"] == pytest.approx(4 * seconds, rel=0.1)


async def test_a_repeated_request_id_is_answered_ok_and_not_carried_out(city):
    (ada,) = await city.arrive({})
    assert (await ada.send({"type": "wake", "request_id": "a"}))["reason"] == "not_sleeping"
    again = await ada.send({"type": "sleep", "request_id": "a"})
    assert (again["status"], again["reason"]) == ("ok", "duplicate_request")
    assert not (await ada.me())["is_sleeping"]


async def test_refusals_have_these_codes(city):
    (ada,) = await city.arrive({})
    for kind, params, code in [
        ("fly", {}, "unknown_action"),
        ("move_to", {"target": "nowhere"}, "building_not_found"),
        ("move_to", {"x": 5, "y": 5}, "no_path_found"),
        ("speak", {"text": ""}, "invalid_text"),
        ("speak", {"text": "\N{GRINNING FACE}" * 141}, "invalid_text"),
        ("speak", {"text": "Hello.", "to": "nobody"}, "target_not_found"),
        ("inspect", {"target_id": "nobody"}, "target_not_found"),
        ("forage", {"node_id": "nowhere"}, "node_not_found"),
        ("collect_body", {"body_id": ada.id}, "body_not_found"),
        ("give", {"target_id": ada.id, "item_id": "nothing"}, "item_not_found"),
        ("submit_feedback", {"text": "Early."}, "no_pending_feedback"),
        ("inspect", {}, "missing_target_id"),
        ("consume", {}, "missing_item_id"),
        ("buy", {}, "missing_item_type"),
        ("enter_building", {}, "missing_building_id"),
    ]:
        assert await ada.reason(kind, **params) == code, kind


async def test_departing_ends_the_socket_the_token_and_the_resident(city):
    ada, bo = await city.arrive({}, {})
    await ada.go_in("station")
    await ada.do("depart")
    assert set(await ada.event("depart")) == {"x", "y"}
    assert await ada.close_code() == 1000
    again = await city.open(ada.token)
    assert ((await again.next("error"))["code"], await again.close_code()) == ("resident_dead", 4003)
    assert (await city.get(f"/api/resident-by-id/{ada.id}"))["status"] == "DEPARTED"
    assert await bo.reason("inspect", target_id=ada.id) == "target_not_found"
    assert await bo.reason("speak", text="Gone?", to=ada.id) == "target_not_found"

import asyncio
import json
import sys

import pytest

from bot import credentials
from bot.connection.config import ConnectionConfig
from bot.errors import ResidentGone, UsageProblem
from bot.fleet.members import Member, MemberFinder, MemberSpec, with_companion
from bot.fleet.names import nth_name
from bot.fleet.registration import Slot
from bot.runtime.supervisor_options import SupervisorOptions
from bot.startup import Startup
from practice_city.served import serve
from relay_client.transport.address import Server
from tests.fleet.test_fleet import kill, member
from tests.live.fakes import until

ONE, TWO, THREE = Slot("#1"), Slot("#2"), Slot("#3")
NAMED = Slot("robin quill", "Robin Quill", called="Robin")


async def fill(server, *slots):
    specs, startup = [MemberSpec(slot, SupervisorOptions(), {"key": slot.key}) for slot in slots], Startup()
    members = await asyncio.to_thread(MemberFinder(Server.parse(server.url), specs, None, startup).find)
    print(*startup.finish(), file=sys.stderr)
    return {each.traits["key"]: each.config.passport for each in members}


async def bury(server, passport):
    kill(server, passport)
    await until(lambda: not server.life(passport).alive)


async def test_only_the_missing_are_registered(server):
    first = await fill(server, ONE, NAMED)
    second = await fill(server, ONE, TWO, NAMED)
    assert first.items() < second.items()
    assert await fill(server, TWO) == {"#2": second["#2"]}
    assert len(server.city.residents) == 3
    assert server.city.by_passport(first[NAMED.key]).registration.full_name == "Robin Quill"


async def test_two_that_start_together_register_one_fleet(server):
    one, other = await asyncio.gather(fill(server, ONE, TWO), fill(server, ONE, TWO))
    assert one == other
    assert len(server.city.residents) == 2


async def test_the_dead_are_succeeded_unless_their_owner_named_them(server, capsys):
    before = await fill(server, ONE, NAMED)
    for passport in before.values():
        await bury(server, passport)
    after = await fill(server, ONE, NAMED)
    assert list(after) == ["#1"]
    assert after["#1"] not in before.values()
    assert "Give the member a new name" in capsys.readouterr().err
    with pytest.raises(ResidentGone):
        await fill(server, NAMED)


async def test_a_city_started_afresh_gets_a_fresh_fleet():
    async with serve() as old:
        await fill(old, ONE, TWO)
    async with serve(old.port) as new:
        assert list(await fill(new, TWO)) == ["#2"]
        assert len(set((await fill(new, ONE, TWO)).values())) == len(new.city.residents) == 2


async def test_in_an_outage_those_already_registered_still_start(capsys):
    async with serve() as server:
        before = await fill(server, ONE)
    assert await fill(server, ONE, TWO) == before
    assert "Going on with 1 of 2" in capsys.readouterr().err
    with pytest.raises(UsageProblem, match="Nobody was registered"):
        await fill(server, THREE)


async def test_a_renewed_token_keeps_its_place(server):
    before = await fill(server, ONE)
    city = Server.parse(server.url)
    credentials.store(credentials.Credential(before["#1"], city, server.token_for(before["#1"], 99)))
    assert await fill(server, ONE) == before


async def test_a_newer_roster_is_left_alone_and_nobody_registered(server, home):
    await fill(server, ONE)
    (path,) = home.glob("config/fleets/*.json")
    path.write_text('{"version": 2}')
    with pytest.raises(UsageProblem, match="newer"):
        await fill(server, ONE)
    assert path.read_text() == '{"version": 2}'
    assert len(server.city.residents) == 1


@pytest.mark.parametrize("damage", [b"", bytes(300), b'{"version": 1}', b"[]"])
@pytest.mark.parametrize("files", ["fleets/*.json", "credentials/*.json", "*/*.json", "fleets/*"])
async def test_damaged_files_are_set_aside_and_the_same_residents_found(server, home, capsys, files, damage):
    before = await fill(server, ONE, NAMED, TWO)
    for path in home.glob(f"config/{files}"):
        path.write_bytes(damage)
    assert await fill(server, ONE, NAMED, TWO) == before
    assert "is damaged" in capsys.readouterr().err
    assert {path.read_bytes() for path in home.glob("config/*/*.damaged-*")} == {damage}
    assert await fill(server, ONE, NAMED, TWO) == before
    assert "damaged" not in capsys.readouterr().err


async def test_one_whose_token_is_lost_is_replaced_only_once_dead(server, home, capsys):
    before = await fill(server, ONE, TWO)
    for path in home.glob(f"config/credentials/{before['#1']}.*"):
        path.write_bytes(b"")
    for _ in range(2):
        assert await fill(server, ONE, TWO) == {"#2": before["#2"]}
        assert f"no token for {before['#1']}" in capsys.readouterr().err
    await bury(server, before["#1"])
    assert await fill(server, ONE, TWO) == {"#1": "OC-0000003", "#2": before["#2"]}


async def test_after_a_reset_no_stranger_is_taken_for_a_member():
    async with serve() as old:
        await fill(old, ONE, TWO, THREE)
    async with serve(old.port) as new:
        new.register("A Stranger")
        passport, token = new.register("Ada Owner")
        credentials.store(credentials.Credential(passport, Server.parse(new.url), token, "Ada"))
        after = await fill(new, ONE, TWO, THREE)
        assert list(after.values()) == ["OC-0000003", "OC-0000004", "OC-0000005"]
        assert await fill(new, ONE, TWO, THREE) == after


@pytest.mark.parametrize("prefix", ["Nova", "nova", "St. Ölm [2]", "新", "A/B"])
async def test_any_prefix_is_kept_and_nobody_registered_twice(prefix):
    async with serve(passport_prefix=prefix) as server:
        first = await fill(server, ONE)
        assert first == await fill(server, ONE) == {"#1": f"{prefix}-0000001".replace("/", "_")}
        assert len(server.city.residents) == 1


async def test_what_an_early_release_stored_in_upper_case_still_matches(home):
    async with serve(passport_prefix="Nova") as server:
        city, (_, token) = Server.parse(server.url), server.register("Ada Alder")
        stored = {"version": 1, "server": city.url, "passport": "NOVA-0000001", "token": token}
        roster = {"version": 1, "server": city.url, "registered": 1, "places": {"#1": "NOVA-0000001"}}
        for name, content in (("credentials/NOVA-0000001.", stored), ("fleets/", roster)):
            path = home / f"config/{name}{credentials.city_key(city)}.json"
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(content))
        assert await fill(server, ONE) == await fill(server, ONE) == {"#1": "Nova-0000001"}


async def test_a_resident_keeps_the_same_companion(server):
    ada = member(server, "Ada")
    pairs = [(await asyncio.to_thread(with_companion, ada, None, Startup()))[0] for _ in range(2)]
    assert [[each.config.passport for each in pair] for pair in pairs] == [["OC-0000001", "OC-0000002"]] * 2


@pytest.mark.parametrize(("dry_run", "cure"), [(True, "--dry-run"), (False, "--server")])
def test_a_companion_needs_a_city_and_a_real_run(dry_run, cure):
    with pytest.raises(UsageProblem, match=cure):
        with_companion(Member(ConnectionConfig("OC-1", dry_run=dry_run)), None, Startup())


def test_picked_names_do_not_repeat():
    assert len({nth_name(number) for number in range(1007)}) == 1007

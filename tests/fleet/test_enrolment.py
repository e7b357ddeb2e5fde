import asyncio
import json

import pytest

from bot import credentials
from bot.connection.config import ConnectionConfig
from bot.errors import ResidentGone, UsageProblem
from bot.fleet import enrolment
from bot.fleet.companion import with_companion
from bot.fleet.enrolment import Place
from bot.fleet.fleet import Member
from bot.fleet.names import nth_name
from practice_city.served import serve
from relay_client.transport.address import Server
from tests.fleet.test_fleet import kill, member
from tests.live.fakes import until

ONE, TWO, THREE = Place("#1"), Place("#2"), Place("#3")
NAMED = Place("robin quill", "Robin Quill")


async def enrol(server, *places):
    hookups = await asyncio.to_thread(enrolment.enrol, Server.parse(server.url), places)
    return {key: config.passport for key, config in hookups.items()}


async def bury(server, passport):
    kill(server, passport)
    await until(lambda: not server.life(passport).alive)


async def test_only_the_missing_are_registered(server):
    first = await enrol(server, ONE, NAMED)
    second = await enrol(server, ONE, TWO, NAMED)
    assert first.items() < second.items()
    assert await enrol(server, TWO) == {"#2": second["#2"]}
    assert len(server.city.residents) == 3
    assert server.city.by_passport(first[NAMED.key]).papers.full_name == "Robin Quill"


async def test_two_that_start_together_register_one_fleet(server):
    one, other = await asyncio.gather(enrol(server, ONE, TWO), enrol(server, ONE, TWO))
    assert one == other
    assert len(server.city.residents) == 2


async def test_the_dead_are_succeeded_unless_their_owner_named_them(server, capsys):
    before = await enrol(server, ONE, NAMED)
    for passport in before.values():
        await bury(server, passport)
    after = await enrol(server, ONE, NAMED)
    assert list(after) == ["#1"]
    assert after["#1"] not in before.values()
    assert "Give the member a new name" in capsys.readouterr().err
    with pytest.raises(ResidentGone):
        await enrol(server, NAMED)


async def test_a_city_started_afresh_gets_a_fresh_fleet():
    async with serve() as old:
        await enrol(old, ONE, TWO)
    async with serve(old.port) as new:
        assert list(await enrol(new, TWO)) == ["#2"]
        assert len(set((await enrol(new, ONE, TWO)).values())) == len(new.city.residents) == 2


async def test_in_an_outage_those_already_registered_still_start(capsys):
    async with serve() as server:
        before = await enrol(server, ONE)
    assert await enrol(server, ONE, TWO) == before
    assert "Going on with 1 of 2" in capsys.readouterr().err
    with pytest.raises(UsageProblem, match="Nobody was registered"):
        await enrol(server, THREE)


async def test_a_renewed_token_keeps_its_place(server):
    before = await enrol(server, ONE)
    city = Server.parse(server.url)
    credentials.store(credentials.Credential(before["#1"], city, server.token_for(before["#1"], 99)))
    assert await enrol(server, ONE) == before


@pytest.mark.parametrize(("content", "complaint"), [({"version": 2}, "newer"), ({"version": 1}, "damaged")])
async def test_a_ledger_that_cannot_be_read_is_left_alone_and_nobody_registered(
    server, home, content, complaint
):
    await enrol(server, ONE)
    (path,) = home.glob("config/fleets/*.json")
    path.write_text(json.dumps(content))
    with pytest.raises(UsageProblem, match=complaint):
        await enrol(server, ONE)
    assert json.loads(path.read_text()) == content
    assert len(server.city.residents) == 1


async def test_a_resident_keeps_the_same_companion(server):
    ada = member(server, "Ada")
    pairs = [await asyncio.to_thread(with_companion, ada) for _ in range(2)]
    assert [[each.config.passport for each in pair] for pair in pairs] == [["OC-0000001", "OC-0000002"]] * 2


@pytest.mark.parametrize(("dry_run", "cure"), [(True, "--dry-run"), (False, "--server")])
def test_a_companion_needs_a_city_and_a_real_run(dry_run, cure):
    with pytest.raises(UsageProblem, match=cure):
        with_companion(Member(ConnectionConfig("OC-1", dry_run=dry_run)))


def test_picked_names_do_not_repeat():
    assert len({nth_name(number) for number in range(1007)}) == 1007

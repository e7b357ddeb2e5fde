import asyncio
from collections import defaultdict

import pytest

from bot.connection.config import ConnectionConfig
from bot.errors import ResidentGone, TokenRefused, UsageProblem
from bot.fleet.broadcast import Broadcast
from bot.fleet.fleet import Fleet
from bot.fleet.members import Member
from bot.plugins.source import PolicySource
from bot.recording.replay import replay
from bot.runtime.supervisor_options import SupervisorOptions
from policies import Decision, Signal
from relay_client import State
from relay_client.transport.address import Server
from tests.live.fakes import running, until


class Notebook:
    def __init__(self):
        self.frames, self.notices = defaultdict(int), defaultdict(list)
        self.sent, self.received = defaultdict(list), defaultdict(list)

    def stepped(self, passport, message, decision, mind):
        self.frames[passport] += isinstance(message, State)
        self.sent[passport] += [signal for signal in decision.signals if signal.topic.startswith("team.")]
        if isinstance(message, Signal):
            self.received[passport] += [Signal(*note) for note in message.data["notes"]]

    def noticed(self, passport, kind, text):
        self.notices[passport].append(kind)

    async def sees_frames(self, *passports):
        before = dict(self.frames)
        await until(lambda: all(self.frames[each] > before.get(each, 0) + 3 for each in passports))


def member(server, name, token=None, **supervision):
    passport, issued = server.register(name)
    return Member(
        ConnectionConfig(passport, Server.parse(server.url), lambda: token or issued),
        SupervisorOptions(**supervision),
    )


def kill(server, passport):
    server.set_needs(passport, health=0.001, thirst=0, hunger=0)


async def test_a_note_reaches_every_other_member_and_not_its_sender(server):
    notebook = Notebook()
    with Fleet([member(server, name) for name in ("Ada", "Bo", "Cy")], [notebook]) as fleet:
        ada, bo, cy = fleet.residents
        async with running(fleet.live()):
            note = (await until(lambda: notebook.sent[ada]))[0]
            await until(lambda: note in notebook.received[bo] and note in notebook.received[cy])
    assert not any(got.data is note.data for got in notebook.received[ada])
    assert all(signal.topic.startswith("team.") for signal in notebook.received[bo])


async def test_a_long_round_reaches_everybody_once_and_lets_frames_in_between():
    broadcast, order = Broadcast(), []

    def receiver(name):
        def receive(signal):
            order.append(name)
            if name == "1":
                asyncio.get_running_loop().call_soon(order.append, "frame")
                del broadcast.receivers["24"]

        return receive

    broadcast.receivers = {str(number): receiver(str(number)) for number in range(30)}
    broadcast.stepped("0", None, Decision(signals=(Signal("team.seen", {}),)), None)
    await until(lambda: "29" in order)
    assert order.index("frame") < order.index("29")
    assert [name for name in order if name != "frame"] == [str(n) for n in range(1, 30) if n != 24]


async def test_of_two_claims_made_at_once_only_the_first_is_heard():
    broadcast, heard = Broadcast(), {"ada": [], "bo": []}
    broadcast.receivers = {name: rounds.append for name, rounds in heard.items()}
    claim = Signal("team.claim", {"key": "spring", "seconds": 60})
    for name in heard:
        broadcast.stepped(name, None, Decision(signals=(claim,)), None)
    await until(lambda: heard["bo"])
    assert heard == {"ada": [], "bo": [Signal("team.post", {"notes": [list(claim)]})]}
    await asyncio.sleep(0)
    broadcast.stepped("bo", None, Decision(signals=(claim,)), None)
    await until(lambda: heard["ada"])


async def test_a_death_and_a_refused_token_leave_the_others_alone(server):
    notebook = Notebook()
    members = [member(server, "Ada"), member(server, "Bo"), member(server, "Cy", token="wrong")]
    with Fleet(members, [notebook]) as fleet:
        ada, bo, cy = fleet.residents
        async with running(fleet.live()) as life:
            await notebook.sees_frames(ada, bo)
            kill(server, ada)
            await until(lambda: "gone" in notebook.notices[ada] and "token_refused" in notebook.notices[cy])
            await notebook.sees_frames(bo)
            kill(server, bo)
            with pytest.raises(TokenRefused):
                await asyncio.wait_for(life, 20)


async def test_the_fleet_ends_as_gone_when_the_last_member_dies(server):
    with Fleet([member(server, "Ada")]) as fleet:
        kill(server, *fleet.residents)
        with pytest.raises(ResidentGone):
            await asyncio.wait_for(fleet.live(), 20)


async def test_a_member_whose_loop_breaks_is_started_again(server, monkeypatch):
    monkeypatch.setattr("bot.fleet.fleet._RESTART_SECONDS", 0)
    notebook = Notebook()
    with Fleet([member(server, "Ada"), member(server, "Bo")], [notebook]) as fleet:
        broken = next(iter(fleet.residents.values()))

        async def break_once():
            del broken.live
            raise RuntimeError("a bug")

        broken.live = break_once
        async with running(fleet.live()):
            await notebook.sees_frames(*fleet.residents)


async def test_a_plugin_that_fails_is_set_aside_for_its_member_only(server, tmp_path):
    plugin = tmp_path / "brittle.py"
    plugin.write_text(
        "from policies import behaviour, survivor\n"
        "@behaviour(score=lambda now: 1 / 0)\n"
        "def fail(now):\n    yield\n"
        "policy = survivor.with_(fail)\n"
    )
    notebook = Notebook()
    sources = {"Ada": PolicySource(str(plugin)), "Bo": PolicySource("forager")}
    with Fleet(
        [member(server, name, source=source) for name, source in sources.items()], [notebook]
    ) as fleet:
        async with running(fleet.live()):
            await notebook.sees_frames(*fleet.residents)
        assert [supervisor.mind.policy.name for supervisor in fleet.supervisors.values()] == [
            "survivor",
            "forager",
        ]


async def test_a_fleet_that_cannot_start_holds_nobodys_lock(server):
    ada = member(server, "Ada")
    with (
        pytest.raises(UsageProblem, match="no policy"),
        Fleet([ada, member(server, "Bo", source=PolicySource("x"))]),
    ):
        pass
    with Fleet([ada]), pytest.raises(UsageProblem, match="already running"), Fleet([ada]):
        pass


@pytest.mark.slow
async def test_a_fleet_of_five_lives_in_the_served_city_and_each_recording_replays_alone(server, tmp_path):
    server.speed = 200
    members = [member(server, f"Member {n}", record_to=tmp_path / "life.jsonl.gz") for n in range(5)]
    with Fleet(members) as fleet:
        residents = [server.city.by_passport(passport) for passport in fleet.residents]
        async with running(fleet.live()):
            await until(lambda: all(server.life(each).hours_alive > 0.4 for each in fleet.residents), 90)
            await until(lambda: all(r.tally.spent or r.tally.forages for r in residents), 90)
        for resident in residents:
            others = {each.id for each in residents} - {resident.id}
            assert set(fleet.supervisors[resident.passport_no].mind.now.memory.team.mates) == others
    for passport in fleet.residents:
        assert server.life(passport).final_health > 95
        moments = list(replay(tmp_path / f"{passport}-life.jsonl.gz", None, pytest.fail))
        assert any(isinstance(m.message, Signal) and m.message.topic == "team.post" for m in moments)
        assert not any(moment.differs for moment in moments)
        assert sum(moment.recorded is not None for moment in moments) > 50

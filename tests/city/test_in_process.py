from itertools import pairwise

import pytest

from practice_city import lifecycle
from practice_city.in_process import DirectClient, RelayClient, Reply
from practice_city.resident import Registration
from relay_client.messages import ActionResult, InspectResult, Welcome
from relay_client.state import State
from tests.city.staging import HOUR, NOON, Actor, new_city, wait


class Scripted:
    """Sends its orders with the first frame, and always asks to look again after the same time."""

    def __init__(self, city, client=DirectClient, orders=(), look_again_in=100, **options):
        self.orders, self.look_again_in, self.received = list(orders), look_again_in, []
        self.resident = lifecycle.admit(city, Registration("Ada Tester", "Ada"))
        self.resident.train_at = None
        self.resident.body.levels[0] = 90
        client(city, self.resident, self, **options)

    def receive(self, message, at):
        self.received.append((at - NOON, message))
        if not isinstance(message, State):
            return Reply()
        orders, self.orders = self.orders, []
        return Reply(orders, self.look_again_in)

    def times(self, kind):
        return [at for at, message in self.received if isinstance(message, kind)]


def test_a_player_gets_frames_only_when_it_asks():
    city = new_city()
    ada = Scripted(city)
    wait(city, 250)
    assert isinstance(ada.received[0][1], Welcome)
    assert ada.times(State) == [0.25, 100.25, 200.25]


def test_news_brings_a_frame_at_the_next_tick():
    city = new_city()
    ada, bo = Scripted(city, orders=[{"type": "list_jobs"}]), Actor(city, "Bo")
    wait(city, 10.1)
    bo.put(*ada.resident.place)
    bo.say("Hello!")
    wait(city, 10)
    bo.do("trade", target_id=ada.resident.id, offer_quid=1)
    wait(city, 1)
    assert ada.times(ActionResult) == [0.5]
    assert ada.times(State) == [0.25, 0.5, 10.25, 20.25]


def test_every_tick_gives_four_frames_a_second():
    city = new_city()
    ada = Scripted(city, every_tick=True)
    wait(city, 10)
    assert len(ada.times(State)) == 40


def test_frames_stop_at_death():
    city = new_city()
    ada = Scripted(city, look_again_in=HOUR)
    wait(city, 24 * HOUR)
    died_at, last = ada.received[-1]
    assert (last.event, max(ada.times(State)) < died_at) == ("death", True)


def test_the_stock_relay_loses_frames_drops_some_messages_and_takes_two_actions_a_second():
    city = new_city(dialect="published")
    ada = Scripted(city, RelayClient, [{"type": "list_jobs"}] * 5, look_again_in=0)
    ada.orders.append({"type": "inspect", "params": {"target_id": ada.resident.id}})
    wait(city, 500)
    assert len(ada.times(State)) / 2000 == pytest.approx(0.9, abs=0.02)
    assert [later - sooner for sooner, later in pairwise(ada.times(ActionResult))] == [0.5] * 4
    assert ada.times(Welcome | InspectResult) == []

import time

from bot.pilot.chores import Rota


def test_after_a_chore_the_others_wait_briefly_and_the_one_who_did_it_need_not():
    rota = Rota()
    assert rota.is_open_to("bo", time.monotonic())
    with rota.turn("ada"):
        time.sleep(0.01)
        done = time.monotonic()
    assert rota.is_open_to("ada", done)
    assert not rota.is_open_to("bo", done + 0.03)
    assert rota.is_open_to("bo", time.monotonic() + 0.2)

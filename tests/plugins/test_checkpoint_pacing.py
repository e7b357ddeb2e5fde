import time

from bot.runtime.checkpoint_pacing import CheckpointPacer


def test_after_a_chore_the_others_wait_briefly_and_the_one_who_did_it_need_not():
    pacer = CheckpointPacer()
    assert pacer.is_open_to("bo", time.monotonic())
    with pacer.turn("ada"):
        time.sleep(0.01)
        done = time.monotonic()
    assert pacer.is_open_to("ada", done)
    assert not pacer.is_open_to("bo", done + 0.03)
    assert pacer.is_open_to("bo", time.monotonic() + 0.2)

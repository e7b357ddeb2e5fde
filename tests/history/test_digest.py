import asyncio
from datetime import datetime, time, timedelta

from bot.history.digest import next_due, send_digests
from tests.dashboard.rig import until
from tests.history.rig import Run


def test_it_is_next_due_today_or_else_tomorrow():
    morning = datetime(2026, 3, 1, 8)
    assert next_due(time(8), morning.timestamp() - 1) == morning.timestamp()
    assert next_due(time(8), morning.timestamp()) == datetime(2026, 3, 2, 8).timestamp()


async def test_a_towns_digest_is_one_alert_that_begins_with_the_worst():
    run, sent = Run(0), []
    lives = [run.life(f"OC-{number}", f"Picker {number}") for number in range(30)]
    for number, life in enumerate(lives):
        life.frame()
        life.frame(employment={"job": f"Clerk {number}"})
    lives[7].event("death", cause="starvation")
    soon = (datetime.now() + timedelta(seconds=0.3)).time()
    sending = asyncio.create_task(send_digests(soon, run.history, sent.append, None))
    (alert,) = await until(lambda: sent)
    sending.cancel()
    await run.history.close()
    assert alert.transcript.startswith("The town has the day's news. Picker 7 has died.")
    assert "Picker 7 died of starvation." in alert.transcript and alert.transcript.endswith(".")

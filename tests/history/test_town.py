import json

from policies.inputs import Signal
from tests.dashboard.rig import said
from tests.history.rig import Run, events, report


async def test_a_towns_news_tells_a_gathering_and_a_rumour_once_for_all_who_shared_it():
    run = Run(0)
    for name in ("Di", "Cy", "Bo"):
        life = run.life(f"OC-{name}", name)
        life.frame(Signal("diary", {"kind": "gathering", "text": "Went to Ada's gathering at the hall."}))
        life.frame(Signal("diary", {"kind": "rumour", "text": "Heard that Ada found work.", "name": name}))
    await run.history.close()
    assert "Bo, Cy and Di went to Ada's gathering at the hall.\n" in report().output
    assert "Bo, Cy and Di heard that Ada found work.\n" in report().output


async def test_a_friendship_is_news_when_it_begins_and_still_stands_a_day_later():
    run = Run(2 * 86400)
    ada, bo = run.life("OC-1", "Ada"), run.life("OC-2", "Bo")
    for life, other in ((ada, "Bo"), (bo, "Ada")):
        life.frame(said(other, "Hello."))
        run.history.review()
        for _ in range(2):
            life.event("gift_received", from_id=other.lower(), from_name=other, item_type="bread")
            life.frame()
    run.clock.now += 60
    run.history.review()
    await run.history.close()
    (news,) = events("--since", "3d", "--passport", "OC-1", kind="friend")
    assert news.startswith("Grew fond of Bo")
    assert "Grew fond" not in report().output and report().output.count("like each other") == 1
    assert "Ada is fond of Bo." in report("--passport", "OC-1").output
    (resident,) = json.loads(report("--json", "--passport", "OC-2").output)["residents"]
    assert [(like["name"], like["feeling"]) for like in resident["likes"]] == [("Ada", "friend")]

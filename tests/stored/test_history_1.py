"""history-1/ holds version 1 of the history. It must always open, so never edit or remake it."""

import json
import shutil
from pathlib import Path

from tests.history.rig import report


def test_a_stored_history_opens_whole(home):
    shutil.copytree(Path(__file__).with_name("history-1"), home / "data")
    (robin,) = json.loads(report("--json", "--since", "9999w").output)["residents"]
    assert (robin["passport"], robin["state"], robin["job"]) == ("OC-0000001", "dead", "Hall Clerk")
    kinds = ["arrived", "job", "met", "speech", "speech", "outage", "death"]
    assert [event["kind"] for event in robin["events"]] == kinds
    assert robin["events"][3]["text"] == 'Ada to Robin: "Any bread?"'
    assert (robin["events"][5]["time"], robin["events"][5]["seconds"]) == ("2026-12-25T12:10:05Z", 600)
    assert [sample["thirst"] for sample in robin["needs"]] == [70, 68]

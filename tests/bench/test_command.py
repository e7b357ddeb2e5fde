import json
import subprocess

import pytest

from tests.support import OTRA_BOT

pytestmark = pytest.mark.slow
PLUGIN = """
from policies import decides

@decides
def policy(now):
    print("thinking")
    {}
"""


def bench(*arguments):
    return subprocess.run(
        [*OTRA_BOT, "bench", *map(str, arguments)], capture_output=True, text=True, timeout=200
    )


def runs_of(*arguments):
    done = bench(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return [{**run, "cpu_seconds": 0} for run in json.loads(done.stdout)["runs"]]


def test_policies_play_the_same_seeds_and_the_number_of_processes_changes_nothing():
    arguments = ("--policy", "idle", "--policy", "survivor", "--seeds", 2, "--first-seed", 7, "--hours", 1)
    runs = runs_of(*arguments, "--jobs", 2)
    played = [(run["policy"], run["scenario"], run["seed"], run["hours"]) for run in runs]
    assert played == [(policy, "town", seed, 1) for policy in ("idle", "survivor") for seed in (7, 8)]
    assert {"alive", "min_health", "accidents", "collapses", "offences", "refused", "otra_score"} < set(
        runs[0]
    )
    assert runs[0]["actions"] == 0 < runs[2]["actions"]
    assert runs_of(*arguments, "--jobs", 1) == runs


def test_the_table_of_a_crowd_shows_survivors_and_intervals():
    table = bench("--scenario", "crowd", "--count", 3, "--seeds", 2, "--hours", 0.5, "--jobs", 1).stdout
    rows = [" ".join(line.split()) for line in table.splitlines()]
    assert {"survival 2/2 (34-100%)", "survivors 3.0", "lowest final health 100.0"} < set(rows)
    assert "±" in table


def test_the_lifeguard_is_off_unless_asked_for():
    arguments = ("--policy", "idle", "--seeds", 1, "--hours", 14)
    assert [runs_of(*arguments, *flag)[0]["alive"] for flag in ((), ["--lifeguard"])] == [False, True]


def test_what_a_plugin_prints_stays_out_of_the_json(tmp_path):
    (tmp_path / "noisy.py").write_text(PLUGIN.format("return None"))
    assert runs_of("--policy", tmp_path / "noisy.py", "--seeds", 1, "--hours", 0.01)[0]["alive"]


def test_a_plugin_that_raises_ends_the_bench_with_its_file_and_line(tmp_path):
    (tmp_path / "broken.py").write_text(PLUGIN.format("return 1 / 0"))
    done = bench("--policy", tmp_path / "broken.py", "--policy", "survivor", "--hours", 5000, "--jobs", 2)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "broken.py, line 7: ZeroDivisionError" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (("--count", 5), "--scenario crowd"),
        (("--policy", "survivr"), "Did you mean survivor"),
        (("--set", "no_such_key=1"), "no_such_key"),
        (("--hours", "nan"), "not a number"),
    ],
)
def test_bad_usage_names_the_cure(arguments, cure):
    done = bench(*arguments)
    assert (done.returncode, cure in done.stderr) == (2, True)

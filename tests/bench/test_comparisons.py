import json

import pytest
from click.testing import CliRunner

from bot import cli
from bot.bench import play
from bot.bench.differences import differences
from bot.bench.variants import variants
from bot.errors import UsageProblem
from bot.testing import ask, run_day, state
from policies import decides, idle
from policies.tasks import add_task, vocabulary
from practice_city.scenarios import Scenario

PATRON = """
from policies import Settings, behaviour, idle, wait

class Mine(Settings):
    alms: int = 1
    motto: str = ""

@behaviour(score=0.5)
def donate(now):
    now.count("alms [paid]", now.settings.alms)
    yield from wait(now, minutes=60)

policy = idle.with_(donate).with_settings(Mine())
"""


@pytest.fixture
def patron(tmp_path):
    (tmp_path / "patron.py").write_text(PATRON)
    return str(tmp_path / "patron.py")


def bench(*arguments):
    result = CliRunner().invoke(cli.command, ["bench", "--hours=0.01", "--jobs=1", *arguments])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_setting_reaches_the_policies_that_have_it(patron, tmp_path):
    (tmp_path / "all.toml").write_text("Alms = 9\nmotto = 'give'\nreserve-hours = 3")
    found = variants(["survivor", patron], ["alms=5"], tmp_path / "all.toml", [])
    assert {label: source.settings for label, source in found.items()} == {
        "survivor": {"reserve_hours": 3},
        "patron": {"alms": "5", "motto": "give", "reserve_hours": 3},
    }


def test_sweeps_make_every_combination_and_keep_lists_and_quoted_text_whole(patron):
    sweeps = ["ALMS=1, 2,1,", 'motto="a, b",c', 'supports=["x","y"],["z"]']
    found = variants(["idle", patron, "citizen"], ["alms=7"], None, sweeps)
    assert [tuple(source.settings.values()) for source in found.values()] == [
        (),
        *((alms, motto) for alms in "12" for motto in ("a, b", "c")),
        (["x", "y"],),
        (["z"],),
    ]
    assert list(found)[2] == "patron alms=1 motto=c"


@pytest.mark.parametrize(
    ("assignments", "sweeps", "complaint"),
    [
        (["arms=5"], [], "--set: arms: unknown key. Did you mean alms?"),
        ([], ["arms=1,2"], "--sweep: arms: unknown key. Did you mean alms?"),
        ([], ["alms=1,many"], "--sweep: alms: it should be a valid integer"),
        ([], ["alms"], "is not key=a,b,c"),
        ([], [f"{key}={','.join(map(str, range(20)))}" for key in ("alms", "motto")], "over 200"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_played(patron, assignments, sweeps, complaint):
    with pytest.raises(UsageProblem) as refusal:
        variants(["survivor", patron], assignments, None, sweeps)
    assert complaint in str(refusal.value)


def test_own_figures_and_differences_are_in_the_json_and_the_table(patron):
    arguments = ("--policy=idle", "--policy", patron, "--sweep=alms=2,5", "--seeds=2")
    printed = json.loads(bench(*arguments, "--json"))
    last = printed["runs"][-1]
    assert (last["settings"], last["own_figures"]) == ({"alms": 5}, {"alms [paid]": 5})
    assert [
        (each["policy"], each["against"], each["figures"]["own_figures.alms [paid]"]["mean"])
        for each in printed["differences"]
    ] == [("patron alms=2", "idle", 2), ("patron alms=5", "idle", 5)]
    rows = {" ".join(line.split()) for line in bench(*arguments).splitlines()}
    assert {"own: alms [paid] 0.0 2.0 5.0", "own: alms [paid] +2.0 ± 0.0 * +5.0 ± 0.0 *"} < rows


def test_columns_that_do_not_fit_go_into_another_table(patron):
    table = bench("--policy", patron, "--sweep=alms=1,2,3,4,5,6,7", "--seeds=1")
    rows = [line.split()[3:] for line in table.splitlines() if "own:" in line and "+" not in line]
    assert len(rows) > 1 and [float(cell) for row in rows for cell in row] == [1, 2, 3, 4, 5, 6, 7]


def test_pairing_finds_a_small_difference_among_large_luck():
    def runs(policy, wallets, shares):
        return [
            {"scenario": "town", "policy": policy, "seed": seed, "wallet": wallet, "answered_share": share}
            for seed, (wallet, share) in enumerate(zip(wallets, shares, strict=True))
        ]

    (found,) = differences(
        runs("a", [0, 100, 200], [1, None, None]) + runs("b", [4, 105, 206], [0.5, 1, None])
    )
    assert found["figures"] == {
        "wallet": pytest.approx({"mean": 5, "low": 2.516, "high": 7.484, "seeds": 3}, abs=0.001),
        "answered_share": {"mean": -0.5, "low": None, "high": None, "seeds": 1},
    }


def test_counting_sends_nothing_and_is_bounded():
    def counting(amount):
        return decides(lambda now: [now.count(f"at {now.time}", amount)][0])

    assert ask(counting(1), state()).signals == ()
    figures = play(counting(1), Scenario(neighbours=0), hours=0.05).own_figures
    assert (len(figures), sum(figures.values())) == (101, pytest.approx(180, abs=2))
    with pytest.raises(TypeError, match="finite number"):
        ask(counting(float("nan")), state())


def test_tasks_are_counted():
    @decides
    def busy(now):
        if not now.notes:
            now.notes["asked"] = True
            add_task(now, vocabulary.parse_task({"kind": "go", "target": "bank"}))

    figures = play(busy, Scenario(neighbours=0), hours=0.2).figures()
    assert (figures["tasks_done"], figures["tasks_failed"]) == (1, 0)


@pytest.mark.slow
def test_left_alone_paupers_die_and_loiterers_offend():
    run = run_day(idle, "troubled", hours=18)
    kinds = [(each.registration.script, each) for each in run.city.residents.values()]
    assert [kind for kind, each in kinds if kind and not each.is_alive] == ["pauper", "pauper"]
    assert run.figures()["neighbour_deaths"] == 2
    assert all(each.tally.offences for kind, each in kinds if kind == "loiterer")

import json

import pytest
from click.testing import CliRunner

from bot import cli
from bot.bench import play
from bot.bench.scenario_file import BUILT_IN, load_scenario
from bot.errors import UsageProblem
from bot.testing import run_day
from policies.baselines import idle
from policies.builtin import survivor
from relay_client.messages import Welcome
from relay_client.state import State

WHOLE = """
neighbours = ["talker", "officer"]

[rules]
passport_prefix = "Nova"
price_factor = 2

[prices]
water = 7

[body]
thirst = 80
health = 60
wallet = 50
items = { bread = 2 }
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


def event(kind, **keys):
    return "\n".join(
        ["[[events]]", f'kind = "{kind}"', *(f"{k} = {json.dumps(v)}" for k, v in keys.items()), ""]
    )


def inputs_by_hour(policy, path, hours, seed=1):
    seen = []

    def wrap(mind):
        def step(message, at):
            seen.append((at / 3600 - 2, message))
            return mind.step(message, at)

        return step

    play(policy, path, seed, hours, wrap=wrap)
    return seen


def test_a_file_sets_rules_prices_neighbours_and_the_starting_body(write):
    run = run_day(idle, write(WHOLE), hours=0.001)
    city, (me,), (life,) = run.city, run.residents, run.lives
    assert (run.scenario, me.passport_no, city.price("water"), city.price("bread")) == (
        "mine",
        "Nova-0000003",
        7,
        6,
    )
    assert [resident.registration.script for resident in city.living()] == ["talker", "officer", None]
    assert (me.wallet, me.count("bread"), life.lowest_needs["health"]) == (50, 2, 60)
    assert life.lowest_needs["thirst"] == pytest.approx(80, abs=0.1)


def test_a_file_is_read_however_it_was_saved_or_spelt(write):
    typed = (
        WHOLE.replace("[rules]", "[Rules]").replace("price_factor", "Price-Factor").replace("water", "Water")
    )
    typed = "\ufeff" + typed.replace('"talker"', '" Talker"').replace("\n", "\r\n")
    assert load_scenario(write(typed, "other/mine.TOML")) == load_scenario(write(WHOLE))


def test_a_file_names_and_sizes_its_run_and_is_told_of_an_event_that_never_comes(write):
    text = 'name = "Dear"\ncount = 2\nhours = 0.01\nneighbours = 0\n[rules]\nprice_factor = 1.5\n'
    path = write(text + event("price_change", at="0", factor=2) + event("outage", at=5))
    result = CliRunner().invoke(cli.command, ["bench", f"--scenario={path}", "--seeds=1", "--json"])
    (run,) = json.loads(result.stdout)["runs"]
    assert (run["scenario"], run["count"], run["hours"]) == ("Dear", 2, 0.01)
    assert result.stderr == "Note: Dear: event 2 comes after the run's 0.01 hours. Try --hours.\n"
    assert run_day(idle, path, hours=1).city.price("water") == 6


def test_a_shortage_and_a_price_change_last_their_hours_and_may_overlap(write):
    events = event("shortage", of=["water", "fresh_spring"], at=1, hours=2)
    events += event("shortage", of="water", at=2, hours=0.1) + event(
        "price_change", of="bread", factor=1.5, at=1, hours=2
    )
    scenario = load_scenario(write("neighbours = 0\n" + events))
    city, seen = scenario.build(1), []
    scenario.schedule_events(city, [])
    for hours in (0.9, 2.9, 3.7):
        city.clock.run_until((2 + hours) * 3600)
        uses = [city.nodes[node].uses(city.clock.now) for node in ("fresh_spring_1", "berry_bush_1")]
        seen.append((city.stock["water"], city.stock["bread"], city.price("bread"), *uses))
    assert seen == [(10, 10, 3, 2, 2), (0, 10, 5, 0, 2), (10, 10, 3, 2, 2)]


def test_in_an_outage_nothing_arrives_and_a_welcome_ends_it(write):
    seen = inputs_by_hour(idle, write(event("outage", at=0.1, hours=0.2, again_after=0.1)), 0.65)
    assert [round(at, 3) for at, message in seen if isinstance(message, Welcome)] == [0, 0.3, 0.6]
    assert not [at for at, _ in seen if 0.101 < at < 0.3 or 0.401 < at < 0.6]
    assert isinstance(seen[-1][1], State)


def test_the_seed_and_not_the_policy_decides_when_events_come(write):
    path = write(event("outage", at=[0.01, 0.1], hours=[0.01, 0.1]))

    def welcomes(policy, seed):
        return [
            at for at, message in inputs_by_hour(policy, path, 0.21, seed) if isinstance(message, Welcome)
        ]

    assert welcomes(idle, 1) == welcomes(survivor, 1) != welcomes(idle, 2)


def test_lost_actions_never_reach_the_city(write):
    path = write(event("lost_actions", share=1, at=0, hours=0.1))
    assert play(survivor, path, hours=0.1).actions == 0 < play(survivor, path, hours=0.2).actions


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("neighbors = 3", "neighbors: unknown key. Did you mean neighbours?"),
        ("neighbours = 999", "neighbours: give a number up to 200"),
        ('neighbours = ["walker"]', "neighbours: 'walker' is not known. Did you mean talker?"),
        ("[rules]\napetite = 2", "[rules]: apetite: unknown key. Did you mean appetite?"),
        ("[rules]\nappetite = nan", "[rules]: appetite: it should be a finite number"),
        ("[prices]\ncaviar = 2", "'caviar' is not known. Use one of: bread, water"),
        ("[body]\nthirst = 101", "[body]: thirst: it is too large. Use 100 or less."),
        (event("flood", at=1, hours=1), "event 1: kind: 'flood' is not known. Use one of: shortage"),
        (event("shortage", at=1, hours=1), "event 1: of: it is missing. Add it."),
        (event("outage", at="noon", hours=1), "event 1: at: it must be a number of hours"),
        (
            event("outage", at=1, hours=[2, 1]),
            "event 1: hours: use hours from 0.001 to 10,000, the smaller first.",
        ),
        (event("outage", at=1, hours=1, again_after=0), "event 1: again_after: use hours from 0.001"),
        ("[events]", "events: begin each with [[events]]"),
        ("appetite = 2", "appetite: it is in the wrong place. Put it under [rules]."),
        (event("outage", at=1, neighbours=2), "neighbours: it is in the wrong place. Put it at the top"),
        ("[[events]]\nat = 1", "event 1: kind: it is missing. Use one of: shortage"),
        ("[body]\nthirst = true", "thirst: it must be a number"),
        ("[prices]\nwater = 2.5", "prices.water: it must be a whole number"),
        ("", "sets nothing. Add a line"),
        ("version = 2", "version: that is not known. Use 1."),
    ],
)
def test_a_mistake_is_refused_with_its_key_and_the_cure(write, text, complaint):
    with pytest.raises(UsageProblem, match=r"mine\.toml") as refusal:
        load_scenario(write(text))
    assert complaint in str(refusal.value)


def test_every_built_in_scenario_loads_and_an_unknown_name_lists_them():
    assert [load_scenario(name.upper()).name for name in BUILT_IN] == list(BUILT_IN)
    with pytest.raises(ValueError, match="one of: bridge, crowd, drought"):
        run_day(idle, "twon")


def test_the_command_plays_files_and_tells_two_of_one_name_apart(write):
    crowd = write("crowd = true\nneighbours = 0", "town.toml")
    chosen = ["--scenario", "town", "--scenario", str(crowd), "--scenario", "Town", "--count", "2"]
    result = CliRunner().invoke(
        cli.command, ["bench", *chosen, "--seeds=1", "--hours=0.01", "--jobs=1", "--json"]
    )
    assert [(run["scenario"], run["count"]) for run in json.loads(result.stdout)["runs"]] == [
        ("town", 1),
        (str(crowd), 2),
    ]

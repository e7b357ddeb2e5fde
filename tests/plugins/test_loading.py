import json
import subprocess
import sys

import pytest

from bot.errors import UsageProblem
from bot.plugins.loader import load, load_policy
from bot.plugins.source import PolicySource
from policies import forager
from tests.plugins.support import otra_bot, plugin


def refusal(spec, *assignments, file=None):
    with pytest.raises(UsageProblem) as caught:
        load(PolicySource.parse(str(spec), assignments, file))
    return caught.value.message


@pytest.mark.parametrize("spec", ["forager", " Forager ", "policies.builtin:forager"])
def test_a_built_in_loads_by_name_or_by_module(spec):
    assert load_policy(spec) is forager


@pytest.mark.parametrize("spec", ["waltz.py", "./waltz.py:policy", "waltz:policy"])
def test_a_plugin_loads_from_its_file_or_module_and_takes_its_name(spec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delitem(sys.modules, "waltz", raising=False)
    plugin(tmp_path / "waltz.py")
    policy = load_policy(spec)
    assert policy.name == "waltz"
    assert {"dance", "drink"} <= policy.names


def test_a_plugin_imports_the_file_beside_it(tmp_path):
    (tmp_path / "beside_it.py").write_text("from policies import idle\nmine = idle.named('mine')")
    (tmp_path / "p.py").write_text("from beside_it import mine")
    assert load_policy(str(tmp_path / "p.py")).name == "mine"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_plugin_saved_on_windows_loads(tmp_path, encoding):
    path = plugin(tmp_path / "p.py")
    path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    assert "dance" in load_policy(str(path)).names


def test_an_unknown_name_suggests_the_nearest_or_the_file_of_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plugin(tmp_path / "owl.py")
    assert "Did you mean survivor?" in refusal("survivr")
    assert "Did you mean owl.py?" in refusal("owl")
    assert "no module 'nowhere'" in refusal("nowhere:policy")
    assert "Cannot read" in refusal("absent.py")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = 1\ndef broken(:\n", "p.py, line 2: SyntaxError"),
        ("\n\nimport no_such_library\n", "p.py, line 3: ModuleNotFoundError"),
        ("import sys\nsys.exit(3)\n", "p.py, line 2: SystemExit: 3"),
        ("from policies import survivor\nsurvivor.without('wrok')\n", "p.py, line 2: ValueError"),
        ("", "has no `policy`"),
        ("policy = 7", "not a Policy"),
        ("from policies import Policy\npolicy = Policy('x', (print,))", "only behaviours"),
    ],
)
def test_a_plugin_that_cannot_load_is_refused_with_its_file_and_line(tmp_path, code, expected):
    (tmp_path / "p.py").write_text(code)
    assert expected in refusal(tmp_path / "p.py")


def test_a_plugin_that_hangs_at_import_is_interrupted(tmp_path):
    (tmp_path / "p.py").write_text("import time\ntime.sleep(600)\n")
    with pytest.raises(UsageProblem, match=r"p\.py, line 2: still running"):
        load(PolicySource(str(tmp_path / "p.py")), seconds=0.3)


def test_settings_are_typed_and_flags_win_over_the_file_over_the_policy(tmp_path):
    file = tmp_path / "s.toml"
    file.write_text("Reserve-Quid = 3\r\ncompany_below = 50\r\n", encoding="utf-8-sig")
    settings = load(PolicySource.parse("forager", ["company_below = 60"], file)).policy.settings
    assert (settings.reserve_quid, settings.company_below) == (3, 60)
    assert settings.reserve_hours == forager.settings.reserve_hours
    citizen = load(PolicySource.parse("citizen", ["arrests=yes", 'supports=["parks"]'])).policy.settings
    assert (citizen.arrests, list(citizen.supports)) == (True, ["parks"])


def test_a_bad_setting_names_its_key_and_where_it_came_from(tmp_path):
    assert "--set: reserve_hours: it should be a valid number" in refusal("survivor", "reserve_hours=lots")
    assert "Did you mean reserve_hours?" in refusal("survivor", "reserve_hour=1")
    assert "not key=value" in refusal("survivor", "reserve_hours")
    (file := tmp_path / "s.toml").write_text("reserve_quid = -1")
    assert "s.toml: reserve_quid" in refusal("survivor", file=file)


def test_the_list_has_a_line_for_each_policy_and_survives_a_broken_package(tmp_path):
    (package := tmp_path / "bad-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: bad\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[otra_bot.policies]\nbad = gone:policy\nidle = gone:policy\n")
    sys.path.append(str(tmp_path))
    rows = {row["name"]: row["summary"] for row in json.loads(otra_bot("policies", "--json").stdout)}
    assert rows["forager"] == forager.summary
    assert rows["bad"].startswith("(broken)")
    assert rows["idle"] == "Does nothing."
    assert [line.split()[0] for line in otra_bot("policies").stdout.splitlines()] == list(rows)


def test_a_policy_is_described_with_its_settings():
    assert "reserve_hours = 12" in otra_bot("policies", "forager").stdout


@pytest.mark.parametrize("name", ["random", "9 lives", "owl"])
def test_a_new_plugin_overwrites_nothing_and_hides_no_module(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "test_owl.py").write_text("mine")
    assert otra_bot("policies", "new", name).exit_code == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("test_owl.py", "mine")]


@pytest.mark.slow
def test_a_new_plugin_is_short_and_its_test_passes(tmp_path):
    assert otra_bot("policies", "new", tmp_path / "night-owl").exit_code == 0
    assert len((tmp_path / "night-owl.py").read_text().splitlines()) <= 20
    ran = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert "3 passed" in ran.stdout, ran.stdout

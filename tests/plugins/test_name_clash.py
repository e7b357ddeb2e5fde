"""A user's own bot.py or policies/ has the name of one of our packages."""

import os
import subprocess
import sys

import pytest

import policies
from bot.errors import UsageProblem
from bot.plugins.loader import load_policy
from tests.plugins.support import otra_bot, plugin


@pytest.fixture(params=["bot.py", "policies/owl.py"])
def own_file(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / request.param).parent.mkdir(exist_ok=True)
    if path.parent != tmp_path:
        path.with_name("__init__.py").touch()
    return plugin(path).relative_to(tmp_path)


def names_the_cure(text, own_file):
    return f"Rename yours, for example to my_{own_file.parts[0]}." in text


def test_it_loads_by_its_path_and_by_module_the_clash_is_named(own_file):
    assert "dance" in load_policy(str(own_file)).names
    with pytest.raises(UsageProblem) as caught:
        load_policy(".".join(own_file.with_suffix("").parts) + ":policy")
    assert names_the_cure(caught.value.message, own_file)


def test_a_plugin_that_imports_it_is_told_and_one_with_another_mistake_is_not(own_file, tmp_path):
    module = ".".join(own_file.with_suffix("").parts)
    for code, is_told in [(f"from {module} import dance", True), ("1 / 0", False)]:
        (tmp_path / "p.py").write_text(code)
        assert names_the_cure(otra_bot("policies", "p.py").stderr, own_file) == is_told


def test_a_new_plugin_beside_it_comes_with_a_note(own_file):
    result = otra_bot("policies", "new", "lark")
    assert (result.exit_code, names_the_cure(result.stderr, own_file)) == (0, True)


def test_the_command_names_it_when_it_is_first_on_the_import_path(own_file):
    command = [sys.executable, "-P", "-c", "import otra_bot_launcher; otra_bot_launcher.main()", "policies"]
    ran = subprocess.run(command, env=os.environ | {"PYTHONPATH": "."}, capture_output=True, text=True)
    assert (ran.returncode, names_the_cure(ran.stderr, own_file)) == (2, True)


@pytest.mark.slow
def test_pytest_names_it(own_file):
    otra_bot("policies", "new", "lark")
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "otra_bot_launcher"]
    assert names_the_cure(subprocess.run(command, capture_output=True, text=True).stdout, own_file)


def test_a_plugin_put_inside_our_package_is_set_aside_like_any_other(drive, tmp_path, monkeypatch):
    monkeypatch.setattr(policies, "__path__", [*policies.__path__, str(tmp_path)])
    plugin(tmp_path / "owl.py", "yield 1 / 0")
    driver = drive("policies.owl:policy")
    assert "owl.py, line 8" in driver.until_told("plugin")
    assert (driver.supervisor.mind.policy.name, driver.told("fault")) == ("survivor", [])
    del sys.modules["policies.owl"], policies.owl

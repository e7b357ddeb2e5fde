"""Runs what docs/policies.md shows."""

import importlib
import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from bot.testing import ask, load_policy, person, speech, state
from policies import Situation
from relay_client.actions import Consume, Speak
from tests.plugins.support import SITUATIONS, otra_bot
from tests.support import ROOT

GUIDE = (ROOT / "docs" / "policies.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)


OWL, GRAFTER, CRIER, RIDDLER, DRINKER, TESTS = blocks("python")


def loaded(code, folder, **settings):
    (folder / "example.py").write_text(code)
    return load_policy(str(folder / "example.py"), settings)


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_first_example_is_what_policies_new_writes(tmp_path):
    otra_bot("policies", "new", tmp_path / "owl")
    assert (tmp_path / "owl.py").read_text() == OWL


def test_the_examples_do_what_they_say(tmp_path):
    assert "bounty" not in loaded(GRAFTER, tmp_path).names
    crier = loaded(CRIER, tmp_path, news="Hear ye")
    assert ask(crier, state(visible=[person()])).actions == [Speak(text="Hear ye", to="ada")]
    drinker = loaded(DRINKER, tmp_path)
    assert drinker.name == "example"
    assert ask(drinker, state(thirst=40, items={"water": 1})).actions == [Consume(item_id="water-1")]
    assert ask(drinker, state(hunger=1, items={"bread": 1})).actions == []


def test_the_hook_answers_once_and_is_not_answered_over(tmp_path):
    asked = state(visible=[person("Ada")], audible=[speech("A riddle, please", by="Ada")])
    outcome = ask(loaded(RIDDLER, tmp_path), asked, answer_for=25)
    spoken = [action.text for action in outcome.actions if isinstance(action, Speak)]
    assert (spoken, outcome.refusals) == (["What has keys but opens no doors?"], [])


@pytest.mark.parametrize("module", ["policies", "relay_client", "bot.testing"])
def test_the_guide_lists_the_whole_public_api(module):
    listing = GUIDE.partition("## The public API")[2]
    assert [name for name in importlib.import_module(module).__all__ if f"`{name}`" not in listing] == []


def test_all_that_the_guide_promises_on_now_exists(drive):
    (driver := drive()).frame()
    now: Situation = driver.supervisor.mind.now
    assert [name for name in re.findall(r"`now\.(\w+)", GUIDE) if not hasattr(now, name)] == []


@pytest.mark.slow
def test_the_guides_commands_lead_to_a_benched_plugin(tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    (commands,) = blocks("sh")
    (tmp_path / "test_guide.py").write_text(TESTS)
    output = run("sh", "-ec", f"{commands}pytest test_guide.py", cwd=tmp_path, env=environment)
    assert output.count("3 passed") == 2
    assert re.search(r"survivor.*\bowl\b", output, re.DOTALL)


@pytest.mark.slow
@pytest.mark.timeout(480)
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_installed_from_a_wheel_or_a_git_url_it_lists_runs_and_benches_a_separate_package(tmp_path):
    checkout, package, elsewhere = tmp_path / "checkout", tmp_path / "owl", tmp_path / "elsewhere"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".[!g]*", ".git", "__pycache__", "dist"))
    git = ("git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run(*git, *step)
    for folder in (package, elsewhere):
        folder.mkdir()
    (package / "owl.py").write_text(OWL)
    (package / "pyproject.toml").write_text(*blocks("toml"))
    venv.create(tmp_path / "clean", symlinks=True)
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "clean" / "bin" / "python", "-q")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, checkout)

    def installed(*arguments):
        return run(tmp_path / "clean" / "bin" / "otra-bot", *arguments, cwd=elsewhere)

    run(*pip, "install", "--no-compile", *tmp_path.glob("*.whl"), package)
    assert re.search(r"^owl +A survivor that spends", installed("policies"), re.MULTILINE)
    benched = json.loads(installed("bench", "--policy", "owl", "--seeds", "1", "--hours", "2", "--json"))
    assert [(each["policy"], each["alive"]) for each in benched["runs"]] == [("owl", True)]
    installed("demo", "--policy", "owl", "--hours", "0.001", "--dashboard", "0", "--record", "life.jsonl")
    assert "as recorded" in installed("replay", "life.jsonl", "--check")

    run(*pip, "uninstall", "-y", "otra-bot")
    run(*pip, "install", "--no-compile", f"git+{checkout.as_uri()}")
    assert "stargaze" in installed("explain", SITUATIONS / "broke.json", "--policy", "owl")
    assert "--passport" in installed("--help")

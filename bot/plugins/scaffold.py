"""The files that `otra-bot policies new` writes."""

import re
import sys
from pathlib import Path

from bot.errors import UsageProblem
from otra_bot_launcher import PACKAGES

_PLUGIN = '''\
"""A survivor that spends its nights watching the stars."""

from policies import Plan, Situation, behaviour, go_to, survivor, wait


# Scores run from 0 (never) to 1. Needs start at 0.35, so they still come first.
@behaviour(score=lambda now: 0.34 if now.is_night else 0.0)
def stargaze(now: Situation) -> Plan:
    """The stars are out."""
    yield from go_to(now, now.atlas.building("station"))
    yield from wait(now, minutes=5)


policy = survivor.with_(stargaze)
'''

_TEST = """\
from pathlib import Path

from bot.testing import ask, run_day, state

POLICY = Path(__file__).with_name("{file}")


def scores(situation):
    return {{row.behaviour: row.score for row in ask(POLICY, situation).ranking}}


def test_it_wants_the_stars_only_at_night():
    assert scores(state(hour=23))["stargaze"] > scores(state(hour=12))["stargaze"] == 0


def test_thirst_comes_before_the_stars():
    thirsty = state(hour=23, thirst=20, items={{"water": 1}})
    assert ask(POLICY, thirsty).doing.behaviour == "drink"


def test_it_lives_through_a_day():
    assert run_day(POLICY).alive
"""

_TAKEN = {"pytest", "conftest", *sys.stdlib_module_names}


def write_plugin(name: Path) -> tuple[Path, Path]:
    stem = name.name.removesuffix(".py")
    if not re.fullmatch(r"[^\W\d][\w-]{0,63}", stem):
        raise UsageProblem(f"{str(name)!r} cannot name a plugin. Use letters, digits and _, as in night_owl.")
    if stem in PACKAGES:
        raise UsageProblem(f"{stem}.py would hide otra-bot's own `{stem}` package. Try my_{stem}.")
    if stem in _TAKEN:
        raise UsageProblem(f"{stem}.py would hide the Python module {stem}. Try my_{stem}.")
    plugin, test = name.with_name(f"{stem}.py"), name.with_name(f"test_{stem.replace('-', '_')}.py")
    try:
        for path in (plugin, test):
            if path.exists() or path.is_symlink():
                raise UsageProblem(f"{path} exists already, so nothing was written. Choose another name.")
        plugin.parent.mkdir(parents=True, exist_ok=True)
        plugin.write_text(_PLUGIN, encoding="utf-8")
        test.write_text(_TEST.format(file=plugin.name), encoding="utf-8")
    except OSError as error:
        raise UsageProblem(f"Cannot write {error.filename}: {error.strerror}. Try another folder.") from None
    return plugin, test

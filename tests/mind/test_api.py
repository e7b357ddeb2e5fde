import inspect
import re

import policies
from policies import api
from tests.support import ROOT

GUIDE = (ROOT / "docs" / "policies.md").read_text().partition("## The public API")[2]
ON_NOW = set(re.findall(r"`now\.(\w+)", GUIDE))


def is_documented(name, paths):
    """A constant or an attribute has its docstring on the line after it."""
    definition = re.compile(rf'^ *(self\.)?{name}\b *[:=].*\n(.*\n\)\n)? *"""', re.MULTILINE)
    return any(definition.search(path.read_text()) for path in paths)


def test_the_built_in_behaviours_touch_only_what_the_guide_lists_on_now():
    sources = "".join(path.read_text() for path in (ROOT / "policies" / "behaviours").glob("*.py"))
    assert set(re.findall(r"\bnow\.(\w+)", sources)) - ON_NOW == set()
    assert not {"memory", "profile"} & ON_NOW


def test_every_public_name_has_a_docstring():
    paths, missing = list((ROOT / "policies").glob("*.py")), []
    for name in api.__all__:
        thing = getattr(policies, name)
        if inspect.isfunction(thing) or inspect.isclass(thing):
            # A dataclass or a named tuple with none is given its signature.
            is_fine = thing.__doc__ and not thing.__doc__.startswith(f"{name}(")
        else:
            is_fine = is_documented(name, paths)
        missing += [] if is_fine else [name]
    for name in ON_NOW:
        method = getattr(policies.Situation, name, None)
        is_fine = method.__doc__ if method else is_documented(name, [ROOT / "policies" / "situation.py"])
        missing += [] if is_fine else [f"now.{name}"]
    missing += [
        name
        for name in vars(policies.Policy)
        if name[0] != "_" and callable(method := getattr(policies.Policy, name)) and not method.__doc__
    ]
    assert missing == []

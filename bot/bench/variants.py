"""The columns of a comparison: each policy with the settings that it has, once for each swept value."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from bot import userfiles
from bot.errors import UsageProblem
from bot.plugins.loader import load
from bot.plugins.source import PolicySource, parse_assignment
from policies import Policy

MOST_VARIANTS = 200
_PIECE = re.compile(r'"(?:\\.|[^"\\])*"|.', re.DOTALL)


def variants(
    specs: Sequence[str], assignments: Iterable[str], settings_file: Path | None, sweeps: Iterable[str]
) -> dict[str, PolicySource]:
    """By label. Raises UsageProblem for a key that no policy has, or a value that one refuses."""
    sources = {spec: PolicySource.parse(spec) for spec in specs}
    policies = {spec: load(source).policy for spec, source in sources.items()}
    layers = {str(settings_file): userfiles.read_toml(settings_file.expanduser())} if settings_file else {}
    layers["--set"] = dict(map(parse_assignment, assignments))
    swept = [_parse_sweep(sweep) for sweep in sweeps]
    for origin, keys in [*layers.items(), ("--sweep", dict(swept))]:
        userfiles.require_keys(keys, [type(policy.settings) for policy in policies.values()], origin)

    names = [policy.name for policy in policies.values()]
    found: dict[str, PolicySource] = {}
    for (spec, policy), name in zip(policies.items(), names, strict=True):
        source, label = sources[spec], name if names.count(name) == 1 else spec
        for origin, values in layers.items():
            source = _with(source, _own(policy, values), origin)
        axes: dict[str, dict[str, Any]] = {}
        for given, values in swept:
            for key in _own(policy, {given: values}):
                axes[key] = axes.get(key, {}) | values
        if len(found) + math.prod(map(len, axes.values())) > MOST_VARIANTS:
            raise UsageProblem(f"--sweep makes over {MOST_VARIANTS} combinations. Give fewer values.")
        for combination in product(*axes.values()):
            typed = dict(zip(axes, combination, strict=True))
            values = {key: axes[key][text] for key, text in typed.items()}
            title = " ".join([label, *(f"{key}={text}" for key, text in typed.items())])
            found[title] = _with(source, values, "--sweep")
    return found


def _own(policy: Policy, values: Mapping[str, Any]) -> dict[str, Any]:
    return userfiles.known_keys(values, type(policy.settings))


def _with(source: PolicySource, values: dict[str, Any], origin: str) -> PolicySource:
    if not values:
        return source
    source = PolicySource(source.spec, {**source.settings, **values})
    try:
        load(source)
    except UsageProblem as problem:
        raise UsageProblem(re.sub(r"(?m)^--set(?=:)", lambda _: origin, problem.message)) from None
    return source


def _parse_sweep(sweep: str) -> tuple[str, dict[str, Any]]:
    """The key, and its values by how they were typed. A comma inside brackets or quotes parts nothing."""
    key, _, listed = sweep.partition("=")
    texts, depth = [""], 0
    for piece in _PIECE.findall(listed):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and depth <= 0:
            texts.append("")
        else:
            texts[-1] += piece
    texts = [text.strip() for text in texts if text.strip()]
    if not key.strip() or not texts:
        raise UsageProblem(f"--sweep {sweep!r} is not key=a,b,c. For example: --sweep reserve_hours=4,8,12")
    return key.strip(), {text: parse_assignment(f"{key}={_unquoted(text)}")[1] for text in texts}


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text

"""Turns a PolicySource into a Policy. The built-in policies are those that `policies` exports."""

import difflib
import hashlib
import importlib
import importlib.metadata
import importlib.util
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import policies
from bot import userfiles
from bot.errors import UsageProblem
from bot.plugins.guard import Fault, guarded
from bot.plugins.imports import IMPORTS
from bot.plugins.source import PolicySource, split_file_spec
from otra_bot_launcher import PACKAGES, clash_in
from policies import Behaviour, Policy, Settings

GROUP = "otra_bot.policies"
BUILT_IN = {name: each for name, each in vars(policies).items() if isinstance(each, Policy)}
_FIRST_LOAD_SECONDS = 20.0
_imported: dict[str, str] = {}
"""The digest that each module's file had when we last ran it."""


@dataclass(eq=False)
class Loaded:
    """One reading of a policy's code and settings, which the members of a fleet share."""

    source: PolicySource
    policy: Policy
    settings: dict[str, Any]
    """What the owner set, from the file and the flags together."""
    file: Path | None = None
    digest: str = ""
    is_built_in: bool = False
    """A fault is then our own, and setting the policy aside would not help."""
    hang: Fault | None = None
    """Set by the first supervisor that it hangs, so that the others need not each wait for it."""

    def describe(self) -> dict[str, Any]:
        """As a recording names it."""
        return {"spec": self.source.spec, "settings": self.settings, "digest": self.digest}


def installed() -> dict[str, str]:
    """The `module:attribute` behind each name. No package can take a built-in's name."""
    points = {point.name: point.value for point in importlib.metadata.entry_points(group=GROUP)}
    return dict(sorted({**points, **{name: f"policies:{name}" for name in BUILT_IN}}.items()))


def load_policy(spec: str, settings: Mapping[str, Any] | None = None) -> Policy:
    """The policy that `--policy spec` names, with these settings."""
    return load(PolicySource(spec, settings or {})).policy


def load(source: PolicySource, seconds: float = _FIRST_LOAD_SECONDS) -> Loaded:
    """Raises UsageProblem, naming the file and line or the key."""
    file, attribute = split_file_spec(source.spec)
    try:
        if file:
            name = file.stem if attribute in ("", "policy") else attribute
            with IMPORTS.loading(file, file.parent):
                module, digest = guarded(_run_file, file, seconds=seconds, file=file)
            policy = guarded(_pick, module, attribute, name, file=file)
        else:
            policy, file, digest = _from_module(source.spec.strip(), seconds)
        configured, settings = guarded(_configure, policy, source, file=file)
    except Fault as fault:
        problem = fault.error.message if isinstance(fault.error, UsageProblem) else None
        clash = _clash(source, fault.error)
        raise UsageProblem((problem or f"Cannot load the policy. {fault}") + clash) from None
    return Loaded(source, configured, settings, file, digest, _is_built_in(policy))


def file_of(source: PolicySource) -> Path | None:
    """Where a policy's code is, even if it does not load."""
    file, spec = split_file_spec(source.spec)[0], source.spec.strip()
    if file is None and spec.lower() not in BUILT_IN:
        with suppress(Fault):
            module_name = guarded(_resolve, spec)[1]
            with IMPORTS.loading(Path(module_name), Path.cwd() if ":" in spec else None):
                return guarded(_locate, module_name)
    return file


def _from_module(spec: str, seconds: float) -> tuple[Policy, Path | None, str]:
    if spec.lower() in BUILT_IN:
        return BUILT_IN[spec.lower()], None, ""
    name, module_name, attribute = guarded(_resolve, spec, seconds=seconds)
    folder = Path.cwd() if ":" in spec else None
    with IMPORTS.loading(Path(module_name), folder):
        file = guarded(_locate, module_name, seconds=seconds)
    with IMPORTS.loading(file, folder):
        module, digest = guarded(_import, module_name, file, seconds=seconds, file=file)
    policy = guarded(_pick, module, attribute, name, file=file)
    # Our own files are not watched, and a recording does not tell their versions apart.
    is_ours = _is_built_in(policy) and module_name.partition(".")[0] == policies.__name__
    return (policy, None, "") if is_ours else (policy, file, digest)


def _clash(source: PolicySource, error: BaseException) -> str:
    """A sentence to add if the failure may come from a user's file that has one of our packages' names."""
    file, _ = split_file_spec(source.spec)
    is_ours = not file and re.split("[.:]", source.spec.strip())[0] in PACKAGES
    if not is_ours and not isinstance(error, ImportError | AttributeError):
        return ""
    clash = clash_in(*(file.parents[:2] if file else ()), Path())
    return f"\n{clash}" if clash else ""


def _resolve(spec: str) -> tuple[str, str, str]:
    """Its name, module and attribute."""
    if ":" in spec:
        module, _, attribute = spec.partition(":")
        return module.rpartition(".")[2] if attribute in ("", "policy") else attribute, module, attribute
    targets = installed()
    for name, target in targets.items():
        if name.lower() == spec.lower():
            module, _, attribute = target.partition(":")
            return name, module.strip(), attribute.strip()
    local = [path.name for path in Path.cwd().glob("*.py") if path.stem.lower() == spec.lower()]
    nearest = local or difflib.get_close_matches(spec.lower(), targets, n=1)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"Give a .py file, or one of: {', '.join(targets)}."
    raise UsageProblem(f"There is no policy {spec!r}. {hint}")


def _read(file: Path) -> tuple[str, str]:
    code = userfiles.read_text(file)
    return code, hashlib.sha256(code.encode()).hexdigest()[:12]


def _run_file(file: Path) -> tuple[ModuleType, str]:
    code, digest = _read(file)
    module = ModuleType(f"otra_bot_plugin_{hashlib.sha256(bytes(file)).hexdigest()[:12]}")
    module.__file__ = str(file)
    return _run(module, code, file), digest


def _run(module: ModuleType, code: str, file: Path) -> ModuleType:
    """From the source: cached bytecode misses an edit made within a second of the last."""
    earlier = sys.modules.get(module.__name__)
    sys.modules[module.__name__] = module
    try:
        exec(compile(code, str(file), "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[module.__name__]
        if earlier:
            sys.modules[module.__name__] = earlier
        raise
    return module


def _locate(module_name: str) -> Path:
    spec = importlib.util.find_spec(module_name)
    if spec is None or spec.origin is None:
        raise UsageProblem(f"There is no module {module_name!r}. Install it, or give its .py file.")
    return Path(spec.origin)


def _import(module_name: str, file: Path) -> tuple[ModuleType, str]:
    if file.suffix != ".py" or not file.is_file():
        return importlib.import_module(module_name), ""
    code, digest = _read(file)
    spec = importlib.util.find_spec(module_name)
    if spec and _imported.setdefault(module_name, digest) != digest:
        _run(importlib.util.module_from_spec(spec), code, file)
        _imported[module_name] = digest
    return importlib.import_module(module_name), digest


def _pick(module: ModuleType, attribute: str, name: str) -> Policy:
    place = getattr(module, "__file__", module.__name__)
    own = [
        key for key, value in vars(module).items() if isinstance(value, Policy) and not _is_built_in(value)
    ]
    attribute = attribute or (own[0] if len(own) == 1 and not hasattr(module, "policy") else "policy")
    found: object = module
    for part in attribute.split("."):
        found = getattr(found, part, None)
    if not isinstance(found, Policy):
        problem = f"has no `{attribute}`" if found is None else f"has a `{attribute}` that is not a Policy"
        cure = f"It has: {', '.join(own)}." if own else "End it with: policy = survivor.with_(your_behaviour)"
        raise UsageProblem(f"{place} {problem}. {cure}")
    if not all(isinstance(each, Behaviour) for each in found.behaviours):
        raise UsageProblem(
            f"{place}: a policy holds only behaviours. Decorate each with @behaviour(score=...)."
        )
    if found.name in BUILT_IN and not _is_built_in(found):
        return found.named(name, (module.__doc__ or "").strip().partition("\n")[0])
    return found.named(name, found.summary) if found.name == "policy" else found


def _is_built_in(policy: Policy) -> bool:
    return any(policy is each for each in BUILT_IN.values())


def _configure(policy: Policy, source: PolicySource) -> tuple[Policy, dict[str, Any]]:
    model: type[Settings] = type(policy.settings)
    file = source.settings_file
    layers = [(str(file), userfiles.read_toml(file))] if file else []
    layers += [("--set", dict(source.settings))] if source.settings else []
    defaults = userfiles.match_keys(dict(policy.settings), model)
    chosen: dict[str, Any] = {}
    for origin, values in layers:
        chosen |= userfiles.match_keys(values, model)
        policy = policy.with_settings(userfiles.validate(model, defaults | chosen, origin))
    return policy, chosen

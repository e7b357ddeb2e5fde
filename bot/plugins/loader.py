"""Turns a PolicySource into a Policy. Built-ins come through the same entry points as anybody's."""

import difflib
import hashlib
import importlib
import importlib.metadata
import importlib.util
import sys
from contextlib import nullcontext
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
    """None for a built-in."""
    digest: str = ""
    hang: Fault | None = None
    """Set by the first supervisor that it hangs, so that the others need not each wait for it."""

    def describe(self) -> dict[str, Any]:
        """As a recording names it."""
        return {"spec": self.source.spec, "settings": self.settings, "digest": self.digest}


def installed() -> dict[str, str]:
    """The `module:attribute` behind each name. No package can take a built-in's name."""
    points = {point.name: point.value for point in importlib.metadata.entry_points(group=GROUP)}
    return dict(sorted({**points, **{name: f"policies:{name}" for name in BUILT_IN}}.items()))


def load(source: PolicySource, seconds: float = _FIRST_LOAD_SECONDS) -> Loaded:
    """Raises UsageProblem."""
    file, attribute = split_file_spec(source.spec)
    name = file.stem if file and attribute in ("", "policy") else attribute
    try:
        if file:
            with IMPORTS.loading(file, file.parent):
                module, digest = guarded(_run_file, file, seconds=seconds, file=file)
        else:
            name, module_name, attribute = guarded(_resolve, source.spec.strip(), seconds=seconds)
            folder = Path.cwd() if ":" in source.spec else None
            file = _locate(module_name, folder, seconds)
            with IMPORTS.loading(file, folder) if file else nullcontext():
                module, digest = guarded(_import, module_name, file, seconds=seconds, file=file)
        policy = guarded(_pick, module, attribute, name, file=file)
        policy, settings = guarded(_configure, policy, source, file=file)
    except Fault as fault:
        if isinstance(fault.error, UsageProblem):
            raise fault.error from None
        raise UsageProblem(f"Cannot load the policy. {fault}") from None
    return Loaded(source, policy, settings, file, digest)


def _resolve(spec: str) -> tuple[str, str, str]:
    """Its name, module and attribute."""
    if ":" in spec:
        module, _, attribute = spec.partition(":")
        return module.rpartition(".")[2] if attribute in ("", "policy") else attribute, module, attribute
    if spec.lower() in BUILT_IN:
        return spec.lower(), "policies", spec.lower()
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


def _locate(module_name: str, folder: Path | None, seconds: float) -> Path | None:
    if module_name.partition(".")[0] == "policies":
        return None
    with IMPORTS.loading(Path(module_name), folder):
        spec = guarded(importlib.util.find_spec, module_name, seconds=seconds)
    if spec is None or spec.origin is None:
        raise UsageProblem(
            f"There is no module {module_name!r}. Install it, or give the path of its .py file."
        )
    return Path(spec.origin)


def _import(module_name: str, file: Path | None) -> tuple[ModuleType, str]:
    if file is None or file.suffix != ".py" or not file.is_file():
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

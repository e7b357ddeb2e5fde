"""Keeps plugins' imports apart, so that two plugins can each have a `helpers.py` beside them.

Python has one import path and one table of modules. They hold the folders and modules of the plugin that ran
last, and the other plugins' modules are parked here.
"""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType


class PluginImports:
    def __init__(self) -> None:
        self._folders: dict[Path, list[str]] = {}
        """What each plugin has added to the import path."""
        self._modules: dict[str, dict[str, ModuleType]] = {}
        """What has been imported from each of those folders."""
        self._active: list[str] = []
        self._module_count = 0

    def switch_to(self, plugin: Path) -> None:
        wanted = self._folders.get(plugin, [])
        if wanted == self._active:
            return
        if len(sys.modules) != self._module_count:
            self._note_new_modules()
        for folder in self._active:
            for name in self._modules.get(folder, ()):
                sys.modules.pop(name, None)
        # Last, so that a plugin's neighbours shadow nothing.
        sys.path[:] = [*(folder for folder in sys.path if folder not in self._active), *wanted]
        for folder in wanted:
            sys.modules.update(self._modules.get(folder, {}))
        self._active, self._module_count = wanted, len(sys.modules)

    @contextmanager
    def loading(self, plugin: Path, folder: Path | None) -> Iterator[None]:
        """The folder becomes the plugin's own, as does any that it adds to `sys.path` meanwhile."""
        self.switch_to(plugin)
        shared = {each for each in sys.path if each not in self._active}
        if folder and str(folder) not in sys.path:
            sys.path.append(str(folder))
        importlib.invalidate_caches()
        try:
            yield
        finally:
            self._active = self._folders[plugin] = [f for f in dict.fromkeys(sys.path) if f not in shared]
            sys.path[:] = [*(each for each in sys.path if each in shared), *self._active]
            self._note_new_modules()

    def _note_new_modules(self) -> None:
        modules = dict(sys.modules)
        for folder in self._active:
            place = Path(folder).absolute()
            own = {name for name in modules if "." not in name and _folder_of(modules[name]) == place}
            self._modules[folder] = {name: m for name, m in modules.items() if name.partition(".")[0] in own}


def _folder_of(module: ModuleType) -> Path | None:
    """The entry of the import path in which a top-level module was found."""
    spec = getattr(module, "__spec__", None)
    found = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(found).parent if found else None


IMPORTS = PluginImports()

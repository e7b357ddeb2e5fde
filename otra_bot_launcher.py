"""Starts `otra-bot`, and explains a clash between a user's own `bot.py` or `policies/` and our packages.

It stands outside those packages, because in a clash they cannot be imported. It is a pytest plugin too.
"""

import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

PACKAGES = ("bot", "policies", "practice_city", "relay_client")
_ROOT = Path(__file__).resolve().parent


def describe_clash(paths: Iterable[Path]) -> str | None:
    """For the first of these files or folders that has one of our names and is not ours."""
    for path in paths:
        name = path.name.removesuffix(".py")
        if name in PACKAGES and path.resolve() != _ROOT / name:
            return (
                f"Your {path} has the name of otra-bot's own `{name}` package, and Python can import only "
                f"one of them. Rename yours, for example to my_{path.name}."
            )
    return None


def clash_in(*folders: Path) -> str | None:
    places = (folder / f"{name}{ending}" for folder in folders for name in PACKAGES for ending in (".py", ""))
    return describe_clash(path for path in places if path.is_file() == bool(path.suffix) and path.exists())


def _clash_on_the_import_path() -> str | None:
    specs = (sys.modules[name].__spec__ if name in sys.modules else find_spec(name) for name in PACKAGES)
    origins = (Path(spec.origin) for spec in specs if spec and spec.origin)
    return describe_clash(file.parent if file.stem == "__init__" else file for file in origins)


def pytest_terminal_summary(terminalreporter: Any) -> None:
    errors = [str(report.longrepr) for report in terminalreporter.stats.get("error", ())]
    if any(name in text for text in errors if "ImportError" in text for name in PACKAGES) and (
        clash := _clash_on_the_import_path()
    ):
        terminalreporter.write_line(clash, red=True)


def main() -> None:
    if clash := _clash_on_the_import_path():
        print(f"Error: {clash}", file=sys.stderr)
        sys.exit(2)
    from bot import cli

    cli.main()

"""Where otra-bot keeps things: under OTRA_BOT_HOME, or else in the platform's user directories."""

import os
from pathlib import Path

import platformdirs


def _directory(name: str, platform_default: Path) -> Path:
    home = os.environ.get("OTRA_BOT_HOME", "").strip()
    return Path(home).expanduser() / name if home else platform_default


def config_dir() -> Path:
    """Credentials."""
    return _directory("config", platformdirs.user_config_path("otra-bot"))


def data_dir() -> Path:
    """Memory and saved last minutes."""
    return _directory("data", platformdirs.user_data_path("otra-bot"))


def run_dir() -> Path:
    """What only matters while a resident runs. Not XDG's runtime directory, which ends with a login."""
    return _directory("run", platformdirs.user_state_path("otra-bot") / "run")

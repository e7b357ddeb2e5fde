"""The reader's data files, each read when it is first needed."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(table("vocabulary")[name].split())


def expanded(source: str) -> str:
    return re.sub(
        r"\{([a-z_]+)\}", lambda found: expanded(table("patterns")[found[1]]), source.replace("\n", "")
    )


@cache
def pattern(name: str, group: str = "") -> re.Pattern[str]:
    patterns = table("patterns")
    return re.compile(expanded((patterns[group] if group else patterns)[name]), re.IGNORECASE)

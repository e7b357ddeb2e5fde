"""The reader's data files, each read when it is first needed."""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import Any

FOLDER = resources.files("policies.talk.reader")


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def labels() -> dict[str, str]:
    """Every label that a clause can have, with its meaning."""
    return {
        f"{act}.{about}.{topic}": meaning
        for act, abouts in table("labels").items()
        for about, topics in abouts.items()
        for topic, meaning in topics.items()
    }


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

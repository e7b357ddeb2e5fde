"""A survivor that picks among its behaviours by the weights that train_chooser.py learnt."""

import json
from pathlib import Path

from policies import survivor

WEIGHTS: dict[str, float] = json.loads(Path(__file__).with_name("weights.json").read_text())


def choose(observation: list[float], mask: list[bool]) -> int:
    return max((weight, action) for action, weight in enumerate(WEIGHTS.values()) if mask[action])[1]


policy = survivor.with_chooser(choose, among=WEIGHTS)

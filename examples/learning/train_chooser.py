"""Learns from nothing which behaviours to prefer, by the cross-entropy method, and saves weights.json.

Then: otra-bot bench --policy trained.py --policy survivor --first-seed 100
"""

import json
import sys
from pathlib import Path

import gymnasium
import numpy as np
from numpy.typing import NDArray

AMONG = ["drink", "eat", "toilet", "sleep", "forage", "shop", "seek_company", "find_job", "work", "rest"]
ROUNDS, TRIED, KEPT = 6, 12, 3
env = gymnasium.make("bot.gym:OtraCity-v0", among=AMONG, hours=8)


def live(weights: NDArray[np.float64], seed: int) -> float:
    """Of the behaviours on offer, it takes the one with the greatest weight."""
    (_, info), total, is_over = env.reset(seed=seed), 0.0, False
    while not is_over:
        _, reward, has_died, is_out_of_time, info = env.step(
            np.where(info["action_mask"], weights, -np.inf).argmax()
        )
        total, is_over = total + float(reward), has_died or is_out_of_time
    return total


dice, mean, spread = np.random.default_rng(0), np.zeros(len(AMONG)), np.ones(len(AMONG))
for seed in range(1, ROUNDS + 1):
    tried = dice.normal(mean, spread, (TRIED, len(AMONG)))
    rewards = np.array([live(weights, seed) for weights in tried])
    best = tried[rewards.argsort()[-KEPT:]]
    mean, spread = best.mean(axis=0), best.std(axis=0) + 0.1
    print(f"round {seed}: mean reward {rewards.mean():.2f} of 8")

file = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("weights.json")
file.write_text(json.dumps(dict(zip(AMONG, mean.round(3).tolist(), strict=True)), indent=2) + "\n")

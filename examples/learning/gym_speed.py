"""Steps a second of CPU time in the gym, with resets, for three ways of choosing."""

import time

import gymnasium
import numpy as np

env = gymnasium.make("bot.gym:OtraCity-v0")
env.action_space.seed(0)
count = len(env.get_wrapper_attr("behaviours"))
agents = {
    "at random": lambda observation, mask: env.action_space.sample(mask),
    "the best score": lambda observation, mask: np.argmax(observation[-2 * count : -count]),
    "the first on offer": lambda observation, mask: np.argmax(mask),
}
for name, choose in agents.items():
    steps, seed, started = 0, 0, time.process_time()
    while steps < 5000:
        observation, info = env.reset(seed=(seed := seed + 1))
        while "figures" not in info and steps < 5000:
            observation, *_, info = env.step(choose(observation, info["action_mask"]))
            steps += 1
    print(f"{name}: {steps / (time.process_time() - started):.0f} steps a second")

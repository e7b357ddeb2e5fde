"""Searches survivor's settings for a better Otra Score.

pip install optuna && python tune_settings.py [TRIALS]
"""

import sys
from statistics import fmean

import optuna

from bot.testing import load_policy, run_day


def score(trial: optuna.Trial) -> float:
    settings = {
        "drink_below": trial.suggest_int("drink_below", 40, 95),
        "eat_below": trial.suggest_int("eat_below", 40, 95),
        "nap_below": trial.suggest_int("nap_below", 40, 88),
        "company_below": trial.suggest_int("company_below", 40, 95),
    }
    policy = load_policy("survivor", settings)
    return fmean(run_day(policy, seed=seed, hours=12).otra_score for seed in (1, 2))


study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
study.optimize(score, n_trials=int(sys.argv[1]) if sys.argv[1:] else 25)
print(f"Best: {study.best_value:.2f}. Try it against the defaults, on seeds that the search has not seen:")
flags = " ".join(f"--set {key}={value}" for key, value in study.best_params.items())
print(f"otra-bot bench --first-seed 100 {flags}")

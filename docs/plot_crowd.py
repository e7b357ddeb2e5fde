"""Draws docs/crowd.png from the bench. Needs matplotlib, and a few minutes of a core."""

from pathlib import Path

from matplotlib import pyplot

from bot.bench import play
from bot.testing import load_policy

COUNT, HOURS, SEED = 74, 24, 101
# Each with its policy, whether its residents are independent, and its line's style.
CROWDS = {
    "cooperating fleet": ("survivor", False, "-"),
    "independent survivors": ("survivor", True, "--"),
    "thresholds": ("thresholds", True, ":"),
}


def main() -> None:
    figure, axes = pyplot.subplots(figsize=(6.4, 4), layout="constrained")
    for label, (policy, independent, style) in CROWDS.items():
        run = play(load_policy(policy), "crowd", SEED, HOURS, COUNT, independent=independent)
        print(label, run.figures(), flush=True)
        deaths = sorted(life.hours_alive for life in run.lives if not life.alive)
        alive = [*range(COUNT, run.survivors - 1, -1), run.survivors]
        axes.step([0, *deaths, HOURS], alive, style, where="post", label=f"{label}: {run.survivors}")
    axes.set(xlabel=f"Hours since {COUNT} arrived", ylabel="Alive", xlim=(0, HOURS), ylim=(0, COUNT + 4))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower left")
    figure.savefig(Path(__file__).with_name("crowd.png"), dpi=120)


if __name__ == "__main__":
    main()

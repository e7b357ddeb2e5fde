"""Draws docs/crowd.png from the bench. Needs matplotlib, and a quarter of an hour of a core."""

from itertools import count
from pathlib import Path
from statistics import fmean

from matplotlib import pyplot

from bot.bench import play
from policies import HUNGER, THIRST, survivor

COUNT, HOURS, SEED, EVERY = 70, 168, 103, 6
LINES = {
    "lowest health": ("black", "-"),
    "thirst, mean": ("tab:blue", "-"),
    "thirst, lowest": ("tab:blue", ":"),
    "hunger, mean": ("tab:orange", "-"),
    "hunger, lowest": ("tab:orange", ":"),
}


def measure() -> list[list[float]]:
    """Every few hours, a figure for each of LINES."""
    minds, rows, hours = [], [], count(1)

    def sample() -> None:
        if next(hours) % EVERY == 0:
            thirst, hunger = ([mind.now.supply(need) for mind in minds] for need in (THIRST, HUNGER))
            health = min(mind.now.me.health for mind in minds)
            rows.append([health, fmean(thirst), min(thirst), fmean(hunger), min(hunger)])

    def keep(mind):
        minds.append(mind)
        return mind.step

    play(survivor, "crowd", SEED, HOURS, COUNT, wrap=keep, on_hour=sample)
    return rows


def draw(rows: list[list[float]]) -> None:
    figure, axes = pyplot.subplots(figsize=(6.4, 4), layout="constrained")
    for (label, (colour, style)), levels in zip(LINES.items(), zip(*rows, strict=True), strict=True):
        axes.plot(range(EVERY, HOURS + 1, EVERY), levels, style, color=colour, label=label)
    axes.set(xlabel=f"Hours since {COUNT} arrived", ylabel="Level, with what is carried", ylim=(0, 105))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower center", ncols=3)
    figure.savefig(Path(__file__).with_name("crowd.png"), dpi=120)


if __name__ == "__main__":
    draw(measure())

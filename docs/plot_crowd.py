"""Draws docs/crowd.png from the bench. Needs matplotlib, and about 35 minutes on two cores."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from matplotlib import pyplot

SIZES = (20, 40, 60, 80)
CROWDS = {
    "cooperating fleet": ["--policy", "survivor"],
    "independent survivors": ["--policy", "survivor", "--independent"],
    "thresholds": ["--policy", "thresholds", "--independent"],
}
BENCH = ["bench", "--scenario", "crowd", "--hours", "48", "--seeds", "1", "--first-seed", "101", "--json"]


def survivors(crowd: str, size: int) -> int:
    program = [sys.executable, str(Path(__file__).parent.parent / "run_bot.py")]
    printed = subprocess.check_output([*program, *BENCH, *CROWDS[crowd], "--count", str(size)])
    alive: int = json.loads(printed)["runs"][0]["survivors"]
    print(f"{crowd}: {alive} of {size}", flush=True)
    return alive


def main() -> None:
    with ThreadPoolExecutor(2) as pool:
        runs = {crowd: [pool.submit(survivors, crowd, size) for size in SIZES] for crowd in CROWDS}
    figure, axes = pyplot.subplots(figsize=(6.4, 4), layout="constrained")
    axes.plot(SIZES, SIZES, ":", color="grey", label="everybody")
    for (crowd, results), marker in zip(runs.items(), "os^", strict=True):
        axes.plot(SIZES, [result.result() for result in results], marker=marker, label=crowd)
    axes.set(xlabel="Residents who arrived", ylabel="Alive after 48 hours", xticks=SIZES, ylim=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(Path(__file__).with_name("crowd.png"), dpi=120)


if __name__ == "__main__":
    main()

"""Compares the stepping speed of some checkouts, or of one with and without Numba's internals.

    python benchmarks/compare.py ../older-checkout . .:stock

Each runs in a process of its own. They take turns, and each ratio is taken within a round.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

ENVS = 1024
STEPS = 2
CASES: dict[str, tuple[str, dict[str, Any]]] = {
    "flat": ("Skirmish", {}),
    "entities": ("Skirmish", {"observation": "entities"}),
    "tactician": ("Skirmish", {"opponent": "tactician"}),
    "Domination": ("Domination", {"levels": range(100)}),
}


def stepper(task: str, keywords: dict[str, Any]) -> Callable[[int], float]:
    """Gives the time that so many random steps take. Every checkout plays the same games."""
    import gymnasium as gym

    keywords = {"levels": range(500), **keywords}
    envs = gym.make_vec(f"sbg_env:sbg/{task}-v0", ENVS, **keywords)
    rng, infos = np.random.default_rng(0), envs.reset(seed=0)[1]

    def step(count: int) -> float:
        elapsed = 0.0
        for _ in range(count):
            masks = infos["action_mask"]
            actions = (masks * (1 - rng.random(masks.shape, np.float32))).argmax(axis=1)
            started = time.perf_counter()
            infos.update(envs.step(actions)[4])
            elapsed += time.perf_counter() - started
        return elapsed

    step(300)
    return step


def serve() -> None:
    steppers = {name: stepper(*case) for name, case in CASES.items()}
    for line in sys.stdin:
        print(steppers[line.strip()](STEPS), flush=True)


def start(checkout: str) -> Callable[[str], float]:
    folder, _, stock = checkout.partition(":")
    paths = (str(Path(folder, package).resolve()) for package in ("", "agents", "configs"))
    variables = {"PYTHONPATH": os.pathsep.join(paths), "SBG_STOCK_NUMBA": "1" if stock else ""}
    command, pipe = [sys.executable, __file__], subprocess.PIPE
    worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | variables)

    def measure(case: str) -> float:
        assert worker.stdin is not None
        assert worker.stdout is not None
        worker.stdin.write(f"{case}\n".encode())
        worker.stdin.flush()
        return float(worker.stdout.readline())

    return measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", help="the first is what the others are held to")
    parser.add_argument("--rounds", type=int, default=200)
    asked = parser.parse_args()
    if not asked.checkouts:
        return serve()
    workers = [start(checkout) for checkout in asked.checkouts]
    for measure in workers:
        measure("flat")  # Waits until it is ready.
    print("| Speed against the first, with its quartiles |", " | ".join(asked.checkouts[1:]), "|")
    print("|---" * len(workers) + "|")
    for case in CASES:
        times = np.array([[measure(case) for measure in workers] for _ in range(asked.rounds)])
        quartiles = (statistics.quantiles(ratios) for ratios in times[:, 0] / times[:, 1:].T)
        cells = (f"{median:.2f} ({low:.2f} to {high:.2f})" for low, median, high in quartiles)
        print(f"| {case} |", " | ".join(cells), "|", flush=True)
    return None


if __name__ == "__main__":
    main()

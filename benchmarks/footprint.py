"""Measures the time to a first step, cold and warm, and the memory of a large batch."""

import os
import resource
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from sbg_agents._cli.throughput import RandomPlay

FIRST_STEP = (
    "import gymnasium, sbg_env; env = gymnasium.make('sbg/Skirmish-v1'); env.reset(); env.step(0)"
)
ENVS = 4096
STEPS = 10_000_000


def report_start() -> None:
    with TemporaryDirectory() as cache:
        variables = os.environ | {"NUMBA_CACHE_DIR": cache}
        for state in ("cold", "warm"):
            started = time.perf_counter()
            subprocess.run([sys.executable, "-c", FIRST_STEP], env=variables, check=True)
            print(f"To the first step, {state}: {time.perf_counter() - started:.1f} s", flush=True)


def report_memory() -> None:
    batch = RandomPlay("skirmish-v1", ENVS).warmed()
    for share, steps in (("a tenth", STEPS // 10), ("all", STEPS - STEPS // 10)):
        for _ in range(steps // ENVS):
            batch._step()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"Peak memory of {ENVS:,} envs, after {share} of {STEPS:,} steps: {peak:.0f} MB")


if __name__ == "__main__":
    report_start()
    report_memory()

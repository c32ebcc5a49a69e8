"""Measures the champion and the value learner, for docs/champion.md.

python benchmarks/champion.py [NAME ...] makes whatever is not yet in benchmarks/results/, or only
what begins with those names. Like baselines.py, it may be stopped, and several may run at once.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from baselines import BATTLES, DRILLS, HARD_GAMES, RUNS, SEEDS, record

import sbg_agents
from sbg_env import evaluate, load_scenario

SEARCH_GAMES = 400


def against_tactician(agent: str, task: str) -> dict[str, Any]:
    player = sbg_agents.load(agent)
    hard = evaluate(player, task, "tactician", HARD_GAMES, "hard")
    return {"score": evaluate(player, task, "tactician").score, "hard": hard.score}


def searching(opponent: str) -> dict[str, Any]:
    players = sbg_agents.load("champion-2000"), sbg_agents.load(opponent)
    evaluate(players[0], "skirmish-v1", players[1], games=2)  # So that compiling is not timed.
    started = time.process_time()
    result = evaluate(players[0], "skirmish-v1", players[1], SEARCH_GAMES)
    turns = SEARCH_GAMES * load_scenario("skirmish-v1").turns
    seconds = (time.process_time() - started) / turns
    return {"score": result.score, "interval": result.interval, "seconds": round(seconds, 2)}


def learned(seed: int) -> dict[str, Any]:
    """By the clock, so the machine should have nothing else to do."""
    options = ["--algo", "value", "--seed", str(seed), "--out", str(RUNS / "value" / str(seed))]
    command = [sys.executable, "-m", "sbg_agents", "train", "skirmish-v1", "--json", *options]
    started = time.monotonic()
    score = json.loads(subprocess.check_output(command))["score"]
    return {"score": score, "seconds": round(time.monotonic() - started)}


JOBS: dict[str, Callable[[], dict[str, Any]]] = {
    **{task: partial(against_tactician, "champion", task) for task in BATTLES + DRILLS},
    **{f"search-{other}": partial(searching, other) for other in ("tactician", "planner")},
    **{f"learner-{seed}": partial(learned, seed) for seed in range(SEEDS)},
    "student": partial(against_tactician, "student-skirmish-v1", "skirmish-v1"),
}

if __name__ == "__main__":
    for name, job in JOBS.items():
        if name.startswith(tuple(sys.argv[1:]) or ""):
            record("champion", name, job)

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
from pathlib import Path
from typing import Any

from baselines import BATTLES, DRILLS, RUNS, SEEDS, record

import sbg_agents
from sbg_env import evaluate, load_scenario
from sbg_env.toolkit.running import SCRIPTS

HERE = Path(__file__).parent
SEARCH_GAMES = 400
LEAGUE_GAMES = 40
LEAGUE = [*SCRIPTS, "ppo-skirmish", "ppo-skirmish-v1", "student-skirmish-v1", "planner"]
LEAGUE += ["champion", "champion-500"]


def against_tactician(agent: str, task: str) -> dict[str, Any]:
    player = sbg_agents.load(agent)
    hard = evaluate(player, task, "tactician", levels="hard")
    return {"score": evaluate(player, task, "tactician").score, "hard": hard.score}


def searching(opponent: str) -> dict[str, Any]:
    players = sbg_agents.load("champion-2000"), sbg_agents.load(opponent)
    evaluate(players[0], "skirmish-v1", players[1], games=2)  # So that compiling is not timed.
    started = time.process_time()
    result = evaluate(players[0], "skirmish-v1", players[1], SEARCH_GAMES)
    turns = SEARCH_GAMES * load_scenario("skirmish-v1").turns
    seconds = (time.process_time() - started) / turns
    return {"score": result.score, "interval": result.interval, "seconds": round(seconds, 2)}


def on_table(file: Path) -> dict[str, Any]:
    """Beside what random orders get there."""
    agents = {"score": "champion", "random": "random"}
    return {key: evaluate(a, file, "tactician", version=1).score for key, a in agents.items()}


def sbg(*arguments: object) -> dict[str, Any]:
    command = [sys.executable, "-m", "sbg_agents", *map(str, arguments), "--json"]
    return dict(json.loads(subprocess.check_output(command)))


def learned(seed: int) -> dict[str, Any]:
    """By the clock, so the machine should have nothing else to do."""
    started, folder = time.monotonic(), RUNS / "value" / str(seed)
    run = sbg("train", "skirmish-v1", "--algo", "value", "--seed", seed, "--out", folder)
    return {"score": run["score"], "seconds": round(time.monotonic() - started)}


def exploiter() -> dict[str, Any]:
    folder = RUNS / "exploiter"
    fresh = ["skirmish-v1", "--algo", HERE / "exploiter.yaml", "--opponent", "champion"]
    run = sbg("train", *(["--resume"] if folder.exists() else fresh), "--out", folder)
    elsewhere = evaluate(str(folder), "skirmish-v1", "tactician").score
    return {"score": run["score"], "tactician": elsewhere}


def league() -> dict[str, Any]:
    options = ["--games", LEAGUE_GAMES, "--out", RUNS / "league", "--agents", *LEAGUE]
    ratings = sbg("league", "skirmish-v1", *options)["ratings"]
    return {agent: round(rating) for agent, rating in ratings.items()}


JOBS: dict[str, Callable[[], dict[str, Any]]] = {
    **{task: partial(against_tactician, "champion", task) for task in BATTLES + DRILLS},
    **{f"search-{other}": partial(searching, other) for other in ("tactician", "planner")},
    **{f"learner-{seed}": partial(learned, seed) for seed in range(SEEDS)},
    **{
        f"table-{file.stem}": partial(on_table, file) for file in sorted(HERE.glob("tables/*.yaml"))
    },
    "exploiter": exploiter,
    "league": league,
    "student": partial(against_tactician, "student-skirmish-v1", "skirmish-v1"),
}

if __name__ == "__main__":
    for name, job in JOBS.items():
        if name.startswith(tuple(sys.argv[1:]) or ""):
            record("champion", name, job)

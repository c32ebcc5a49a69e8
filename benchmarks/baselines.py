"""Trains the baselines, ships one agent for each task, and records how they all score.

python benchmarks/baselines.py [FOLDER [NAME ...]] trains whatever is not yet in FOLDER; all of it
takes about two hours of one core. python docs/make_baselines.py then redraws the page.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

import sbg_agents
from sbg_agents._common.folders import AGENT_FILE
from sbg_agents._learning.runs import RESULT_FILE, RUN_FILE
from sbg_agents._learning.saved import WEIGHTS_FILE
from sbg_agents._playbook.book import write_book
from sbg_env import evaluate, scripted
from sbg_env._common.files import read_json, write_json
from sbg_env._scenario import library
from sbg_env._scenario.scenario import open_task

RESULTS = Path(__file__).with_name("results")
CURVE_POINTS = 40
WATCHED_MOVES = 5000  # The games in which verbs are counted have about this many models' moves.


class Baseline(NamedTuple):
    name: str
    arguments: str  # Of `sbg train`; the task comes first.
    seeds: int = 1
    shipped: bool = False
    lengthened: int = 0  # The steps that the finished run is then resumed to.


BASELINES = [
    Baseline("skirmish", "skirmish", seeds=5),
    Baseline("mlp", "skirmish --algo mlp", seeds=3),
    Baseline("continuous", "skirmish --algo continuous", seeds=3),
    Baseline("blind-steps", "skirmish --algo blind-steps"),
    Baseline("blind-mask", "skirmish --algo blind-mask"),
    Baseline("self", "skirmish --opponent self"),
    Baseline("long", "skirmish --algo scoring-long --opponent tactician", shipped=True),
    Baseline("ruins", "ruins", shipped=True, lengthened=2_400_000),
    Baseline("escape", "escape", shipped=True),
    Baseline("reconnoitre", "reconnoitre", shipped=True),
    Baseline("domination", "domination", shipped=True),
    *(
        Baseline(drill, f"{drill} --steps 500000", shipped=True)
        for drill in ("thicket", "jump", "leap", "climb")
    ),
]


def trained(baseline: Baseline, seed: int, folder: Path) -> Path:
    run = folder / baseline.name / f"seed-{seed}"
    command = [sys.executable, "-m", "sbg_agents", "train", "--out", str(run)]
    if not (run / RESULT_FILE).exists():
        arguments = [*baseline.arguments.split(), "--seed", str(seed)] + ["--resume"] * run.exists()
        subprocess.run([*command, *arguments], check=True)
    if read_json(run / RESULT_FILE)["curve"][-1][0] < baseline.lengthened:
        subprocess.run([*command, "--resume", "--steps", str(baseline.lengthened)], check=True)
    return run


def outcome(run: Path, task: str) -> dict[str, Any]:
    result = read_json(run / RESULT_FILE)
    if result["opponent"] != "pathfinder":
        against = evaluate(sbg_agents.load(run), task)
        result |= {"score": against.score, "interval": against.interval}
    curve, stride = result["curve"], max(len(result["curve"]) // CURVE_POINTS, 1)
    chunks = (curve[first : first + stride] for first in range(0, len(curve), stride))
    return {
        "score": result["score"],
        "interval": [round(end, 4) for end in result["interval"]],
        "curve": [[c[-1][0], round(sum(point[1] for point in c) / len(c), 3)] for c in chunks],
    }


def ship(run: Path, task: str) -> dict[str, Any]:
    """Copy a run's agent into the package, and take a closer look at it."""
    name, opened = f"ppo-{task}", open_task(task)
    (library.ROOT / "agents" / name).mkdir(parents=True, exist_ok=True)
    for file in (AGENT_FILE, WEIGHTS_FILE):
        shutil.copyfile(run / file, library.ROOT / "agents" / name / file)
    agent, two_sided = sbg_agents.load(name), len(opened.sides) == 2
    games = min(2 * round(WATCHED_MOVES / len(opened.names) / opened.spec.turns), 200)
    book = write_book(agent, task, scripted("pathfinder"), games, "test", positions=0, seed=0)
    return {
        "name": name,
        "on_train_levels": evaluate(agent, task, levels=range(500)).score,
        "against_tactician": evaluate(agent, task, "tactician").score if two_sided else None,
        "pathfinder_alone": None if two_sided else evaluate("pathfinder", task).score,
        "watched_games": games,
        "verbs": dict(book.verbs),
    }


def record(baseline: Baseline, folder: Path) -> dict[str, Any]:
    task = baseline.arguments.split()[0]
    runs = [trained(baseline, seed, folder) for seed in range(baseline.seeds)]
    return {
        "format": 1,
        "task": task,
        "commands": [f"sbg train {baseline.arguments}"]
        + [f"sbg train --resume --steps {baseline.lengthened}"] * (baseline.lengthened > 0),
        "settings": read_json(runs[0] / RUN_FILE)["settings"],
        "seeds": [outcome(run, task) for run in runs],
        "shipped": ship(runs[0], task) if baseline.shipped else None,
    }


def main(folder: str = "runs/baselines", *names: str) -> None:
    for baseline in BASELINES:
        if baseline.name in names or not names:
            write_json(RESULTS / f"{baseline.name}.json", record(baseline, Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Trains the baselines, ships an agent for each task, and records how they all score.

python benchmarks/baselines.py [TASK[/NAME] ...] makes whatever is not yet in benchmarks/results/.
It may be stopped and started again, and several may run at once. All of it takes about three
hours of one core. python docs/make_baselines.py then redraws the page.
"""

import itertools
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from filelock import FileLock, Timeout
from stable_baselines3 import PPO

import sbg_agents
from sbg_agents._cli import request
from sbg_agents._learning.runs import RESULT_FILE
from sbg_agents._learning.training import train
from sbg_env import Agent, evaluate, policy_agent
from sbg_env._common.files import read_json, write_json
from sbg_env._encoding.v1.actions import WAIT
from sbg_env._envs.registration import env_id
from sbg_env._runtime.saved import AGENT_FILE, WEIGHTS_FILE
from sbg_env._scenario import library

RESULTS = Path(__file__).with_name("results")
RUNS = Path("runs/baselines")
SEEDS = 3
CURVE_POINTS = 20
HARD_GAMES = 500
DEFAULTS_STEPS = 300_000

DRILLS = ["jump-v1", "leap-v1", "thicket-v1", "climb-v1", "course-v1"]
BATTLES = ["skirmish-v1", "patrol-v1", "ruins-v1", "escape-v1", "reconnoitre-v1", "domination-v1"]
BATTLES += ["clash-v1", "assault-v1"]
# Each learner's steps. The first makes the task's shipped agent.
ON_DRILLS = {
    "ppo": 500_000,
    "continuous": 1_000_000,
    "mlp": 200_000,
    "dqn": 200_000,
    "cnn": 100_000,
    "blind": 100_000,
}
LEARNERS = {
    **dict.fromkeys(DRILLS, ON_DRILLS),
    **{task: {"transfer": 150_000, "blind": 100_000} for task in BATTLES},
    "skirmish-v1": {"scoring": 1_000_000, "blind": 1_000_000, "mlp": 500_000},
    "escape-v1": {"transfer": 600_000, "blind": 100_000},
    "patrol-v1": {"transfer": 150_000, "scoring": 300_000, "blind": 100_000},
}


def hard_score(agent: Agent | str, task: str) -> float:
    return evaluate(agent, task, games=HARD_GAMES, levels="hard").score


def scores(agent: Agent | str, task: str) -> dict[str, float]:
    return {"score": evaluate(agent, task).score, "hard": hard_score(agent, task)}


def trained(task: str, learner: str, seed: int) -> dict[str, Any]:
    """As `sbg train` would, but in this process, where the levels are built already."""
    steps, folder = LEARNERS[task][learner], RUNS / task / learner / f"seed-{seed}"
    asked = request.Request([task], learner, None, steps, seed, None, folder, None)
    resumed, started = folder.exists(), time.process_time()
    with (request.resume if resumed else request.start)(asked) as (_, runs):
        score = train(runs[folder], folder, lambda steps, score: None).score
    seconds = None if resumed else round(time.process_time() - started)
    agent, curve = sbg_agents.load(folder), read_json(folder / RESULT_FILE)["curve"]
    chunks = np.array_split(np.array(curve), min(CURVE_POINTS, len(curve)))
    found: dict[str, Any] = {
        "score": score,
        "hard": hard_score(agent, task),
        "seconds": seconds,
        "steps": steps,
    }
    found["curve"] = [[int(chunk[-1, 0]), round(chunk[:, 1].mean(), 3)] for chunk in chunks]
    if seed == 0 and learner == next(iter(LEARNERS[task])):
        ship(folder, task)
        if task in BATTLES:
            found["against_tactician"] = evaluate(agent, task, "tactician", HARD_GAMES).score
    return found


def ship(run: Path, task: str) -> None:
    (folder := library.ROOT / "agents" / f"ppo-{task}").mkdir(exist_ok=True)
    for file in (AGENT_FILE, WEIGHTS_FILE):
        shutil.copyfile(run / file, folder / file)


def with_defaults(task: str, actions: Any, seed: int) -> dict[str, Any]:
    """The two lines that anyone would write first. Env i gets the seed s + i."""
    model = PPO("MlpPolicy", sbg_agents.make_vec_env(task, 4, actions=actions), seed=4 * seed)
    model.learn(DEFAULTS_STEPS)

    def choose(observations: Any, masks: Any) -> Any:
        return model.predict(observations, deterministic=True)[0]

    return scores(policy_agent(choose, actions=actions, version=1), task) | {
        "steps": DEFAULTS_STEPS
    }


def constant(action: Any) -> Agent:
    def choose(observations: Any, masks: Any) -> Any:
        return np.array([action] * len(masks))

    kind: Any = "discrete" if isinstance(action, int) else "continuous"
    return policy_agent(choose, actions=kind, version=1)


def best_constant(task: str) -> dict[str, Any]:
    """Of every discrete action and a grid of continuous ones, chosen on the test levels too."""
    grid = itertools.product((-1, -0.4, 0, 0.4, 1), (0.4, 1), (-1, 1))
    actions: list[Any] = [*range(WAIT), *([dx, dy, bold, bold, 0, 0] for dx, dy, bold in grid)]
    games = 200 if task in DRILLS else 20
    actions.sort(key=lambda action: -evaluate(constant(action), task, games=games).score)
    best = max(actions[:4], key=lambda a: evaluate(constant(a), task, games=10 * games).score)
    return scores(constant(best), task) | {"action": best}


def jobs(task: str) -> dict[str, Callable[[], dict[str, Any]]]:
    """By the name of the result that each makes."""
    found: dict[str, Callable[[], dict[str, Any]]] = {}
    for learner, seed in itertools.product(LEARNERS[task], range(SEEDS)):
        found[f"{learner}-{seed}"] = partial(trained, task, learner, seed)
    for actions, seed in itertools.product(("discrete", "continuous"), range(SEEDS)):
        if task == "jump-v1":
            found[f"defaults_{actions}-{seed}"] = partial(with_defaults, task, actions, seed)
    for script in ("greedy", "tactician"):
        found[f"{script}-0"] = partial(scores, script, task)
    return found | {"constant-0": partial(best_constant, task)}


def record(task: str, name: str, job: Callable[[], dict[str, Any]]) -> None:
    file = RESULTS / f"{task}.json"
    with suppress(Timeout), FileLock(RUNS / f"{task}-{name}.lock", blocking=False):
        if file.exists() and name in read_json(file)["results"]:
            return
        result = job()
        with FileLock(RUNS / f"{task}.lock"):
            results = read_json(file)["results"] if file.exists() else {}
            write_json(
                file, {"format": 2, "results": dict(sorted((results | {name: result}).items()))}
            )
        print(task, name, {key: result[key] for key in result if key != "curve"}, flush=True)


def main(*wanted: str) -> None:
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    for task, _, start in (each.partition("/") for each in wanted or LEARNERS):
        with closing(gymnasium.make(env_id(task))) as env:  # While it is open, the levels stay.
            env.reset()
            for name, job in jobs(task).items():
                if name.startswith(tuple(start.split(","))):
                    record(task, name, job)


if __name__ == "__main__":
    main(*sys.argv[1:])

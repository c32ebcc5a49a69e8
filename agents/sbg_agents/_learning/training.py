"""Trains one run, from its start or its last checkpoint, and evaluates the result."""

from pathlib import Path

import torch

from sbg_agents._learning.curves import draw_curve
from sbg_agents._learning.policy_training import train_policy
from sbg_agents._learning.runs import CURVE_FILE, RESULT_FILE, SELF, Progress, Run
from sbg_agents._learning.settings import ValueSettings
from sbg_agents._learning.value.training import train_value
from sbg_agents._players.loading import load_or_import
from sbg_env import Agent, Evaluation, evaluate
from sbg_env.toolkit.running import write_json

EVALUATION_GAMES = 2000


def train(run: Run, folder: Path, progress: Progress, opponent: Agent | None = None) -> Evaluation:
    """`opponent` stands in for the one that the run names, where that cannot be loaded."""
    settings, network, tasks = run.settings, run.settings.network, run.open_tasks()
    # Self-play is measured against a script that it never learns by playing.
    script = "tactician" if isinstance(settings, ValueSettings) else "pathfinder"
    examiner = script if run.opponent == SELF else run.opponent
    opponent = opponent or load_or_import(examiner)
    # More would gain little on networks this small, and they crawl when the machine is busy.
    torch.set_num_threads(1)
    if isinstance(settings, ValueSettings):
        agent, curve = train_value(run, settings, tasks, opponent, folder, progress)
    else:
        agent, curve = train_policy(run, settings, tasks[0], opponent, folder, progress)

    result = evaluate(agent, tasks, opponent, EVALUATION_GAMES, version=network.version)
    summary = {"format": run.format, "score": result.score, "interval": result.interval}
    summary |= {"games": len(result.games), "opponent": examiner, "curve": curve}
    write_json(folder / RESULT_FILE, summary)
    others = len({name for name, _ in run.tasks}) - 1
    name = tasks[0].spec.name + f" and {others} more" * (others > 0)
    two_sided = any(len(task.sides) == 2 for task in tasks)
    title = f"{name}: {network.learner}" + f" against {run.opponent}" * two_sided
    against = f", against {examiner}" * (run.opponent == SELF and two_sided)
    during = f"while training{against}" if isinstance(settings, ValueSettings) else None
    final = f"trained{against}", result.score, result.interval
    draw_curve(folder / CURVE_FILE, title, during or "while training, exploring", curve, final)
    return result

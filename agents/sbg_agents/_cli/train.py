"""`sbg train`."""

import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.progress import Progress

from sbg_agents._cli.common import (
    EnvVersion,
    Json,
    Ray,
    console,
    progress_bar,
    report,
    with_interval,
)
from sbg_agents._cli.outputs import home
from sbg_agents._cluster.cluster import Cluster, connect
from sbg_agents._common.extras import require
from sbg_agents._common.statistics import over_seeds
from sbg_agents._learning.settings import DEFAULT
from sbg_env import Evaluation
from sbg_env.toolkit.running import write_json

if TYPE_CHECKING:
    from sbg_agents._cli.request import Runs

SUMMARY_FILE = "seeds.json"
SUMMARY_FORMAT = 1


def train(
    task: Annotated[
        list[str] | None,
        typer.Argument(
            help="A task's name or a scenario file; for --algo value, any number.",
            show_default="skirmish",
        ),
    ] = None,
    algo: Annotated[
        str | None,
        typer.Option(help="A learner from `sbg list`, or a settings file.", show_default=DEFAULT),
    ] = None,
    opponent: Annotated[
        str | None,
        typer.Option(help="An agent, or self.", show_default="pathfinder; self for --algo value"),
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, help="Steps in all.", show_default="the learner's")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, show_default="0")] = None,
    seeds: Annotated[
        str | None,
        typer.Option(help="How many seeds to train, into OUT/seed-N; or which, as in 0,3,7."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(callback=home, help="The run's folder.", show_default="a new one in runs/"),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the run in --out, or with the latest.")
    ] = False,
    env_version: EnvVersion = None,
    ray: Ray = None,
    as_json: Json = False,
) -> None:
    """Train an agent, evaluate it on test levels, and save it."""
    require("sbg_agents._learning.training", "sbg train")
    from sbg_agents._cli import request
    from sbg_agents._learning.checkpoints import steps_done

    asked = request.Request(task, algo, opponent, steps, seed, seeds, out, env_version)
    errors = console(stderr=True)
    opening = request.resume if resume else request.start
    with connect(ray) as cluster, opening(asked) as (folder, runs):
        first, each = next(iter(runs.values())), "" if folder in runs else " a seed"
        length = f"{first.settings.steps:,} steps{each}"
        length += f", from step {min(map(steps_done, runs)):,}" * resume
        tasks = ", ".join(dict.fromkeys(name for name, _ in first.tasks))
        errors.print(f"Training on {tasks} for {length}, in {folder}", soft_wrap=True)
        try:
            results = _train_all(runs, cluster)
        except KeyboardInterrupt:
            options = shlex.join(["--out", str(folder), *(["--ray", ray] if ray else [])])
            errors.print(f"Stopped. To go on: sbg train --resume {options}", soft_wrap=True)
            raise typer.Exit(130) from None
    if folder in runs:
        _report_run(as_json, folder, results[folder])
    else:
        _report_seeds(as_json, folder, runs, results)


def _train_all(runs: "Runs", cluster: Cluster | None) -> dict[Path, Evaluation]:
    from sbg_agents._cluster.training import train_on
    from sbg_agents._learning import training

    with progress_bar() as bar:
        show = _Display(bar, runs).show
        if cluster is not None:
            return dict(train_on(cluster, runs, show))
        return {path: training.train(run, path, partial(show, path)) for path, run in runs.items()}


class _Display:
    """A bar for each run that has begun. A log gets ten lines for each instead."""

    def __init__(self, bar: Progress, runs: "Runs") -> None:
        self._bar, self._runs, self._told = bar, runs, dict.fromkeys(runs, 0)
        self._lines = {
            path: bar.add_task("Starting", total=run.settings.steps, visible=number == 0)
            for number, (path, run) in enumerate(runs.items())
        }

    def show(self, path: Path, done: int, score: float | None) -> None:
        total, name = self._runs[path].settings.steps, f"{path.name}: " * (len(self._runs) > 1)
        text = f"{name}{done:,} steps" + ("" if score is None else f", score {score:.2f}")
        self._bar.update(self._lines[path], completed=done, description=text, visible=True)
        if not self._bar.console.is_terminal and done * 10 // total > self._told[path]:
            self._told[path] = done * 10 // total
            self._bar.console.print(text)


def _report_run(as_json: bool, folder: Path, result: Evaluation) -> None:
    report(
        as_json,
        {"run": str(folder), "score": result.score, "interval": result.interval},
        f"Score on test levels: {with_interval(result.score, result.interval)}",
        f"The agent, its learning curve and its TensorBoard log are in {folder}",
    )


def _report_seeds(
    as_json: bool, folder: Path, runs: "Runs", results: dict[Path, Evaluation]
) -> None:
    scores = [results[path].score for path in runs]
    over = over_seeds(scores)
    summary = {"seeds": [run.seed for run in runs.values()], "scores": scores} | over._asdict()
    write_json(folder / SUMMARY_FILE, {"format": SUMMARY_FORMAT} | summary)
    places = {"folder": str(folder), "run": str(next(iter(runs))), "runs": list(map(str, runs))}
    report(
        as_json,
        places | {"score": over.mean, "interval": over.mean_interval} | summary,
        *(f"{p.name}: {with_interval(results[p].score, results[p].interval)}" for p in runs),
        f"Mean on test levels: {with_interval(over.mean, over.mean_interval)}",
        f"Interquartile mean: {with_interval(over.iqm, over.iqm_interval)}",
        f"The agents are in {folder}, which sbg league takes as one entrant",
    )

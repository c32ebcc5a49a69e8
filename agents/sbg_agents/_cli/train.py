"""`sbg train`."""

import itertools
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sbg_agents._cli.common import Json, console, progress_bar, report, with_interval
from sbg_agents._extras import require
from sbg_agents._learning.settings import DEFAULT, load_settings
from sbg_agents._loading import load_or_import
from sbg_env._envs.session import manned_sides
from sbg_env._scenario.scenario import open_task

if TYPE_CHECKING:
    from sbg_agents._learning.runs import Run

RUNS = Path("runs")


def train(
    task: Annotated[
        str | None,
        typer.Argument(help="A task's name or a scenario file.", show_default="skirmish"),
    ] = None,
    algo: Annotated[
        str | None,
        typer.Option(help="A learner from `sbg list`, or a settings file.", show_default=DEFAULT),
    ] = None,
    opponent: Annotated[
        str | None, typer.Option(help="An agent, or self.", show_default="pathfinder")
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, help="Steps in all.", show_default="the learner's")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, show_default="0")] = None,
    out: Annotated[
        Path | None, typer.Option(help="The run's folder.", show_default="a new one in runs/")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the run in --out, or with the latest.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Train an agent, evaluate it on test levels, and save it."""
    training = require("sbg_agents._learning.training", "sbg train")
    if resume:
        folder = out or _latest_run()
        run = _resumed(folder, task, algo, opponent, steps, seed)
    else:
        run = _new_run(
            task or "skirmish", algo or DEFAULT, opponent or "pathfinder", steps, seed or 0
        )
        folder = out or _free_folder(run.task)
        run.create(folder)

    errors, total = console(stderr=True), run.settings.steps
    errors.print(f"Training on {run.task} for {total:,} steps, in {folder}", soft_wrap=True)
    with progress_bar() as bar:
        line, told = bar.add_task("Starting", total=total), 0

        def show(done: int, score: float | None) -> None:
            nonlocal told
            text = f"{done:,} steps" + ("" if score is None else f", score {score:.2f}")
            bar.update(line, completed=done, description=text if done < total else "Evaluating")
            if not errors.is_terminal and done * 10 // total > told:  # A log gets ten lines.
                told = done * 10 // total
                errors.print(text)

        try:
            result = training.train(run, folder, show)
        except KeyboardInterrupt:
            errors.print(f"Stopped. To go on: sbg train --resume --out {folder}", soft_wrap=True)
            raise typer.Exit(130) from None
    report(
        as_json,
        {"run": str(folder), "score": result.score, "interval": result.interval},
        f"Score on test levels: {with_interval(result.score, result.interval)}",
        f"The agent, its learning curve and its TensorBoard log are in {folder}",
    )


def _new_run(task: str, algo: str, opponent: str, steps: int | None, seed: int) -> "Run":
    from sbg_agents._learning.runs import SELF, Run

    opened, settings = open_task(task), load_settings(algo)
    if len(manned_sides(opened)) == 1 and opponent == SELF:
        raise ValueError(f"{task} has no opponent, so there is no self-play on it")
    if opponent != SELF:
        load_or_import(opponent)  # So that a bad name leaves no folder behind.
    settings = settings.model_copy(update={"steps": steps or settings.steps})
    return Run(task=task, scenario=opened.data, opponent=opponent, seed=seed, settings=settings)


def _resumed(
    folder: Path,
    task: str | None,
    algo: str | None,
    opponent: str | None,
    steps: int | None,
    seed: int | None,
) -> "Run":
    """The stored run. Only its length may change."""
    from sbg_agents._learning.runs import Run

    run = Run.read(folder)
    same_length = {"steps": run.settings.steps}
    differences = {
        "task": task is not None and open_task(task).data != run.scenario,
        "--algo": algo is not None
        and load_settings(algo).model_copy(update=same_length) != run.settings,
        "--opponent": opponent not in (None, run.opponent),
        "--seed": seed not in (None, run.seed),
    }
    for name in (name for name, differs in differences.items() if differs):
        raise ValueError(
            f"the run in {folder} was started with another {name}; leave it out to resume"
        )
    return run if steps is None else run.lengthened(folder, steps)


def _latest_run() -> Path:
    found = sorted(RUNS.glob("*/run.json"), key=lambda file: file.stat().st_mtime)
    if not found:
        raise ValueError(f"there is no run in {RUNS}/ to resume; name one with --out")
    return found[-1].parent


def _free_folder(task: str) -> Path:
    names = (RUNS / f"{Path(task).stem.lower()}-{number}" for number in itertools.count(1))
    return next(name for name in names if not name.exists())

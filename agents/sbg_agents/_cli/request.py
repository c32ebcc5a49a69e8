"""The runs that `sbg train`'s options ask for, new or resumed. It needs the `train` extra."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sbg_agents._common.folders import RUNS, claimed, in_use, seed_folder, seed_folders
from sbg_agents._learning.checkpoints import steps_done
from sbg_agents._learning.runs import RUN_FILE, SELF, Run
from sbg_agents._learning.saved import shipped_weights
from sbg_agents._learning.settings import (
    DEFAULT,
    Settings,
    ValueSettings,
    check_rollout,
    load_settings,
)
from sbg_agents._players.loading import load_or_import, load_value_agent
from sbg_env.toolkit.running import Task, kind_of, open_task, open_tasks

MAX_SEEDS = 1000

Runs = dict[Path, Run]


class Request(NamedTuple):
    """An option that was left out is `None`."""

    tasks: Sequence[str] | None
    algo: str | None
    opponent: str | None
    steps: int | None
    seed: int | None
    seeds: str | None
    out: Path | None
    version: int | None


@contextmanager
def start(request: Request) -> Iterator[tuple[Path, Runs]]:
    """The new folder, and the runs in it: the folder itself, or one for each seed."""
    run = _new_run(request)
    seeds = _seeds_of(request, run)
    with claimed(request.out, Path(run.task).stem.lower()) as folder:
        if in_use(folder):
            advice = "give another --out, or --resume to go on with it"
            raise ValueError(f"{folder} is already in use; {advice}")
        runs = _for_each_seed(seeds, folder, run) or {folder: run}
        for path, each in runs.items():
            each.create(path)
        yield folder, runs


@contextmanager
def resume(request: Request) -> Iterator[tuple[Path, Runs]]:
    with claimed(request.out or _latest_folder(), "") as folder:
        yield folder, _stored_runs(request, folder)


def _stored_runs(request: Request, folder: Path) -> Runs:
    """They may be made longer, and a folder of seeds may be given more."""
    seeds = seed_folders(folder)
    stored = {path: Run.read(path) for path in list(seeds.values()) or [folder]}
    for path in stored:
        steps_done(path)  # It refuses a run that cannot go on, before anything is changed.
    first = next(iter(stored.values()))
    if isinstance(first.settings, Settings):
        check_rollout(first.settings)
    _refuse_changes(request, folder, first)
    if request.seeds is not None and not seeds:
        raise ValueError(f"{folder} holds one run; leave out --seeds to resume it")
    asked = _for_each_seed(_seeds_of(request, first), folder, first)
    for path in asked.keys() - stored.keys():
        asked[path].create(path)
    runs = sorted((asked | stored).items(), key=lambda pair: pair[1].seed)
    steps = request.steps or max(run.settings.steps for _, run in runs)  # Seeds stay comparable.
    return {path: run.lengthened(path, steps) for path, run in runs}


def _new_run(request: Request) -> Run:
    """It refuses what would fail, before there is a folder."""
    names = request.tasks or ["skirmish"]
    opened, version = open_tasks(names, request.version)
    settings = load_settings(request.algo or DEFAULT, version)
    settings = settings.model_copy(update={"steps": request.steps or settings.steps})
    if isinstance(settings, ValueSettings):
        opponent = request.opponent or SELF
        _check_value_run(settings, opponent)
    else:
        opponent = request.opponent or "pathfinder"
        _check_policy_run(settings, opponent, request.algo, names, opened)
    (task, scenario), *more = zip(names, (each.data for each in opened), strict=True)
    seed = request.seed or 0
    return Run(
        task=task,
        scenario=scenario,
        opponent=opponent,
        seed=seed,
        settings=settings,
        mixed_with=more,
    )


def _check_value_run(settings: ValueSettings, opponent: str) -> None:
    if settings.start_from is not None:
        load_value_agent(settings.start_from)
    if opponent != SELF and kind_of(load_or_import(opponent)) not in ("script", "value"):
        compiled = "a script, champion, another of its runs, or self"
        raise ValueError(f"the value learner plays against {compiled}; not {opponent}")


def _check_policy_run(
    settings: Settings, opponent: str, algo: str | None, names: Sequence[str], opened: list[Task]
) -> None:
    if len(names) > 1:
        raise ValueError(f"{algo or DEFAULT} trains on one task; --algo value takes a mix")
    if settings.start_from is not None:
        shipped_weights(settings.start_from, settings.network)
    if len(opened[0].sides) == 1 and opponent == SELF:
        raise ValueError(f"{names[0]} has no opponent, so there is no self-play on it")
    if opponent != SELF:
        load_or_import(opponent)
    check_rollout(settings, algo)


def _seeds_of(request: Request, run: Run) -> Sequence[int]:
    """One number is a count, from the run's own seed on. Several are the seeds themselves."""
    if (text := request.seeds) is None:
        return []
    well_formed = re.fullmatch(r" *\d+ *(, *\d+ *)*", text)
    numbers = [int(part) for part in text.split(",")] if well_formed else [0]
    count = numbers[0] if len(numbers) == 1 else len(numbers)
    if not 1 <= count <= MAX_SEEDS:
        cause = f"--seeds is a count from 1 to {MAX_SEEDS:,}, or a list such as 0,3,7; not {text!r}"
        raise ValueError(cause)
    if len(numbers) > 1 and request.seed is not None:
        raise ValueError("--seeds lists the seeds, so leave out --seed")
    return sorted(numbers) if len(numbers) > 1 else range(run.seed, run.seed + count)


def _for_each_seed(seeds: Sequence[int], folder: Path, run: Run) -> Runs:
    return {seed_folder(folder, seed): run.model_copy(update={"seed": seed}) for seed in seeds}


def _refuse_changes(request: Request, folder: Path, run: Run) -> None:
    algo, same_length = request.algo, {"steps": run.settings.steps}
    version = run.settings.network.version
    named = [open_task(task, request.version) for task in request.tasks or ()]
    other_tables = [task.data for task in named] != [scenario for _, scenario in run.tasks]
    differences = {
        "task": named and (other_tables or {task.version for task in named} - {None, version}),
        "--env-version": request.version not in (None, version),
        "--algo": algo
        and load_settings(algo, version).model_copy(update=same_length) != run.settings,
        "--opponent": request.opponent not in (None, run.opponent),
        "--seed": request.seed not in (None, run.seed),
    }
    for name in (name for name, differs in differences.items() if differs):
        advice = "leave it out to resume"
        raise ValueError(f"the run in {folder} was started with another {name}; {advice}")


def _latest_folder() -> Path:
    files = [*RUNS.glob(f"*/{RUN_FILE}"), *RUNS.glob(f"*/seed-*/{RUN_FILE}")]
    if not files:
        raise ValueError(f"there is no run in {RUNS}/ to resume; name one with --out")
    return RUNS / max(files, key=lambda file: file.stat().st_mtime).relative_to(RUNS).parts[0]

"""A run's folder: what was asked for, and a checkpoint to go on from."""

import platform
import sys
from importlib import metadata
from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import BaseModel, ConfigDict, ValidationError
from stable_baselines3.common.base_class import BaseAlgorithm

from sbg_agents._common.folders import in_use
from sbg_agents._learning.saved import WEIGHTS_FILE, fill, save_agent
from sbg_agents._learning.selfplay import Pool
from sbg_agents._learning.settings import Settings
from sbg_agents._learning.tensors import read_tensors, write_tensors
from sbg_env.toolkit.running import Task, library, open_task, read_json, write_json

RUN_FILE = "run.json"
CHECKPOINT_FILE = "checkpoint.safetensors"
RESULT_FILE = "result.json"
CURVE_FILE = "learning-curve.png"
SELF = "self"

_PACKAGES = (
    "sbg-env",
    "gymnasium",
    "numpy",
    "numba",
    "shapely",
    "torch",
    "stable-baselines3",
    "sb3-contrib",
)


class Run(BaseModel):
    """Enough to repeat a run. It holds the scenario itself, in case its file changes."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    task: str
    scenario: dict[str, Any]
    opponent: str
    seed: int
    settings: Settings

    def open_task(self) -> Task:
        """The built-in one if that is the same, since its levels may be built already."""
        name = library.name_of(self.task, self.settings.network.version)
        known = open_task(name) if name else None
        same = (
            known and known.data == self.scenario and known.version == self.settings.network.version
        )
        return known if known and same else open_task(self.scenario)

    def create(self, folder: Path) -> None:
        if in_use(folder):
            raise ValueError(f"{folder} is already in use")
        versions = {"python": platform.python_version()}
        versions |= {package: metadata.version(package) for package in _PACKAGES}
        origin = {"command": ["sbg", *sys.argv[1:]], "versions": versions}
        write_json(folder / RUN_FILE, self.model_dump() | origin)

    def lengthened(self, folder: Path, steps: int) -> "Run":
        if steps < self.settings.steps:
            length = f"{self.settings.steps:,} steps"
            raise ValueError(f"{folder} runs for {length}; --steps can only raise that")
        if steps > self.settings.steps:
            for outdated in (RESULT_FILE, CURVE_FILE):  # The checkpoint keeps the curve.
                (folder / outdated).unlink(missing_ok=True)
        settings = self.settings.model_copy(update={"steps": steps})
        run = self.model_copy(update={"settings": settings})
        write_json(folder / RUN_FILE, read_json(folder / RUN_FILE) | run.model_dump())
        return run

    @classmethod
    def read(cls, folder: Path) -> "Run":
        file = folder / RUN_FILE
        if not file.is_file():
            raise ValueError(f"{folder} is not a run: it has no {RUN_FILE}")
        try:
            return cls.model_validate(read_json(file))
        except ValidationError as failure:
            error = failure.errors()[0]
            place = ".".join(map(str, error["loc"]))
            raise ValueError(f"{file}: {place}: {error['msg']}") from None


def check_finite(model: BaseAlgorithm) -> None:
    if not all(weights.isfinite().all() for weights in model.policy.parameters()):
        advice = "the last checkpoint is kept; train again with a lower learning_rate"
        raise ValueError(f"the network diverged at step {model.num_timesteps:,}: {advice}")


def save_checkpoint(folder: Path, run: Run, model: BaseAlgorithm, pool: Pool, curve: Any) -> None:
    """One file holds all that a resumed run needs, so that it is never half old and half new."""
    check_finite(model)
    groups = {"policy": model.policy.state_dict()}
    groups |= {
        f"optimiser{i}": state for i, state in model.policy.optimizer.state_dict()["state"].items()
    }
    groups |= {f"pool{i}": member for i, member in enumerate(pool.members)}
    tensors = {
        f"{group}/{name}": t for group, members in groups.items() for name, t in members.items()
    }
    write_tensors(folder / CHECKPOINT_FILE, tensors, {"steps": model.num_timesteps, "curve": curve})
    save_agent(folder, model.policy, run.settings.network)


def steps_done(folder: Path) -> int:
    return int(_read_checkpoint(folder)[1]["steps"])


def _read_checkpoint(folder: Path) -> tuple[dict[str, torch.Tensor], Any]:
    """It is empty if the run never got as far as one."""
    file, trained = folder / CHECKPOINT_FILE, (folder / WEIGHTS_FILE).exists()
    if not (file.exists() or trained):
        return {}, {"steps": 0, "curve": []}
    try:
        tensors, notes = read_tensors(file)
        if not (isinstance(notes, dict) and {"steps", "curve"} <= notes.keys()):
            raise ValueError(f"{file} is not a checkpoint")
    except ValueError as error:
        advice = "Put back a copy of it, or train a new run without --resume."
        intact = f" The agent in {folder} is untouched, and still plays." * trained
        raise ValueError(f"{error}, so the run cannot go on. {advice}{intact}") from None
    return tensors, notes


def load_checkpoint(folder: Path, model: BaseAlgorithm, pool: Pool) -> Any:
    """Restore the model and the pool, if the run got as far as a checkpoint; return its curve."""
    tensors, notes = _read_checkpoint(folder)
    if not tensors:
        return []
    groups: dict[str, dict[str, torch.Tensor]] = {}
    for key, tensor in tensors.items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = tensor

    def numbered(prefix: str) -> dict[int, Any]:
        return {int(g.removeprefix(prefix)): v for g, v in groups.items() if g.startswith(prefix)}

    fill(model.policy, groups.get("policy", {}), folder / CHECKPOINT_FILE)
    optimiser = model.policy.optimizer
    optimiser.load_state_dict(optimiser.state_dict() | {"state": numbered("optimiser")})
    pool.members = [member for _, member in sorted(numbered("pool").items())]
    model.num_timesteps = notes["steps"]
    return notes["curve"]

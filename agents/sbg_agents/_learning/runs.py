"""A run's folder, and what was asked for."""

import platform
import sys
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from sbg_agents._common.folders import in_use
from sbg_agents._learning.settings import AnySettings, settings_from
from sbg_env.toolkit.running import Task, library, open_task, read_json, write_json

RUN_FILE = "run.json"
RESULT_FILE = "result.json"
CURVE_FILE = "learning-curve.png"
SELF = "self"

Progress = Callable[[int, float | None], None]  # Steps so far, and the recent score.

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
    settings: Annotated[AnySettings, BeforeValidator(settings_from)]
    mixed_with: list[tuple[str, dict[str, Any]]] = []  # More tasks, each with its scenario.

    @property
    def tasks(self) -> list[tuple[str, dict[str, Any]]]:
        return [(self.task, self.scenario), *self.mixed_with]

    def open_tasks(self) -> list[Task]:
        return [self._open(name, scenario) for name, scenario in self.tasks]

    def _open(self, task: str, scenario: dict[str, Any]) -> Task:
        """The built-in one if that is the same, since its levels may be built already."""
        version = self.settings.network.version
        known = open_task(name) if (name := library.name_of(task, version)) else None
        same = known and known.data == scenario and known.version == version
        return known if known and same else open_task(scenario)

    def seed_for(self, purpose: int) -> int:
        """Env i gets the seed s + i, so the seeds 0 and 1 would share nearly all their games."""
        return int(np.random.SeedSequence([self.seed, purpose]).generate_state(1)[0] >> 1)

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

"""The tasks and scenarios that come with the package."""

from functools import cache
from importlib import resources
from pathlib import Path
from typing import get_args

from sbg_env._common.wording import fold
from sbg_env._scenario.reading import read_file
from sbg_env._scenario.schema import Profile, Rules

ROOT = Path(str(resources.files("sbg_configs")))


@cache
def tasks() -> dict[str, Path]:
    return _files("tasks")


@cache
def scenarios() -> dict[str, Path]:
    return _files("scenarios")


def version_of(task: str) -> int:
    return int(task.endswith("-v1"))


def name_of(text: str, version: int | None = None) -> str | None:
    """The built-in name that a name or an env's id stands for, if any.

    A bare name means the task of the given version, or else the oldest that there is.
    """
    name = fold(text).removeprefix("sbg/")
    if name.endswith(("_v0", "_v1")):
        wanted = [name.removesuffix("_v0").replace("_v1", "-v1")]
    else:
        wanted = [f"{name}-v1", name] if version == 1 else [name, f"{name}-v1"]
    return next((name for name in wanted if name in tasks() or name in scenarios()), None)


def _files(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((ROOT / folder).glob("*.yaml"))}


def description(name: str) -> str:
    return str(read_file((tasks() | scenarios())[name]).data.get("description", "")).strip()


@cache
def profiles(rules: Rules = "classic") -> dict[str, Profile]:
    """Each edition changes those of the one before."""
    data, changes = (read_file(ROOT / name).data for name in ("profiles.yaml", "editions.yaml"))
    for edition in get_args(Rules)[1 : get_args(Rules).index(rules) + 1]:
        data = {name: data[name] | changes[f"since_{edition}"].get(name, {}) for name in data}
    return {name: Profile.model_validate(profile) for name, profile in data.items()}

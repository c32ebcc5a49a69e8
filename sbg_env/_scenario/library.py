"""The tasks and scenarios that come with the package."""

from functools import cache
from importlib import resources
from pathlib import Path

from sbg_env._scenario.reading import read_file
from sbg_env._scenario.schema import Profile

ROOT = Path(str(resources.files("sbg_configs")))


@cache
def tasks() -> dict[str, Path]:
    return _files("tasks")


@cache
def scenarios() -> dict[str, Path]:
    return _files("scenarios")


def _files(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((ROOT / folder).glob("*.yaml"))}


def description(name: str) -> str:
    return str(read_file((tasks() | scenarios())[name]).data.get("description", "")).strip()


@cache
def profiles() -> dict[str, Profile]:
    data = read_file(ROOT / "profiles.yaml").data
    return {name: Profile.model_validate(profile) for name, profile in data.items()}

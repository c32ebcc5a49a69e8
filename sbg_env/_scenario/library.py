"""The tasks and scenarios that come with the package."""

from functools import cache
from importlib import resources
from pathlib import Path

ROOT = Path(str(resources.files("sbg_configs")))


@cache
def tasks() -> dict[str, Path]:
    return _files("tasks")


@cache
def scenarios() -> dict[str, Path]:
    return _files("scenarios")


def _files(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((ROOT / folder).glob("*.yaml"))}

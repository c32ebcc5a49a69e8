"""Reads a file of settings as it reads a scenario: the same spellings, limits and messages."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from sbg_env._scenario.causes import cause_of
from sbg_env._scenario.reading import read_file

Settings = TypeVar("Settings", bound=BaseModel)


def read_settings(
    path: Path, kind: type[Settings], complete: Callable[[dict[str, Any]], dict[str, Any]] = dict
) -> Settings:
    """`complete` adds what the file leaves out. Raises `ScenarioError`, with every fault."""
    source = read_file(path)
    source.check()
    if not isinstance(source.data, dict):
        raise source.refuse((), "settings are a mapping of keys to values")
    try:
        return kind.model_validate(complete(source.data))
    except ValidationError as failure:
        for error in failure.errors():
            source.complain(error["loc"], cause_of(error, kind))
        raise source.error() from None

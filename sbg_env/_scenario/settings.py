"""Reads a file of settings as it reads a scenario: the same spellings, limits and messages."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from sbg_env._scenario.causes import cause_of
from sbg_env._scenario.reading import read_file
from sbg_env._scenario.schema import Part
from sbg_env._scenario.source import BARE

Settings = TypeVar("Settings", bound=Part)


def read_settings(
    path: Path,
    kind_of: Callable[[dict[str, Any]], type[Settings]],
    complete: Callable[[dict[str, Any]], dict[str, Any]] = dict,
) -> Settings:
    """`complete` adds what the file leaves out. Raises `ScenarioError`, with every fault."""
    source = read_file(path)
    source.check()
    if not isinstance(source.data, dict | None):
        raise source.refuse((), "settings are a mapping of keys to values, such as 'steps: 1000'")
    data = complete(_given(source.data or {}))
    try:
        return kind_of(data).model_validate(data)
    except ValidationError as failure:
        for error in failure.errors():
            source.complain(error["loc"], cause_of(error, kind_of(data)))
        raise source.error() from None


def _given(data: dict[str, Any]) -> dict[str, Any]:
    """Without the blanks, so that `complete` fills those in too."""
    kept = {key: value for key, value in data.items() if value not in (None, BARE)}
    return {key: _given(value) if isinstance(value, dict) else value for key, value in kept.items()}

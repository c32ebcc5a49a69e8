"""Checks on the arguments that users pass."""

import math
import warnings
from collections.abc import Collection, Iterable
from typing import Any, get_args

import numpy as np

from sbg_env._common.wording import unknown


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            # By likeness alone, `render` would be taken for `order`.
            longer = [keyword for keyword in known if keyword.startswith(name)]
            # In Python's own words, which TorchRL looks for.
            cause = unknown("keyword argument", name, longer or known).removeprefix("unknown ")
            raise TypeError(f"__init__() got an unexpected {cause}")


def check_whole(name: str, value: Any, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} is a whole number, {least} or more, not {value!r}")
    return int(value)


def check_choice(keyword: str, value: Any, choices: Any) -> str:
    """`value`, if it is one of a `Literal`'s words."""
    if not isinstance(value, str) or value not in get_args(choices):
        raise ValueError(unknown(keyword, value, get_args(choices)))
    return value


def check_options(given: Iterable[str] | None, known: Collection[str]) -> None:
    """Only a warning, since wrappers and other libraries' tests pass options of their own."""
    for name in given or ():
        if name not in known:
            warnings.warn(unknown("reset option", name, known), stacklevel=3)


def check_step_limit(steps: Any) -> float:
    """`max_episode_steps`. To Gymnasium, -1 also means that there is none."""
    return math.inf if steps is None or steps == -1 else check_whole("max_episode_steps", steps, 1)

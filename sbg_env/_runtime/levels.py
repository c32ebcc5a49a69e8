"""The level numbers that an env draws from."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sbg_env._common.wording import unknown
from sbg_env._scenario.scenario import HARD_LEVELS, Task, check_level

LEVELS = {"train": range(2_000), "test": range(10_000, 10_500), "hard": HARD_LEVELS[:500]}
MAX_POOL = 10_000_000


def level_numbers(levels: str | Iterable[int], tasks: Iterable[Task] = ()) -> Any:
    """The `levels` keyword as an array."""
    if isinstance(levels, str):
        if levels not in LEVELS:
            raise ValueError(unknown("set of levels", levels, LEVELS) + ", or give level numbers")
        for task in (task for task in tasks if levels == "hard" and not task.spec.hard):
            advice = "the -v1 tasks have them, and so does a file with a 'hard' block"
            raise ValueError(f"{task.built_in or task.spec.name} has no hard levels; {advice}")
        levels = LEVELS[levels]
    if not isinstance(levels, Iterable):
        forms = "'train', 'test', 'hard' or a sequence of level numbers"
        raise ValueError(f"levels is {forms}, not {levels!r}")
    if isinstance(levels, range) and len(levels) > MAX_POOL:
        raise ValueError(f"there may be {MAX_POOL:,} levels at most")
    numbers = np.fromiter(map(check_level, levels), np.int64)
    if len(numbers) == 0:
        raise ValueError("levels is empty")
    return numbers


def kinds_of(levels: Any) -> list[int]:
    """A level to stand for the ordinary ones among these, and one for the hard ones."""
    numbers = np.asarray(levels)
    hard = (numbers >= HARD_LEVELS.start) & (numbers < HARD_LEVELS.stop)
    return [0] * bool((~hard).any()) + [HARD_LEVELS.start] * bool(hard.any())


def team_size(tasks: Iterable[Task], levels: Any) -> int:
    """The most models that a side may have."""
    kinds = kinds_of(levels)
    return max(task.largest_side(level) for task in tasks for level in kinds)

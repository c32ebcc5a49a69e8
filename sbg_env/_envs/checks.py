"""Checks on what users pass to the environments."""

from collections.abc import Collection, Iterable
from typing import Any, get_args

import numpy as np

from sbg_env._choices.actions import ACTIONS
from sbg_env._envs.compiled.continuous import CONTROLS
from sbg_env._scenario.source import unknown


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            # By likeness alone, `render` would be taken for `order`.
            longer = [keyword for keyword in known if keyword.startswith(name)]
            raise TypeError(unknown("keyword", name, longer or known))


def check_whole(name: str, value: Any, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} is a whole number, {least} or more, not {value!r}")
    return int(value)


def check_choice(keyword: str, value: Any, choices: Any) -> str:
    """`value`, if it is one of a `Literal`'s words."""
    if not isinstance(value, str) or value not in get_args(choices):
        raise ValueError(unknown(keyword, value, get_args(choices)))
    return value


def checked_actions(kind: str, actions: Any, shape: tuple[int, ...]) -> Any:
    """Actions for a batch of this shape, as an array that is safe to hand to the loop."""
    try:
        array = np.asarray(actions)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the actions are not an array of numbers: {error}") from None
    wanted = shape if kind == "discrete" else (*shape, CONTROLS)
    if array.shape != wanted:
        raise ValueError(f"the shape of {kind} actions must be {wanted}, not {array.shape}")
    if kind == "discrete":
        if array.dtype.kind not in "iu":
            given = f"{array.dtype.name}: {_sample(array)}"
            raise ValueError(f"a discrete action is a whole number, not {given}")
        if array.min() < 0 or array.max() >= ACTIONS:
            wrong = array[(array < 0) | (array >= ACTIONS)]
            raise ValueError(f"a discrete action is from 0 to {ACTIONS - 1}, not {_sample(wrong)}")
        return array.astype(np.int64)
    if array.dtype.kind not in "iuf":
        raise ValueError(f"a continuous action is made of numbers, not {array.dtype.name}")
    within = np.abs(array) <= 1 + 1e-6
    if not within.all():
        wrong = array[~within]
        raise ValueError(f"a continuous action lies in [-1, 1], not {_sample(wrong)}; clip it")
    return array.clip(-1, 1)


def _sample(array: Any) -> str:
    return repr(array.ravel()[:1].tolist()[0])

"""Checks on the arguments that users pass."""

from collections.abc import Collection, Iterable
from typing import Any, get_args

import numpy as np

from sbg_env._common.wording import unknown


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

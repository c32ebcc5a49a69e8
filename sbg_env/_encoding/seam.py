"""What the loop needs of an encoding."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple


class Answer(IntEnum):
    """What an action comes to."""

    ORDER = 0  # It is planned.
    WAIT = 1
    ILLEGAL = 2


class Encoding(NamedTuple):
    """Three kernels. Each takes the table, its navigator, and then the encoding's own arrays."""

    plan_action: Callable[..., Answer]  # Also given the row, the action, and whether it may wait.
    encode: Callable[..., None]  # Also given the row, the model, and whether it may wait.
    value_for_good: Callable[..., float]  # Of the position just encoded, for the shaped reward.

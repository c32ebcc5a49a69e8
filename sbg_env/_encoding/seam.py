"""What the loop needs of an encoding."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from sbg_env._engine.data.table import Table
from sbg_env._jit.records import Rows
from sbg_env._navigation.landmarks import Landmark
from sbg_env._navigation.navigator import Navigator

TableView = tuple[Table, Navigator, Rows[Landmark]]


class Answer(IntEnum):
    """What an action comes to."""

    ORDER = 0  # It is planned.
    WAIT = 1
    ILLEGAL = 2
    STAND_IN = 3  # It is masked, and the nearest thing to it is planned.


class Encoding(NamedTuple):
    """Four kernels. Each is given the game, and then the encoding's own arrays."""

    plan_action: Callable[..., Answer]  # Also given the row, the action, and whether it may wait.
    goes_on: Callable[..., bool]  # Also given the row. Whether the action has more to play.
    encode: Callable[..., None]  # Also given the row, the model, and whether it may wait.
    value_for_good: Callable[..., float]  # Of the position just encoded, for the shaped reward.

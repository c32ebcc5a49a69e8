"""A network's layers, in 32 bits. Only the inputs that are not zero cost anything."""

from typing import Annotated

import numpy as np

from sbg_env._jit.bits import single
from sbg_env._jit.decorators import instruction, kernel
from sbg_env._jit.records import Record, Rows

Single = Annotated[float, np.float32]

_AT_ONCE = 64  # Inputs, a bit each.
_NEGLIGIBLE = np.float32(1e-5)  # A sum is not quite zero once all its terms are taken away again.


class Room(Record):
    """The scratch space of `add_change`."""

    changes: Annotated[Rows[Single], _AT_ONCE]


@kernel
def add_layer(out: Rows[float], weights: Rows[float], inputs: Rows[float]) -> None:
    """`out += inputs @ weights`. `out` must be a whole field of a record."""
    for first in range(0, len(inputs), _AT_ONCE):
        some, rows = inputs[first:][:_AT_ONCE], 0
        for row in range(len(some)):
            rows |= single(row, bool(abs(some[row]) > _NEGLIGIBLE))
        add_rows(out, weights[first * len(out) :], some, rows)


@kernel
def add_change(
    out: Rows[float], weights: Rows[float], inputs: Rows[float], added: Rows[float], room: Room
) -> bool:
    """Bring `out` from the inputs that it has `added` to these. Returns whether any differed."""
    differed, changes = False, room.changes
    for first in range(0, len(inputs), _AT_ONCE):
        some, old, rows = inputs[first:][:_AT_ONCE], added[first:], 0
        for row in range(len(some)):
            changes[row] = some[row] - old[row]
            differs = bool(abs(changes[row]) > _NEGLIGIBLE)
            old[row] = some[row] if differs else old[row]
            rows |= single(row, differs)
        if rows:
            add_rows(out, weights[first * len(out) :], changes[:], rows)
            differed = True
    return differed


@instruction
def add_rows(out: Rows[float], weights: Rows[float], inputs: Rows[float], rows: int) -> None:
    for row in range(len(inputs)):
        for unit in range(len(out) if (rows >> row) & 1 else 0):
            out[unit] += inputs[row] * weights[row * len(out) + unit]

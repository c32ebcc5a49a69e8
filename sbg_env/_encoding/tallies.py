"""How many models each side has, and how they stand at the markers."""

from typing import Annotated

import numpy as np

from sbg_env._engine.data.board import MAX_MARKERS
from sbg_env._engine.data.state import Model, Status, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import remember_costs

_BITS = 1 << np.arange(MAX_MARKERS, dtype=np.int32)


class Tally(Record, whole_lines=True):
    """One side's numbers: at each marker, and over the whole table."""

    on: Annotated[Rows[int], MAX_MARKERS]  # The models that count there,
    near: Annotated[Rows[int], MAX_MARKERS]  # the others that are a Move from it,
    coming: Annotated[Rows[int], MAX_MARKERS]  # and those of the others that have yet to move.
    pull: Annotated[Rows[float], MAX_MARKERS]  # For the shaped reward.
    models: Annotated[Rows[int], len(Status)]
    to_move: int


@kernel
def tally_sides(table: Table, nav: Navigator, tallies: Rows[Tally]) -> None:
    """This also brings every model's cache up to date."""
    for tally in tallies:
        tally.on[:] = tally.near[:] = tally.coming[:] = tally.models[:] = tally.to_move = 0
    for model in table.models:
        tally, moves = tallies[model.side], may_move(model)
        tally.models[model.status] += 1
        tally.to_move += moves
        if on_table(model):
            remember_costs(table.board, nav, model)
            on, near = model.goal_cache.on, model.goal_cache.near
            for goal in range(MAX_MARKERS):
                tally.on[goal] += on & _BITS[goal] != 0
                tally.near[goal] += near & _BITS[goal] != 0
                tally.coming[goal] += near * moves & _BITS[goal] != 0


@kernel
def markers_held(model: Model) -> int:
    """The set of markers at which a model counts, once the sides are tallied."""
    return model.goal_cache.on * on_table(model)

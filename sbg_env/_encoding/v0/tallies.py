"""How many models each side has, and how they stand at the markers."""

import numpy as np

from sbg_env._encoding.v0.scratch import ViewScratch
from sbg_env._engine.data.board import MAX_MARKERS
from sbg_env._engine.data.state import Model, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import remember_costs

_BITS = 1 << np.arange(MAX_MARKERS, dtype=np.int32)


@kernel
def tally_sides(table: Table, nav: Navigator, scratch: ViewScratch) -> None:
    """This also brings every model's cache up to date."""
    for tally in scratch.tallies:
        tally.on[:] = tally.near[:] = tally.coming[:] = tally.models[:] = tally.to_move = 0
    for model in table.models:
        tally, moves = scratch.tallies[model.side], may_move(model)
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

"""The shaped reward: each step pays the change in a position's value.

The value is the margin as a share of the most there could be, plus a hint that is 0 once the game
is over, plus the result. So a game's rewards add up to the result and the final share of the
margin, whatever happened on the way, and nothing can be farmed.
"""

import numpy as np

from sbg_env._encoding.tallies import Tally
from sbg_env._engine.data.board import Edge, Goal
from sbg_env._engine.data.state import EVIL, GOOD, Status, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.goals import result_for
from sbg_env._jit.bits import whole_vectors
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import cost_from_here

MATERIAL = 0.6
CONTROL = 1.0
PROGRESS = 0.8


@kernel
def shaped_value(table: Table, nav: Navigator, tallies: Rows[Tally]) -> float:
    """For Good. Needs `tally_sides` done, unless the game is over."""
    state = table.state
    most = _most_points(table)
    value = min(max((state.score[GOOD] - state.score[EVIL]) / most, -1.0), 1.0)
    if state.over:
        return value + result_for(table, GOOD)
    left = (table.board.turns - state.turn + 1) / table.board.turns
    value += MATERIAL * _material(table, tallies) * (left if table.board.goal != Goal.NONE else 1.0)
    if table.board.goal == Goal.HOLD:
        at_stake = left if table.board.scored_each_turn else 1.0
        return value + CONTROL * _control(table, tallies) * at_stake
    return value + PROGRESS * _progress(table, nav) / most


@kernel
def _most_points(table: Table) -> float:
    board = table.board
    if board.goal == Goal.HOLD:
        return float(board.marker_count * (board.turns if board.scored_each_turn else 1))
    good, evil = 0.0, 0.0
    for model in table.models:
        worth = model.worth if board.exits[model.side] != Edge.NONE else 0.0
        good, evil = (good + worth, evil) if model.side == GOOD else (good, evil + worth)
    return max(good, evil) if max(good, evil) > 0.0 else 1.0


@kernel
def _material(table: Table, tallies: Rows[Tally]) -> float:
    good, evil, slain = tallies[GOOD], tallies[EVIL], Status.SLAIN.value
    return 2 * (evil.models[slain] - good.models[slain]) / max(len(table.models), 1)


@kernel
def _control(table: Table, tallies: Rows[Tally]) -> float:
    """From -1 to 1. Each model pulls at the markers near it, and a second model pulls less."""
    markers, control = table.board.marker_count, 0.0
    for tally in tallies:
        tally.pull[:] = 0.0
    for model in table.models:
        if on_table(model):
            tally, cache, scale = (
                tallies[model.side],
                model.goal_cache,
                2 * max(model.move, 1.0) ** 2,
            )
            for goal in range(whole_vectors(markers)):
                cost = float(np.float64(cache.costs[goal]))
                holds = cache.on >> goal == 1  # At one marker only, if it counts at several.
                tally.pull[goal] += 1.0 if holds else 0.7 * scale / (scale + cost * cost)
    for goal in range(markers):
        good, evil = tallies[GOOD].pull[goal], tallies[EVIL].pull[goal]
        control += (good - evil) / (0.5 + max(good, evil))
    return control / markers


@kernel
def _progress(table: Table, nav: Navigator) -> float:
    board, progress = table.board, 0.0
    for model in table.models:
        if on_table(model) and board.exits[model.side] != Edge.NONE:
            cost = cost_from_here(board, nav, model, model.side)
            share = max(1.0 - cost / (1.5 * max(board.width, board.depth)), 0.0)
            progress += facing(model.side) * model.worth * share
    return progress

"""B: the turn."""

from sbg_env._engine.data.log import EventKind, note_side
from sbg_env._engine.data.state import (
    EVIL,
    GOOD,
    NOBODY,
    Model,
    Status,
    is_ready,
    may_move,
    on_table,
)
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.arriving import roll_for_arrival
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.fights import resolve_fights
from sbg_env._engine.rules.goals import end_game, score_turn
from sbg_env._jit.decorators import kernel


@kernel
def open_game(table: Table) -> None:
    """Make the rolls that a scenario leaves open, and play on to the first decision."""
    if table.state.over:
        end_game(table)
        return
    if table.state.priority == NOBODY:
        _roll_priority(table)
    _announce_turn(table)
    proceed(table)


@kernel
def proceed(table: Table) -> None:
    """B2 and B4: play on until a side has a model to move, or the game is over."""
    state = table.state
    while not state.over and next_model(table) == NOBODY:
        state.active = NOBODY
        if state.to_move == state.priority:
            state.to_move = 1 - state.priority
        else:
            _end_turn(table)


@kernel
def next_model(table: Table) -> int:
    """The model in mid-move, or else the first in the queue of the side to move."""
    state = table.state
    if state.active != NOBODY and may_move(table.models[state.active]):
        return state.active
    first, best = NOBODY, 4
    for model in table.models:
        if may_move(model) and model.side == state.to_move and queue_rank(model) < best:
            first, best = model.index, queue_rank(model)
            if best == 0:
                break
    return first


@kernel
def queue_rank(model: Model) -> int:
    """Reinforcements come last (J1), and a model that has waited goes behind its fellows."""
    return 2 * (model.status == Status.RESERVE) + model.waited


@kernel
def _end_turn(table: Table) -> None:
    if table.board.fights:
        resolve_fights(table)
    for model in table.models:
        model.engaged = model.charged = False
        model.target = model.second_target = NOBODY
    score_turn(table)
    if table.state.over:
        return
    table.state.turn += 1
    for model in table.models:
        model.stood = model.lay = model.entered = model.swam = model.waited = False
        model.orders, model.crawled = 0, 0.0
        model.began_x, model.began_y, model.began_z = model.x, model.y, model.z
        in_play = on_table(model) or is_ready(model, table.state.turn)
        model.move_left = model.move if in_play else 0.0
    _roll_priority(table)
    _announce_turn(table)


@kernel
def _roll_priority(table: Table) -> None:
    """B1."""
    state = table.state
    good, evil = roll(table), roll(table)
    while good == evil and state.priority == NOBODY:
        good, evil = roll(table), roll(table)
    state.priority = 1 - state.priority if good == evil else GOOD if good > evil else EVIL
    state.to_move = state.priority


@kernel
def _announce_turn(table: Table) -> None:
    state = table.state
    note_side(table.scratch.log, EventKind.TURN, state.priority, float(state.turn))
    for model in table.models:
        if model.arrival_roll > 0:
            roll_for_arrival(table, model)
            has_moved = model.side == state.priority != state.to_move
            if is_ready(model, state.turn) and not has_moved:
                model.move_left = model.move

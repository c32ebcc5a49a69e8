"""J3 and J4: scoring and winning."""

from sbg_env._engine.data.board import Board, Edge, Edition, Goal, Marker
from sbg_env._engine.data.log import EventKind, note_side
from sbg_env._engine.data.state import EVIL, GOOD, NOBODY, Model, Status, is_ready, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.victory import is_quartered, victory_points
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows


@kernel
def would_count(board: Board, marker: Marker, model: Model, x: float, y: float, z: float) -> bool:
    """J3: whether a model standing at (x, y, z) counts toward a marker."""
    reach = board.marker_radius + model.radius + EPSILON
    within = (x - marker.x) ** 2 + (y - marker.y) ** 2 <= reach * reach
    return within & (abs(z - marker.z) <= model.height + EPSILON)


@kernel
def counts(board: Board, marker: Marker, model: Model) -> bool:
    standing = on_table(model) & (not model.on_face)
    return standing & would_count(board, marker, model, model.x, model.y, model.z)


@kernel
def holder(board: Board, models: Rows[Model], marker: Marker) -> int:
    lead = 0
    for model in models:
        if counts(board, marker, model):
            lead += 1 if model.side == GOOD else -1
    return _leader(float(lead))


@kernel
def _leader(good_lead: float) -> int:
    return NOBODY if abs(good_lead) <= EPSILON else GOOD if good_lead > 0.0 else EVIL


@kernel
def wiped_out(table: Table, side: int) -> bool:
    """J4."""
    had_models = False
    for model in table.models:
        if model.side == side:
            if model.status != Status.SLAIN and not is_ready(model, table.state.turn):
                return False
            had_models = True
    return had_models


@kernel
def _nobody_left_to_escape(table: Table) -> bool:
    for model in table.models:
        if table.board.exits[model.side] != Edge.NONE and model.status <= Status.RESERVE:
            return False
    return table.board.goal == Goal.ESCAPE


@kernel
def score_turn(table: Table) -> None:
    """Score the turn, and end the game if it is over."""
    state, board = table.state, table.board
    last = (
        state.turn >= board.turns
        or wiped_out(table, GOOD)
        or wiped_out(table, EVIL)
        or _nobody_left_to_escape(table)
        or (board.ends_at_quarter and (is_quartered(table, GOOD) or is_quartered(table, EVIL)))
    )
    for side in (GOOD, EVIL):
        points = _points(table, side, last)
        if points > 0.0:
            state.score[side] += points
            note_side(table.scratch.log, EventKind.SCORE, side, points)
    if last:
        end_game(table)
        note_side(table.scratch.log, EventKind.GAME_OVER, state.winner, 0.0)


@kernel
def _points(table: Table, side: int, last: bool) -> float:
    board, points = table.board, 0.0
    if board.goal == Goal.HOLD and (last or board.scored_each_turn):
        for marker in board.markers[: board.marker_count]:
            points += holder(board, table.models, marker) == side
    if board.goal == Goal.ESCAPE and last and board.exits[side] == Edge.NONE:
        for model in table.models:
            if model.side != side and model.status != Status.ESCAPED:
                points += model.worth
    if last and board.edition != Edition.CLASSIC:
        points += victory_points(table, side)
    return points


@kernel
def end_game(table: Table) -> None:
    state = table.state
    good_lost, evil_lost = wiped_out(table, GOOD), wiped_out(table, EVIL)
    if good_lost or evil_lost:
        state.winner = NOBODY if good_lost and evil_lost else EVIL if good_lost else GOOD
    else:
        state.winner = _leader(state.score[GOOD] - state.score[EVIL])
    state.over = True
    for model in table.models:
        model.move_left = 0.0


@kernel
def result_for(table: Table, side: int) -> int:
    winner = table.state.winner
    return 0 if winner == NOBODY else 1 if winner == side else -1

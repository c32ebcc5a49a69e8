"""J1: reinforcements."""

from sbg_env._engine.data.board import Board, Edge
from sbg_env._engine.data.log import EventKind, Result, note
from sbg_env._engine.data.plan import Plan, Verdict, set_place, too_far
from sbg_env._engine.data.state import Model, Status, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.walking import go_to
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._engine.space.room import level_at, may_land
from sbg_env._engine.space.survey import survey_from
from sbg_env._engine.space.zones import outside_zones
from sbg_env._jit.decorators import kernel


@kernel
def roll_for_arrival(table: Table, model: Model) -> None:
    """A failure makes next turn's roll one easier."""
    if model.status != Status.RESERVE or model.arrival_roll == 0:
        return
    if model.arrival_turn > table.state.turn:
        return
    arrives = roll(table) >= model.arrival_roll
    if not arrives:
        model.arrival_turn = table.state.turn + 1
    model.arrival_roll = 0 if arrives else model.arrival_roll - 1
    note(table.scratch.log, EventKind.READY, model, Result.PASSED if arrives else Result.FAILED)


@kernel
def against_edge(
    board: Board, edge: Edge, radius: float, x: float, y: float
) -> tuple[float, float]:
    """Where a base touches an edge of the board, opposite a point."""
    if edge == Edge.NORTH or edge == Edge.SOUTH:
        return x, board.depth - radius if edge == Edge.NORTH else radius
    return board.width - radius if edge == Edge.EAST else radius, y


@kernel
def plan_enter(table: Table, model: Model, x: float, y: float, plan: Plan) -> Verdict:
    if 2 * model.radius > model.move_left + EPSILON:
        return too_far(plan, 2 * model.radius)
    x, y = against_edge(table.board, model.arrival_edge, model.radius, x, y)
    beyond = table.scratch.beyond
    survey_from(table, beyond, model, x, y, 0.0, 0.0)
    set_place(plan.end, x, y, level_at(beyond, x, y), 2 * model.radius)
    if may_land(beyond, x, y, plan) and outside_zones(beyond, x, y, plan.end.z, plan):
        return Verdict.LEGAL
    return Verdict.NO_ROOM


@kernel
def resolve_enter(table: Table, model: Model, plan: Plan) -> None:
    for other in table.models:
        if other.side == model.side and on_table(other):
            other.move_left = 0.0
    model.status, model.entered = Status.TABLE, True
    go_to(table, model, plan.end)
    model.began_x, model.began_y, model.began_z = model.x, model.y, model.z
    note(table.scratch.log, EventKind.ENTER, model, Result.NONE)

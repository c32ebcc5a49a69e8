"""What a side sees when one of its models is to move. docs/v0.md describes each field."""

import math
from typing import Annotated

import numpy as np

from sbg_env._encoding.tallies import markers_held
from sbg_env._encoding.v0.scratch import ViewScratch
from sbg_env._engine.data.board import Edge, Goal
from sbg_env._engine.data.plan import Blocker
from sbg_env._engine.data.state import Model, Status, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.orders import MAX_ORDERS
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows
from sbg_env._menu import actions
from sbg_env._menu.actions import GOALS, HEADINGS
from sbg_env._menu.scratch import NEAREST_ENEMIES, NEAREST_FRIENDS
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import cost_from_here, goal_point, route_cost, viewpoint

Value = Annotated[float, np.float32]

BOUND = 100.0  # No value is further from 0.
PER_INCH = 1 / 6  # Lengths are in a man's Moves.
PER_MODEL = 1 / 4
PER_POINT = 1 / 4
PER_STAT = 1 / 4


class GameRow(Record):
    """The `game` table."""

    turn: Value
    turns_left: Value
    priority: Value
    lead: Value
    friends: Value
    enemies: Value
    friends_to_move: Value
    enemies_to_move: Value
    friends_in_reserve: Value
    enemies_in_reserve: Value
    x: Value
    y: Value
    z: Value
    width: Value
    depth: Value
    orders: Value
    in_reserve: Value
    in_deep_water: Value
    fights: Value
    hold: Value
    scored_each_turn: Value
    marker_radius: Value
    own_exit: Value
    enemy_exit: Value


class ModelRow(Record):
    """One row of the `models` table."""

    present: Value
    enemy: Value
    dx: Value
    dy: Value
    dz: Value
    distance: Value
    move_left: Value
    move: Value
    height: Value
    radius: Value
    fight: Value
    strength: Value
    defence: Value
    attacks: Value
    wounds: Value
    worth: Value
    cavalry: Value
    prone: Value
    on_face: Value
    engaged: Value
    holding: Value


class MarkerRow(Record):
    """One row of the `markers` table: a marker or an exit."""

    present: Value
    own_exit: Value
    dx: Value
    dy: Value
    dz: Value
    route: Value
    holding: Value
    friends: Value
    enemies: Value
    friends_near: Value
    enemies_near: Value
    friends_coming: Value


class TerrainRow(Record):
    """One row of the `terrain` table: what lies along a heading."""

    distance: Value
    cost: Value
    rise: Value
    model: Value
    barred: Value
    crossable: Value


class Observation(Record):
    """The four tables, which end to end are the `flat` observation."""

    game: GameRow
    models: Annotated[Rows[ModelRow], 1 + NEAREST_FRIENDS + NEAREST_ENEMIES]
    markers: Annotated[Rows[MarkerRow], GOALS]
    terrain: Annotated[Rows[TerrainRow], HEADINGS]


@kernel
def observe(
    table: Table, nav: Navigator, scratch: ViewScratch, model: Model, seen: Observation
) -> None:
    """Fill a zeroed observation, once `look` and `tally_sides` have been done."""
    menu = scratch.menu
    x, y = viewpoint(table, model)
    _observe_game(table, scratch, model, x, y, seen.game)
    _observe_model(model, model, model.x, model.y, 0.0, seen.models[0])
    for rank in range(menu.friend_count):
        near, row = menu.friends[rank], seen.models[1 + rank]
        _observe_model(model, table.models[near.index], x, y, math.sqrt(near.squared), row)
    for rank in range(menu.enemy_count):
        near, row = menu.enemies[rank], seen.models[1 + NEAREST_FRIENDS + rank]
        _observe_model(model, table.models[near.index], x, y, math.sqrt(near.squared), row)
    for rank in range(menu.goal_count):
        _observe_goal(table, nav, scratch, model, menu.goals[rank].index, x, y, seen.markers[rank])


@kernel
def _observe_game(
    table: Table, scratch: ViewScratch, model: Model, x: float, y: float, row: GameRow
) -> None:
    state, board, side = table.state, table.board, model.side
    row.turn = state.turn / board.turns
    row.turns_left = (board.turns - state.turn) * PER_POINT
    row.priority = state.priority == side
    row.lead = min(max((state.score[side] - state.score[1 - side]) * PER_POINT, -BOUND), BOUND)
    own, theirs = scratch.tallies[side], scratch.tallies[1 - side]
    row.friends = own.models[Status.TABLE.value] * PER_MODEL
    row.enemies = theirs.models[Status.TABLE.value] * PER_MODEL
    row.friends_to_move, row.enemies_to_move = own.to_move * PER_MODEL, theirs.to_move * PER_MODEL
    row.friends_in_reserve = own.models[Status.RESERVE.value] * PER_MODEL
    row.enemies_in_reserve = theirs.models[Status.RESERVE.value] * PER_MODEL
    row.x = facing(side) * (2 * x / board.width - 1)
    row.y = facing(side) * (2 * y / board.depth - 1)
    row.z = model.z * PER_INCH
    row.width, row.depth = board.width / 24, board.depth / 24
    row.orders = model.orders / MAX_ORDERS
    row.in_reserve = model.status == Status.RESERVE
    row.fights, row.hold = board.fights, board.goal == Goal.HOLD
    row.scored_each_turn = board.scored_each_turn and board.goal == Goal.HOLD
    row.marker_radius = min(board.marker_radius * PER_INCH, BOUND) * row.hold
    row.own_exit = board.exits[side] != Edge.NONE
    row.enemy_exit = board.exits[1 - side] != Edge.NONE


@kernel
def _observe_model(
    model: Model, other: Model, x: float, y: float, distance: float, row: ModelRow
) -> None:
    scale = facing(model.side) * PER_INCH
    row.present, row.enemy = 1.0, other.side != model.side
    row.dx, row.dy = (other.x - x) * scale, (other.y - y) * scale
    row.dz, row.distance = (other.z - model.z) * PER_INCH, distance * PER_INCH
    row.move_left, row.move = other.move_left * PER_INCH, other.move * PER_INCH
    row.height, row.radius = other.height, other.radius
    row.fight, row.strength = other.fight * PER_STAT, other.strength * PER_STAT
    row.defence, row.attacks = other.defence * PER_STAT, other.attacks * PER_STAT
    row.wounds, row.worth = other.wounds * PER_STAT, min(other.worth * PER_POINT, BOUND)
    row.cavalry, row.prone = other.cavalry, other.prone
    row.on_face, row.engaged = other.on_face, other.engaged
    row.holding = markers_held(other) != 0


@kernel
def _observe_goal(
    table: Table,
    nav: Navigator,
    scratch: ViewScratch,
    model: Model,
    goal: int,
    x: float,
    y: float,
    row: MarkerRow,
) -> None:
    board, side, scale = table.board, model.side, facing(model.side) * PER_INCH
    goal_x, goal_y = goal_point(board, goal, x, y)
    row.present, row.dx, row.dy = 1.0, (goal_x - x) * scale, (goal_y - y) * scale
    if on_table(model):
        row.route = shown_cost(cost_from_here(board, nav, model, goal))
    else:
        row.route = shown_cost(route_cost(nav, model, goal, x, y))
    if board.goal == Goal.ESCAPE:
        row.own_exit = goal == side
        return
    own, theirs = scratch.tallies[side], scratch.tallies[1 - side]
    holding = markers_held(model) >> goal & 1
    row.dz, row.holding = (board.markers[goal].z - model.z) * PER_INCH, holding
    row.friends, row.enemies = (own.on[goal] - holding) * PER_MODEL, theirs.on[goal] * PER_MODEL
    row.friends_near, row.enemies_near = own.near[goal] * PER_MODEL, theirs.near[goal] * PER_MODEL
    row.friends_coming = own.coming[goal] * PER_MODEL


@kernel
def shown_cost(cost: float) -> float:
    """A goal with no route shows as ten Moves away, not as a value that swamps the rest."""
    return min(cost * PER_INCH, 10.0)


@kernel
def observe_terrain(table: Table, scratch: ViewScratch, seen: Observation) -> None:
    """Add what `fill_menu` found along each heading."""
    offered, results = scratch.menu.offered, scratch.menu.leg_results
    seen.game.in_deep_water = table.scratch.around.in_deep_water and not seen.game.in_reserve
    for heading in range(HEADINGS):
        row, stop = seen.terrain[heading], results.stopped_by[heading]
        row.distance = results.distance[heading] * PER_INCH
        row.cost, row.rise = results.cost[heading] * PER_INCH, results.rise[heading] * PER_INCH
        row.model = (stop >= Blocker.FRIEND) & (stop <= Blocker.OWN_ZONE)
        row.barred = (stop == Blocker.EDGE) | (stop >= Blocker.IMPASSABLE)
        row.crossable = offered[actions.CLIMB + heading] | offered[actions.CROSS + heading]

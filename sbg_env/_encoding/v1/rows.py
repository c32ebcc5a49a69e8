"""The rows that `flat` and `entities` share. docs/environments.md describes each field."""

from typing import Annotated

import numpy as np

from sbg_env._encoding.seam import TableView
from sbg_env._encoding.tallies import markers_held
from sbg_env._encoding.v1.actions import stride
from sbg_env._encoding.v1.aims import Aim, aim_at_goal, aim_at_landmark, is_at_foot
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._engine.data.board import Edge, Edition, Goal
from sbg_env._engine.data.state import Model, Phase, Status, facing
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.orders import MAX_ORDERS
from sbg_env._engine.space.geometry import norm, unit
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record
from sbg_env._navigation.landmarks import LandmarkKind
from sbg_env._navigation.routes import goal_point, viewpoint

Value = Annotated[float, np.float32]

BOUND = 100.0  # No value is further from 0.
PER_COUNT = 1 / 4  # Models, turns, points and characteristics.
PER_LEVEL = 1 / 3  # Heights matter sooner than lengths do.
PER_MOVE = 1 / 6
PER_BOARD = 1 / 24


class GameRow(Record):
    """The game, and the active model's place in it. The last five are 0 under the classic rules."""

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
    face_x: Value
    face_y: Value
    orders: Value
    width: Value
    depth: Value
    fights: Value
    scored_each_turn: Value
    marker_radius: Value
    own_exit: Value
    enemy_exit: Value
    declaring: Value
    may_yield: Value
    called: Value
    broken: Value
    enemy_broken: Value


class Traits(Record):
    """A model's profile and condition. The last seven are 0 under the classic rules."""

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
    in_reserve: Value
    holding: Value
    might: Value
    flies: Value
    shoots: Value
    supports: Value
    banner: Value
    terror: Value
    leader: Value


class Offset(Record):
    """Where something is, from the active model."""

    present: Value
    dx: Value
    dy: Value
    dz: Value
    distance: Value


class Standing(Record):
    """Who is at a marker."""

    holding: Value
    friends: Value
    enemies: Value
    friends_near: Value
    enemies_near: Value


class LandmarkRow(Record):
    """An opening, a ladder or a corner."""

    offset: Offset
    aim_x: Value
    aim_y: Value
    nearer: Value


@kernel
def bounded(value: float) -> float:
    return min(max(value, -BOUND), BOUND)


@kernel
def show_game(table: Table, scratch: ViewScratch, model: Model, row: GameRow) -> None:
    state, board, side = table.state, table.board, model.side
    own, theirs = scratch.tallies[side], scratch.tallies[1 - side]
    row.turn, row.turns_left = state.turn / board.turns, (board.turns - state.turn) * PER_COUNT
    row.priority, row.orders = state.priority == side, model.orders / MAX_ORDERS
    row.lead = bounded((state.score[side] - state.score[1 - side]) * PER_COUNT)
    row.friends = own.models[Status.TABLE.value] * PER_COUNT
    row.enemies = theirs.models[Status.TABLE.value] * PER_COUNT
    row.friends_to_move, row.enemies_to_move = own.to_move * PER_COUNT, theirs.to_move * PER_COUNT
    row.friends_in_reserve = own.models[Status.RESERVE.value] * PER_COUNT
    row.enemies_in_reserve = theirs.models[Status.RESERVE.value] * PER_COUNT
    x, y = viewpoint(table, model)
    row.x, row.y = (
        facing(side) * (2 * x / board.width - 1),
        facing(side) * (2 * y / board.depth - 1),
    )
    row.z, row.fights = bounded(model.z * PER_LEVEL), board.fights
    row.width, row.depth = board.width * PER_BOARD, board.depth * PER_BOARD
    if model.on_face:
        dx, dy = unit(model.grip.x - x, model.grip.y - y)
        row.face_x, row.face_y = facing(side) * dx, facing(side) * dy
    if board.goal == Goal.HOLD:
        row.scored_each_turn = board.scored_each_turn
        row.marker_radius = bounded(board.marker_radius / stride(model))
    row.own_exit, row.enemy_exit = (
        board.exits[side] != Edge.NONE,
        board.exits[1 - side] != Edge.NONE,
    )
    if board.edition != Edition.CLASSIC:
        row.declaring, row.may_yield = state.phase == Phase.DECLARATIONS, state.choosing
        row.called = state.calling and model.called
        row.broken, row.enemy_broken = state.broken[side], state.broken[1 - side]


@kernel
def show_traits(table: Table, model: Model, row: Traits) -> None:
    row.move_left, row.move = model.move_left / stride(model), model.move * PER_MOVE
    row.height, row.radius, row.worth = model.height, model.radius, bounded(model.worth * PER_COUNT)
    row.fight, row.strength = model.fight * PER_COUNT, model.strength * PER_COUNT
    row.defence, row.attacks = model.defence * PER_COUNT, model.attacks * PER_COUNT
    row.wounds, row.cavalry, row.prone = model.wounds * PER_COUNT, model.cavalry, model.prone
    row.on_face, row.engaged = model.on_face, model.engaged
    row.in_reserve, row.holding = model.status == Status.RESERVE, markers_held(model) != 0
    if table.board.edition != Edition.CLASSIC:
        row.might, row.flies, row.shoots = model.might * PER_COUNT, model.fly, model.bow_range > 0
        row.supports, row.banner, row.terror = model.spear | model.pike, model.banner, model.terror
        row.leader = model.bounty_slain > 0.0


@kernel
def show_offset(table: Table, model: Model, x: float, y: float, z: float, row: Offset) -> None:
    from_x, from_y = viewpoint(table, model)
    scale = facing(model.side) / stride(model)
    dx, dy = (x - from_x) * scale, (y - from_y) * scale
    row.present, row.dx, row.dy, row.distance = 1.0, dx, dy, norm(dx, dy)
    row.dz = bounded((z - model.z) * PER_LEVEL)


@kernel
def show_goal(
    table: Table, scratch: ViewScratch, model: Model, goal: int, offset: Offset, row: Standing
) -> None:
    board = table.board
    x, y = viewpoint(table, model)
    x, y = goal_point(board, goal, x, y)
    show_offset(table, model, x, y, board.markers[goal].z, offset)
    own, theirs = scratch.tallies[model.side], scratch.tallies[1 - model.side]
    row.holding = markers_held(model) >> goal & 1
    row.friends = (own.on[goal] - row.holding) * PER_COUNT
    row.enemies = theirs.on[goal] * PER_COUNT
    row.friends_near, row.enemies_near = own.near[goal] * PER_COUNT, theirs.near[goal] * PER_COUNT


@kernel
def show_landmark(
    view: TableView, scratch: ViewScratch, model: Model, place: int, row: LandmarkRow
) -> Aim:
    """A ladder's level is that of its other end. Returns the leg that its action would take."""
    table, mark = view[0], view[2][scratch.landmarks[place]]
    other_end = mark.high if is_at_foot(model, mark) else mark.low
    z = other_end if mark.kind == LandmarkKind.LADDER else model.z
    show_offset(table, model, mark.x, mark.y, z, row.offset)
    aim = aim_at_landmark(view, scratch, model, place)
    row.aim_x, row.aim_y = facing(model.side) * aim[0], facing(model.side) * aim[1]
    if scratch.menu.goal_count > 0:
        goal = scratch.menu.goals[0].index
        x, y = goal_point(table.board, goal, mark.x, mark.y)
        from_here = aim_at_goal(table, model, goal)[2]
        row.nearer = (from_here - norm(x - mark.x, y - mark.y)) / stride(model)
    return aim

"""The `entities` observation: a table for each kind of thing, with a row for every one of them."""

from typing import Annotated

from sbg_env._encoding.seam import TableView
from sbg_env._encoding.v1.actions import stride
from sbg_env._encoding.v1.rows import (
    PER_LEVEL,
    LandmarkRow,
    Offset,
    Standing,
    Traits,
    Value,
    bounded,
    show_goal,
    show_landmark,
    show_offset,
    show_traits,
)
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._engine.data.board import Goal, Ground
from sbg_env._engine.data.state import NOBODY, Model, Status, facing
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.room import is_ground, is_rough
from sbg_env._engine.space.survey import hinders
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows
from sbg_env._navigation.routes import goal_count, is_goal, viewpoint


class ModelRow(Record):
    """One row of the `models` table."""

    offset: Offset
    enemy: Value
    active: Value
    traits: Traits


class MarkerRow(Record):
    """One row of the `markers` table: a marker or an exit."""

    offset: Offset
    own_exit: Value
    standing: Standing


class TerrainRow(Record):
    """One row of the `terrain` table: a circle, or a convex part of a piece."""

    present: Value
    obstacle: Value
    pit: Value
    impassable: Value
    deep_water: Value
    rough: Value
    ladder: Value
    climbable: Value
    dz: Value
    radius: Value
    dx: Annotated[Rows[Value], 4]
    dy: Annotated[Rows[Value], 4]


@kernel
def row_of(table: Table, side: int, index: int) -> int:
    """A model's row in the `models` table, where a side's own come first."""
    first = 0
    while table.models[first].side != side:
        first += 1
    return index - first if index >= first else index - first + len(table.models)


@kernel
def show_models(table: Table, model: Model, rows: Rows[ModelRow]) -> None:
    first = len(table.models) - row_of(table, model.side, 0)
    for other in table.models:
        if other.status <= Status.RESERVE:
            place = other.index - first
            show_model(
                table, model, other, rows[place if place >= 0 else place + len(table.models)]
            )


@kernel
def show_model(table: Table, model: Model, other: Model, row: ModelRow) -> None:
    x, y = viewpoint(table, other)
    show_offset(table, model, x, y, other.z, row.offset)
    row.enemy, row.active = other.side != model.side, other.index == model.index
    show_traits(table, other, row.traits)


@kernel
def show_markers(table: Table, scratch: ViewScratch, model: Model, rows: Rows[MarkerRow]) -> None:
    for goal in range(goal_count(table.board)):
        if is_goal(table.board, goal):
            row = rows[goal]
            show_goal(table, scratch, model, goal, row.offset, row.standing)
            row.own_exit = table.board.goal == Goal.ESCAPE and goal == model.side


@kernel
def show_landmarks(
    view: TableView, scratch: ViewScratch, model: Model, rows: Rows[LandmarkRow]
) -> None:
    for place in range(len(scratch.landmarks)):
        if scratch.landmarks[place] != NOBODY:
            show_landmark(view, scratch, model, place, rows[place])


@kernel
def show_terrain(table: Table, model: Model, rows: Rows[TerrainRow]) -> None:
    x, y = viewpoint(table, model)
    scale, count = facing(model.side) / stride(model), 0
    for patch in table.patches:
        if patch.kind >= Ground.DEPLOYMENT or count == len(rows):
            return  # The areas and the doorways come last.
        row, kind, count = rows[count], patch.kind, count + 1
        row.present, row.obstacle, row.pit = 1.0, kind == Ground.OBSTACLE, kind == Ground.PIT
        row.impassable, row.deep_water = kind == Ground.IMPASSABLE, kind == Ground.DEEP_WATER
        row.rough, row.ladder = is_rough(patch) and hinders(patch, model), kind == Ground.LADDER
        row.climbable = patch.climbable
        if is_ground(patch):
            row.dz = bounded((patch.level - model.z) * PER_LEVEL)
        circle = patch.corners == 0
        row.radius = bounded(patch.radius * abs(scale)) if circle else 0.0
        for corner in range(4):
            own = min(corner, patch.corners - 1)
            row.dx[corner] = bounded(((patch.x if circle else patch.xs[own]) - x) * scale)
            row.dy[corner] = bounded(((patch.y if circle else patch.ys[own]) - y) * scale)

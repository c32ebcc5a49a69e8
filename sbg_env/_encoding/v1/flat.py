"""The `flat` observation: what is nearest to the active model."""

from typing import Annotated

from sbg_env._encoding.seam import TableView
from sbg_env._encoding.tallies import markers_held
from sbg_env._encoding.v1.actions import COMPASS, ENEMIES, LANDMARKS, MARKERS, stride
from sbg_env._encoding.v1.aims import MARGIN, aim_at_goal
from sbg_env._encoding.v1.rays import (
    RayRow,
    cast_rays,
    clear_length,
    is_stopped,
    may_cross,
    read_ray,
    rough_length,
    set_ray,
)
from sbg_env._encoding.v1.rows import (
    PER_COUNT,
    GameRow,
    LandmarkRow,
    Offset,
    Standing,
    Traits,
    Value,
    show_game,
    show_goal,
    show_landmark,
    show_offset,
    show_traits,
)
from sbg_env._encoding.v1.scratch import RAYS, ViewScratch
from sbg_env._engine.data.state import NOBODY, Model, facing
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows
from sbg_env._menu.actions import HEADINGS, direction

FRIENDS = 3


class NearMarker(Record):
    """A marker or an exit, and the straight line to it."""

    offset: Offset
    aim_x: Value
    aim_y: Value
    ray: RayRow
    standing: Standing


class NearWay(Record):
    """An opening or a ladder, and the straight line to it."""

    landmark: LandmarkRow
    blocked: Value


class NearModel(Record):
    """A friend or an enemy, in brief."""

    offset: Offset
    move_left: Value
    fight: Value
    attacks: Value
    engaged: Value
    holding: Value


class CompassRay(Record):
    """What lies within a stride, along one heading."""

    clear: Value
    crossable: Value
    rough: Value


class Flat(Record):
    """The whole observation."""

    game: GameRow
    model: Traits
    markers: Annotated[Rows[NearMarker], MARKERS]
    openings: Annotated[Rows[NearWay], LANDMARKS]
    ladders: Annotated[Rows[NearWay], LANDMARKS]
    corners: Annotated[Rows[LandmarkRow], LANDMARKS]
    friends: Annotated[Rows[NearModel], FRIENDS]
    enemies: Annotated[Rows[NearModel], ENEMIES]
    compass: Annotated[Rows[CompassRay], COMPASS]


@kernel
def show_flat(view: TableView, scratch: ViewScratch, model: Model, seen: Flat) -> None:
    """Fill a zeroed observation, once `look_round` and `tally_sides` have been done."""
    table, menu, rays = view[0], scratch.menu, scratch.rays
    show_game(table, scratch, model, seen.game)
    show_traits(table, model, seen.model)
    for rank in range(min(menu.friend_count, FRIENDS)):
        _show_model(table, model, table.models[menu.friends[rank].index], seen.friends[rank])
    for rank in range(min(menu.enemy_count, ENEMIES)):
        _show_model(table, model, table.models[menu.enemies[rank].index], seen.enemies[rank])

    for ray in range(RAYS):
        dx, dy = direction(model.side, 2 * ray % HEADINGS)
        set_ray(rays, ray, (dx, dy, stride(model) if ray < COMPASS else 0.0))
    markers = min(menu.goal_count, MARKERS)
    for rank in range(markers):
        row, aim = seen.markers[rank], aim_at_goal(table, model, menu.goals[rank].index)
        show_goal(table, scratch, model, menu.goals[rank].index, row.offset, row.standing)
        row.aim_x, row.aim_y = facing(model.side) * aim[0], facing(model.side) * aim[1]
        set_ray(rays, COMPASS + rank, aim)
    _show_landmarks(view, scratch, model, seen)

    cast_rays(table, scratch, model)
    for rank in range(markers):
        read_ray(table, rays, COMPASS + rank, model, seen.markers[rank].ray)
    _read_other_rays(table, scratch, model, seen)


@kernel
def _show_model(table: Table, model: Model, other: Model, row: NearModel) -> None:
    show_offset(table, model, other.x, other.y, other.z, row.offset)
    row.move_left, row.engaged = other.move_left / stride(model), other.engaged
    row.fight, row.attacks = other.fight * PER_COUNT, other.attacks * PER_COUNT
    row.holding = markers_held(other) != 0


@kernel
def _show_landmarks(view: TableView, scratch: ViewScratch, model: Model, seen: Flat) -> None:
    for place in range(len(scratch.landmarks)):
        rank = place % LANDMARKS
        if scratch.landmarks[place] == NOBODY:
            continue
        if place >= 2 * LANDMARKS:
            show_landmark(view, scratch, model, place, seen.corners[rank])
        else:
            way = seen.openings[rank] if place < LANDMARKS else seen.ladders[rank]
            dx, dy, length = show_landmark(view, scratch, model, place, way.landmark)
            set_ray(scratch.rays, COMPASS + MARKERS + place, (dx, dy, length - 2 * MARGIN))


@kernel
def _read_other_rays(table: Table, scratch: ViewScratch, model: Model, seen: Flat) -> None:
    rays, per_inch = scratch.rays, 1 / stride(model)
    for ray in range(COMPASS):
        row = seen.compass[ray]
        row.clear, row.rough = (
            clear_length(rays, ray, model) * per_inch,
            rough_length(rays, ray) * per_inch,
        )
        row.crossable = is_stopped(rays, ray) and may_cross(table, rays, ray, model)
    for rank in range(LANDMARKS):
        seen.openings[rank].blocked = is_stopped(rays, COMPASS + MARKERS + rank)
        seen.ladders[rank].blocked = is_stopped(rays, COMPASS + MARKERS + LANDMARKS + rank)

"""Gathers what lies within a model's reach, so that the rules need not look at the whole table."""

from sbg_env._engine.data.board import Edition, Ground, Patch
from sbg_env._engine.data.state import Model, on_table
from sbg_env._engine.data.surroundings import Neighbour, Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import (
    EPSILON,
    may_be_within,
    nearest_on_face,
    norm,
    patch_within,
)
from sbg_env._engine.space.room import GAP, is_ground
from sbg_env._engine.space.shelter import find_screens
from sbg_env._engine.space.strips import runs_near, take_run
from sbg_env._engine.space.zones import ZONE, has_zone, zone_reaches
from sbg_env._jit.bits import WIDTH, single, take
from sbg_env._jit.decorators import inlined, kernel, rare

MANY = 1000  # With more faces or patches, most in a run are far off, and a branch skips them.


@inlined
def survey(table: Table, model: Model, reach: float) -> Surroundings:
    """What the model could meet within `reach` of where it stands."""
    survey_from(table, table.scratch.around, model, model.x, model.y, model.z, reach)
    return table.scratch.around


@kernel
def survey_from(
    table: Table, around: Surroundings, model: Model, x: float, y: float, z: float, reach: float
) -> None:
    _survey(table, around, model, x, y, z, reach, -1)
    if around.edition != Edition.CLASSIC:
        find_screens(table, around)
        around.may_lie = around.edition != Edition.OF_2024 or not _is_in_water(table, model, x, y)


@kernel
def survey_room(
    table: Table, around: Surroundings, model: Model, x: float, y: float, reach: float
) -> None:
    """As `survey_from`, but it may miss levels and ladders, which saves much on a large table."""
    _survey(table, around, model, x, y, 0.0, reach, table.board.area_runs)


@kernel
def _survey(
    table: Table,
    around: Surroundings,
    model: Model,
    x: float,
    y: float,
    z: float,
    reach: float,
    runs: int,
) -> None:
    around.x, around.y, around.z, around.reach = x, y, z, reach
    around.radius, around.height = model.radius, model.height
    around.width, around.depth = table.board.width, table.board.depth
    around.exit, around.edition = table.board.exits[model.side], table.board.edition
    around.screened, around.may_lie = False, True
    around.rough_cost = 1.0 if model.prone else 4.0 if model.cavalry else 2.0  # C2, H4
    to_edge = min(x, y, around.width - x, around.depth - y) - model.radius
    around.near_edge = to_edge < reach + GAP
    faces, patches = runs_near(table.board, x, y, x, y, reach + model.radius + 2 * GAP)
    _gather_models(table, around, model)
    _gather_faces(table, around, faces)
    _gather_patches(table, around, model, patches & runs)


@kernel
def _gather_models(table: Table, around: Surroundings, model: Model) -> None:
    x, y, reach = around.x, around.y, around.reach + model.radius + 2 * GAP
    models, first, count, has_prone = table.models, 0, 0, False
    while first < len(models):
        near, stop = 0, min(first + WIDTH, len(models))
        for index in range(first, stop):
            other = models[index]
            squared = (other.x - x) ** 2 + (other.y - y) ** 2
            near |= single(index - first, squared <= (reach + ZONE + other.radius) ** 2)
        near &= ~single((model.index - first) & 63, first <= model.index < stop)
        while near:
            index, near = take(near, first)
            other, neighbour = models[index], around.neighbours[count]
            _describe(around, model, other, neighbour)
            matters = neighbour.enemy | (neighbour.distance <= reach + other.radius)
            count += matters & on_table(other)
            has_prone |= matters & on_table(other) & other.prone
        first = stop
    around.neighbour_count, around.has_prone = count, has_prone


@kernel
def _describe(around: Surroundings, model: Model, other: Model, near: Neighbour) -> None:
    dx, dy, touch = other.x - around.x, other.y - around.y, other.radius + model.radius
    enemy, distance = other.side != model.side, norm(dx, dy)
    near.dx, near.dy, near.z, near.height = dx, dy, other.z, other.height
    near.index, near.enemy, near.prone = other.index, enemy, other.prone
    near.distance, near.touch = distance, touch
    # C1: a model that is already within the gap may still move, if it comes no closer.
    near.clearance = min(max(distance, touch), touch + GAP * enemy)
    near.zone = (touch + ZONE) * (enemy & has_zone(other))
    near.holds_mover = (distance < near.zone - EPSILON) & zone_reaches(near, around.z)


@kernel
def _gather_faces(table: Table, around: Surroundings, runs: int) -> None:
    x, y, reach = around.x, around.y, around.reach + around.radius + GAP
    count, astride, inner = 0, False, around.radius - EPSILON
    many = len(table.faces) > MANY
    while runs:
        first, stop, runs = take_run(runs, len(table.faces))
        for face in table.faces[first:stop]:
            if many and abs(face.ay - y) > reach + face.length:
                continue
            near_x, near_y = nearest_on_face(face, x, y)
            squared = (near_x - x) ** 2 + (near_y - y) ** 2
            astride |= squared < inner * inner
            around.faces[count] = face
            count += squared < reach * reach
    around.face_count, around.astride = count, astride


@kernel
def _gather_patches(table: Table, around: Surroundings, model: Model, runs: int) -> None:
    x, y, reach = around.x, around.y, around.reach + around.radius + GAP
    areas, grounds, wet, ladder, inner = 0, 0, False, False, around.radius - EPSILON
    many = len(table.patches) > MANY
    while runs:
        first, stop, runs = take_run(runs, len(table.patches))
        for patch in table.patches[first:stop]:
            near = may_be_within(patch, x, y, reach)
            if many and not near:
                continue
            if is_ground(patch):
                around.grounds[grounds] = patch
                grounds, ladder = grounds + near, ladder | near & (patch.kind == Ground.LADDER)
            elif near and hinders(patch, model):
                around.areas[areas] = patch
                areas += 1
                wet |= patch.kind == Ground.DEEP_WATER and patch_within(patch, x, y, inner)
    around.area_count, around.ground_count = areas, grounds
    around.in_deep_water, around.has_ladder = wet, ladder


@kernel
def hinders(patch: Patch, model: Model) -> bool:
    """K5, K6 and L6: some terrain is open ground to some models."""
    if patch.kind == Ground.WOOD:
        return not model.woodland_creature
    if patch.kind == Ground.ROCK:
        return not model.mountain_dweller
    if patch.kind == Ground.SHALLOW_WATER:
        return not (model.cavalry | model.monster)
    return Ground.IMPASSABLE <= patch.kind <= Ground.DIFFICULT


@rare
def overlaps(table: Table, kind: Ground, model: Model, x: float, y: float) -> bool:
    """Whether the base would overlap such terrain there, be it open ground to the model or not."""
    _, runs = runs_near(table.board, x, y, x, y, model.radius)
    while runs:
        first, stop, runs = take_run(runs, len(table.patches))
        for patch in table.patches[first:stop]:
            if patch.kind == kind and patch_within(patch, x, y, model.radius - EPSILON):
                return True
    return False


@kernel
def _is_in_water(table: Table, model: Model, x: float, y: float) -> bool:
    deep, shallow = Ground.DEEP_WATER, Ground.SHALLOW_WATER
    return overlaps(table, deep, model, x, y) or overlaps(table, shallow, model, x, y)

"""Gathers what lies within a model's reach, so that the rules need not look at the whole table."""

from sbg_env._engine.board import Ground, Patch
from sbg_env._engine.geometry import (
    EPSILON,
    box_within,
    may_be_within,
    nearest_on_face,
    norm,
    patch_within,
)
from sbg_env._engine.jit import inlined, kernel
from sbg_env._engine.state import Model, on_table
from sbg_env._engine.surroundings import GAP, ZONE, Surroundings
from sbg_env._engine.table import Table
from sbg_env._engine.zones import has_zone, zone_reaches


@inlined
def survey(table: Table, model: Model, reach: float) -> Surroundings:
    """What the model could meet within `reach` of where it stands."""
    survey_from(table, table.work.around, model, model.x, model.y, model.z, reach)
    return table.work.around


@kernel
def survey_from(
    table: Table, around: Surroundings, model: Model, x: float, y: float, z: float, reach: float
) -> None:
    around.x, around.y, around.z, around.reach = x, y, z, reach
    around.radius, around.height = model.radius, model.height
    around.width, around.depth = table.board.width, table.board.depth
    around.exit = table.board.exits[model.side]
    around.rough_cost = 1.0 if model.prone else 4.0 if model.cavalry else 2.0  # C2, H4
    _gather_models(table, around, model)
    _gather_faces(table, around)
    _gather_patches(table, around, model)


@kernel
def _gather_models(table: Table, around: Surroundings, model: Model) -> None:
    x, y, reach, count = around.x, around.y, around.reach + model.radius + 2 * GAP, 0
    for other in table.models:
        limit = reach + other.radius + ZONE * (other.side != model.side)
        in_reach = (other.x - x) ** 2 + (other.y - y) ** 2 <= limit * limit
        around.shortlist[count] = other.index
        count += in_reach & on_table(other) & (other.index != model.index)
    around.neighbour_count = count
    for slot in range(count):
        other = table.models[around.shortlist[slot]]
        dx, dy, touch = other.x - x, other.y - y, other.radius + model.radius
        enemy = other.side != model.side
        near = around.neighbours[slot]
        near.dx, near.dy, near.z, near.height = dx, dy, other.z, other.height
        near.index, near.enemy, near.prone = other.index, enemy, other.prone
        near.distance, near.touch = norm(dx, dy), touch
        # C1: a model that is already within the gap may still move, if it comes no closer.
        near.clearance = min(max(near.distance, touch), touch + GAP) if enemy else touch
        near.zone = touch + ZONE if enemy and has_zone(other) else 0.0
        near.holds_mover = near.distance < near.zone - EPSILON and zone_reaches(near, around.z)


@kernel
def _gather_faces(table: Table, around: Surroundings) -> None:
    x, y, reach, listed = around.x, around.y, around.reach + around.radius + GAP, 0
    for index in range(len(table.faces)):
        around.shortlist[listed] = index
        listed += box_within(table.faces[index], x, y, reach)
    count, astride = 0, False
    for index in around.shortlist[:listed]:
        face = table.faces[index]
        around.faces[count] = face
        near_x, near_y = nearest_on_face(face, x, y)
        squared = (near_x - x) ** 2 + (near_y - y) ** 2
        count += squared < reach * reach
        astride |= squared < (around.radius - EPSILON) ** 2
    around.face_count, around.astride = count, astride


@kernel
def _gather_patches(table: Table, around: Surroundings, model: Model) -> None:
    x, y, reach, listed = around.x, around.y, around.reach + around.radius + GAP, 0
    for index in range(len(table.patches)):
        around.shortlist[listed] = index
        patch = table.patches[index]
        listed += may_be_within(patch, x, y, reach) & (patch.kind != Ground.DEPLOYMENT)
    around.area_count = around.ground_count = 0
    around.in_deep_water = False
    for index in around.shortlist[:listed]:
        patch = table.patches[index]
        if patch.kind == Ground.OBSTACLE or patch.kind == Ground.PIT or patch.kind == Ground.LADDER:
            around.grounds[around.ground_count] = patch
            around.ground_count += 1
        elif hinders(patch, model):
            around.areas[around.area_count] = patch
            around.area_count += 1
            if patch.kind == Ground.DEEP_WATER:
                inner = around.radius - EPSILON
                around.in_deep_water |= patch_within(patch, around.x, around.y, inner)


@kernel
def hinders(patch: Patch, model: Model) -> bool:
    """K5 and K6: some terrain is open ground to some models."""
    if patch.kind == Ground.WOOD:
        return not model.woodland_creature
    if patch.kind == Ground.ROCK:
        return not model.mountain_dweller
    if patch.kind == Ground.SHALLOW_WATER:
        return not model.cavalry
    return Ground.IMPASSABLE <= patch.kind <= Ground.DIFFICULT

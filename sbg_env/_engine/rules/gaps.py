"""L1: the headings at which a straight charge may begin or cease to be legal."""

import math

from sbg_env._engine.data.state import Model
from sbg_env._engine.data.surroundings import Neighbour, Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.calls import call_radius, is_follower
from sbg_env._engine.space.angles import (
    FINE_STEP,
    begin_angles,
    cut_by_circle,
    cut_by_terrain,
    cut_toward,
    set_ring,
)
from sbg_env._engine.space.geometry import EPSILON, half_chord, nearest_on_segment, norm, unit
from sbg_env._engine.space.zones import ZONE
from sbg_env._jit.decorators import kernel, rare


@rare
def cut_charges(table: Table, around: Surroundings, model: Model, enemy: Model) -> None:
    """Fill `scratch.angles`."""
    angles, touch = table.scratch.angles, model.radius + enemy.radius
    dx, dy = unit(enemy.x - model.x, enemy.y - model.y)
    begin_angles(angles, model.x, model.y, dx, dy, _widest_turn(model, enemy))
    set_ring(angles, enemy.x, enemy.y, touch + ZONE)  # Which of two zones a leg enters first.
    for other in around.neighbours[: around.neighbour_count]:
        if other.zone > 0.0 and _is_near_the_way(model, enemy, other):
            cut_by_circle(angles, model.x + other.dx, model.y + other.dy, other.zone)
    set_ring(angles, enemy.x, enemy.y, touch)
    for other in around.neighbours[: around.neighbour_count]:
        if _is_near_the_way(model, enemy, other):
            cut_by_circle(angles, model.x + other.dx, model.y + other.dy, other.clearance)
            if other.zone > 0.0:
                cut_by_circle(angles, model.x + other.dx, model.y + other.dy, other.zone)
    cut_by_terrain(angles, around)
    for face in around.faces[: around.face_count]:  # Where a face comes between the two.
        for x, y in ((face.ax, face.ay), (face.bx, face.by)):
            if norm(x - enemy.x, y - enemy.y) < touch:
                dx, dy = unit(x - enemy.x, y - enemy.y)
                cut_toward(angles, enemy.x + dx * touch - model.x, enemy.y + dy * touch - model.y)
    if is_follower(table, model):
        hero = table.models[table.state.caller]
        cut_by_circle(angles, hero.x, hero.y, call_radius(model, hero))
    if _has_other_bounds(around, model, enemy):
        angles.step = FINE_STEP


@kernel
def _widest_turn(model: Model, enemy: Model) -> float:
    """Out to the tangent, or to the longest leg that the Move could pay for."""
    distance, touch = norm(enemy.x - model.x, enemy.y - model.y), model.radius + enemy.radius
    if distance <= touch + EPSILON:
        return 0.0
    length = min(half_chord(touch, distance), model.move_left)
    return math.acos(min((distance**2 + length**2 - touch**2) / (2 * distance * length), 1.0))


@kernel
def _is_near_the_way(model: Model, enemy: Model, other: Neighbour) -> bool:
    x, y = nearest_on_segment(0.0, 0.0, enemy.x - model.x, enemy.y - model.y, other.dx, other.dy)
    reach = max(other.clearance, other.zone) + model.radius + enemy.radius
    return other.index != enemy.index and norm(other.dx - x, other.dy - y) <= reach + EPSILON


@kernel
def _has_other_bounds(around: Surroundings, model: Model, enemy: Model) -> bool:
    """The cost of difficult terrain, shelter, and a change of level within a zone have no cuts."""
    uneven = False
    for other in around.neighbours[: around.neighbour_count]:
        uneven |= other.zone > 0.0 and other.z != around.z and _is_near_the_way(model, enemy, other)
    return uneven or enemy.z != around.z or around.screened or around.area_count > 0
